import csv
import io
import json
import re
import subprocess
import sys
from html import unescape
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from designs.exchange.export_text import chat_messages, plain_text
from designs.models import Design
from designs.sheets.builder_state import BuilderState
from rules.d6.system import D6
from rules.engine.text_import import read_stat_blocks
from rules.reader import read_ship
from rules.shipped import stock_ships
from rules.systems import SYSTEMS
from tests.builder_tab import X_WING, Tab
from tests.designs.house_rules.prices import DEAR_LASER
from tests.gaming_group import stored_design
from tests.house_edits import HouseRulesEditor
from tests.html_forms import words
from tests.rules.d6.importer.test_stat_blocks import FILE, HERON, TABLES
from tests.support import EXAMPLES

HOSTILE = '=1+1 @everyone <b>"/\\ [[x]] 🚀'


def upload(person, name, content, url="/import/"):
    return words(person.post(url, files=SimpleUploadedFile(name, content)))


def test_the_api_and_the_command_give_the_same(client, tmp_path):
    answer = client.post("/api/v1/import", HERON, content_type="text/plain").json()
    (tmp_path / "heron.txt").write_text(HERON)
    printed = subprocess.run(
        [sys.executable, "-m", "shipyard", "import", tmp_path / "heron.txt"],
        capture_output=True,
        env={"SHIPYARD_DATA_DIR": tmp_path},
    )
    assert (answer["ships"][0]["ship"], json.loads(printed.stdout)) == (FILE, answer)
    assert not Design.objects.exists()
    refusals = (client.post("/api/v1/import", text, content_type="text/plain") for text in ("", "hello", "x" * 800_001))
    assert [each.status_code for each in refusals] == [422, 422, 413]


def test_a_preview_saves_nothing_and_then_the_ticked_ships_keep_their_unread_lines(group):
    url = f"{group.url}import/"
    text = HERON + HERON.replace("Hull: 4D+1", "Hull: 9D\nEra: Late")
    assert "Found 2 ships" in group.gm.post(url, text=text)
    assert not Design.objects.exists()
    group.gm.post(url, text=text, save="", keep="1")
    design = Design.objects.get()
    assert (design.campaign, design.hidden, design.ship.market_price) == (group.campaign, True, 90_000)
    assert (design.error_count, "Era: Late" in design.notes) == (1, True)


def test_nothing_that_was_typed_is_passed_over(group):
    assert "read again" in group.gm.post("/import/", text=HERON, digest="of other text", save="", keep="0")
    file = SimpleUploadedFile("ship.json", b"{}")
    assert "not both at once" in words(group.gm.post("/import/", text=HERON, files=file))
    assert not Design.objects.exists()


D6_SHIPS = {key: stock.ship for key, stock in stock_ships(D6).items()}
D6_SHIPS |= {name: read_ship(each["ship"]) for name, each in EXAMPLES.items() if re.match("d6-(?!breaks)", name)}


@pytest.mark.parametrize("name", D6_SHIPS)
def test_our_own_text_and_markdown_read_back_in_at_the_same_price(name):
    builder_state = BuilderState.for_stored_ship(D6, TABLES, D6_SHIPS[name], [])
    for text in (plain_text(builder_state), "\n".join(chat_messages(builder_state))):
        [found] = read_stat_blocks(text, TABLES)
        assert plain_text(BuilderState.for_stored_ship(D6, TABLES, found.ship, [])) == plain_text(builder_state)


def test_a_long_ship_is_split_into_messages_that_fit(group):
    tab = group.x_wing(group.player, {f"weapons.w{at}.type": "laser" for at in range(40)}, name=HOSTILE)
    messages = [
        unescape(each)
        for each in re.findall(r'id="chat-\d"\s[^>]*>(.*?)<', group.player.text(f"{tab.url}export/"), re.S)
    ]
    assert len(messages) > 1
    assert all(len(message) <= 2000 and "@everyone" not in message and "<b>" not in message for message in messages)


def test_a_ship_file_carries_its_house_rules_to_someone_else(group):
    editor = HouseRulesEditor(group)
    editor.change("weapons", "laser", price="2000")
    editor.apply()
    tab = group.x_wing(group.player, name=HOSTILE, market_price="150k")
    answer = group.viewer.client.get(f"{tab.url}export/ship.json")
    assert answer["Content-Disposition"] == 'attachment; filename="11-everyone-b-x.json"'
    upload(group.stranger, "ship.json", answer.content)
    copy = group.stranger.user.designs.get()
    assert (copy.file, int(copy.total)) == (stored_design(tab).file, DEAR_LASER)


def test_a_library_goes_out_as_a_zip_and_comes_back_whole(group):
    for key, system in SYSTEMS.items():
        for stock in stock_ships(system):
            tab = Tab(group.player.client, f"/build/{key}/?from={stock}")
            tab.edit(name="Library" if stock != "gnat" else "", budget="1.5")
    group.describe(group.player, tab, notes="Two\nlines", tags="old, odd")
    assert "Imported 18 ships" in upload(
        group.ally, "ships.zip", group.player.client.get("/ships/download.zip").content
    )

    def held(person):
        return sorted(
            json.dumps(row, sort_keys=True)
            for row in person.user.designs.values("file", "total", "edition", "notes", "packed_tags")
        )

    assert held(group.ally) == held(group.player)


def zipped(**members):
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(f"{name}.json", content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: zipped(good=json.dumps(FILE), bad=json.dumps(FILE | {"spec": {"ship_class": "moon"}})), "bad.json"),
        (lambda: zipped(good=json.dumps(FILE), bad="{"), "bad.json: This is not valid JSON"),
        (lambda: zipped(bomb=b" " * (151 * 2**20)), "unpack to at most 150 MB"),
        (lambda: zipped(good=json.dumps(FILE))[:-30], "damaged"),
        (zipped, "no ship here"),
    ],
)
def test_a_bad_zip_loads_nothing_and_says_why(group, content, message):
    assert message in upload(group.player, "ships.zip", content())
    assert not Design.objects.exists()


def test_a_library_as_csv_follows_its_filters_and_holds_no_formula(group):
    group.x_wing(group.player, name=HOSTILE)
    group.x_wing(group.player, name="Other")
    text = group.viewer.client.get(f"{group.url}download.csv?q=everyone").content.decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(text))
    assert (row["Name"], row["Total"], row["Owner"], row["Space"]) == (f"'{HOSTILE}", "193957", "player", "8")


def test_a_foundry_actor(client):
    tab = Tab(client, "/build/d6/")
    tab.edit(
        X_WING | {"weapons.guns.linked": "4", "custom.a.label": HOSTILE, "hull": "4D+1", "backup_hyperdrive": "12"}
    )
    actor = client.get(f"{tab.url}export/foundry.json").json()
    system = actor["system"]
    (guns, tubes, gear) = actor["items"]
    assert (actor["type"], actor["prototypeToken"]["name"], actor["effects"]) == ("starship", "Red Five", [])
    assert (system["toughness"], system["scale"], system["move"]) == ({"score": 13}, {"score": 18}, {"value": 8})
    assert (system["atmospheric"]["kph"], system["sensors"]["types"]["focus"]) == (
        {"value": 1050},
        {"range": 3, "score": 12},
    )
    assert (guns["name"], guns["system"]["range"]) == (
        "4 Laser cannons (fire-linked)",
        {"short": 3, "medium": 12, "long": 25},
    )
    assert (tubes["system"]["damage"], tubes["system"]["ammo"]) == ({"score": 27, "type": "p"}, {"value": 6})
    description = gear["system"]["description"]
    assert "Hyperdrive Backup: x12" in description
    assert not any(markup in description for markup in ("<b>", "[[", "@e"))
    assert '"label"' not in json.dumps(actor)


def test_a_record_sheet_has_every_weapon_and_a_box_for_each_round(group):
    tab = group.x_wing(group.player, {f"weapons.w{at}.type": "laser" for at in range(38)})
    page = group.viewer.text(f"{tab.url}print/?breakdown")
    assert page.count('class="weapon"') == 40
    assert re.search(r"Proton torpedoes</b>\s+<span>(.*?)</span>", page)[1] == "<i></i>" * 6
    assert "1,000 × (3D + 6D)" in page
