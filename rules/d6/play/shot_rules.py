"""The dice and difficulty of one D6 shot. The play sheet rolls them, and the odds count them."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.d6.play.current_stats import CurrentWeapon, D6CurrentStats, whole_dice
from rules.d6.play.state import Arc, DodgeKind
from rules.d6.play.tables import DamageBand
from rules.d6.tables import D6Constants, D6Tables
from rules.dice import NO_DICE, Dice

RANGES = {"point-blank": "Point-blank", "short": "Short", "medium": "Medium", "long": "Long"}
ARCS: dict[Arc, str] = {"front": "Front", "left": "Left", "right": "Right", "back": "Back"}


@dataclass(frozen=True)
class Pool:
    """Dice that are rolled together, by where they come from."""

    parts: Mapping[str, Dice]
    # For further actions in the round.
    penalty: Dice = NO_DICE

    @property
    def total(self) -> Dice:
        return sum(self.parts.values(), NO_DICE) - self.penalty

    @property
    def working(self) -> str:
        added = " + ".join(f"{name} {dice}" for name, dice in self.parts.items() if dice) or "0D"
        return f"{added} − actions {self.penalty}" if self.penalty else added


def scale_gap(target: D6CurrentStats, weapon_scale: str) -> tuple[Dice, Dice]:
    """By how much the weapon is the larger, and by how much the target is. At least one is 0D."""
    weapon = target.scale_dice(weapon_scale)
    ship = target.scale_dice(target.ship.ship_class.scale)
    return weapon - ship, ship - weapon


def attack_pool(gunnery: Dice, weapon: CurrentWeapon, target: D6CurrentStats | None) -> Pool:
    """It hits if it reaches the difficulty."""
    scale = scale_gap(target, weapon.row.scale)[1] if target else NO_DICE
    return Pool({"gunnery": gunnery, "fire control": weapon.fire_control, "scale": scale})


def dodge_pool(piloting: Dice, target: D6CurrentStats, weapon_scale: str) -> Pool:
    scale = scale_gap(target, weapon_scale)[0]
    return Pool({"piloting": piloting, "maneuverability": target.maneuverability, "scale": scale})


def range_difficulty(numbers: D6Constants, range_key: str) -> int:
    return {
        "point-blank": numbers.point_blank_difficulty,
        "short": numbers.short_range_difficulty,
        "medium": numbers.medium_range_difficulty,
        "long": numbers.long_range_difficulty,
    }[range_key]


def speed_difficulty(numbers: D6Constants, weapon: CurrentWeapon, space: int) -> int:
    """What a target's speed adds against a missile or torpedo."""
    if weapon.row.harm != "physical" or space < 3:
        return 0
    by_space = {3: numbers.missile_at_space_3, 4: numbers.missile_at_space_4, 5: numbers.missile_at_space_5}
    return by_space.get(space, numbers.missile_at_space_6)


def difficulty_parts(
    numbers: D6Constants, weapon: CurrentWeapon, range_key: str, space: int, dodge: DodgeKind | None = None
) -> dict[str, int]:
    """The difficulty by cause, to which a dodge's roll is added. A reaction dodge takes the place of the range."""
    parts = {} if dodge == "reaction" else {"range": range_difficulty(numbers, range_key)}
    if speed := speed_difficulty(numbers, weapon, space):
        parts["speed"] = speed
    return parts


def damage_pool(damage: Dice, weapon_scale: str, target: D6CurrentStats) -> Pool:
    return Pool({"damage": damage, "scale": scale_gap(target, weapon_scale)[0]})


def resistance_pool(target: D6CurrentStats, weapon_scale: str, harm: str, shields: Dice | None = None) -> Pool:
    """`shields` are those of the struck arc. Left out, all the shield dice face the shot."""
    facing = target.shields if shields is None else shields
    return Pool(
        {
            "hull": target.hull,
            "shields": facing if harm == "energy" else NO_DICE,
            "scale": scale_gap(target, weapon_scale)[1],
        }
    )


def combined_bonus(participants: int, command_roll: int, difficulty: int) -> Dice:
    """A pip for each participant, less 1D for each point by which the command roll fails."""
    return Dice(participants) - whole_dice(max(0, difficulty - command_roll))


def shields_difficulty(numbers: D6Constants, arcs: int) -> int:
    by_count = (
        numbers.shields_one_arc,
        numbers.shields_two_arcs,
        numbers.shields_three_arcs,
        numbers.shields_four_arcs,
    )
    return by_count[arcs - 1]


def damage_band(tables: D6Tables, margin: int) -> DamageBand | None:
    """The band for the damage roll less the roll to resist, or None for no effect."""
    worst_first = (tables.damage_bands[key] for key in reversed(DamageBand.fixed_keys))
    return next((band for band in worst_first if margin >= band.starts_at), None)
