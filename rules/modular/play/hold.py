"""A modular vessel's hold, which its cargo shares with its docked ships."""

from fractions import Fraction

from rules.engine.display import fraction, tons
from rules.modular import performance
from rules.modular.play.actions import use_a_bay
from rules.modular.play.current_stats import ModularCurrentStats, craft_mass
from rules.modular.play.state import ModularContext, ModularVessel
from rules.modular.pricing import ModularCalculation
from rules.play.controls import Gauge
from rules.play.hold import CargoSpace, HangarSpace, HoldRules


def _cargo_space(vessel: ModularVessel) -> CargoSpace:
    stats = ModularCurrentStats(vessel)
    taken = {
        "Docked ships": stats.docked_tons * vessel.ship.tables.numbers.docking_factor,
        "Equipment": performance.equipment_tons(stats.ship),
        "Custom modules": sum(item.tons for item in stats.ship.spec.custom),
    }
    return CargoSpace(
        capacity=performance.cargo_tons(stats.ship),
        as_built=performance.cargo_tons(vessel.ship),
        taken=[(label, amount) for label, amount in taken.items() if amount],
    )


def _hangar_space(vessel: ModularVessel) -> HangarSpace:
    stats = ModularCurrentStats(vessel)
    factor = vessel.ship.tables.numbers.docking_factor
    needed = stats.docked_tons * factor
    room = max(Fraction(0), Fraction(stats.free_tons + needed))
    rule = f"A docked ship takes {fraction(factor)} × its mass from the hold. Each bay passes one ship a turn."
    if planned := vessel.ship.spec.docked_tons:
        rule += f" These craft count toward the {tons(planned)} that the design has docked."

    problem = ""
    if vessel.load_craft() and not vessel.ship.spec.docking_bays:
        problem = "The ship has no docking bay."
    elif needed > room:
        problem = f"Docked ships need {tons(needed)} of the hold, and there is room for {tons(room)}."
    return HangarSpace([Gauge("Room in the hold", needed, room, f"{tons(needed)} of {tons(room)}")], rule, problem)


def _craft_size(ship: ModularCalculation) -> str:
    assumed = "" if ship.spec.mass_tons else " (the least for its size)"
    return f"{ship.size.name}, {tons(craft_mass(ship))}{assumed}"


def _pass_through_bay(context: ModularContext) -> None:
    use_a_bay(context)


HOLD = HoldRules(
    cargo_space=_cargo_space,
    has_hangar=lambda ship: bool(ship.spec.docking_bays),
    hangar_space=_hangar_space,
    craft_size=_craft_size,
    launch=_pass_through_bay,
    dock=_pass_through_bay,
)
