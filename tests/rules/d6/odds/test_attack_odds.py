import pytest

from rules.d6.system import D6
from rules.engine.rolling import NotAllowed
from tests.rules.shorthands import d6, evaluated, weapon, with_edition
from tests.support import EXAMPLES

X_WING = EXAMPLES["d6-x-wing"]["ship"]
FIGHTER = d6("starfighter", hull="2D", maneuverability="2D", space=10)


def fire(attacker, defender, **typed):
    values, errors = D6.odds.read(typed)
    assert not errors
    return D6.odds.matchup(evaluated(attacker).calculation, evaluated(defender).calculation, values).outgoing


def armed(*weapons, **spec):
    return d6(weapons=list(weapons), **spec)


def test_the_worked_shot_of_an_x_wing():
    lasers = fire(X_WING, FIGHTER, dodge="reaction", opponent_piloting="4d+1").weapons[0]
    assert lasers.hit == pytest.approx(0.665498, abs=1e-6)
    assert lasers.working == "Attack 7D (gunnery 4D) against a dodge of 6D+1. Damage 6D against 2D."
    assert [band.label for band in lasers.bands[:3]] == ["No effect", "Ionized −1D", "Light damage"]


@pytest.mark.parametrize(("piloting", "hit"), [("4D+1", 0.665498), ("0D", 0.988035)])
def test_a_pilot_dodges_only_when_it_helps(piloting, hit):
    assert fire(X_WING, FIGHTER, opponent_piloting=piloting).weapons[0].hit == pytest.approx(hit, abs=1e-6)


def test_a_ship_that_cannot_move_cannot_dodge():
    lasers = fire(X_WING, d6(hull="2D"), dodge="reaction", opponent_piloting="9D").weapons[0]
    assert lasers.hit == pytest.approx(0.988035, abs=1e-6)


def test_typed_dice_come_before_the_stat_blocks_crew():
    ship = armed(weapon("laser", "1D", "4D"), printed={"crew_skills": "starship gunnery 5D+1"})
    assert "(gunnery 5D+1)" in fire(ship, FIGHTER).weapons[0].working
    assert "(gunnery 0D)" in fire(ship, FIGHTER, own_gunnery="0D").weapons[0].working


def test_heavy_damage_builds_up_over_two_shots():
    odds = fire(armed(weapon("laser", "3D", "6D", count=2)), FIGHTER, dodge="none")
    light, heavy, out = (0.988035 * chance for chance in (0.129266, 0.223909, 0.206012 + 0.396994))
    expected = out + heavy * (light + heavy + out) + (1 - out - heavy) * out
    assert 1 - odds.survives_volley == pytest.approx(expected, abs=1e-5)


def test_a_row_of_mounts_is_as_good_as_that_many_rows():
    target = d6(hull="6D", shields="3D")
    together = fire(armed(weapon("laser", "2D", "5D", count=13)), target)
    apart = fire(armed(*[weapon("laser", "2D", "5D")] * 13), target)
    assert together.rounds.chance_by(3) == pytest.approx(apart.rounds.chance_by(3))


def test_torpedoes_stop_when_the_ammunition_is_gone():
    rounds = fire(armed(weapon("torpedo", "3D", "9D", count=2, ammo_loaded=2)), d6(hull="7D")).rounds
    assert rounds.chance_by(1) < rounds.chance_by(2) == rounds.chance_by(50) < 1
    assert str(fire(armed(weapon("torpedo", "3D", "9D")), FIGHTER).rounds) == "never"


def test_an_ion_cannon_ignores_shields_and_wins_only_by_killing_the_controls():
    odds = fire(armed(weapon("ion", "3D", "6D")), d6(hull="2D", shields="4D"), dodge="none")
    assert odds.weapons[0].bands[-1].label == "Controls dead"
    assert 1 - odds.survives_volley == pytest.approx(0.988035 * 0.396994, abs=1e-5)


def test_a_tractor_beam_captures_on_a_tie_and_puts_nobody_out():
    odds = fire(armed(weapon("tractor", "2D", "1D"), weapon("gravity-well", "2D", "2D")), d6(hull="1D", shields="2D"))
    (beam,) = odds.weapons
    assert beam.bands[-1].chance == pytest.approx(4 / 7)
    assert (beam.rounds, odds.survives_volley) == (None, 1)


def test_a_house_damage_chart_holds():
    target = with_edition(FIGHTER, damage_bands={"severe": {"starts_at": 10}, "destroyed": {"starts_at": 13}})
    assert fire(X_WING, target).weapons[0].bands[-1].chance == pytest.approx(0.206012 + 0.396994, abs=2e-6)


def test_too_many_rows_are_refused():
    with pytest.raises(NotAllowed, match="up to 30 rows"):
        fire(armed(*[weapon("laser", "2D", "5D")] * 31), FIGHTER)
