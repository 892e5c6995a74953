import re
from html import unescape

import pytest

from designs.models import Campaign, Ruleset
from tests.html_forms import fields_of, words
from tests.table import stored


def form_in(table, page):
    """A function that sends the settings as that page holds them, with these typed over. None unticks."""
    description = unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page, re.S)[1])
    opened = fields_of(page, "settings-form") | {"description": description.replace("\n", "\r\n")}

    def save(**typed):
        fields = {name: text for name, text in (opened | typed).items() if text is not None}
        return table.gm.post(f"{table.url}settings/", **fields)

    return save


def open_settings(table):
    return form_in(table, table.gm.text(f"{table.url}settings/"))


def test_two_open_forms_keep_each_others_changes(table):
    table.set_budget("100k", description="One line.\r\nAnother.")
    ship = table.x_wing(table.player)
    first = open_settings(table)
    second = open_settings(table)
    first(d6_budget="200k", exalted_enabled=None, description="Smugglers.", rebudget="on")
    assert "The settings are saved" in second(name="Deep Core", modular_budget="5k", rebudget="on")
    assert Campaign.objects.values_list("name", "description").get() == ("Deep Core", "Smugglers.")
    assert set(Ruleset.objects.values_list("system", "enabled", "budget")) == {
        ("d6", True, "200000"),
        ("modular", True, "5000"),
        ("exalted", False, ""),
    }
    assert stored(ship).budget == 200_000


def test_a_field_that_both_changed_shows_theirs_and_is_replaced_only_on_saving_again(table):
    first = open_settings(table)
    second = open_settings(table)
    first(d6_budget="200k", name="Deep Core")
    warned = second(d6_budget="300k", description="Smugglers.")
    assert "Someone changed this to 200,000" in words(warned)
    assert Ruleset.objects.get(system="d6").budget == "200000"
    form_in(table, warned)()
    assert Ruleset.objects.get(system="d6").budget == "300000"
    assert Campaign.objects.values_list("name", "description").get() == ("Deep Core", "Smugglers.")


def test_saving_twice_is_no_conflict(table):
    save = open_settings(table)
    save(d6_budget="200k")
    assert "The settings are saved" in save(d6_budget="200k")


def test_two_forms_cannot_turn_off_every_system_between_them(table):
    first = open_settings(table)
    second = open_settings(table)
    first(d6_enabled=None, modular_enabled=None)
    assert "Tick at least one system" in second(exalted_enabled=None)
    assert Ruleset.objects.get(enabled=True).system == "exalted"


@pytest.mark.parametrize("path", ["", "settings/", "build/", "build/d6/", "rules/", "rules/d6/", "play/", "fleets/"])
def test_a_system_with_no_ruleset_counts_as_turned_off(table, path):
    ship = table.x_wing(table.player)
    Ruleset.objects.filter(system="d6").delete()
    table.gm.text(table.url + path)
    assert ship.edit(name="Still edited").outcome == "saved"
    assert not Ruleset.objects.filter(system="d6", enabled=True).exists()


def test_a_system_with_no_ruleset_can_be_turned_on(table):
    Ruleset.objects.filter(system="d6").delete()
    open_settings(table)(d6_enabled="on")
    assert stored(table.x_wing(table.player)).campaign == table.campaign
