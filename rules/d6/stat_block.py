"""The stat block, in the order that D6 books print it."""

import re
from collections.abc import Iterator, Mapping

from rules.d6 import performance, printed, stats
from rules.d6.independent_prices import weapon_name
from rules.d6.pricing import D6Calculation
from rules.d6.spec import D6Weapon
from rules.dice import PIPS_PER_DIE
from rules.engine.display import counted, fraction, name_with_count, nonzero, number, signed, tons
from rules.engine.reports import Stat
from rules.engine.ship import UNNAMED
from rules.engine.tables import Row, in_use, origin_of

TOO_SLOW_FOR_AIR = "built for it, but too slow"
# Such a name gets its real count after it, even if that is 1.
_ENDS_IN_A_COUNT = re.compile(r"(?:× [0-9,]+|fire-linked(?: in each)?\))$")


def stat_block(calculation: D6Calculation) -> Iterator[Stat]:
    for part in (_identity, _capacity, _hyperdrives, _sublight, _defenses, _sensors, _weapons, _equipment):
        yield from part(calculation)


def _identity(calculation: D6Calculation) -> Iterator[Stat]:
    spec = calculation.spec
    ship_class = calculation.ship_class
    name = calculation.ship.name
    craft = spec.printed.model or name or UNNAMED
    if name and name != craft:
        yield Stat("Name", name)
    yield Stat("Craft", craft)
    yield Stat("Type", spec.role or ship_class.name)
    yield Stat("Scale", ship_class.scale.capitalize())
    if spec.length:
        yield Stat("Length", f"{number(spec.length)} {'meter' if spec.length == 1 else 'meters'}")
    if ship_class.skill:
        yield Stat("Skill", ship_class.skill)


def _counted_parts(label: str, counts: dict[str, int], rows: Mapping[str, Row], template: str = "{}") -> Iterator[Stat]:
    if fitted := [row for key, row in rows.items() if counts.get(key)]:
        names = ", ".join(name_with_count(counts[row.key], row.name) for row in fitted)
        yield Stat(label, template.format(names), origin=origin_of(*fitted))


def _capacity(calculation: D6Calculation) -> Iterator[Stat]:
    spec = calculation.spec
    tables = calculation.tables
    crew = number(spec.crew.living)
    if spec.crew.droids:
        crew += f" and {counted(spec.crew.droids, 'droid')}"
    if calculation.ship_class.scale == "capital" and (gunners := printed.gunners(calculation)):
        joining_words = "including" if gunners <= spec.crew.total else "but the weapons need"
        crew += f", {joining_words} {counted(gunners, 'gunner')}"
    if spec.printed.skeleton_crew:
        crew += f", skeleton: {spec.printed.skeleton_crew}"
    yield Stat("Crew", crew)
    if spec.printed.crew_skills:
        yield Stat("Crew Skill", spec.printed.crew_skills)
    yield from _counted_parts(
        "Passengers", spec.passengers, tables.passengers, f"{sum(spec.passengers.values()):,} ({{}})"
    )

    cargo_tons = stats.cargo_tons(calculation)
    cargo = tons(cargo_tons) if cargo_tons else "None"
    if cargo_tons >= 1:
        cargo += f" ({number(cargo_tons / tables.numbers.tons_per_cubic_metre, 2)} m³)"
    if spare := performance.spare_tank_tons(calculation):
        cargo += f", of which spare tanks take {tons(round(spare, 3))}"
    cargo_bought = f"{number(spec.cargo_tons)} {'ton' if spec.cargo_tons == 1 else 'tons'}"
    yield Stat("Cargo Capacity", cargo, working=stats.working(calculation, "cargo_tons", cargo_bought))

    days = stats.consumables_days(calculation)
    supplies = performance.duration_text(days, tables) if days else "None"
    if spec.extra_days:
        in_all = performance.duration_text(days + spec.extra_days, tables)
        supplies += f" ({in_all} with {counted(spec.drop_tanks, 'drop tank')})"
    days_bought = counted(spec.consumables_days, "day")
    yield Stat("Consumables", supplies, working=stats.working(calculation, "consumables_days", days_bought))
    if calculation.ship.market_price is not None:
        yield Stat("Cost", f"{number(calculation.ship.market_price)} (market)")
    yield Stat("Base Cost", number(calculation.total))


def _hyperdrives(calculation: D6Calculation) -> Iterator[Stat]:
    spec = calculation.spec
    yield Stat("Hyperdrive Multiplier", f"x{nonzero(spec.hyperdrive)}" if spec.hyperdrive else "None")
    if spec.backup_hyperdrive:
        yield Stat("Hyperdrive Backup", f"x{nonzero(spec.backup_hyperdrive)}")
    computer = any(
        count and calculation.tables.accessories[key].nav_computer for key, count in spec.accessories.items()
    )
    yield Stat("Nav Computer", "Yes" if computer else "No")


def _sublight(calculation: D6Calculation) -> Iterator[Stat]:
    spec = calculation.spec
    numbers = calculation.tables.numbers
    with_tanks = performance.drop_tank_stats(calculation)
    speed = stats.space(calculation)
    maneuverability = str(stats.maneuverability(calculation))
    space = number(speed)
    printed_air = printed.atmosphere_line(calculation)
    air = printed_air or _atmosphere_text(calculation, speed)
    if with_tanks:
        maneuverability += f" ({with_tanks.maneuverability} with drop tanks)"
        space += f" ({with_tanks.space:,} with drop tanks)"
        air += f" ({_atmosphere_text(calculation, with_tanks.space)} with drop tanks)" if spec.atmospheric else ""
    if spec.drop_ship:
        descent = fraction(speed * numbers.drop_ship_descent)
        space += f" ({descent} toward a planet, within {numbers.drop_ship_reach:,} units of its atmosphere)"
    yield Stat(
        "Maneuverability", maneuverability, working=stats.working(calculation, "maneuverability", spec.maneuverability)
    )
    yield Stat("Space", space, working=stats.working(calculation, "space", number(spec.space)))
    if printed_air:
        yield Stat("Atmosphere", air)
    elif row := performance.atmosphere(calculation, speed):
        row_with_tanks = performance.atmosphere(calculation, with_tanks.space) if with_tanks else None
        yield Stat("Atmosphere", air, origin=origin_of(row, row_with_tanks or row))
    elif spec.atmospheric and spec.space:
        # The importer needs this line to know that flight in air was paid for.
        yield Stat("Atmosphere", f"None ({TOO_SLOW_FOR_AIR})")
    if spec.baffled_space:
        fuel = numbers.baffled_tank_range * (1 + spec.baffled_spare_tanks)
        stealth = f"{signed(numbers.baffled_stealth)} difficulty to detect"
        yield Stat("Baffled Drive", f"Space {spec.baffled_space:,}, fuel for {fuel:,} units, {stealth}")


def _atmosphere_text(calculation: D6Calculation, space: int) -> str:
    return str(printed.air_speed(calculation, space) or "none")


def _defenses(calculation: D6Calculation) -> Iterator[Stat]:
    spec = calculation.spec
    hull = stats.hull(calculation)
    shields = stats.shields(calculation)
    lowered = f" ({performance.hull_unshielded(calculation)} with particle shields down)" if hull else ""
    yield Stat("Hull", f"{hull}{lowered}", working=stats.working(calculation, "hull", spec.hull))
    yield Stat("Shields", str(shields or "None"), working=stats.working(calculation, "shields", spec.shields))


def _sensors(calculation: D6Calculation) -> Iterator[Stat]:
    modes = calculation.spec.sensors.working
    rows = calculation.tables.sensor_modes
    yield Stat("Sensors")
    for key, mode in modes.items():
        value = f"{number(mode.range)}/{stats.sensor_dice(calculation, mode)}"
        yield Stat(rows[key].name, value, 1, working=stats.working(calculation, "sensor_dice", mode.dice))
    if not modes:
        yield Stat(rows["passive"].name, f"{calculation.tables.numbers.unaided_range}/0D (by eye)", 1)


def _weapons(calculation: D6Calculation) -> Iterator[Stat]:
    fitted = [weapon for weapon in calculation.spec.weapons if weapon.count]
    yield Stat("Weapons", "" if fitted else "None")
    for weapon in fitted:
        yield from _weapon(calculation, weapon)


def _weapon(calculation: D6Calculation, weapon: D6Weapon) -> Iterator[Stat]:
    row = calculation.tables.weapons[weapon.type] if weapon.type else None
    name = weapon_name(weapon, row)
    heading = f"{name} × {weapon.count:,}" if _ENDS_IN_A_COUNT.search(name) else name_with_count(weapon.count, name)
    if (weapon.linked or 0) > 1:
        heading += f" ({weapon.linked:,} fire-linked{' in each' if weapon.count > 1 else ''})"
    yield Stat("", heading, 1, row.origin) if row else Stat("", heading, 1)
    if row and weapon.label.casefold() not in ("", row.name.casefold()):
        yield Stat("Type", row.name, 2)
    if weapon.fire_arc:
        yield Stat("Fire Arc", weapon.fire_arc, 2)
    if weapon.crew:
        yield Stat("Crew", weapon.crew, 2)
    elif row and row.gunners > 1:
        yield Stat("Crew", number(row.gunners), 2)
    if row:
        if row.scale != calculation.ship_class.scale:
            yield Stat("Scale", row.scale.capitalize(), 2)
        yield Stat("Skill", "Capital ship gunnery" if row.scale == "capital" else "Starship gunnery", 2)
    fire_control = stats.fire_control(calculation, weapon)
    yield Stat(
        "Fire Control", str(fire_control), 2, working=stats.working(calculation, "fire_control", weapon.fire_control)
    )
    if space_range := printed.space_range(weapon, row):
        yield Stat("Space Range", space_range, 2)
    if weapon.atmosphere_range:
        yield Stat("Atmosphere Range", weapon.atmosphere_range, 2)
    damage = stats.damage(calculation, weapon)
    damage_working = stats.working(calculation, "damage", weapon.damage)
    if row and row.gravity_well:
        constant = damage.pips // PIPS_PER_DIE
        odd_pips = f" ({damage})" if damage.pips % PIPS_PER_DIE else ""
        yield Stat("Gravity Well Constant", number(constant) + odd_pips, 2, working=damage_working)
        yield from _gravity_bands(calculation, constant)
    else:
        yield Stat("Damage", str(damage), 2, working=damage_working)
    if row and row.takes_ammo:
        each = " each" if weapon.count > 1 else ""
        yield Stat("Ammo", f"{weapon.ammo_loaded:,} of {weapon.ammo_capacity:,}{each}", 2)


def _gravity_bands(calculation: D6Calculation, constant: int) -> Iterator[Stat]:
    for band in sorted(in_use(calculation.tables.gravity_bands), key=lambda band: band.within):
        effect = "no jump" if band.difficulty is None else f"astrogation {signed(band.difficulty)}"
        yield Stat(f"Within {counted(band.within * constant, 'unit')}", effect, 2, band.origin)


def _equipment(calculation: D6Calculation) -> Iterator[Stat]:
    spec = calculation.spec
    tables = calculation.tables
    yield from _counted_parts("Bays", spec.bays, tables.bays)
    if spec.printed.carried_craft:
        yield Stat("Carried Craft", spec.printed.carried_craft)
    yield from _counted_parts("Accessories", spec.accessories, tables.accessories)
    if labels := [item.label or "Custom system" for item in spec.custom]:
        yield Stat("Other Systems", ", ".join(labels))
    if spec.printed.source:
        yield Stat("Source", spec.printed.source)
