"""Lays out a hull's slots, and gives each part its own."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, degrees, dist
from operator import itemgetter

from rules.drawing.geometry import Point, polar
from rules.modular.drawing.fitted_parts import FittedPart
from rules.modular.drawing.hulls import Hull, Rack

MAX_SLOT_WIDTH = 24
# How much farther a part will go for a place that keeps the ship symmetrical.
SYMMETRY_DETOUR = 60
# These look wrong anywhere but at the two ends.
PLACED_FIRST = ("weapons", "boosters")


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
    width = _slot_width(hull, max(usual_count, count))
    starboard = _starboard_slots(hull, width)
    usual_pairs = ceil(usual_count / 2)
    starboard[:usual_pairs] = sorted(starboard[:usual_pairs], key=lambda slot: slot.place)
    slots = [each for slot in starboard for each in (Slot(_opposite(slot.place), -slot.angle), slot)]
    return SlotGrid(tuple(slots[:count]), width)


def _slot_width(hull: Hull, count: int) -> float:
    area = 2 * sum(rack.length * rack.width for rack in hull.racks)
    width: float = min(MAX_SLOT_WIDTH, ceil((area / count) ** 0.5))
    while 2 * len(_starboard_slots(hull, width)) < count:
        width -= 0.25
    return width


def _starboard_slots(hull: Hull, width: float) -> list[Slot]:
    """In the order that they are used: all racks evenly, each from its middle."""
    ranked = []
    for rack in hull.racks:
        slots = _rack_slots(rack, width)
        ranked += [((rank + 0.5) / len(slots), slot) for rank, slot in enumerate(slots)]
    return [slot for _, slot in sorted(ranked, key=itemgetter(0))]


def _rack_slots(rack: Rack, width: float) -> list[Slot]:
    ranked = []
    for across in _offsets(rack.width, width):
        # Slots on a curve touch at their inner edge.
        inner_radius = rack.radius + across - width / 2
        length = rack.length * inner_radius / rack.radius if rack.radius else rack.length
        for along in _offsets(length, width):
            if rack.radius:
                bearing = rack.angle + degrees(along / inner_radius)
                slot = Slot(_moved(rack.at, rack.radius + across, bearing), bearing - 90)
            else:
                slot = Slot(_moved(_moved(rack.at, along, rack.angle), across, rack.angle + 90), rack.angle)
            ranked.append(((abs(along), along), slot))
    return [slot for _, slot in sorted(ranked, key=itemgetter(0))]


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
    free = {place: index for index, place in enumerate(places)}
    assigned: dict[str, list[int]] = {part.key: [] for part in parts}
    for part in parts:
        for index in saved.get(part.key, []):
            if index < len(places) and places[index] in free and len(assigned[part.key]) < part.blocks:
                assigned[part.key].append(free.pop(places[index]))
    # Large mounts go first, while there is room for their blocks to lie together.
    for part in sorted(parts, key=lambda part: (-part.blocks_each, part.kind not in PLACED_FIRST)):
        own = assigned[part.key]
        while free and len(own) < part.blocks:
            place = _next_place(part, [places[index] for index in own], free, places)
            own.append(free.pop(place))
    return assigned


def _next_place(part: FittedPart, own: Sequence[Point], free: Collection[Point], places: Sequence[Point]) -> Point:
    """Every second item goes opposite the one before, and an item's blocks go side by side."""
    item, block = divmod(len(own), part.blocks_each)
    if item % 2 and _opposite(own[-part.blocks_each]) in free:
        return _opposite(own[-part.blocks_each])
    target = middle(own[-block:]) if block else _home(part, places)
    starts_pair = item % 2 == 0 and item + 1 < part.count

    def cost(place: Point) -> float:
        if block:
            # Beside its own, and clear of where its twin will go.
            spoils_symmetry = starts_pair and place[1] * target[1] <= 0
        else:
            spoils_symmetry = starts_pair != (place[1] != 0 and _opposite(place) in free)
        return dist(place, target) + SYMMETRY_DETOUR * spoils_symmetry

    return min(free, key=cost)


def _home(part: FittedPart, places: Sequence[Point]) -> Point:
    along, across = part.block.home
    xs, ys = zip(*places, strict=True)
    return min(xs) + along * (max(xs) - min(xs)), -across * max(ys)


def middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)
