"""The hard limits of D6 construction, one small rule each."""

from collections.abc import Iterator
from itertools import pairwise

from rules.d6 import performance, stats
from rules.d6.independent_prices import weapon_name
from rules.d6.pricing import D6Calculation
from rules.d6.spec import D6Weapon
from rules.d6.tables import D6WeaponType, SensorModeRow
from rules.dice import PIPS_PER_DIE
from rules.engine.display import capitalize_first, counted, number, percent, places_to_distinguish, tons, with_article
from rules.engine.sheet import Problem, error, over_cap

_BY_RANGE = ("focus", "passive", "scan", "search")
_CAPPED_STATS = {"hull": "hull", "shields": "shield rating", "maneuverability": "Maneuverability", "space": "Space"}


def errors(calculation: D6Calculation) -> Iterator[Problem]:
    for rule in (
        _class_caps,
        _drives,
        _baffled_drive,
        _bays_and_passengers,
        _sensors,
        _weapons,
        _consumables,
        _drop_tanks,
    ):
        yield from rule(calculation)


def _class_with_article(calculation: D6Calculation) -> str:
    return with_article(calculation.ship_class.name)


def _class_caps(calculation: D6Calculation) -> Iterator[Problem]:
    spec = calculation.spec
    ship_class = calculation.ship_class
    caps = stats.caps(ship_class, calculation.effects)
    for field, noun in _CAPPED_STATS.items():
        bought = getattr(spec, field)
        cap = getattr(caps, field)
        if bought > cap:
            subject = f"{_class_with_article(calculation)}'s {noun}"
            if field in calculation.effects.changed_stats:
                subject += ", as bought,"
            problem = over_cap(f"{field}.max", field, subject, bought, cap)
            if working := stats.cap_working(calculation, field):
                problem.message += f" The cap is {working}."
            yield problem
    if ship_class.max_crew is not None and spec.crew.total > ship_class.max_crew:
        subject = f"{_class_with_article(calculation)}'s crew, droids included,"
        yield over_cap("crew.max", "crew", subject, spec.crew.total, ship_class.max_crew)


def _drives(calculation: D6Calculation) -> Iterator[Problem]:
    spec = calculation.spec
    numbers = calculation.tables.numbers
    fastest = numbers.fastest_hyperdrive
    for field, multiplier in (("hyperdrive", spec.hyperdrive), ("backup_hyperdrive", spec.backup_hyperdrive)):
        if multiplier is not None and multiplier < fastest:
            name = field.replace("_", " ")
            least = f"×{number(fastest)}"
            found = number(
                multiplier, max(places_to_distinguish(multiplier, fastest), places_to_distinguish(multiplier, 0))
            )
            message = f"A {name} can be no faster than {least}; this one is ×{found}."
            yield error("hyperdrive.min", field, message, f"No faster than {least}", multiplier, fastest)
    low = numbers.drop_ship_min_space
    high = numbers.drop_ship_max_space
    if spec.drop_ship and not low <= spec.space <= high:
        allowed = f"{low} or {high}" if high == low + 1 else f"from {low} to {high}"
        message = f"A drop-ship's Space must be {allowed}; this one is {spec.space:,}."
        bound = low if spec.space < low else high
        yield error(
            "drop_ship.space", "space", message, f"{capitalize_first(allowed)} for a drop-ship", spec.space, bound
        )


def _baffled_drive(calculation: D6Calculation) -> Iterator[Problem]:
    spec = calculation.spec
    cap = calculation.tables.numbers.baffled_max_space
    if spec.baffled_space > cap:
        yield over_cap("baffled.max", "baffled_space", "a baffled drive's Space", spec.baffled_space, cap)
    cargo_tons = stats.cargo_tons(calculation)
    if spec.baffled_spare_tanks and (weight := performance.spare_tank_tons(calculation)) > cargo_tons:
        places = places_to_distinguish(weight, cargo_tons)
        taken = tons(weight, places)
        hold = tons(cargo_tons, places)
        message = f"The spare baffled tanks take {taken}, but the hold carries only {hold}."
        if not cargo_tons:
            message = f"The spare baffled tanks take {taken}, but the ship has no cargo hold."
        yield error(
            "baffled.cargo",
            "baffled_spare_tanks",
            message,
            "More than the hold carries",
            weight,
            cargo_tons,
        )


def _bays_and_passengers(calculation: D6Calculation) -> Iterator[Problem]:
    spec = calculation.spec
    tables = calculation.tables
    ship_class = calculation.ship_class
    if not ship_class.takes_bays:
        for key, bay in tables.bays.items():
            if count := spec.bays.get(key):
                message = f"{capitalize_first(_class_with_article(calculation))} can't have {with_article(bay.name)}."
                yield error("bays.forbidden", f"bays.{key}", message, "No bays on this class", count, 0)
    if ship_class.seats_only:
        for key, berth in tables.passengers.items():
            if (count := spec.passengers.get(key)) and not berth.is_seat:
                subject = capitalize_first(_class_with_article(calculation))
                message = f"{subject}'s passengers can have only seats, not {with_article(berth.name)}."
                yield error("passengers.seats_only", f"passengers.{key}", message, "Seats only", count, 0)


def _sensors(calculation: D6Calculation) -> Iterator[Problem]:
    modes = calculation.spec.sensors.working
    name = {key: row.name for key, row in calculation.tables.sensor_modes.items()}
    for before, key in pairwise(SensorModeRow.fixed_keys):
        if key in modes and before not in modes:
            message = f"{name[key]} sensors need a {name[before]} mode as well."
            yield error("sensors.gap", f"sensors.{before}.range", message, f"Needed for {name[key]}")
    for before, key in pairwise(modes):
        low = modes[before].dice
        high = modes[key].dice
        if high <= low:
            message = f"{name[key]} must have more dice than {name[before]}'s {low}; it has {high}."
            yield error("sensors.dice_order", f"sensors.{key}.dice", message, f"More than {low}", high, low)
    for before, key in pairwise(key for key in _BY_RANGE if key in modes):
        near = modes[before].range
        far = modes[key].range
        if far <= near:
            message = f"{name[key]} must reach farther than {name[before]}'s {number(near)}; it reaches {number(far)}."
            brief = f"More than {name[before]}'s {number(near)}"
            yield error("sensors.range_order", f"sensors.{key}.range", message, brief, far, near)


def _weapons(calculation: D6Calculation) -> Iterator[Problem]:
    for index, weapon in enumerate(calculation.spec.weapons):
        field = f"weapons.{index}"
        if weapon.type is None:
            message = f"{weapon.label or f'Weapon {index + 1}'} needs a type before it can be priced."
            yield error("weapon.type", f"{field}.type", message, "Choose a type")
            continue
        row = calculation.tables.weapons[weapon.type]
        name = weapon_name(weapon, row)
        yield from _weapon_dice(field, name, weapon, row)
        if row.gravity_well and calculation.ship_class.scale != "capital":
            message = f"{name}: only a capital-scale hull can carry this."
            yield error("weapon.scale", f"{field}.type", message, "Capital-scale hulls only")
        if row.takes_ammo and weapon.ammo_loaded > weapon.ammo_capacity:
            loaded = weapon.ammo_loaded
            capacity = weapon.ammo_capacity
            message = f"{name}: {counted(loaded, 'round')} loaded, but its capacity is {capacity:,}."
            yield error("weapon.ammo", f"{field}.ammo_loaded", message, f"At most {capacity:,}", loaded, capacity)


def _weapon_dice(field: str, name: str, weapon: D6Weapon, row: D6WeaponType) -> Iterator[Problem]:
    for stat, actual, low, high in (
        ("fire_control", weapon.fire_control, row.min_fire_control, row.max_fire_control),
        ("damage", weapon.damage, row.min_damage, row.max_damage),
    ):
        noun = "the constant" if row.gravity_well and stat == "damage" else stat.replace("_", " ")
        if not low <= actual <= high:
            message = f"{name}: {noun} must be from {low} to {high}; it is {actual}."
            bound = low if actual < low else high
            brief = f"At least {low}" if actual < low else f"At most {high}"
            yield error(f"weapon.{stat}", f"{field}.{stat}", message, brief, actual, bound)
        elif row.gravity_well and stat == "damage" and actual.pips % PIPS_PER_DIE:
            message = f"{name}: the constant must be whole dice; it is {actual}."
            yield error("weapon.damage", f"{field}.damage", message, "Whole dice only", actual)
    total = weapon.fire_control + weapon.damage
    if row.max_total is not None and total > row.max_total:
        message = f"{name}: fire control plus damage can be at most {row.max_total}; they make {total}."
        brief = f"At most {row.max_total} with fire control"
        yield error("weapon.total_dice", f"{field}.damage", message, brief, total, row.max_total)


def _consumables(calculation: D6Calculation) -> Iterator[Problem]:
    days = calculation.spec.consumables_days
    cap = calculation.ship_class.max_consumables_days
    if days > cap:
        limit = performance.duration_text(cap, calculation.tables)
        if limit != counted(cap, "day"):
            limit += f" ({counted(cap, 'day')})"
        subject = capitalize_first(_class_with_article(calculation))
        message = f"{subject} can hold at most {limit} of consumables; this one holds {counted(days, 'day')}."
        yield error("consumables.max", "consumables_days", message, f"At most {limit}", days, cap)


def _drop_tanks(calculation: D6Calculation) -> Iterator[Problem]:
    spec = calculation.spec
    cap = calculation.tables.numbers.drop_tank_max
    if not spec.extra_days:
        return
    if not calculation.ship_class.takes_drop_tanks:
        message = f"{capitalize_first(_class_with_article(calculation))} can't carry drop tanks."
        yield error("drop_tanks.class", "drop_tanks", message, "Not on this class", spec.drop_tanks, 0)
        return
    own_days = stats.consumables_days(calculation)
    if spec.drop_tank_days > own_days:
        each = spec.drop_tank_days
        own = counted(own_days, "day")
        message = f"A drop tank can't hold more than the ship itself, which holds {own}; each tank holds {each:,}."
        yield error("drop_tanks.size", "drop_tank_days", message, f"At most {own}", each, own_days)
    with_tanks = performance.drop_tank_stats(calculation)
    if with_tanks and with_tanks.added_range > cap:
        added = percent(with_tanks.added_range)
        message = f"Drop tanks can add at most {percent(cap)} to the range; these add {added}."
        yield error("drop_tanks.max", "drop_tanks", message, f"At most +{percent(cap)}", with_tanks.added_range, cap)
    if with_tanks and not (with_tanks.maneuverability and with_tanks.space):
        remaining = {"Maneuverability": with_tanks.maneuverability, "Space": with_tanks.space}
        lost = [name for name, value in remaining.items() if not value]
        message = f"With these drop tanks the ship would have no {' and no '.join(lost)} left."
        yield error("drop_tanks.crippled", "drop_tanks", message, f"Leaves no {' or '.join(lost)}")
