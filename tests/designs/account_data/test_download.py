import json
from io import BytesIO
from zipfile import ZipFile

from django.db import connection
from django.test.utils import CaptureQueriesContext

from designs.models import Fleet
from designs.services import ship_actions
from designs.services.sharing import set_hidden, set_link
from shipyard.accounts.tokens import issue_token
from tests.gaming_group import stored_design
from tests.support import sheet_of


def download(person):
    response = person.client.get("/account/download/")
    assert response["Content-Disposition"].startswith("attachment")
    with ZipFile(BytesIO(response.getvalue())) as archive:
        return {name: json.loads(archive.read(name)) for name in archive.namelist()}


def test_the_download_holds_each_ship_with_its_notes_history_and_tables(group):
    tab = group.x_wing(group.player, name="../Red “5” 🚀")
    ship_actions.set_notes_and_tags(stored_design(tab), notes="Hers", tags=["rebel"], by=group.player.user)
    ship_actions.rename(stored_design(tab), name="../Red/Six", by=group.gm.user)
    ship_actions.trash(stored_design(tab), by=group.player.user)
    files = download(group.player)
    account = files["account.json"]
    [ship] = account["ships"]
    assert (account["profile"]["name"], ship["notes"], ship["tags"]) == ("player", "Hers", ["rebel"])
    assert ship["file"] == f"ships/redsix-{tab.ship}.json"
    assert sheet_of(files[ship["file"]])["total"] == 193_957
    revisions = files[ship["revisions"]]
    assert [(r["editor"], r["file"]["name"]) for r in revisions] == [("player", "../Red “5” 🚀"), ("gm", "../Red/Six")]
    assert files[f"editions/{revisions[0]['edition']}.json"] == files[ship["file"]]["edition"]
    [campaign] = account["campaigns"]
    assert (campaign["name"], campaign["role"]) == ("Outer Rim", "player")
    assert [line["did"] for line in campaign["feed"]] == ["trashed ../Red/Six"]


def test_it_holds_no_secret_and_nothing_that_is_hidden_from_them(group):
    user = group.player.user
    gm = group.gm.user
    own = stored_design(group.x_wing(group.player))
    secret = stored_design(group.x_wing(group.gm, name="Death Star"))
    set_hidden(secret, hidden=False, by=gm)
    ship_actions.set_notes_and_tags(secret, notes="Exhaust port", tags=[], by=user)
    fleet = Fleet.objects.create(owner=user, campaign=group.campaign, name="Red Squadron", system="d6")
    fleet.ships.create(design=own, quantity=12)
    fleet.ships.create(design=secret, quantity=1)
    set_hidden(secret, hidden=True, by=gm)
    set_link(own, on=True)
    token = issue_token(user, "Dice bot")

    files = download(group.player)
    text = json.dumps(files)
    account = files["account.json"]
    for unwanted in ("Death Star", "Exhaust port", str(secret.id), token, user.api_tokens.get().digest, user.password):
        assert unwanted not in text
    assert own.link_token not in text
    assert account["fleets"][0]["ships"] == [{"id": str(own.id), "name": "Red Five", "quantity": 12}]
    assert [token["name"] for token in account["api_tokens"]] == ["Dice bot"]


def test_its_queries_do_not_grow_with_the_ships(group, django_assert_max_num_queries):
    design = stored_design(group.x_wing(group.player))
    with CaptureQueriesContext(connection) as queries:
        download(group.player)
    with_one_ship = len(queries)
    for _ in range(20):
        ship_actions.copy(design, by=group.player.user)
    with django_assert_max_num_queries(with_one_ship):
        assert len(download(group.player)["account.json"]["ships"]) == 21


def test_a_guest_is_sent_to_sign_in(client, x_wing):
    assert client.get("/account/download/").url == "/account/sign-in/"
