"""An Exalted vessel's bays. The text gives its cargo no weight, so the hold has no limit."""

from collections import Counter

from rules.engine.display import percent, with_article
from rules.exalted import cargo
from rules.exalted.play.state import ExaltedVessel
from rules.exalted.pricing import ExaltedCalculation
from rules.play.controls import Gauge
from rules.play.hold import HangarSpace, HoldRules


def _has_hangar(ship: ExaltedCalculation) -> bool:
    room = cargo.craft_room(ship.frame)
    return bool(ship.frame.craft) if room is None else any(room.values())


def _hangar_space(vessel: ExaltedVessel) -> HangarSpace:
    frame = vessel.ship.frame
    room_text = cargo.craft_room_text(frame) or "no ships"
    rule = f"This frame has room for {room_text}."
    room = cargo.craft_room(frame)
    if room is None:
        return HangarSpace([], f"{rule} Its row gives no numbers, so the GM says what fits.")

    craft = vessel.load_craft()
    too_large = [each.frame for each in craft if not room.get(each.frame.key)]
    share = cargo.bay_share_used(Counter(each.frame.key for each in craft if room.get(each.frame.key)), room)
    problem = ""
    if too_large:
        problem = f"The bays can't take {with_article(too_large[0].name)}."
    elif share > 1:
        problem = f"That needs {percent(share)} of the bays, which take {room_text}."
    return HangarSpace([Gauge("Bays in use", share, 1, percent(share))], rule, problem)


HOLD = HoldRules(
    cargo_space=lambda vessel: None,
    has_hangar=_has_hangar,
    hangar_space=_hangar_space,
    craft_size=lambda ship: ship.frame.name,
)
