"""A D6 vessel's hold and bays. The text prices bays by kind, and each is taken to hold one craft."""

from rules.d6 import performance, stats
from rules.d6.play.current_stats import D6CurrentStats
from rules.d6.play.state import D6Context, D6Vessel
from rules.d6.pricing import D6Calculation
from rules.engine.display import counted
from rules.play.controls import Gauge
from rules.play.hold import CargoSpace, HangarSpace, HoldRules

_FIGHTER_BAY = "starfighter"
_GROUND_VEHICLE_BAYS = ("speeder", "walker")
_RULE = "A bay holds one craft. A starfighter fits either kind of bay, and a space transport needs a transport bay."


def _cargo_space(vessel: D6Vessel) -> CargoSpace:
    spare_tanks = performance.spare_tank_tons(vessel.ship) if vessel.ship.spec.baffled_spare_tanks else 0
    return CargoSpace(
        capacity=stats.cargo_tons(D6CurrentStats(vessel).ship),
        as_built=stats.cargo_tons(vessel.ship),
        taken=[("Spare baffled tanks", spare_tanks)] if spare_tanks else [],
    )


def _ship_bays(ship: D6Calculation) -> dict[str, int]:
    """A bay that house rules add counts as a transport bay."""
    return {key: count for key, count in ship.spec.bays.items() if count and key not in _GROUND_VEHICLE_BAYS}


def _is_fighter(ship: D6Calculation) -> bool:
    """By what sets that class apart in its row, so that a house class can be one too."""
    return not ship.ship_class.takes_bays


def _hangar_space(vessel: D6Vessel) -> HangarSpace:
    craft = vessel.load_craft()
    bays = _ship_bays(vessel.ship)
    fighter_bays = bays.pop(_FIGHTER_BAY, 0)
    transport_bays = sum(bays.values())
    all_bays = fighter_bays + transport_bays
    fighters = sum(map(_is_fighter, craft))
    transports = len(craft) - fighters
    in_fighter_bays = min(fighters, fighter_bays)
    in_transport_bays = len(craft) - in_fighter_bays

    problem = ""
    if any(each.ship_class.scale == "capital" for each in craft):
        problem = "No bay takes a capital-scale ship."
    elif transports > transport_bays:
        problem = f"That needs {counted(transports, 'transport bay')}, and the ship has {transport_bays or 'none'}."
    elif in_transport_bays > transport_bays:
        problem = f"That needs {counted(len(craft), 'bay')}, and the ship has {all_bays or 'none'}."

    kinds = (("Starfighter bays", in_fighter_bays, fighter_bays), ("Transport bays", in_transport_bays, transport_bays))
    gauges = [Gauge(label, used, room, f"{used:,} of {room:,}") for label, used, room in kinds if room]
    return HangarSpace(gauges, _RULE, problem)


def _printed_craft(ship: D6Calculation) -> str:
    text = ship.spec.printed.carried_craft.rstrip(". ")
    return "" if text.casefold() in ("none", "no", "n/a", "0", "-") else text


def _launch(context: D6Context) -> None:
    if D6CurrentStats(context.actor).has_particle_shields:
        context.actor.state.launching = True
        context.log(f"{context.actor} lowers its particle shields for this round.")


HOLD = HoldRules(
    cargo_space=_cargo_space,
    has_hangar=lambda ship: bool(_ship_bays(ship)),
    hangar_space=_hangar_space,
    craft_size=lambda ship: ship.ship_class.name,
    launch=_launch,
    printed_craft=_printed_craft,
)
