"""A blank field is rendered once and reused, which must never carry one page's state to another."""

from bs4 import BeautifulSoup

from tests.builder_tab import Tab


def budget_input(tab):
    return BeautifulSoup(tab.opened.html, "html.parser").select_one("#f-budget")


def test_a_blank_budget_is_read_only_just_where_the_gm_sets_it(group):
    players = budget_input(Tab(group.player.client, f"{group.url}build/d6/"))
    gms = budget_input(Tab(group.gm.client, f"{group.url}build/d6/"))
    assert (players["value"], players.has_attr("readonly")) == ("", True)
    assert (gms["value"], gms.has_attr("readonly")) == ("", False)


def test_one_ships_values_stay_off_the_next_ships_form(client, db):
    assert Tab(client, "/build/d6/?from=harrow").fields["hull"] == "4D+1"
    assert Tab(client, "/build/d6/").fields["hull"] == ""
    assert Tab(client, "/build/d6/?from=harrow").fields["hull"] == "4D+1"
