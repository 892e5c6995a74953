"""The request that draws the builder's form."""

import re

import pytest

from designs.models import Design
from rules.systems import SYSTEMS
from tests.builder_tab import X_WING, Tab
from tests.gaming_group import stored_design


def draw(tab, changes=(), known=()):
    body = tab.prepare(changes) | {"_digests": " ".join(known)}
    return tab.client.post(tab.edit_url.replace("edit", "drawing"), body).json()


def groups_of(update):
    return {re.search(r'data-group="(.*?)"', markup)[1]: markup for markup in update["markup"].values()}


@pytest.mark.parametrize("system", SYSTEMS)
def test_opening_and_drawing_a_ship_save_nothing(client, system):
    tab = Tab(client, f"/build/{system}/")
    update = draw(tab)
    assert "hull" in groups_of(update)
    assert all(digest in tab.opened.html for digest in update["digests"])
    assert not Design.objects.exists()


def test_only_changed_groups_are_sent_and_the_edit_carries_none(client):
    tab = Tab(client, "/build/d6/")
    before = draw(tab, X_WING)
    assert draw(tab, {"name": "Renamed"}, before["digests"])["markup"] == {}
    assert list(groups_of(draw(tab, {"shields": "2D"}, before["digests"]))) == ["shields"]
    assert "data-group" not in tab.edit().html


def test_a_group_names_its_row_as_the_form_does_and_keeps_its_place(client):
    tab = Tab(client, "/build/d6/")
    before = draw(tab, X_WING)
    assert 'data-fields="weapons.tubes"' in groups_of(before)["weapons-id-tubes"]
    tab.fields = {name: text for name, text in tab.fields.items() if not name.startswith("weapons.guns")}
    after = draw(tab, {"appearance.positions": before["positions"]}, before["digests"])
    assert "weapons-id-tubes" not in groups_of(after)
    assert after["positions"] == '{"weapons-id-tubes":[1]}'


def test_a_broken_limit_marks_its_part_until_it_is_waived(group):
    tab = group.x_wing(group.player, hull="4D+2")
    broken = draw(tab)
    assert "in-error" in groups_of(broken)["armor"]
    assert broken["problem"].startswith("Hull · ")
    group.gm.post(f"{tab.url}waive/", version=stored_design(tab).version, error="hull.max:hull", comment="A gift")
    waived = draw(tab)
    assert "in-error" not in groups_of(waived)["armor"]
    assert waived["problem"] == ""


def test_an_unreadable_field_draws_the_saved_ship_in_the_chosen_livery(client):
    tab = Tab(client, "/build/d6/")
    tab.edit(X_WING)
    update = draw(tab, {"hull": "?", "appearance.livery": "jade"})
    assert "weapons-id-guns" in groups_of(update)
    assert (update["chosen"]["appearance.livery"], update["positions"]) == ("jade", None)
