"""Puts weapons into a hull's positions."""

from typing import NamedTuple

from rules.modular.pricing import Fit


class Seated(NamedTuple):
    row: int
    weapon_size: int
    mounts: int


class Seating(NamedTuple):
    positions: dict[int, int]
    seated: dict[int, list[Seated]]  # by the position's size
    left_over: list[Seated]


def seat_weapons(fit: Fit) -> Seating:
    """Largest weapon first, each in the smallest position that takes it. If this fails, no order works."""
    positions = fit.tables.positions(fit.size)
    free = dict(positions)
    seating = Seating(positions, {width: [] for width in positions}, [])
    sizes = [fit.tables.weapons[weapon.type].size for weapon in fit.spec.weapons]
    for row, size in sorted(enumerate(sizes), key=lambda pair: -pair[1]):
        waiting = fit.spec.weapons[row].count
        for width in positions:
            fits = width >= size if size else width == 0
            if fits and (taken := min(waiting, free[width])):
                seating.seated[width].append(Seated(row, size, taken))
                free[width] -= taken
                waiting -= taken
        if waiting:
            seating.left_over.append(Seated(row, size, waiting))
    return seating
