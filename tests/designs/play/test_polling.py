import pytest

from designs.models import Membership, Vessel
from rules.play.scene import Visibility
from tests.builder_tab import Tab
from tests.deck import commission, stamp_of


def polls(url, *people):
    """Each one's status, when it is called, for a page opened now."""
    seen = {person: stamp_of(person, url) for person in people}
    return lambda: [person.client.get(url, {"seen": stamp}).status_code for person, stamp in seen.items()]


CHANGES = {
    "damage": lambda table, fight: fight.enemy.do(table.gm, "damage"),
    "wait": lambda table, fight: fight.enemy.do(table.gm, "evade"),
    "pods": lambda table, fight: fight.enemy.do(table.gm, "pods-escape-pods", pods=1),
    "wreck": lambda table, fight: fight.enemy.do(table.gm, "levels", levels=99),
    "rename": lambda table, fight: table.gm.post(f"{fight.enemy.url}settings/", name="Fury"),
    "leave": lambda table, fight: table.gm.post(f"{fight.url}vessels/", was_in=fight.enemy.id),
    "delete": lambda table, fight: fight.enemy.vessel.delete(),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("sight", [Visibility.NOTHING, Visibility.SYSTEMS, Visibility.EVERYTHING])
def test_a_poll_is_answered_204_until_what_its_reader_sees_changes(table, fight, sight, change):
    fight.enemy.reveal(table.gm, sight)
    pages = [polls(url, table.player, table.gm) for url in (fight.crew.url, fight.url)]
    assert [poll() for poll in pages] == [[204, 204]] * 2
    CHANGES[change](table, fight)
    is_seen = sight is Visibility.EVERYTHING or (sight is Visibility.SYSTEMS and change != "damage")
    assert [poll() for poll in pages] == [[200 if is_seen else 204, 200]] * 2


def test_a_poll_follows_the_clock_an_undo_and_the_readers_place(table, fight):
    for change in (
        lambda: table.gm.post(f"{fight.url}clock/tick/"),
        lambda: fight.crew.undo(table.gm),
        lambda: fight.enemy.reveal(table.gm, Visibility.PRESENCE),
        lambda: Membership.objects.filter(user=table.ally.user).update(role="viewer"),
        lambda: table.gm.post(f"{fight.url}end/"),
    ):
        poll = polls(fight.crew.url, table.ally)
        change()
        assert poll() == [200]
    poll = polls(fight.enemy.url, table.ally, table.player)
    table.ally.member.delete()
    assert poll() == [404, 204]
    fight.enemy.reveal(table.gm, Visibility.NOTHING)
    assert poll() == [404, 404]


def test_a_poll_at_ones_own_table_is_answered_for_its_owner_alone(table):
    tab = Tab(table.player.client, "/build/exalted/?from=vigilant-heron")
    tab.edit()
    [deck] = commission(table.player, tab, "Mine")
    seen = {"seen": stamp_of(table.player, deck.url)}
    assert [each.client.get(deck.url, seen).status_code for each in (table.player, table.gm)] == [204, 404]
    deck.do(table.player, "damage")
    assert table.player.client.get(deck.url, seen).status_code == 200


def test_an_idle_poll_costs_three_queries_and_prices_no_ship(table, fight, django_assert_num_queries, monkeypatch):
    commission(table.gm, fight.tab, "Escort", 20, encounter=fight.encounter.pk)
    pages = [polls(url, person) for url in (fight.crew.url, fight.url) for person in (table.player, table.gm)]
    monkeypatch.delattr(Vessel, "calculation")
    for poll in pages:
        with django_assert_num_queries(3):
            assert poll() == [204]
