"""A ship's hull style, livery and positions are kept, and change nothing but the drawing."""

import html
import json
import re

import pytest

from designs.history.comparison import comparison_context
from designs.history.priced_ship import PricedShip
from designs.models import Design
from designs.ship_form.normalizing import normalize_for_builder
from rules.engine.input_errors import InvalidInput
from rules.reader import read_ship
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS
from tests.builder_tab import X_WING, Tab
from tests.gaming_group import stored_design

APPEARANCE = {"hull_style": "disc", "livery": "jade", "positions": {"weapons-id-guns": [3]}}
FIELDS = {
    "appearance.hull_style": "disc",
    "appearance.livery": "jade",
    "appearance.positions": '{"weapons-id-guns":[3]}',
}


@pytest.fixture
def tab(client):
    tab = Tab(client, "/build/d6/")
    tab.edit(X_WING | FIELDS)
    return tab


def test_appearance_is_saved_and_costs_nothing(tab):
    assert stored_design(tab).file["appearance"] == APPEARANCE
    assert stored_design(tab).total == "193957"


def test_appearance_survives_a_draft_and_a_copy(client, tab):
    assert tab.edit(hull="?").stale
    Tab(client, tab.url).edit(hull="3D")
    client.post(f"{tab.url}copy/")
    assert [design.file["appearance"] for design in Design.objects.all()] == [APPEARANCE, APPEARANCE]


def test_fixes_and_proposals_keep_appearance(client, tab):
    body = tab.prepare(space="13")
    fix = client.post("/build/d6/fixes/", body).json()["errors"][0][0]
    assert dict(fix["fields"]).items() >= FIELDS.items()
    brief = {"_brief-kind": "transport", "_brief-budget": "200k"}
    form = client.post("/build/d6/brief/", body).context["form"]
    defaults = {field.html_name: field.value() or "" for field in form}
    page = client.post("/build/d6/brief/", body | defaults | brief).content.decode()
    proposal = json.loads(html.unescape(re.search(r'data-fields="([^"]+)"', page)[1]))
    assert dict(proposal).items() >= FIELDS.items()


@pytest.mark.parametrize("text", ["{", "[1]", '{"a":[-1]}', "[" * 50_000], ids=len)
def test_unreadable_positions_never_block_an_edit(tab, text):
    assert not tab.edit({"appearance.positions": text}).stale
    assert stored_design(tab).file["appearance"] == {"hull_style": "disc", "livery": "jade"}


def test_the_largest_appearance_and_an_unknown_style_survive_import_and_an_edit(client, tab):
    positions = {f"{index:03}".ljust(200, '"'): [10_000_000] * 5 for index in range(200)}
    file = stored_design(tab).file | {"appearance": {"hull_style": "none", "positions": positions}}
    ship, rounded = normalize_for_builder(read_ship(file), shipped_tables(SYSTEMS["d6"]))
    assert (ship.as_file(), rounded) == (file, [])
    Design.objects.update(file=file)
    Tab(client, tab.url).edit(name="Renamed")
    assert stored_design(tab).file["appearance"] == file["appearance"]


def test_too_many_positions_are_refused(tab):
    positions = {f"part-{index}": [1] * 200 for index in range(6)}
    with pytest.raises(InvalidInput, match="at most 1,000 positions"):
        read_ship(stored_design(tab).file | {"appearance": {"positions": positions}})


def test_history_names_the_style_and_livery_and_bills_nothing(group):
    tab = group.x_wing(group.player)
    before = PricedShip.of(stored_design(tab))
    Tab(group.gm.client, tab.url).edit(FIELDS)
    assert "Hull style Default → Disc · Livery Default → Jade" in group.player.text(f"{tab.url}history/")
    comparison = comparison_context(before, PricedShip.of(stored_design(tab)), [])
    assert (comparison["change"], comparison["part_groups"], comparison["other_groups"]) == ("0", [], [])
    assert [change.subject for change in comparison["sections"][0][1]] == ["Hull style", "Livery"]


def test_appearance_needs_no_new_approval(group):
    tab = group.x_wing(group.player)
    group.gm.post(f"{tab.url}approve/", version=stored_design(tab).version)
    tab.edit(FIELDS)
    assert (stored_design(tab).review, stored_design(tab).file["appearance"]) == ("approved", APPEARANCE)
