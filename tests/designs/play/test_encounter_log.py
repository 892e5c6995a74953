"""An encounter's whole log, and what is left when it ends."""

from designs.models import Encounter
from rules.play.action_context import Visibility
from tests.html_forms import words
from tests.play_pages import commission, poll_stamp, start_encounter


def test_the_whole_log_outlasts_the_encounter_and_keeps_its_secrets(group, battle):
    battle.enemy.do(group.gm, "boost-on")
    battle.enemy.do(group.gm, "attack-torpedo", target=battle.crew.hex)
    for _ in range(50):
        group.gm.post(f"{battle.url}clock/tick/")
    group.gm.post(f"{battle.url}end/")
    assert "Over in tick 51" in words(group.player.text(f"{battle.url}log/"))
    gm, player = (words(each.text(f"{battle.url}log/?page=2")) for each in (group.gm, group.player))
    assert "Wrath: Boost" in gm
    assert "An unseen vessel attacks Heron" in player
    assert not any(secret in player for secret in ("Wrath", "Boost"))
    assert f"{battle.url}log/" in group.player.text(f"{group.url}play/")
    assert group.player.client.get(battle.url).url == f"{battle.url}log/"


def test_a_vessel_that_leaves_stays_in_the_log(group, battle):
    battle.crew.do(group.player, "boost-on")
    battle.enemy.reveal(group.gm, Visibility.PRESENCE)
    group.gm.post(f"{battle.url}remove/", vessel=battle.crew.id)
    assert "Heron: Boost" in words(group.player.text(battle.url))


def test_an_open_page_takes_each_player_back_to_their_own_ship(group, battle):
    [second] = commission(group.ally, battle.tab, "Egret")
    group.gm.post(f"{battle.url}vessels/", vessel=second.id)
    polls = {each: f"{battle.url}?seen={poll_stamp(each, battle.url)}" for each in (group.player, group.ally, group.gm)}
    group.gm.post(f"{battle.url}end/")
    places = [person.client.get(url).headers["HX-Redirect"] for person, url in polls.items()]
    assert places == [battle.crew.url, second.url, f"{battle.url}log/"]


def test_an_encounter_that_the_players_never_saw_stays_secret(group, battle):
    secret = start_encounter(group, "Rehearsal", battle.enemy).get_absolute_url()
    group.gm.post(f"{secret}end/")
    battle.enemy.reveal(group.gm, Visibility.EVERYTHING)
    assert [group.player.client.get(secret + path).status_code for path in ("", "log/", "?seen=x")] == [404] * 3
    assert "Rehearsal" not in group.player.text(f"{group.url}play/")


def test_ending_twice_retires_only_the_gms_wrecks(group, battle):
    [survivor] = commission(group.gm, battle.tab, "Escort", encounter=battle.encounter.pk)
    for page in (battle.crew, battle.enemy):
        page.do(group.gm, "levels", levels=99)
    for _ in range(2):
        assert "is over" in group.gm.post(f"{battle.url}end/", retire_wrecks="on")
    assert [page.vessel.retired for page in (battle.crew, battle.enemy, survivor)] == [False, True, False]
    assert Encounter.objects.get().final_vessels.count() == 3


def test_only_an_encounter_that_is_over_is_deleted_and_its_vessels_keep_their_logs(group, battle):
    battle.crew.do(group.player, "damage")
    assert "End the encounter first" in group.gm.post(f"{battle.url}delete/")
    group.gm.post(f"{battle.url}end/")
    group.gm.post(f"{battle.url}delete/")
    assert not Encounter.objects.exists()
    assert "+1 level" in battle.crew.read(group.player, "log/")
