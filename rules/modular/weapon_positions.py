"""Puts weapons into a hull's positions."""

from typing import NamedTuple

from rules.modular.pricing import ModularCalculation


class PlacedWeapon(NamedTuple):
    row: int
    weapon_size: int
    mounts: int


class WeaponPlacement(NamedTuple):
    positions: dict[int, int]
    seated: dict[int, list[PlacedWeapon]]  # by the position's size
    left_over: list[PlacedWeapon]


def place_weapons(calculation: ModularCalculation) -> WeaponPlacement:
    """Largest weapon first, each in the smallest position that takes it. If this fails, no order works."""
    positions = calculation.tables.positions(calculation.size)
    free = dict(positions)
    seating = WeaponPlacement(positions, {width: [] for width in positions}, [])
    sizes = [calculation.tables.weapons[weapon.type].size for weapon in calculation.spec.weapons]
    for row, size in sorted(enumerate(sizes), key=lambda pair: -pair[1]):
        waiting = calculation.spec.weapons[row].count
        for width in positions:
            fits = width >= size if size else width == 0
            if fits and (taken := min(waiting, free[width])):
                seating.seated[width].append(PlacedWeapon(row, size, taken))
                free[width] -= taken
                waiting -= taken
        if waiting:
            seating.left_over.append(PlacedWeapon(row, size, waiting))
    return seating
