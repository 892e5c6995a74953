import re

import pytest

from designs.play import actions
from rules.play.action_context import Visibility
from tests.play_pages import commission, start_encounter


def test_a_shot_tells_a_player_totals_but_not_an_enemys_skills(group, monkeypatch):
    monkeypatch.setattr(actions, "roll_die", lambda sides: 1)
    [crew] = commission(group.player, group.x_wing(group.player), "Red")
    [enemy] = commission(group.gm, group.x_wing(group.gm), "Black")
    [hidden] = commission(group.gm, group.x_wing(group.gm), "Lurker")
    start_encounter(group, "Duel", crew, enemy, hidden)
    enemy.reveal(group.gm, Visibility.SYSTEMS)
    enemy.do(group.gm, "dodge", kind="full", scale="starfighter", piloting="7D+2")
    crew.do(group.player, "fire-weapon-guns", target=enemy.hex, range="long", gunnery="4D")
    combined = {"key": "weapon-guns", "allies": hidden.hex, "command": "9D+1", "difficulty": "5", "bonus_to": "attack"}
    enemy.do(group.gm, "combine", target=crew.hex, range="long", gunnery="8D+1", **combined)
    log = crew.read(group.player, "log/")
    assert "It needed 32 (dodge 12, long range 20). It misses." in log
    assert "Several guns fire as one." in log
    assert not any(secret in log for secret in ("7D+2", "8D+1", "9D+1", "Lurker", "unseen"))


def test_undo_takes_back_each_step_of_a_shot_on_both_vessels(group):
    [crew] = commission(group.player, group.x_wing(group.player), "Red")
    [enemy] = commission(group.gm, group.x_wing(group.gm), "Black")
    start_encounter(group, "Duel", crew, enemy)
    aim = {"target": crew.hex, "range": "short", "gunnery": "4D", "attack": "30"}
    enemy.do(group.gm, "fire-weapon-guns", dodge="on", piloting="4D", dodged="20", **aim)
    after_hit = (crew.vessel.state, enemy.vessel.state)
    assert crew.vessel.state["dodge"]["totals"] == {"0D": 20}
    enemy.do(group.gm, "roll-damage", rolled="32", resisted="12")
    assert crew.vessel.state["level"] == "destroyed"

    enemy.undo(group.gm)
    assert (crew.vessel.state, enemy.vessel.state) == after_hit
    assert "Roll damage" in enemy.read(group.gm)
    enemy.undo(group.gm)
    assert (crew.vessel.state, enemy.vessel.state) == ({}, {})


def test_only_allies_that_still_fly_are_offered_for_combined_fire(group):
    [crew] = commission(group.player, group.x_wing(group.player), "Red")
    leader, wingman, wreck = commission(group.gm, group.x_wing(group.gm), "Black", count=3)
    start_encounter(group, "Duel", crew, leader, wingman, wreck)
    wreck.do(group.gm, "result", band="destroyed")
    leader.reveal(group.gm, Visibility.PRESENCE)
    dialog = group.gm.text(f"{leader.url}controls/combine/")
    assert re.findall(r'name="allies"\s+value="(\w+)"', dialog) == [wingman.hex]
    assert "Joined by" not in group.player.text(f"{crew.url}controls/combine/")


@pytest.mark.parametrize("visibility", [Visibility.PRESENCE, Visibility.EVERYTHING])
def test_a_player_is_not_asked_for_an_enemys_piloting(group, monkeypatch, visibility):
    monkeypatch.setattr(actions, "roll_die", lambda sides: 2)
    [crew] = commission(group.player, group.x_wing(group.player), "Red")
    [enemy] = commission(group.gm, group.x_wing(group.gm), "Black")
    start_encounter(group, "Duel", crew, enemy)
    enemy.reveal(group.gm, visibility)
    dialog = crew.read(group.player, "controls/fire-weapon-guns/")
    assert "Its piloting" not in dialog.partition(" More ")[0]
    shot = {"range": "short", "gunnery": "1D", "dodge": "on"}
    # 4D and the X-wing's 3D of Maneuverability, all twos.
    assert "It needed 14 (dodge 14)" in crew.do(group.player, "fire-weapon-guns", target=enemy.hex, **shot)
    assert "so 4D stands in" in enemy.read(group.gm, "log/")
    assert "Type its piloting" in enemy.do(group.gm, "fire-weapon-guns", target=crew.hex, **shot)
