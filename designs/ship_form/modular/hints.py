"""The limits that the modular form shows beside its fields."""

from designs.ship_form.systems import FormHints
from rules.engine.display import counted, fraction, join_with_or, number, percent, tons
from rules.modular import performance
from rules.modular.limits import range_text
from rules.modular.pricing import ModularCalculation, armor_slots, shield_facing
from rules.modular.spec import MAX_ARMOR
from rules.modular.tables import Equipment, HullSize


def form_hints(calculation: ModularCalculation) -> FormHints:
    spec = calculation.spec
    size = calculation.size
    tables = calculation.tables
    engines = f"Max {size.max_of_one_engine}, {size.max_engines} in all"
    turns = performance.jump_turns(calculation)
    support = performance.life_support(calculation)
    hints = {
        **{key: f"{number(row.price_on(size))} each" for key, row in tables.modules.items()},
        **{f"backups.{key}": f"{number(row.price_on(size))} each" for key, row in tables.backups.items()},
        **{f"equipment.{key}": _equipment(row, size) for key, row in tables.equipment.items()},
        "size": f"{number(size.price)} credits · {size.note}" if size.note else f"{number(size.price)} credits",
        "length": range_text(size.min_length, size.max_length, "m"),
        "mass_tons": range_text(size.min_mass, size.max_mass, "tons"),
        "boosters": f"{engines} · speed {fraction(performance.speed(calculation))}",
        "thrusters": f"{engines} · turning {fraction(performance.turning(calculation))}",
        "nav_computers": f"Each costs {fraction(tables.numbers.nav_growth)} × the last",
        "armor": _armor(calculation),
        "cargo_bays": f"{tons(size.min_cargo)} each · {tons(performance.cargo_tons(calculation))} in all",
        "crew": f"Needs {performance.crew_needed(calculation):,}",
        "passengers": "No limit" if support is None else f"Max {support:,} with the crew",
        "weapons": _positions(calculation),
        **_shields(calculation),
    }
    if turns is not None:
        hints["hyperdrives"] = f"Jumps in {counted(turns, 'turn')}"
    for field, slots in (("bomb_slots", spec.bomb_slots), ("mine_slots", spec.mine_slots)):
        if slots:
            hints[field] = f"Holds {performance.bay_load(calculation, slots):,}"
    for index, weapon in enumerate(spec.weapons):
        slots = tables.weapons[weapon.type].size
        hints[f"weapons.{index}.type"] = f"{counted(slots, 'slot')} each" if slots else "Takes no slot"
    unused = {} if spec.docking_bays or spec.docked_tons else {"docked_tons": "Needs a docking bay"}
    return FormHints(hints, unused=unused, placeholders=_weapon_placeholders(calculation))


def _weapon_placeholders(calculation: ModularCalculation) -> dict[str, str]:
    """A blank field takes the value of the weapon's type."""
    placeholders: dict[str, str] = {}
    for index, weapon in enumerate(calculation.spec.weapons):
        row = calculation.tables.weapons[weapon.type]
        placeholders |= {
            f"weapons.{index}.damage": row.damage or "As your GM rules",
            f"weapons.{index}.range": row.range or "As your GM rules",
            f"weapons.{index}.turret_bonus": "None" if row.turret_bonus is None else number(row.turret_bonus),
            f"weapons.{index}.note": row.note,
        }
    return placeholders


def _equipment(row: Equipment, size: HullSize) -> str:
    costs = [f"{number(row.price_on(size))} each"]
    if row.slots:
        costs.append(counted(row.slots, "slot"))
    if row.tons:
        costs.append(f"{tons(row.tons)} of cargo")
    return " · ".join(costs)


def _armor(calculation: ModularCalculation) -> str:
    armor = calculation.spec.armor
    hull = f"Hull {performance.hull_hp(calculation):,} HP"
    if armor == MAX_ARMOR:
        return f"{hull} · the most there is"
    more_slots = armor_slots(armor + 1, calculation.tables) - armor_slots(armor, calculation.tables)
    return f"{hull} · next takes {counted(more_slots, 'slot')}"


def _positions(calculation: ModularCalculation) -> str:
    positions = [
        f"{count} × w{position_size}"
        for position_size, count in calculation.tables.positions(calculation.size).items()
        if count
    ]
    return f"Positions: {', '.join(positions) or 'none'}. A smaller weapon fits a larger position."


def _shields(calculation: ModularCalculation) -> dict[str, str]:
    layouts = calculation.tables.layouts(calculation.size)
    generators = len(calculation.spec.shields)
    allowed = join_with_or([f"{count} of up to {hp:,} HP" for count, hp in layouts.items()])
    hints = {"shields": f"Shield generators: {allowed or 'none at this size'}."}
    max_hp = calculation.tables.max_shield_hp(calculation.size)
    if max_hp != layouts:
        numbers = calculation.tables.numbers
        hints["shields"] += (
            f" A Tech Specialist can add {percent(numbers.shield_excess_share)},"
            f" at {number(numbers.shield_excess_price)} extra credits per HP."
        )
    if generators in layouts:
        for index in range(generators):
            hints[f"shields.{index}"] = f"{shield_facing(index, generators)} · max {max_hp[generators]:,}"
    return hints
