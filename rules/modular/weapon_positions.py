"""Puts weapons into a hull's positions."""

from typing import NamedTuple

from rules.modular.pricing import ModularCalculation


class PlacedWeapon(NamedTuple):
    row: int  # its index in the ship's weapons
    weapon_size: int
    mounts: int


class WeaponPlacement(NamedTuple):
    positions: dict[int, int]
    placed: dict[int, list[PlacedWeapon]]  # by the position's size
    unplaced: list[PlacedWeapon]


def place_weapons(calculation: ModularCalculation) -> WeaponPlacement:
    """Largest weapon first, each in the smallest position that takes it. If this fails, no order works."""
    positions = calculation.tables.positions(calculation.size)
    free = dict(positions)
    placement = WeaponPlacement(positions, {position_size: [] for position_size in positions}, [])
    sizes = [calculation.tables.weapons[weapon.type].size for weapon in calculation.spec.weapons]
    for row, size in sorted(enumerate(sizes), key=lambda pair: -pair[1]):
        unplaced_mounts = calculation.spec.weapons[row].count
        for position_size in positions:
            fits = position_size >= size if size else position_size == 0
            if fits and (taken := min(unplaced_mounts, free[position_size])):
                placement.placed[position_size].append(PlacedWeapon(row, size, taken))
                free[position_size] -= taken
                unplaced_mounts -= taken
        if unplaced_mounts:
            placement.unplaced.append(PlacedWeapon(row, size, unplaced_mounts))
    return placement
