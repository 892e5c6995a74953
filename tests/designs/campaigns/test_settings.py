import re
from html import unescape

import pytest

from designs.models import Campaign, Ruleset
from tests.gaming_group import stored_design
from tests.html_forms import fields_of, words


def form_in(group, page):
    """A function that sends the settings as that page holds them, with these typed over. None unticks."""
    description = unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page, re.S)[1])
    opened = fields_of(page, "settings-form") | {"description": description.replace("\n", "\r\n")}

    def save(**typed):
        fields = {name: text for name, text in (opened | typed).items() if text is not None}
        return group.gm.post(f"{group.url}settings/", **fields)

    return save


def open_settings(group):
    return form_in(group, group.gm.text(f"{group.url}settings/"))


def test_two_open_forms_keep_each_others_changes(group):
    group.set_budget("100k", description="One line.\r\nAnother.")
    ship = group.x_wing(group.player)
    first = open_settings(group)
    second = open_settings(group)
    first(d6_budget="200k", exalted_enabled=None, description="Smugglers.", rebudget="on")
    assert "The settings are saved" in second(name="Deep Core", modular_budget="5k", rebudget="on")
    assert Campaign.objects.values_list("name", "description").get() == ("Deep Core", "Smugglers.")
    assert set(Ruleset.objects.values_list("system", "enabled", "budget")) == {
        ("d6", True, "200000"),
        ("modular", True, "5000"),
        ("exalted", False, ""),
    }
    assert stored_design(ship).budget == 200_000


def test_a_field_that_both_changed_shows_theirs_and_is_replaced_only_on_saving_again(group):
    first = open_settings(group)
    second = open_settings(group)
    first(d6_budget="200k", name="Deep Core")
    warned = second(d6_budget="300k", description="Smugglers.")
    assert "Someone changed this to 200,000" in words(warned)
    assert Ruleset.objects.get(system="d6").budget == "200000"
    form_in(group, warned)()
    assert Ruleset.objects.get(system="d6").budget == "300000"
    assert Campaign.objects.values_list("name", "description").get() == ("Deep Core", "Smugglers.")


def test_saving_twice_is_no_conflict(group):
    save = open_settings(group)
    save(d6_budget="200k")
    assert "The settings are saved" in save(d6_budget="200k")


def test_two_forms_cannot_turn_off_every_system_between_them(group):
    first = open_settings(group)
    second = open_settings(group)
    first(d6_enabled=None, modular_enabled=None)
    assert "Tick at least one system" in second(exalted_enabled=None)
    assert Ruleset.objects.get(enabled=True).system == "exalted"


@pytest.mark.parametrize("path", ["", "settings/", "build/", "build/d6/", "rules/", "rules/d6/", "play/", "fleets/"])
def test_a_system_with_no_ruleset_counts_as_turned_off(group, path):
    ship = group.x_wing(group.player)
    Ruleset.objects.filter(system="d6").delete()
    group.gm.text(group.url + path)
    assert ship.edit(name="Still edited").outcome == "saved"
    assert not Ruleset.objects.filter(system="d6", enabled=True).exists()


def test_a_system_with_no_ruleset_can_be_turned_on(group):
    Ruleset.objects.filter(system="d6").delete()
    open_settings(group)(d6_enabled="on")
    assert stored_design(group.x_wing(group.player)).campaign == group.campaign
