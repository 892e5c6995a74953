"""A modular ship's derived figures, each with its working."""

from collections.abc import Iterator

from rules.engine.display import counted, fraction, number, percent, signed, tons
from rules.engine.reports import Fact, ReportSection, fact
from rules.engine.tables import in_use
from rules.modular import performance
from rules.modular.pricing import ModularCalculation
from rules.modular.workings import effects_working, with_effects


def figures(calculation: ModularCalculation) -> Iterator[ReportSection]:
    yield _flight(calculation)
    yield _capacity(calculation)
    if (turns := performance.jump_turns(calculation)) is not None:
        yield _jumps(calculation, turns)


def _flight(calculation: ModularCalculation) -> ReportSection:
    spec = calculation.spec
    size = calculation.size
    speed = performance.speed(calculation)
    turning = performance.turning(calculation)
    station = "a station can't move" if performance.is_station(calculation) else ""
    boosters = f"{counted(spec.boosters, 'booster')} × {fraction(size.booster_speed)}"
    thrusters = f"{counted(spec.thrusters, 'thruster')} × {fraction(size.thruster_turning)}"
    armor = f"{size.hull_hp:,} + {counted(spec.armor, 'armor upgrade')} × {size.armor_hp:,}"
    facts = [
        fact("Speed", fraction(speed), with_effects(calculation, "speed", station or boosters)),
        fact("Turning", fraction(turning), with_effects(calculation, "turning", station or thrusters)),
        *bonus_facts(calculation),
        fact("Hull HP", number(performance.hull_hp(calculation)), with_effects(calculation, "hull_hp", armor)),
    ]
    return ReportSection("Flight and combat", "engines", facts)


def bonus_facts(calculation: ModularCalculation) -> list[Fact]:
    has_bonuses = calculation.size.combat_bonuses
    attack = effects_working(calculation, "attack_bonus")
    if attack or has_bonuses:
        attack = f"{attack or 'speed rounded down'}; fixed guns only"
    defense = effects_working(calculation, "defense_bonus")
    if has_bonuses:
        defense = defense or "turning rounded down"
    return [
        fact("Attack bonus", signed(performance.attack_bonus(calculation)), attack or "none at this size"),
        fact("Defense bonus", signed(performance.defense_bonus(calculation)), defense or "none at this size"),
    ]


def _changed_capacities(calculation: ModularCalculation) -> Iterator[Fact]:
    for label, stat, value in (
        ("Slots", "slots_total", performance.slots_total(calculation)),
        ("Life support", "life_support", performance.life_support(calculation)),
    ):
        if value is not None and (working := effects_working(calculation, stat)):
            yield fact(label, number(value), working)


def _capacity(calculation: ModularCalculation) -> ReportSection:
    spec = calculation.spec
    size = calculation.size
    numbers = calculation.tables.numbers
    room = performance.cargo_tons(calculation)
    used = performance.cargo_used_tons(calculation)
    empty = (
        f" + {counted(performance.slots_as_cargo(calculation), 'empty slot')}"
        if calculation.switches.empty_slots == "cargo"
        else ""
    )
    working = f"{tons(size.min_cargo)} × (1 + {counted(spec.cargo_bays, 'bay')}{empty})"
    if size.max_cargo is not None:
        working += f", at most {tons(size.max_cargo)}"
    facts = list(_changed_capacities(calculation))
    facts.append(fact("Cargo", tons(room), with_effects(calculation, "cargo_tons", working)))
    if used:
        taken = [f"{fraction(numbers.docking_factor)} × {tons(spec.docked_tons)} docked"] if spec.docked_tons else []
        if equipment := performance.equipment_tons(calculation):
            taken.append(f"{tons(equipment)} of equipment")
        if modules := sum(item.tons for item in spec.custom):
            taken.append(f"{tons(modules)} of custom modules")
        facts.append(fact("Free cargo", tons(room - used), f"less {' and '.join(taken)}"))
    for label, slots in (("Bombs", spec.bomb_slots), ("Mines", spec.mine_slots)):
        if slots:
            working = f"{numbers.first_bay_load} + {slots - 1:,} × {numbers.further_bay_load}"
            facts.append(fact(label, number(performance.bay_load(calculation, slots)), working))
    by_length = "the least for this size"
    if spec.length and size.max_length and size.max_crew:
        by_length = (
            f"from {size.min_crew:,} at {number(size.min_length)} m"
            f" to {size.max_crew:,} at {number(size.max_length)} m, rounded up"
        )
    facts.append(fact("Crew needed", number(performance.crew_needed(calculation)), by_length))
    return ReportSection("Room aboard", "cargo", facts)


def _jumps(calculation: ModularCalculation, turns: int) -> ReportSection:
    how = f"{calculation.size.slots} slots ÷ {calculation.tables.numbers.slots_per_jump_turn}, rounded up"
    if calculation.switches.jump_turns == "by-size":
        how = "by size"
    how = with_effects(calculation, "jump_turns", how)
    note = f"Plotting a jump takes {counted(turns, 'turn')} ({how})."
    rows = sorted(
        (row for row in in_use(calculation.tables.early_jumps) if row.turns_left <= turns),
        key=lambda row: row.turns_left,
    )
    facts = [
        Fact(
            row.name,
            tuple(map(percent, (row.lost, row.moderate, row.heavy, row.destroyed))),
            origin=row.origin,
        )
        for row in rows
    ]
    if facts:
        note += " Jump sooner, and you roll once for getting lost and once for damage."
    return ReportSection("Jumping early", "hyperspace", facts, ("Lost", "Moderate", "Heavy", "Destroyed"), note)
