"""Seeded shots and fights through the play sheet's own Fire button come out as the odds say."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from rules.d6.play.state import D6State
from rules.d6.system import D6
from rules.dice import Dice
from rules.engine.snapshots import read_snapshot
from rules.play.action_context import ActionContext
from tests.rules.d6.ships_with_effects import EVERY_EFFECT, gunboat, with_plating
from tests.rules.shorthands import d6, weapon, with_edition
from tests.vessel_in_play import VesselInPlay

pytestmark = pytest.mark.slow
GUNNERY = "4D+1"
PILOTING = "3D+2"
FIGHTER = d6("starfighter", hull="3D", shields="1D+1", maneuverability="2D", space=5, hyperdrive=1)
CRUISER = d6("capital", hull="2D", shields="1D", maneuverability="1D", space=4)
HOUSE_RULES = {
    "constants": {"long_range_difficulty": {"value": "24"}, "capital_scale": {"value": "9D"}},
    "damage_bands": {"light": {"starts_at": 2}, "destroyed": {"starts_at": 14}},
}
# The first match counts, since a severe result can go on to destroy the ship.
LOG_WORDS = {
    "miss": ("It misses.",),
    "none": ("No effect.", "The beam can't hold it."),
    "captured": ("is held by",),
    "light": ("Light damage", "ionized: −2D"),
    "heavy": ("Heavy damage", "ionized: −3D"),
    "severe": ("Severe damage", "ionized: −4D"),
    "shields": ("lose 1D", "ionized: −1D"),
    "destroyed": ("is destroyed", "are dead"),
}


class Duel:
    """One ship fires its only row of weapons at another."""

    def __init__(self, gun, defender, range_key, dodges, accessories=()):
        tables = read_snapshot(D6, defender["edition"]) if "edition" in defender else None
        self.attacker = VesselInPlay(d6("capital", weapons=[gun], accessories=dict(accessories)), tables)
        self.target = self.attacker.meet(VesselInPlay(defender, tables))
        self.controls = self.attacker.controls
        self.answers = {"target": self.target.vessel, "range": range_key, "dodge": dodges}
        self.answers |= {"gunnery": Dice.parse(GUNNERY), "piloting": Dice.parse(PILOTING)}
        self.random = Random(1)
        typed = {"own_gunnery": GUNNERY, "opponent_piloting": PILOTING, "range": range_key}
        values, _ = D6.odds.read(typed | {"dodge": "reaction" if dodges else "none"})
        self.odds = D6.odds.matchup(self.attacker.vessel.ship, self.target.vessel.ship, values).outgoing

    def restart(self):
        self.attacker.vessel.state = D6State()
        self.target.vessel.state = D6State()

    def press(self, control, **answers):
        vessels = [self.attacker.vessel, self.target.vessel]
        context = ActionContext(vessels[0], vessels, lambda sides: self.random.randint(1, sides))
        self.controls[control].act(context, **answers)
        return " ".join(line.text for line in context.log_lines)

    def shoot(self):
        """The band of a shot at an undamaged target, as the log tells it."""
        self.restart()
        log = self.press("fire-weapon-0", **self.answers)
        return next(band for band, words in LOG_WORDS.items() if any(each in log for each in words))

    def rounds_until_out(self, most):
        self.restart()
        for number in range(1, most + 1):
            for _ in range(self.odds.weapons[0].mounts):
                self.press("fire-weapon-0", **self.answers)
                if self.target.state.level in ("severe", "destroyed"):
                    return number
            self.press("round")
        return most + 1


def within_chance(expected, trials):
    """Four standard errors."""
    return pytest.approx(expected, abs=4 * sqrt(expected * (1 - expected) / trials) + 1 / trials)


@pytest.mark.parametrize(
    "shot",
    [
        (weapon("laser", "1D", "6D"), FIGHTER, "medium", False),
        (weapon("laser", "2D", "6D"), FIGHTER, "short", True),
        (weapon("ion", "2D", "5D"), FIGHTER, "long", False),
        (weapon("torpedo", "1D", "9D", ammo_loaded=1), CRUISER, "long", False),
        (weapon("missile", "5D", "5D", ammo_loaded=1), FIGHTER, "point-blank", True),
        (weapon("capital-laser", "7D", "1D"), FIGHTER, "short", True),
        (weapon("laser", "0D", "7D"), with_edition(CRUISER, **HOUSE_RULES), "long", False),
        (weapon("laser", "0D", "6D"), with_plating(gunboat(), EVERY_EFFECT), "short", True, {"house--plating": 1}),
        (weapon("tractor", "2D", "3D"), FIGHTER, "medium", False),
    ],
)
def test_single_shots(shot):
    trials = 1000
    duel = Duel(*shot)
    (odds,) = duel.odds.weapons
    seen = Counter(duel.shoot() for _ in range(trials))
    hits = trials - seen["miss"]
    assert hits / trials == within_chance(odds.hit, trials)
    for band in odds.bands:
        assert seen[band.key] / hits == within_chance(band.chance, hits), band


@pytest.mark.parametrize("dodges", [False, True])
def test_the_estimate_of_rounds_is_close(dodges):
    trials = 400
    duel = Duel(weapon("laser", "2D", "4D+1", count=2), FIGHTER, "medium", dodges)
    lengths = [duel.rounds_until_out(6) for _ in range(trials)]
    for number in (1, 3, 6):
        played = sum(length <= number for length in lengths) / trials
        assert played == within_chance(duel.odds.rounds.chance_by(number), trials)
