"""The modular stat block."""

from collections.abc import Iterator

from rules.engine.display import counted, fraction, name_with_count, number, signed, tons
from rules.engine.reports import Stat
from rules.engine.ship import UNNAMED
from rules.modular import performance
from rules.modular.pricing import ModularCalculation, shield_facing
from rules.modular.weapon_stats import weapon_stats
from rules.modular.workings import effects_working


def stat_block(calculation: ModularCalculation) -> Iterator[Stat]:
    for part in (_identity, _movement, _defenses, _weapons, _capacity, _equipment):
        yield from part(calculation)


def _stat(calculation: ModularCalculation, stat: str, label: str, value: str) -> Stat:
    return Stat(label, value, working=effects_working(calculation, stat))


def _identity(calculation: ModularCalculation) -> Iterator[Stat]:
    spec = calculation.spec
    yield Stat("Name", calculation.ship.name or UNNAMED)
    yield Stat("Size", f"{calculation.size.name} {'station' if performance.is_station(calculation) else 'ship'}")
    if spec.length:
        yield Stat("Length", f"{number(spec.length)} m")
    if spec.mass_tons:
        yield Stat("Mass", tons(spec.mass_tons))
    yield Stat("Cost", f"{calculation.total:,} credits")
    if calculation.ship.market_price is not None:
        yield Stat("Market price", f"{number(calculation.ship.market_price)} credits")
    slots = f"{calculation.slots_used:,} of {performance.slots_total(calculation):,}"
    yield _stat(calculation, "slots_total", "Slots", slots)
    needs = "automated" if spec.automation else f"needs {performance.crew_needed(calculation):,}"
    yield Stat("Crew", f"{spec.crew:,} ({needs})")
    yield Stat("Passengers", number(spec.passengers))
    support = performance.life_support(calculation)
    if support is None:
        yield Stat("Life support", "No limit")
    else:
        yield _stat(calculation, "life_support", "Life support", counted(support, "person", "people"))


def _movement(calculation: ModularCalculation) -> Iterator[Stat]:
    spec = calculation.spec
    speed = performance.speed(calculation)
    turning = performance.turning(calculation)
    yield _stat(calculation, "speed", "Speed", f"{fraction(speed)} ({counted(spec.boosters, 'booster')})")
    yield _stat(calculation, "turning", "Turning", f"{fraction(turning)} ({counted(spec.thrusters, 'thruster')})")
    attack = performance.attack_bonus(calculation)
    guns = " with fixed guns" if attack else ""
    yield _stat(calculation, "attack_bonus", "Attack bonus", f"{signed(attack)}{guns}")
    yield _stat(calculation, "defense_bonus", "Defense bonus", signed(performance.defense_bonus(calculation)))
    turns = performance.jump_turns(calculation)
    drives = f"{spec.hyperdrives:,} fitted, " if spec.hyperdrives > 1 else ""
    if turns is None:
        yield Stat("Hyperdrive", "None")
    else:
        yield _stat(calculation, "jump_turns", "Hyperdrive", f"{drives}{counted(turns, 'turn')} to plot a jump")
    navigators = ((spec.nav_computers, "nav computer"), (spec.astromech_ports, "astromech port"))
    if fitted := [counted(count, name) for count, name in navigators if count]:
        yield Stat("Navigation", ", ".join(fitted))


def _defenses(calculation: ModularCalculation) -> Iterator[Stat]:
    spec = calculation.spec
    armor = f" ({counted(spec.armor, 'armor upgrade')})" if spec.armor else ""
    yield _stat(calculation, "hull_hp", "Hull", f"{performance.hull_hp(calculation):,} HP{armor}")
    yield Stat("Shields", "" if spec.shields else "None")
    for index, hp in enumerate(spec.shields):
        yield Stat(shield_facing(index, len(spec.shields)), f"{hp:,} HP", 1)


def _weapons(calculation: ModularCalculation) -> Iterator[Stat]:
    fitted = [weapon for weapon in calculation.spec.weapons if weapon.count]
    yield Stat("Weapons", "" if fitted else "None")
    for weapon in fitted:
        row = calculation.tables.weapons[weapon.type]
        name = weapon.label or row.name
        size = f"w{row.size}"
        stats = weapon_stats(weapon, calculation.tables)
        traits = stats.traits() if size in name.split() else [size, *stats.traits()]
        heading = name_with_count(weapon.count, name)
        if traits:
            yield Stat(heading, ", ".join(traits), 1, row.origin, note=stats.note)
        else:
            yield Stat("", heading, 1, row.origin, note=stats.note)
    for label, slots in (("Bombs", calculation.spec.bomb_slots), ("Mines", calculation.spec.mine_slots)):
        if slots:
            yield Stat(label, number(performance.bay_load(calculation, slots)))


def _capacity(calculation: ModularCalculation) -> Iterator[Stat]:
    spec = calculation.spec
    room = performance.cargo_tons(calculation)
    used = performance.cargo_used_tons(calculation)
    left = f"{tons(room - used)} free" if used <= room else f"overfilled by {tons(used - room)}"
    yield _stat(calculation, "cargo_tons", "Cargo", f"{tons(room)} ({left})" if used else tons(room))
    if spec.docking_bays:
        docked = f", {tons(spec.docked_tons)} of ships docked" if spec.docked_tons else ""
        yield Stat("Docking", counted(spec.docking_bays, "bay") + docked)
    backups = [
        name_with_count(spec.backups[key], row.name)
        for key, row in calculation.tables.backups.items()
        if spec.backups.get(key)
    ]
    if backups:
        yield Stat("Backups", ", ".join(backups))
    if labels := [item.label or "Custom module" for item in spec.custom]:
        yield Stat("Other modules", ", ".join(labels))


def _equipment(calculation: ModularCalculation) -> Iterator[Stat]:
    counts = calculation.spec.equipment
    fitted = [row for key, row in calculation.tables.equipment.items() if counts.get(key)]
    if fitted:
        yield Stat("Equipment")
    for row in fitted:
        yield Stat("", name_with_count(counts[row.key], row.name), 1, row.origin, note=row.note)
