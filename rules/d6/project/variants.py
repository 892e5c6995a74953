"""How much a variant may differ from its parent. It may use every allowance at once.

Stats are compared after effects, so a part can't carry a variant past an allowance.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.d6 import stats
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
    is_within_limit: bool
    origin: Origin = Origin.SOURCE


def allowances(parent: D6Calculation, variant: D6Calculation) -> list[Allowance]:
    """The allowances that the variant uses or exceeds."""
    return [
        allowance
        for allowance in _all_allowances(parent, variant)
        if allowance.parent != allowance.variant or not allowance.is_within_limit
    ]


def _all_allowances(parent: D6Calculation, variant: D6Calculation) -> Iterator[Allowance]:
    same_class = parent.spec.ship_class == variant.spec.ship_class
    yield Allowance("Class", parent.ship_class.name, variant.ship_class.name, "No change", same_class)
    yield from _dice_allowances(parent, variant)
    yield from _space_allowances(parent, variant)
    yield from _hyperdrive_allowances(parent, variant)
    yield _independent_systems_allowance(parent, variant)
    variant_stats = _unlimited_stats(variant)
    for label, before in _unlimited_stats(parent).items():
        yield Allowance(label, before, variant_stats[label], "No limit", is_within_limit=True)


def _dice_allowances(parent: D6Calculation, variant: D6Calculation) -> Iterator[Allowance]:
    max_pips = variant.tables.numbers.variant_dice.pips
    origin = house_if(variant.tables.constants, "variant_dice")
    for label, before, after in _dice_stats(parent, variant):
        is_within_limit = abs(before.pips - after.pips) <= max_pips
        yield Allowance(label, str(before), str(after), f"±{counted(max_pips, 'pip')}", is_within_limit, origin)


def _space_allowances(parent: D6Calculation, variant: D6Calculation) -> Iterator[Allowance]:
    max_change = variant.tables.numbers.variant_space
    origin = house_if(variant.tables.constants, "variant_space")
    for label, before, after in (
        ("Space", stats.space(parent), stats.space(variant)),
        ("Baffled Space", parent.spec.baffled_space, variant.spec.baffled_space),
    ):
        is_within_limit = abs(before - after) <= max_change
        yield Allowance(label, number(before), number(after), f"±{max_change:,}", is_within_limit, origin)


def _hyperdrive_allowances(parent: D6Calculation, variant: D6Calculation) -> Iterator[Allowance]:
    share = variant.tables.numbers.variant_hyperdrive
    origin = house_if(variant.tables.constants, "variant_hyperdrive")
    for label, before, after in (
        ("Hyperdrive", parent.spec.hyperdrive, variant.spec.hyperdrive),
        ("Backup hyperdrive", parent.spec.backup_hyperdrive, variant.spec.backup_hyperdrive),
    ):
        is_within_limit = before == after or bool(before and after and abs(after - before) <= before * share)
        yield Allowance(label, _multiplier(before), _multiplier(after), f"±{percent(share)}", is_within_limit, origin)


def _independent_systems_allowance(parent: D6Calculation, variant: D6Calculation) -> Allowance:
    share = variant.tables.numbers.variant_independent
    change = abs(Fraction(variant.independent - parent.independent))
    return Allowance(
        label="Independent systems",
        parent=number(parent.independent, 2),
        variant=number(variant.independent, 2),
        limit=f"±{percent(share)}",
        is_within_limit=change <= parent.independent * share,
        origin=house_if(variant.tables.constants, "variant_independent"),
    )


def _unlimited_stats(ship: D6Calculation) -> dict[str, str]:
    """The stats that no allowance covers, listed for the GM to judge."""
    rows = (ship.tables.weapons.get(weapon.type or "") for weapon in ship.spec.weapons if weapon.count)
    return {
        "Types of weapon": ", ".join(sorted({row.name for row in rows if row})) or "None",
        "Crew": number(ship.spec.crew.total),
        "Consumables": counted(stats.consumables_days(ship) + ship.spec.extra_days, "day"),
        "Base Cost": number(ship.total),
    }


def _multiplier(value: Fraction | None) -> str:
    return f"×{nonzero(value)}" if value else "None"


def _dice_stats(parent: D6Calculation, variant: D6Calculation) -> Iterator[tuple[str, Dice, Dice]]:
    """A sensor mode or weapon that only one of them has counts in the cost of Independent systems alone."""
    old = parent.spec
    new = variant.spec
    yield "Hull", stats.hull(parent), stats.hull(variant)
    yield "Shields", stats.shields(parent), stats.shields(variant)
    yield "Maneuverability", stats.maneuverability(parent), stats.maneuverability(variant)
    for key, mode in new.sensors.working.items():
        if old_mode := old.sensors.working.get(key):
            name = variant.tables.sensor_modes[key].name
            yield f"{name} sensors", stats.sensor_dice(parent, old_mode), stats.sensor_dice(variant, mode)
    for before, after in _pair_weapons(old.weapons, new.weapons):
        name = weapon_name(after, variant.tables.weapons.get(after.type or ""))
        yield f"{name}: fire control", stats.fire_control(parent, before), stats.fire_control(variant, after)
        yield f"{name}: damage", stats.damage(parent, before), stats.damage(variant, after)


def _pair_weapons(old: list[D6Weapon], new: list[D6Weapon]) -> Iterator[tuple[D6Weapon, D6Weapon]]:
    """Pairs weapons of the same type, the most alike first, so that their order doesn't matter."""

    def gap(before: D6Weapon, after: D6Weapon) -> int:
        return max(abs(before.fire_control.pips - after.fire_control.pips), abs(before.damage.pips - after.damage.pips))

    pairs = sorted(
        (not (before.id and before.id == after.id), gap(before, after), old_index, new_index)
        for old_index, before in enumerate(old)
        for new_index, after in enumerate(new)
        if before.type == after.type and before.count and after.count
    )
    matched: dict[int, int] = {}
    for _, _, old_index, new_index in pairs:
        if new_index not in matched and old_index not in matched.values():
            matched[new_index] = old_index
    return ((old[old_index], new[new_index]) for new_index, old_index in sorted(matched.items()))
