import pytest

from designs.models import Membership, Vessel
from rules.play.action_context import Visibility
from tests.builder_tab import Tab
from tests.play_pages import commission, poll_stamp


def polls(url, *people):
    """Each one's status, when it is called, for a page opened now."""
    seen = {person: poll_stamp(person, url) for person in people}
    return lambda: [person.client.get(url, {"seen": stamp}).status_code for person, stamp in seen.items()]


CHANGES = {
    "damage": lambda group, battle: battle.enemy.do(group.gm, "damage"),
    "wait": lambda group, battle: battle.enemy.do(group.gm, "evade"),
    "pods": lambda group, battle: battle.enemy.do(group.gm, "pods-escape-pods", pods=1),
    "wreck": lambda group, battle: battle.enemy.do(group.gm, "levels", levels=99),
    "rename": lambda group, battle: group.gm.post(f"{battle.enemy.url}settings/", name="Fury"),
    "leave": lambda group, battle: group.gm.post(f"{battle.url}vessels/", was_in=battle.enemy.id),
    "delete": lambda group, battle: battle.enemy.vessel.delete(),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("visibility", [Visibility.NOTHING, Visibility.SYSTEMS, Visibility.EVERYTHING])
def test_a_poll_is_answered_204_until_what_its_reader_sees_changes(group, battle, visibility, change):
    battle.enemy.reveal(group.gm, visibility)
    pages = [polls(url, group.player, group.gm) for url in (battle.crew.url, battle.url)]
    assert [poll() for poll in pages] == [[204, 204]] * 2
    CHANGES[change](group, battle)
    is_seen = visibility is Visibility.EVERYTHING or (visibility is Visibility.SYSTEMS and change != "damage")
    assert [poll() for poll in pages] == [[200 if is_seen else 204, 200]] * 2


def test_a_poll_follows_the_clock_an_undo_and_the_readers_place(group, battle):
    for change in (
        lambda: group.gm.post(f"{battle.url}clock/tick/"),
        lambda: battle.crew.undo(group.gm),
        lambda: battle.enemy.reveal(group.gm, Visibility.PRESENCE),
        lambda: Membership.objects.filter(user=group.ally.user).update(role="viewer"),
        lambda: group.gm.post(f"{battle.url}end/"),
    ):
        poll = polls(battle.crew.url, group.ally)
        change()
        assert poll() == [200]
    poll = polls(battle.enemy.url, group.ally, group.player)
    group.ally.member.delete()
    assert poll() == [404, 204]
    battle.enemy.reveal(group.gm, Visibility.NOTHING)
    assert poll() == [404, 404]


def test_a_poll_at_ones_own_table_is_answered_for_its_owner_alone(group):
    tab = Tab(group.player.client, "/build/exalted/?from=vigilant-heron")
    tab.edit()
    [page] = commission(group.player, tab, "Mine")
    seen = {"seen": poll_stamp(group.player, page.url)}
    assert [each.client.get(page.url, seen).status_code for each in (group.player, group.gm)] == [204, 404]
    page.do(group.player, "damage")
    assert group.player.client.get(page.url, seen).status_code == 200


def test_an_idle_poll_costs_three_queries_and_prices_no_ship(group, battle, django_assert_num_queries, monkeypatch):
    commission(group.gm, battle.tab, "Escort", 20, encounter=battle.encounter.pk)
    pages = [polls(url, person) for url in (battle.crew.url, battle.url) for person in (group.player, group.gm)]
    monkeypatch.delattr(Vessel, "calculation")
    for poll in pages:
        with django_assert_num_queries(3):
            assert poll() == [204]
