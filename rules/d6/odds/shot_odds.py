"""The exact odds of one shot at an undamaged ship."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rules.d6.odds.dice_chances import chance_to_reach
from rules.d6.play import shot_rules
from rules.d6.play.current_stats import CurrentWeapon, D6CurrentStats
from rules.d6.play.state import D6State, D6Vessel
from rules.d6.play.tables import DamageBand
from rules.d6.pricing import D6Calculation
from rules.dice import NO_DICE, Dice
from rules.engine.rolling import NotAllowed
from rules.odds.results import SingleShot
from rules.play.action_context import VesselState
from rules.play.row_keys import rows_by_key

NO_EFFECT = "none"
BAND_KEYS = (NO_EFFECT, *DamageBand.fixed_keys)


def undamaged(ship: D6Calculation) -> D6Vessel:
    return VesselState("", ship, D6State())


@dataclass(frozen=True)
class ShotOdds:
    attacker: D6CurrentStats
    weapon: CurrentWeapon
    target: D6CurrentStats
    gunnery: Dice
    range_key: str
    # The target's piloting, if it makes a reaction dodge.
    piloting: Dice | None = None

    @property
    def attack(self) -> Dice:
        return shot_rules.attack_pool(self.gunnery, self.weapon, self.target).total

    @property
    def dodge(self) -> Dice:
        if self.piloting is None:
            return NO_DICE
        return shot_rules.dodge_pool(self.piloting, self.target, self.weapon.row.scale).total

    @property
    def difficulty(self) -> int:
        """Apart from the dodge's roll."""
        parts = shot_rules.difficulty_parts(
            self.attacker.numbers,
            self.weapon,
            self.range_key,
            int(self.target.space),
            None if self.piloting is None else "reaction",
        )
        return sum(parts.values())

    @cached_property
    def damage(self) -> Dice:
        return shot_rules.damage_pool(self.weapon.damage, self.weapon.row.scale, self.target).total

    def resistance(self, shields: Dice | None = None) -> Dice:
        return shot_rules.resistance_pool(self.target, self.weapon.row.scale, self.weapon.row.harm, shields).total

    @cached_property
    def hit(self) -> float:
        return chance_to_reach(self.attack, self.dodge, self.difficulty)

    @property
    def does_damage(self) -> bool:
        return self.weapon.row.harm != "none"

    @property
    def captures(self) -> float:
        """Given a hit by a tractor beam. A tie captures."""
        return chance_to_reach(self.damage, self.resistance(), 0)

    def results(self, shields: Dice | None = None) -> dict[str, float]:
        """The chance of each of `BAND_KEYS`, given a hit. Left out, `shields` are all that the target has."""
        if not self.does_damage:
            return dict.fromkeys(BAND_KEYS, 0.0) | {NO_EFFECT: 1.0}
        bands = self.target.ship.tables.damage_bands
        resistance = self.resistance(shields)
        reached = [chance_to_reach(self.damage, resistance, bands[key].starts_at) for key in DamageBand.fixed_keys]
        chances = (max(0.0, this - worse) for this, worse in pairwise((1.0, *reached, 0.0)))
        return dict(zip(BAND_KEYS, chances, strict=True))


def single_shot(
    attacker: D6Calculation, defender: D6Calculation, index: int, gunnery: Dice, range_key: str, dodge: Dice | None
) -> SingleShot:
    """For the API, which names a weapon by its place in the ship file."""
    keys = list(rows_by_key("weapon", attacker.spec.weapons))
    if index >= len(keys):
        known = f"The attacker's weapons run from 0 to {len(keys) - 1}."
        raise NotAllowed(known if keys else "The attacker has no weapons.")
    stats = D6CurrentStats(undamaged(attacker))
    if (weapon := stats.weapons.get(keys[index])) is None:
        raise NotAllowed("That weapon has no type, or a count of 0.")
    if weapon.row.gravity_well:
        raise NotAllowed("A gravity well projector makes no roll to hit.")
    shot = ShotOdds(stats, weapon, D6CurrentStats(undamaged(defender)), gunnery, range_key, dodge)
    return SingleShot(shot.hit, shot.results(), None if shot.does_damage else shot.captures)
