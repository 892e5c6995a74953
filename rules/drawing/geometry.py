"""Points, and the SVG path data of simple shapes. Paths can be joined with +."""

from collections.abc import Sequence
from math import cos, radians, sin

Point = tuple[float, float]
# Left, top, width and height.
Rectangle = tuple[float, float, float, float]


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def parse_points(text: str) -> list[Point]:
    """From text such as "10,0 8,4"."""
    pairs = (pair.split(",") for pair in text.split())
    return [(float(x), float(y)) for x, y in pairs]


def polar(radius: float, degrees: float) -> Point:
    """0 degrees is the bow, and 90 is starboard."""
    return radius * cos(radians(degrees)), radius * sin(radians(degrees))


def line(points: Sequence[Point], command: str = "L") -> str:
    """With the command "Q" or "C", the points are those of Bézier curves."""
    first, *rest = (f"{number(x)} {number(y)}" for x, y in points)
    return f"M{first}{command}{' '.join(rest)}"


def mirrored(half: Sequence[Point], command: str = "L") -> str:
    """One outline if the half starts and ends on the keel, or else one on each side."""
    other = [(x, -y) for x, y in half]
    if half[0][1] == half[-1][1] == 0:
        return line([*half, *other[-2::-1]], command) + "Z"
    return f"{line(half, command)}Z{line(other, command)}Z"


def circle(x: float, y: float, radius: float) -> str:
    arc = f"a{number(radius)} {number(radius)} 0 1 0"
    diameter = number(2 * round(radius, 1))
    return f"M{number(x - radius)} {number(y)}{arc} {diameter} 0{arc} -{diameter} 0Z"


def box(x: float, y: float, width: float, height: float, corner: float = 0) -> str:
    """`corner` is how much is cut off each corner."""
    if not corner:
        return f"M{number(x)} {number(y)}h{number(width)}v{number(height)}h{number(-width)}Z"
    cut = number(corner)
    across = number(width - 2 * corner)
    down = number(height - 2 * corner)
    edges = f"h{across}l{cut} {cut}v{down}l-{cut} {cut}h-{across}l-{cut}-{cut}v-{down}"
    return f"M{number(x + corner)} {number(y)}{edges}Z"


def ribs(x: float, y: float, width: float, height: float, count: int) -> str:
    """Upright lines, spread evenly over a rectangle."""
    return "".join(f"M{number(x + width * (rib + 0.5) / count)} {number(y)}v{number(height)}" for rib in range(count))


def contains(polygon: Sequence[Point], point: Point) -> bool:
    x, y = point
    inside = False
    for (x0, y0), (x1, y1) in zip(polygon, [*polygon[1:], polygon[0]], strict=True):
        if (y0 > y) != (y1 > y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0):
            inside = not inside
    return inside


def mirrored_cells(zone: Sequence[float], width: float, height: float, count: int) -> list[Rectangle]:
    """Up to `count` cells of about this size, to port and starboard in turn. A larger count only adds cells.

    The zone is the starboard one: left, top, right and bottom.
    """
    left, top, right, bottom = zone
    columns = max(1, round((right - left) / width))
    rows = max(1, round((bottom - top) / height))
    width = (right - left) / columns
    height = (bottom - top) / rows
    gap = 1.3
    cells = [
        (left + column * width, y, width - gap, height - gap)
        for column in range(columns)
        for row in range(rows)
        for y in (gap - top - (row + 1) * height, top + row * height)
    ]
    return cells[:count]
