"""How far a variant may stray from its parent. It may use every allowance at once."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.d6.independent_prices import weapon_name
from rules.d6.pricing import D6Calculation
from rules.d6.spec import D6Weapon
from rules.dice import Dice
from rules.engine.display import counted, nonzero, number, percent
from rules.engine.tables import Origin, house_if


class Allowance(NamedTuple):
    label: str
    parent: str
    variant: str
    limit: str
    is_kept: bool
    origin: Origin = Origin.SOURCE


def allowances(parent: D6Calculation, variant: D6Calculation) -> list[Allowance]:
    """Those that the variant draws on or breaks."""
    return [each for each in _all_allowances(parent, variant) if each.parent != each.variant or not each.is_kept]


def _all_allowances(parent: D6Calculation, variant: D6Calculation) -> Iterator[Allowance]:
    old = parent.spec
    new = variant.spec
    numbers = variant.tables.numbers
    constants = variant.tables.constants
    same_class = old.ship_class == new.ship_class
    yield Allowance("Class", parent.ship_class.name, variant.ship_class.name, "No change", same_class)
    pips = numbers.variant_dice.pips
    origin = house_if(constants, "variant_dice")
    for label, was, now in _dice_stats(parent, variant):
        yield Allowance(label, str(was), str(now), f"±{counted(pips, 'pip')}", abs(was.pips - now.pips) <= pips, origin)
    most = numbers.variant_space
    origin = house_if(constants, "variant_space")
    for label, before, after in (
        ("Space", old.space, new.space),
        ("Baffled Space", old.baffled_space, new.baffled_space),
    ):
        yield Allowance(label, number(before), number(after), f"±{most:,}", abs(before - after) <= most, origin)
    share = numbers.variant_hyperdrive
    origin = house_if(constants, "variant_hyperdrive")
    for label, first, second in (
        ("Hyperdrive", old.hyperdrive, new.hyperdrive),
        ("Backup hyperdrive", old.backup_hyperdrive, new.backup_hyperdrive),
    ):
        is_kept = first == second or bool(first and second and abs(second - first) <= first * share)
        yield Allowance(label, _multiplier(first), _multiplier(second), f"±{percent(share)}", is_kept, origin)
    share = numbers.variant_independent
    origin = house_if(constants, "variant_independent")
    is_kept = abs(Fraction(variant.independent - parent.independent)) <= parent.independent * share
    costs = number(parent.independent, 2), number(variant.independent, 2)
    yield Allowance("Independent systems", *costs, f"±{percent(share)}", is_kept, origin)
    for (label, was_so), now_so in zip(
        _unlimited_stats(parent).items(), _unlimited_stats(variant).values(), strict=True
    ):
        yield Allowance(label, was_so, now_so, "No limit", True)


def _unlimited_stats(ship: D6Calculation) -> dict[str, str]:
    """What no allowance covers, for the GM to judge."""
    rows = (ship.tables.weapons.get(weapon.type or "") for weapon in ship.spec.weapons if weapon.count)
    return {
        "Types of weapon": ", ".join(sorted({row.name for row in rows if row})) or "None",
        "Crew": number(ship.spec.crew.total),
        "Consumables": counted(ship.spec.consumables_days + ship.spec.extra_days, "day"),
        "Base Cost": number(ship.total),
    }


def _multiplier(value: Fraction | None) -> str:
    return f"×{nonzero(value)}" if value else "None"


def _dice_stats(parent: D6Calculation, variant: D6Calculation) -> Iterator[tuple[str, Dice, Dice]]:
    """A sensor mode or weapon that only one of them has counts in the cost of Independent systems alone."""
    old = parent.spec
    new = variant.spec
    for field in ("hull", "shields", "maneuverability"):
        yield field.capitalize(), getattr(old, field), getattr(new, field)
    for key, mode in new.sensors.working.items():
        if was := old.sensors.working.get(key):
            yield f"{variant.tables.sensor_modes[key].name} sensors", was.dice, mode.dice
    for before, after in _pair_weapons(old.weapons, new.weapons):
        name = weapon_name(after, variant.tables.weapons.get(after.type or ""))
        yield f"{name}: fire control", before.fire_control, after.fire_control
        yield f"{name}: damage", before.damage, after.damage


def _pair_weapons(old: list[D6Weapon], new: list[D6Weapon]) -> Iterator[tuple[D6Weapon, D6Weapon]]:
    """Weapons of one type, the most alike first, so that their order doesn't matter."""

    def gap(was: D6Weapon, now: D6Weapon) -> int:
        return max(abs(was.fire_control.pips - now.fire_control.pips), abs(was.damage.pips - now.damage.pips))

    pairs = sorted(
        (not (was.id and was.id == now.id), gap(was, now), was_at, now_at)
        for was_at, was in enumerate(old)
        for now_at, now in enumerate(new)
        if was.type == now.type and was.count and now.count
    )
    matched: dict[int, int] = {}
    for _, _, was_at, now_at in pairs:
        if now_at not in matched and was_at not in matched.values():
            matched[now_at] = was_at
    return ((old[was_at], new[now_at]) for now_at, was_at in sorted(matched.items()))
