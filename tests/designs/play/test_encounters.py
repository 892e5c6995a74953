import pytest

from designs.access import PlayAccess, ship_access_for
from designs.common.refusals import Refused
from designs.models import Encounter, Vessel
from designs.play import services
from rules.play.action_context import Visibility
from tests.gaming_group import stored_design
from tests.html_forms import words
from tests.play_pages import start_encounter


@pytest.mark.parametrize("is_ended", [True, False])
def test_a_new_encounter_keeps_damage_and_motes_but_nothing_of_the_last_scene(group, battle, is_ended):
    battle.crew.do(group.player, "boost-on")
    battle.crew.do(group.player, "attack-disruptor", ability="archery")
    battle.enemy.do(group.gm, "attack-torpedo", target=battle.crew.hex)
    before = battle.crew.vessel.state
    assert {"wait", "dv_penalty", "boosting", "onslaught", "paid"} <= set(before)
    if is_ended:
        group.gm.post(f"{battle.url}end/")
    start_encounter(group, "Pursuit", battle.crew)
    assert battle.crew.vessel.state == {"damage": before["damage"], "motes": before["motes"]}
    battle.crew.undo(group.gm)
    assert battle.crew.vessel.state == before


def test_a_retired_vessel_leaves_its_encounter_and_its_scene(group, battle):
    battle.crew.do(group.player, "evade")
    group.gm.post(f"{battle.crew.url}retire/", on="1")
    vessel = battle.crew.vessel
    assert (vessel.retired, vessel.encounter, vessel.state) == (True, None, {})


def test_ticking_a_vessel_that_is_already_in_leaves_its_scene_alone(group, battle):
    battle.crew.do(group.player, "evade")
    group.gm.post(f"{battle.url}vessels/", vessel=battle.crew.id, was_in=battle.crew.id)
    assert battle.crew.vessel.state["wait"] == 3


@pytest.mark.parametrize(("visibility", "ticks"), [(Visibility.NOTHING, 6), (Visibility.PRESENCE, 3)])
def test_next_to_act_stops_only_for_vessels_that_the_players_know_of(group, battle, visibility, ticks):
    battle.enemy.reveal(group.gm, visibility)
    Vessel.objects.filter(pk=battle.crew.id).update(state={"wait": 6})
    battle.enemy.do(group.gm, "evade")
    text = words(group.gm.post(f"{battle.url}clock/skip/"))
    assert ("Wrath is hidden, and has been ready for 3 ticks" in text) == (visibility is Visibility.NOTHING)
    seen = battle.crew.read(group.player)
    assert f"{ticks} ticks on" in seen
    assert "has been ready" not in seen


def test_vessels_are_not_added_to_an_encounter_that_has_just_ended(group, battle):
    access = PlayAccess(group.gm.user, group.gm.member)
    ship = ship_access_for(group.gm.user, stored_design(battle.tab))
    ended = Encounter.objects.get()
    group.gm.post(f"{battle.url}end/")
    with pytest.raises(Refused, match="just ended"):
        services.add_to_encounter(access, ended, [battle.crew.vessel])
    with pytest.raises(Refused, match="just ended"):
        services.commission(access, ship, name="Late", count=1, player_controlled=False, encounter=ended)
    assert list(Vessel.objects.values_list("encounter", flat=True)) == [None, None]
