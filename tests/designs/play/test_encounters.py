import pytest

from designs.access import PlayAccess, access_to
from designs.common.refusals import Refused
from designs.models import Encounter, Vessel
from designs.play import services
from rules.play.scene import Visibility
from tests.deck import encounter_of
from tests.html_forms import words
from tests.table import stored


@pytest.mark.parametrize("is_ended", [True, False])
def test_a_new_encounter_keeps_damage_and_motes_but_nothing_of_the_last_scene(table, fight, is_ended):
    fight.crew.do(table.player, "boost-on")
    fight.crew.do(table.player, "attack-disruptor", ability="archery")
    fight.enemy.do(table.gm, "attack-torpedo", target=fight.crew.hex)
    before = fight.crew.vessel.state
    assert {"wait", "dv_penalty", "boosting", "onslaught", "paid"} <= set(before)
    if is_ended:
        table.gm.post(f"{fight.url}end/")
    encounter_of(table, "Pursuit", fight.crew)
    assert fight.crew.vessel.state == {"damage": before["damage"], "motes": before["motes"]}
    fight.crew.undo(table.gm)
    assert fight.crew.vessel.state == before


def test_a_retired_vessel_leaves_its_encounter_and_its_scene(table, fight):
    fight.crew.do(table.player, "evade")
    table.gm.post(f"{fight.crew.url}retire/", on="1")
    vessel = fight.crew.vessel
    assert (vessel.retired, vessel.encounter, vessel.state) == (True, None, {})


def test_ticking_a_vessel_that_is_already_in_leaves_its_scene_alone(table, fight):
    fight.crew.do(table.player, "evade")
    table.gm.post(f"{fight.url}vessels/", vessel=fight.crew.id, was_in=fight.crew.id)
    assert fight.crew.vessel.state["wait"] == 3


@pytest.mark.parametrize(("sight", "ticks"), [(Visibility.NOTHING, 6), (Visibility.PRESENCE, 3)])
def test_next_to_act_stops_only_for_vessels_that_the_players_know_of(table, fight, sight, ticks):
    fight.enemy.reveal(table.gm, sight)
    Vessel.objects.filter(pk=fight.crew.id).update(state={"wait": 6})
    fight.enemy.do(table.gm, "evade")
    told = words(table.gm.post(f"{fight.url}clock/skip/"))
    assert ("Wrath is hidden, and has been ready for 3 ticks" in told) == (sight is Visibility.NOTHING)
    seen = fight.crew.read(table.player)
    assert f"{ticks} ticks on" in seen
    assert "has been ready" not in seen


def test_vessels_are_not_added_to_an_encounter_that_has_just_ended(table, fight):
    access = PlayAccess(table.gm.user, table.gm.member)
    ship = access_to(table.gm.user, stored(fight.tab))
    ended = Encounter.objects.get()
    table.gm.post(f"{fight.url}end/")
    with pytest.raises(Refused, match="just ended"):
        services.bring_in(access, ended, [fight.crew.vessel])
    with pytest.raises(Refused, match="just ended"):
        services.commission(access, ship, name="Late", count=1, player_controlled=False, encounter=ended)
    assert list(Vessel.objects.values_list("encounter", flat=True)) == [None, None]
