import re

import pytest

from tests.builder_tab import Tab
from tests.gaming_group import stored_design


@pytest.fixture
def campaign_with_ships(group):
    """By price: Jade Swift 11, Brick 12,000, Étoile 193,957, Red Five 196,927 and over its hull's cap."""
    red = group.x_wing(group.player, hull="4D+2")
    group.describe(group.player, red, notes="Bought from a Jawa.", tags="Rebel; #Act  2, rebel")
    group.player.post(f"{red.url}submit/")
    group.describe(group.ally, group.x_wing(group.ally, name="Étoile"), tags="rebellion")
    Tab(group.ally.client, f"{group.url}build/modular/").edit(name="Brick", boosters="1", thrusters="1", crew="1")
    Tab(group.player.client, f"{group.url}build/exalted/?from=jade-swift").edit()
    group.describe(group.gm, group.x_wing(group.gm, name="Ambush", ship_class="capital"), tags="imperial")
    return group


def names(html):
    return re.findall(r'<(?:h2|th scope="row" class="name-cell")>\s*<a href="/ships/[^"]+">(.*?)</a>', html)


CASES = {
    "": ["Jade Swift", "Brick", "Étoile", "Red Five"],
    "sort=name": ["Brick", "Étoile", "Jade Swift", "Red Five"],
    "sort=dearest&view=table": ["Red Five", "Étoile", "Brick", "Jade Swift"],
    "sort=cheapest&least=12k&most=193,957": ["Brick", "Étoile"],
    "q=ETOILE": ["Étoile"],
    "q=+jawa++RED": ["Red Five"],
    "q=starfighter": ["Étoile", "Red Five"],
    "q=%25": [],
    "q=ambush": [],
    "system=exalted": ["Jade Swift"],
    "kind=Starfighter&legality=legal": ["Étoile"],
    "kind=Starfighter&legality=illegal": ["Red Five"],
    "tag=Rebel": ["Red Five"],
    "tag=act+2": ["Red Five"],
    "owner=ally": ["Brick", "Étoile"],
    "review=submitted": ["Red Five"],
    "owner=%00&page=x": ["Jade Swift", "Brick", "Étoile", "Red Five"],
}


def test_search_filters_and_sorting(campaign_with_ships):
    assert {
        query: names(campaign_with_ships.viewer.text(f"{campaign_with_ships.url}?{query}")) for query in CASES
    } == CASES


def test_a_filter_that_cannot_be_read_is_named_and_left_out(campaign_with_ships):
    html = campaign_with_ships.viewer.text(f"{campaign_with_ships.url}?least=cheap&system=exalted")
    assert "Price from is left out" in html
    assert names(html) == ["Jade Swift"]


def test_a_hidden_ship_leaves_no_trace_in_the_choices_or_the_count(campaign_with_ships):
    for trace in ("imperial", "Capital ship", "5 ships"):
        assert trace in campaign_with_ships.gm.text(campaign_with_ships.url)
        assert trace not in campaign_with_ships.player.text(campaign_with_ships.url)


def test_live_search_gets_only_the_results(campaign_with_ships):
    html = campaign_with_ships.player.client.get(
        f"{campaign_with_ships.url}?q=brick", headers={"HX-Target": "results"}
    ).content.decode()
    assert (names(html), 'role="search"' in html) == (["Brick"], False)


@pytest.mark.parametrize("who", ["gm", "player"])
def test_a_full_page_runs_at_most_ten_queries_and_paging_keeps_the_filters(group, who, django_assert_max_num_queries):
    person = getattr(group, who)
    tab = group.x_wing(group.player)
    for _ in range(31):
        person.client.post(f"{tab.url}copy/", {"in_campaign": ""})
    for url in (group.url, f"{group.url}?view=table&q=red", "/ships/"):
        with django_assert_max_num_queries(10):
            assert len(names(person.text(url))) == 30
    assert 'href="?q=red&amp;page=2"' in person.text(f"{group.url}?q=red")


@pytest.mark.parametrize(("tags", "cause"), [(",".join("abcdefghijk"), "at most 10 tags"), ("x" * 31, "at most 30")])
def test_tags_past_a_limit_are_refused_and_the_notes_stay_in_the_form(group, tags, cause):
    tab = group.x_wing(group.player)
    page = group.describe(group.player, tab, notes="A long story", tags=tags)
    assert cause in page
    assert "A long story" in page
    assert stored_design(tab).tags == []
