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
    "damage": lambda group, fight: fight.enemy.do(group.gm, "damage"),
    "wait": lambda group, fight: fight.enemy.do(group.gm, "evade"),
    "pods": lambda group, fight: fight.enemy.do(group.gm, "pods-escape-pods", pods=1),
    "wreck": lambda group, fight: fight.enemy.do(group.gm, "levels", levels=99),
    "rename": lambda group, fight: group.gm.post(f"{fight.enemy.url}settings/", name="Fury"),
    "leave": lambda group, fight: group.gm.post(f"{fight.url}vessels/", was_in=fight.enemy.id),
    "delete": lambda group, fight: fight.enemy.vessel.delete(),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("sight", [Visibility.NOTHING, Visibility.SYSTEMS, Visibility.EVERYTHING])
def test_a_poll_is_answered_204_until_what_its_reader_sees_changes(group, fight, sight, change):
    fight.enemy.reveal(group.gm, sight)
    pages = [polls(url, group.player, group.gm) for url in (fight.crew.url, fight.url)]
    assert [poll() for poll in pages] == [[204, 204]] * 2
    CHANGES[change](group, fight)
    is_seen = sight is Visibility.EVERYTHING or (sight is Visibility.SYSTEMS and change != "damage")
    assert [poll() for poll in pages] == [[200 if is_seen else 204, 200]] * 2


def test_a_poll_follows_the_clock_an_undo_and_the_readers_place(group, fight):
    for change in (
        lambda: group.gm.post(f"{fight.url}clock/tick/"),
        lambda: fight.crew.undo(group.gm),
        lambda: fight.enemy.reveal(group.gm, Visibility.PRESENCE),
        lambda: Membership.objects.filter(user=group.ally.user).update(role="viewer"),
        lambda: group.gm.post(f"{fight.url}end/"),
    ):
        poll = polls(fight.crew.url, group.ally)
        change()
        assert poll() == [200]
    poll = polls(fight.enemy.url, group.ally, group.player)
    group.ally.member.delete()
    assert poll() == [404, 204]
    fight.enemy.reveal(group.gm, Visibility.NOTHING)
    assert poll() == [404, 404]


def test_a_poll_at_ones_own_table_is_answered_for_its_owner_alone(group):
    tab = Tab(group.player.client, "/build/exalted/?from=vigilant-heron")
    tab.edit()
    [deck] = commission(group.player, tab, "Mine")
    seen = {"seen": poll_stamp(group.player, deck.url)}
    assert [each.client.get(deck.url, seen).status_code for each in (group.player, group.gm)] == [204, 404]
    deck.do(group.player, "damage")
    assert group.player.client.get(deck.url, seen).status_code == 200


def test_an_idle_poll_costs_three_queries_and_prices_no_ship(group, fight, django_assert_num_queries, monkeypatch):
    commission(group.gm, fight.tab, "Escort", 20, encounter=fight.encounter.pk)
    pages = [polls(url, person) for url in (fight.crew.url, fight.url) for person in (group.player, group.gm)]
    monkeypatch.delattr(Vessel, "calculation")
    for poll in pages:
        with django_assert_num_queries(3):
            assert poll() == [204]
