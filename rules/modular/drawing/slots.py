"""Lays out a hull's slots, and gives each part its own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, degrees, dist

from rules.drawing.geometry import Point, polar
from rules.modular.drawing.fitted_parts import FittedPart
from rules.modular.drawing.hulls import Hull, Rack

MAX_SLOT_WIDTH = 30


@dataclass(frozen=True)
class Slot:
    place: Point
    angle: float


@dataclass(frozen=True)
class SlotGrid:
    # From the stern, to port and starboard in turn, so that a number means much the same on every hull.
    slots: tuple[Slot, ...]
    slot_width: float


@lru_cache(maxsize=128)
def slot_grid(hull: Hull, usual_count: int, count: int) -> SlotGrid:
    """The widest slots that fit. Those that effects add come last, so the others keep their numbers."""
    width: float = MAX_SLOT_WIDTH
    while 2 * len(starboard := _starboard_slots(hull, width)) < max(usual_count, count):
        width *= 0.98
    usual_pairs = ceil(usual_count / 2)
    starboard[:usual_pairs] = sorted(starboard[:usual_pairs], key=lambda slot: slot.place)
    slots = [each for slot in starboard for each in (Slot(_opposite(slot.place), -slot.angle), slot)]
    return SlotGrid(tuple(slots[:count]), width)


def _starboard_slots(hull: Hull, width: float) -> list[Slot]:
    return [slot for rack in hull.racks for slot in _rack_slots(rack, width)]


def _rack_slots(rack: Rack, width: float) -> Iterator[Slot]:
    for across in _offsets(rack.width, width):
        radius = rack.radius + across
        length = rack.length * (radius - width / 2) / rack.radius if rack.radius else rack.length
        for along in _offsets(length, width):
            if rack.radius:
                bearing = rack.angle + degrees(along / (radius - width / 2))
                yield Slot(_moved(rack.at, radius, bearing), bearing - 90)
            else:
                yield Slot(_moved(_moved(rack.at, along, rack.angle), across, rack.angle + 90), rack.angle)


def _offsets(room: float, width: float) -> list[float]:
    count = int(room / width)
    return [(index - (count - 1) / 2) * width for index in range(count)]


def _moved(point: Point, distance: float, angle: float) -> Point:
    x, y = polar(distance, angle)
    return round(point[0] + x, 1), round(point[1] + y, 1)


def _opposite(point: Point) -> Point:
    return point[0], -point[1]


def assign_slots(
    parts: Sequence[FittedPart], places: Sequence[Point], saved: Mapping[str, list[int]]
) -> dict[str, list[int]]:
    """Indexes into `places`, by part. Each keeps those saved for it. On an overfull ship some get too few."""
    free = dict(enumerate(places))
    assigned: dict[str, list[int]] = {part.key: [] for part in parts}
    for part in parts:
        for index in saved.get(part.key, []):
            if index in free and len(assigned[part.key]) < part.blocks:
                assigned[part.key].append(index)
                del free[index]
    # Large mounts go first, while there is room for their blocks to lie together.
    for part in sorted(parts, key=lambda part: -part.blocks_each):
        own = assigned[part.key]
        while free and len(own) < part.blocks:
            target = _next_target(part, [places[index] for index in own], places)
            nearest = min((dist(place, target), index) for index, place in free.items())[1]
            own.append(nearest)
            del free[nearest]
    return assigned


def _next_target(part: FittedPart, own: Sequence[Point], places: Sequence[Point]) -> Point:
    """Every second item goes opposite the one before, and an item's blocks go side by side."""
    item, block = divmod(len(own), part.blocks_each)
    if item % 2:
        return _opposite(own[-part.blocks_each])
    if block:
        return middle(own[-block:])
    along, across = part.block.home
    xs, ys = zip(*places, strict=True)
    return min(xs) + along * (max(xs) - min(xs)), -across * max(ys)


def middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)
