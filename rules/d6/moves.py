"""The steps that the advisor may take from a D6 ship."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from rules.advisor.moves import (
    ChoiceOption,
    Fact,
    Move,
    Moves,
    Option,
    RangeOption,
    counts,
    first_two,
    on_offer,
    other_types,
    removals,
    switch,
    tally,
)
from rules.d6.pricing import D6Calculation
from rules.d6.spec import D6Ship, D6Weapon, SensorMode
from rules.d6.tables import D6Tables, Weapon
from rules.dice import MAX_DICE, NO_DICE, PIPS_PER_DIE, Dice
from rules.engine.arithmetic import Exact
from rules.engine.display import counted, number, tons
from rules.engine.values import MAX_COUNT, MAX_ROWS, MAX_TONS

_MULTIPLIERS = (*range(1, 26), Fraction(1, 2))
_MAX_SENSOR_PIPS = 8 * PIPS_PER_DIE
# Past this many rounds, a launcher rates no higher.
_FULL_LOAD = 6
_CAPITAL_RATING = 8
# A small hull is rated on its best few mounts, and a ship with cabins on its first few seats.
_FIGHTERS_MOUNTS, _TRANSPORTS_MOUNTS, _MAX_SEATS = 3, 4, 6


def _dials(ship: D6Ship, tables: D6Tables) -> Iterator[Option]:
    spec, numbers = ship.spec, tables.numbers
    ship_class = tables.classes[spec.ship_class]
    yield ChoiceOption("ship_class", "Class", on_offer(tables.classes))
    yield RangeOption("hull", "Hull", ship_class.max_hull.pips, Dice)
    yield RangeOption("shields", "Shields", ship_class.max_shields.pips, Dice)
    yield RangeOption("maneuverability", "Maneuverability", ship_class.max_maneuverability.pips, Dice)
    yield RangeOption("space", "Space", ship_class.max_space)
    yield ChoiceOption("hyperdrive", "Hyperdrive", _drives(numbers.fastest_hyperdrive, spec.hyperdrive))
    yield ChoiceOption(
        "backup_hyperdrive", "Backup hyperdrive", _drives(numbers.fastest_hyperdrive, spec.backup_hyperdrive)
    )
    yield switch("atmospheric", "Flies in atmosphere")
    yield switch("drop_ship", "Drop-ship")
    yield RangeOption("baffled_space", "Baffled speed", numbers.baffled_max_space)
    yield RangeOption("baffled_spare_tanks", "Spare baffled tanks")
    for index, weapon in enumerate(spec.weapons):
        types = other_types(tables.weapons, spec.weapons, weapon)
        yield ChoiceOption(f"weapons.{index}.type", _name(weapon, tables), types, is_ranked=False)
        yield from _weapon_dials(f"weapons.{index}", weapon, tables)
    for key, mode in spec.sensors:
        if mode:
            name = tables.sensor_modes[key].name
            yield RangeOption(f"sensors.{key}.dice", f"{name} dice", _MAX_SENSOR_PIPS, Dice)
            yield RangeOption(f"sensors.{key}.range", f"{name} range", make=Fraction, least=1)
    yield RangeOption("cargo_tons", "Cargo", MAX_TONS, Fraction, show=tons)
    yield from counts("passengers", tables.passengers, spec.passengers)
    yield from counts("bays", tables.bays, spec.bays)
    most_crew = MAX_COUNT if ship_class.max_crew is None else ship_class.max_crew
    for key, label in (("seated", "Seated crew"), ("berthed", "Berthed crew"), ("droids", "Droids")):
        yield RangeOption(f"crew.{key}", label, most_crew)
    most_days = ship_class.max_consumables_days
    yield RangeOption("consumables_days", "Consumables", most_days, show=_days)
    yield RangeOption("drop_tanks", "Drop tanks")
    yield RangeOption("drop_tank_days", "Each drop tank", most_days, show=_days)
    yield from counts("accessories", tables.accessories, spec.accessories)


@lru_cache(maxsize=256)
def _drives(fastest: Fraction, held: Fraction | None) -> Mapping[Fraction | None, str]:
    allowed = {Fraction(each) for each in (*_MULTIPLIERS, fastest, held) if each and each >= fastest}
    return {None: "none", **{each: f"×{number(each)}" for each in sorted(allowed, reverse=True)}}


def _days(days: int) -> str:
    return counted(days, "day")


def _name(weapon: D6Weapon, tables: D6Tables) -> str:
    return weapon.label or (tables.weapons[weapon.type].name if weapon.type else "Weapon")


def _weapon_dials(path: str, weapon: D6Weapon, tables: D6Tables) -> Iterator[Option]:
    name = _name(weapon, tables)
    if row := tables.weapons.get(weapon.type or ""):
        yield RangeOption(f"{path}.damage", f"{name}, damage", row.max_damage.pips, Dice, row.min_damage.pips)
        low, high = row.min_fire_control.pips, row.max_fire_control.pips
        yield RangeOption(f"{path}.fire_control", f"{name}, fire control", high, Dice, low)
        yield RangeOption(f"{path}.count", f"{name}, mounts", least=1)
        if row.takes_ammo:
            yield RangeOption(f"{path}.ammo_capacity", f"{name}, ammo capacity")
            yield RangeOption(f"{path}.ammo_loaded", f"{name}, ammo loaded", weapon.ammo_capacity)


def _middling(row: Weapon) -> D6Weapon:
    damage = Dice((row.min_damage.pips + row.max_damage.pips) // 2)
    rounds = _FULL_LOAD if row.takes_ammo else 0
    return D6Weapon(
        type=row.key, fire_control=row.min_fire_control, damage=damage, ammo_capacity=rounds, ammo_loaded=rounds
    )


def _leaps(ship: D6Ship, tables: D6Tables) -> Iterator[Move]:
    spec = ship.spec
    yield from removals("weapons", spec.weapons, lambda weapon: _name(weapon, tables))
    yield from removals("custom", spec.custom, lambda item: item.label or "the custom system")
    fitted = {weapon.type for weapon in spec.weapons}
    for key, name in on_offer(tables.weapons).items():
        if key not in fitted and len(spec.weapons) < MAX_ROWS:
            yield Move(f"Add {name}", {"weapons": [*spec.weapons, _middling(tables.weapons[key])]})
    before, is_next = None, True
    for key, mode in spec.sensors:
        row = tables.sensor_modes[key]
        if mode:
            yield Move(f"Remove the {row.name} mode", {f"sensors.{key}": None})
        elif is_next:
            dice = Dice(min(before.dice.pips + PIPS_PER_DIE, MAX_DICE * PIPS_PER_DIE)) if before else NO_DICE
            yield Move(f"Add a {row.name} mode", {f"sensors.{key}": SensorMode(range=row.base_range, dice=dice)})
        before, is_next = mode, bool(mode)
    if not spec.sensors.working:
        passive, scan = (tables.sensor_modes[key].base_range for key in ("passive", "scan"))
        modes = {"sensors.passive": SensorMode(range=passive), "sensors.scan": SensorMode(range=scan, dice=Dice(3))}
        yield Move("Add Passive and Scan sensors", modes)


def _firepower(calculation: D6Calculation) -> Exact:
    """Damage counts twice over, since one strong gun gets through a hull that many weak ones don't."""
    ship_class, rows = calculation.ship_class, []
    for weapon in calculation.spec.weapons:
        row = calculation.tables.weapons.get(weapon.type or "")
        if row and row.harm != "none":
            each = Fraction(weapon.damage.pips**2 * (9 + weapon.fire_control.pips), 10 * PIPS_PER_DIE**3)
            if row.takes_ammo:
                each *= Fraction(min(weapon.ammo_loaded, _FULL_LOAD), 4 * _FULL_LOAD)
            rows.append(
                (each * _CAPITAL_RATING, weapon.count, True) if row.scale == "capital" else (each, weapon.count, False)
            )
    if ship_class.scale == "capital":
        return sum(each * (count if is_capital else first_two(count)) for each, count, is_capital in rows)
    mounts = sorted((each for each, count, _ in rows for _ in range(min(count, 2))), reverse=True)
    return sum(mounts[: _FIGHTERS_MOUNTS if ship_class.seats_only else _TRANSPORTS_MOUNTS])


def _passenger_places(calculation: D6Calculation) -> int:
    rows, held = calculation.tables.passengers, calculation.spec.passengers.items()
    return sum(min(count, _MAX_SEATS) if rows[key].is_seat else count for key, count in held)


def _sensing(calculation: D6Calculation) -> Exact:
    """A mode counts up to 1D past its usual dice, and for far less below its usual range."""
    modes, rows = calculation.spec.sensors.working, calculation.tables.sensor_modes
    return sum(
        min(mode.dice.in_dice + 1, Fraction(place + 2)) * min(Fraction(1), mode.range / rows[key].base_range) ** 3
        for place, (key, mode) in enumerate(modes.items())
    )


def _weapons_fact(calculation: D6Calculation) -> Fact:
    def strength(weapon: D6Weapon, row: Weapon) -> str:
        scale = "" if row.scale == calculation.ship_class.scale == "starfighter" else f" {row.scale}"
        return f"{weapon.damage}{scale}"

    typed = ((weapon, calculation.tables.weapons[weapon.type]) for weapon in calculation.spec.weapons if weapon.type)
    return Fact(tally((strength(weapon, row), weapon.count) for weapon, row in typed if row.harm != "none"))


def _sensors_fact(calculation: D6Calculation) -> Fact:
    if not (modes := calculation.spec.sensors.working.values()):
        return Fact("none")
    return Fact(f"{counted(len(modes), 'mode')}, up to {max(mode.dice for mode in modes)}")


def _passengers_fact(calculation: D6Calculation) -> Fact:
    places = sum(calculation.spec.passengers.values())
    return Fact(number(places) if places else "none", places)


def _nav_computer(ship: D6Ship, tables: D6Tables) -> Move | None:
    """The cheapest on offer, for a hyperdrive that has none."""
    spec, rows = ship.spec, tables.accessories
    if not spec.hyperdrive or any(count and rows[key].nav_computer for key, count in spec.accessories.items()):
        return None
    offered = (rows[key] for key in on_offer(rows) if rows[key].nav_computer)
    row = min(offered, key=lambda row: row.price, default=None)
    return Move(f"Add {row.name}", {f"accessories.{row.key}": 1}) if row else None


MOVES = Moves(
    _dials,
    _leaps,
    lists=("weapons", "sensors", "custom"),
    ratings={
        "firepower": _firepower,
        "sensing": _sensing,
        # A fighter needs its pilot, and anything larger a co-pilot too.
        "flight_crew": lambda calculation: min(
            calculation.spec.crew.living, 1 if calculation.ship_class.seats_only else 2
        ),
        "passenger_places": _passenger_places,
        "scale": lambda calculation: int(calculation.ship_class.scale == "capital"),
    },
    facts={"firepower": _weapons_fact, "sensing": _sensors_fact, "passenger_places": _passengers_fact},
    missing_part=_nav_computer,
    endless=frozenset({"hyperdrive", "backup_hyperdrive"}),
)
