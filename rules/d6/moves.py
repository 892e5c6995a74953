"""The steps that the advisor may take from a D6 ship."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from rules.advisor.moves import (
    ChoiceOption,
    GoalValue,
    Move,
    Option,
    RangeOption,
    SystemMoves,
    available_names,
    count_options,
    discounted_count,
    removal_moves,
    weapon_summary,
    weapon_type_choices,
    yes_no_option,
)
from rules.d6 import stats
from rules.d6.pricing import D6Calculation
from rules.d6.spec import D6Ship, D6Weapon, SensorMode
from rules.d6.tables import D6Tables, D6WeaponType
from rules.dice import MAX_DICE, NO_DICE, PIPS_PER_DIE, Dice
from rules.engine.arithmetic import Exact
from rules.engine.display import counted, number, tons
from rules.engine.sheet import Calculation
from rules.engine.values import MAX_COUNT, MAX_ROWS, MAX_TONS

_MULTIPLIERS = (*range(1, 26), Fraction(1, 2))
_MAX_SENSOR_PIPS = 8 * PIPS_PER_DIE
# Past this many rounds, a launcher rates no higher.
_FULL_LOAD = 6
# A gun that needs no ammo rates as this many rounds.
_UNLIMITED_LOAD = 4 * _FULL_LOAD
_CAPITAL_RATING = 8
# Mounts are rated in whole numbers, which are quick to add and sort. This many make one point of firepower.
_RATING_PER_POINT = 10 * PIPS_PER_DIE**3 * _UNLIMITED_LOAD
# A small hull is rated on its best few mounts, and a ship with cabins on its first few seats.
_MAX_FIGHTER_MOUNTS = 3
_MAX_TRANSPORT_MOUNTS = 4
_MAX_SEATS = 6


def _options(ship: D6Ship, tables: D6Tables) -> Iterator[Option]:
    spec = ship.spec
    numbers = tables.numbers
    ship_class = tables.classes[spec.ship_class]
    caps = stats.caps(ship_class, Calculation(ship, tables, lines=[]).effects)
    yield ChoiceOption("ship_class", "Class", available_names(tables.classes))
    yield RangeOption("hull", "Hull", caps.hull.pips, Dice)
    yield RangeOption("shields", "Shields", caps.shields.pips, Dice)
    yield RangeOption("maneuverability", "Maneuverability", caps.maneuverability.pips, Dice)
    yield RangeOption("space", "Space", caps.space)
    yield ChoiceOption("hyperdrive", "Hyperdrive", _hyperdrive_choices(numbers.fastest_hyperdrive, spec.hyperdrive))
    yield ChoiceOption(
        "backup_hyperdrive",
        "Backup hyperdrive",
        _hyperdrive_choices(numbers.fastest_hyperdrive, spec.backup_hyperdrive),
    )
    yield yes_no_option("atmospheric", "Flies in atmosphere")
    yield yes_no_option("drop_ship", "Drop-ship")
    yield RangeOption("baffled_space", "Baffled speed", numbers.baffled_max_space)
    yield RangeOption("baffled_spare_tanks", "Spare baffled tanks")
    type_choices = weapon_type_choices(tables.weapons, spec.weapons)
    for index, weapon in enumerate(spec.weapons):
        types = type_choices[weapon.type]
        yield ChoiceOption(f"weapons.{index}.type", _weapon_name(weapon, tables), types, is_ranked=False)
        yield from _weapon_options(f"weapons.{index}", weapon, tables)
    for key, mode in spec.sensors:
        if mode:
            name = tables.sensor_modes[key].name
            yield RangeOption(f"sensors.{key}.dice", f"{name} dice", _MAX_SENSOR_PIPS, Dice)
            yield RangeOption(f"sensors.{key}.range", f"{name} range", to_value=Fraction, minimum=1)
    yield RangeOption("cargo_tons", "Cargo", MAX_TONS, Fraction, show=tons)
    yield from count_options("passengers", tables.passengers, spec.passengers)
    yield from count_options("bays", tables.bays, spec.bays)
    max_crew = MAX_COUNT if ship_class.max_crew is None else ship_class.max_crew
    for key, label in (("seated", "Seated crew"), ("berthed", "Berthed crew"), ("droids", "Droids")):
        yield RangeOption(f"crew.{key}", label, max_crew)
    max_days = ship_class.max_consumables_days
    yield RangeOption("consumables_days", "Consumables", max_days, show=_format_days)
    yield RangeOption("drop_tanks", "Drop tanks")
    yield RangeOption("drop_tank_days", "Each drop tank", max_days, show=_format_days)
    yield from count_options("accessories", tables.accessories, spec.accessories)


@lru_cache(maxsize=256)
def _hyperdrive_choices(fastest: Fraction, current: Fraction | None) -> Mapping[Fraction | None, str]:
    allowed = {Fraction(each) for each in (*_MULTIPLIERS, fastest, current) if each and each >= fastest}
    return {None: "none", **{each: f"×{number(each)}" for each in sorted(allowed, reverse=True)}}


def _format_days(days: int) -> str:
    return counted(days, "day")


def _weapon_name(weapon: D6Weapon, tables: D6Tables) -> str:
    return weapon.label or (tables.weapons[weapon.type].name if weapon.type else "Weapon")


def _weapon_options(path: str, weapon: D6Weapon, tables: D6Tables) -> Iterator[Option]:
    name = _weapon_name(weapon, tables)
    if row := tables.weapons.get(weapon.type or ""):
        yield RangeOption(f"{path}.damage", f"{name}, damage", row.max_damage.pips, Dice, row.min_damage.pips)
        low = row.min_fire_control.pips
        high = row.max_fire_control.pips
        yield RangeOption(f"{path}.fire_control", f"{name}, fire control", high, Dice, low)
        yield RangeOption(f"{path}.count", f"{name}, mounts", minimum=1)
        if row.takes_ammo:
            yield RangeOption(f"{path}.ammo_capacity", f"{name}, ammo capacity")
            yield RangeOption(f"{path}.ammo_loaded", f"{name}, ammo loaded", weapon.ammo_capacity)


def _average_weapon(row: D6WeaponType) -> D6Weapon:
    damage = Dice((row.min_damage.pips + row.max_damage.pips) // 2)
    rounds = _FULL_LOAD if row.takes_ammo else 0
    return D6Weapon(
        type=row.key, fire_control=row.min_fire_control, damage=damage, ammo_capacity=rounds, ammo_loaded=rounds
    )


def _compound_moves(ship: D6Ship, tables: D6Tables) -> Iterator[Move]:
    spec = ship.spec
    yield from removal_moves("weapons", spec.weapons, lambda weapon: _weapon_name(weapon, tables))
    yield from removal_moves("custom", spec.custom, lambda item: item.label or "the custom system")
    fitted = {weapon.type for weapon in spec.weapons}
    for key, name in available_names(tables.weapons).items():
        if key not in fitted and len(spec.weapons) < MAX_ROWS:
            yield Move(f"Add {name}", {"weapons": [*spec.weapons, _average_weapon(tables.weapons[key])]})
    before = None
    is_next = True
    for key, mode in spec.sensors:
        row = tables.sensor_modes[key]
        if mode:
            yield Move(f"Remove the {row.name} mode", {f"sensors.{key}": None})
        elif is_next:
            dice = Dice(min(before.dice.pips + PIPS_PER_DIE, MAX_DICE * PIPS_PER_DIE)) if before else NO_DICE
            yield Move(f"Add a {row.name} mode", {f"sensors.{key}": SensorMode(range=row.base_range, dice=dice)})
        before = mode
        is_next = bool(mode)
    if not spec.sensors.working:
        passive, scan = (tables.sensor_modes[key].base_range for key in ("passive", "scan"))
        modes = {"sensors.passive": SensorMode(range=passive), "sensors.scan": SensorMode(range=scan, dice=Dice(3))}
        yield Move("Add Passive and Scan sensors", modes)


def _mount_rating(calculation: D6Calculation, weapon: D6Weapon, row: D6WeaponType) -> int:
    """Damage is squared, since one strong gun gets through a hull that many weak ones don't."""
    damage = stats.damage(calculation, weapon)
    fire_control = stats.fire_control(calculation, weapon)
    rating = damage.pips**2 * (9 + fire_control.pips)
    rating *= min(weapon.ammo_loaded, _FULL_LOAD) if row.takes_ammo else _UNLIMITED_LOAD
    if row.scale == "capital":
        rating *= _CAPITAL_RATING
    return rating


def _firepower(calculation: D6Calculation) -> Exact:
    ship_class = calculation.ship_class
    rated = []
    for weapon in calculation.spec.weapons:
        row = calculation.tables.weapons.get(weapon.type or "")
        if row and row.harm != "none":
            rated.append((_mount_rating(calculation, weapon, row), weapon.count, row.scale == "capital"))
    if ship_class.scale == "capital":
        total = sum(rating * (count if is_capital else discounted_count(count)) for rating, count, is_capital in rated)
        return Fraction(total, _RATING_PER_POINT)
    mounts = [rating for rating, count, _ in rated for _ in range(min(count, 2))]
    max_mounts = _MAX_FIGHTER_MOUNTS if ship_class.seats_only else _MAX_TRANSPORT_MOUNTS
    return Fraction(sum(sorted(mounts, reverse=True)[:max_mounts]), _RATING_PER_POINT)


def _passenger_places(calculation: D6Calculation) -> int:
    rows = calculation.tables.passengers
    passengers = calculation.spec.passengers.items()
    return sum(min(count, _MAX_SEATS) if rows[key].is_seat else count for key, count in passengers)


def _flight_crew(calculation: D6Calculation) -> int:
    """A fighter needs its pilot, and anything larger a co-pilot too."""
    needed = 1 if calculation.ship_class.seats_only else 2
    return min(calculation.spec.crew.living, needed)


def _sensor_rating(calculation: D6Calculation) -> Exact:
    """A mode counts up to 1D past its usual dice, and for far less below its usual range."""
    rating: Exact = 0
    for index, (key, mode) in enumerate(calculation.spec.sensors.working.items()):
        pips = min(stats.sensor_dice(calculation, mode).pips + PIPS_PER_DIE, (index + 2) * PIPS_PER_DIE)
        base_range = calculation.tables.sensor_modes[key].base_range
        rating += pips if mode.range >= base_range else pips * (mode.range / base_range) ** 3
    return Fraction(rating, PIPS_PER_DIE)


def _describe_weapons(calculation: D6Calculation) -> GoalValue:
    def strength(weapon: D6Weapon, row: D6WeaponType) -> str:
        scale = "" if row.scale == calculation.ship_class.scale == "starfighter" else f" {row.scale}"
        return f"{stats.damage(calculation, weapon)}{scale}"

    typed = ((weapon, calculation.tables.weapons[weapon.type]) for weapon in calculation.spec.weapons if weapon.type)
    strengths = [(strength(weapon, row), weapon.count) for weapon, row in typed if row.harm != "none"]
    return GoalValue(weapon_summary(strengths))


def _describe_sensors(calculation: D6Calculation) -> GoalValue:
    if not (modes := calculation.spec.sensors.working.values()):
        return GoalValue("none")
    best = max(stats.sensor_dice(calculation, mode) for mode in modes)
    return GoalValue(f"{counted(len(modes), 'mode')}, up to {best}")


def _describe_passengers(calculation: D6Calculation) -> GoalValue:
    places = sum(calculation.spec.passengers.values())
    return GoalValue(number(places) if places else "none", places)


def _add_nav_computer(ship: D6Ship, tables: D6Tables) -> Move | None:
    """The cheapest on offer, for a hyperdrive that has none."""
    spec = ship.spec
    rows = tables.accessories
    if not spec.hyperdrive or any(count and rows[key].nav_computer for key, count in spec.accessories.items()):
        return None
    offered = (rows[key] for key in available_names(rows) if rows[key].nav_computer)
    row = min(offered, key=lambda row: row.price, default=None)
    return Move(f"Add {row.name}", {f"accessories.{row.key}": 1}) if row else None


MOVES = SystemMoves(
    _options,
    _compound_moves,
    list_keys=("weapons", "sensors", "custom"),
    ratings={
        "firepower": _firepower,
        "sensing": _sensor_rating,
        "flight_crew": _flight_crew,
        "passenger_places": _passenger_places,
        "scale": lambda calculation: int(calculation.ship_class.scale == "capital"),
    },
    descriptions={
        "firepower": _describe_weapons,
        "sensing": _describe_sensors,
        "passenger_places": _describe_passengers,
    },
    missing_part=_add_nav_computer,
    unlimited_if_null=frozenset({"hyperdrive", "backup_hyperdrive"}),
)
