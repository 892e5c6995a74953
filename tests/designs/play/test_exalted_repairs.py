"""In an encounter, a repair takes its time."""

from designs.models import Vessel

REPAIR = {"what": "armor", "hours": "2", "pool": "9", "difficulty": "3", "has_craft": "on", "rolled": "4"}


def begin_repair(group, battle, **changes):
    battle.crew.do(group.player, "levels", levels=4)
    return battle.crew.do(group.player, "repair", **REPAIR | changes)


def test_only_the_clock_or_the_gm_moves_a_repair_on(group, battle):
    assert "The repair is begun" in begin_repair(group, battle)
    group.gm.post(f"{battle.url}clock/tick/")
    battle.crew.do(group.player, "hours", hours=3)
    assert "1 hour and 3,599 ticks left" in battle.crew.read(group.player)
    assert "can't be done" in battle.crew.do(group.player, "finish-repair")
    assert battle.crew.vessel.state["damage"] == 4

    # Damage taken since the work began is no part of it.
    battle.crew.do(group.player, "damage")
    battle.crew.do(group.gm, "finish-repair")
    assert battle.crew.vessel.state["damage"] == 1
    assert "repair" not in battle.crew.vessel.state


def test_after_the_encounter_a_player_finishes_it_in_the_hours_that_are_left(group, battle):
    begin_repair(group, battle)
    Vessel.objects.update(encounter=None)
    battle.crew.do(group.player, "hours", hours=1)
    assert "1 hour on" in battle.crew.do(group.player, "finish-repair")
    assert "damage" not in battle.crew.vessel.state


def test_a_failed_repair_mends_nothing(group, battle):
    begin_repair(group, battle, rolled="2")
    assert "mends nothing" in battle.crew.do(group.gm, "finish-repair")
    assert battle.crew.vessel.state["damage"] == 4


def test_nothing_is_mended_or_maintained_in_no_time(group, battle):
    assert "must be from 1" in begin_repair(group, battle, hours="0")
    assert "out of the encounter" in battle.crew.do(group.player, "maintain", craft=5, hours=1)


def test_the_sheet_says_what_its_sensors_read(group, battle):
    assert "1 success for weapons, 3 for systems, 5 for motes and damage 2 motes a scan" in battle.crew.read(
        group.player
    )
