"""The passengers and smaller ships that a frame has room for, and those aboard."""

from collections.abc import Mapping
from fractions import Fraction

from rules.engine.display import counted, join_with_or
from rules.exalted.spec import ExaltedSpec
from rules.exalted.tables import Frame


def craft_room(frame: Frame) -> dict[str, int] | None:
    """How many of each size fit, with no others aboard. None if the frame's row gives no numbers."""
    room = {"small": frame.small_craft, "medium": frame.medium_craft, "large": frame.large_craft}
    if all(count is None for count in room.values()):
        return None
    return {size: count or 0 for size, count in room.items()}


def bay_share_used(carried: Mapping[str, int], room: Mapping[str, int]) -> Fraction:
    """The sizes share the bays. Craft that can't fit at all are left out."""
    return sum((Fraction(count, room[size]) for size, count in carried.items() if room[size]), Fraction(0))


def craft_text(size: str, count: int) -> str:
    return counted(count, f"{size.capitalize()} ship")


def passenger_room_text(frame: Frame) -> str:
    return frame.people or (counted(frame.passengers, "passenger") if frame.passengers else "")


def craft_room_text(frame: Frame) -> str:
    room = craft_room(frame) or {}
    return frame.craft or join_with_or([craft_text(size, count) for size, count in room.items() if count])


def carried_craft_text(spec: ExaltedSpec) -> str:
    return ", ".join(craft_text(size, count) for size, count in spec.carried_craft if count)


def aboard_text(spec: ExaltedSpec) -> str:
    passengers = counted(spec.passengers, "passenger") if spec.passengers else ""
    return "; ".join(filter(None, (passengers, carried_craft_text(spec))))
