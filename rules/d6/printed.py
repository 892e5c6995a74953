"""A book's own values for a ship, which stand in for the tables' wherever the ship is shown or played."""

import re
from fractions import Fraction
from typing import NamedTuple

from rules.d6 import performance, stats
from rules.d6.pricing import D6Calculation
from rules.d6.spec import D6Weapon
from rules.d6.tables import D6WeaponType

# Thousands may be set off by a comma, a point or a space: 1,050 or 1.050.
_NUMBER = r"(?<![0-9])([0-9]{1,3}(?:[,. ][0-9]{3}){1,2}(?![0-9])|[0-9]{1,9}(?![0-9]))"
_KMH = r" ?(?:km ?[/p]? ?h|kph)"
_MOVE_AND_KMH = re.compile(rf"{_NUMBER} ?(?:[;/(]|, ) ?{_NUMBER}", re.IGNORECASE)
_KMH_ALONE = re.compile(_NUMBER + _KMH, re.IGNORECASE)
# "2 (10)" is ten mounts with a crew of two each.
_CREW_GROUP = re.compile(r"([0-9]{1,7}) ?\(([0-9]{1,7})\)")
_LEADING_COUNT = re.compile(r"[0-9]{1,7}")


class AirSpeed(NamedTuple):
    move: int
    kmh: int

    def __str__(self) -> str:
        return f"{self.move:,}; {self.kmh:,} kmh"


def _whole(digits: str) -> int:
    return int(re.sub("[^0-9]", "", digits))


def read_air_speed(text: str) -> AirSpeed | None:
    """The first Move and km/h in an Atmosphere line. Where it gives only one of them, the other follows from it."""
    if both := _MOVE_AND_KMH.search(text):
        return AirSpeed(_whole(both[1]), _whole(both[2]))
    # The books' pairs keep close to this ratio: Move 350 is 1,000 km/h.
    move_per_kmh = Fraction(350, 1000)
    if kmh := _KMH_ALONE.search(text):
        return AirSpeed(round(_whole(kmh[1]) * move_per_kmh), _whole(kmh[1]))
    if move := re.fullmatch(_NUMBER, text):
        return AirSpeed(_whole(move[1]), round(_whole(move[1]) / move_per_kmh))
    return None


def table_air_speed(calculation: D6Calculation, space: int) -> AirSpeed | None:
    row = performance.atmosphere(calculation, space)
    return AirSpeed(row.move, row.kmh) if row else None


def atmosphere_line(calculation: D6Calculation) -> str:
    """The printed line, which counts only while the ship flies in air."""
    return calculation.spec.printed.atmosphere if calculation.spec.atmospheric else ""


def air_speed(calculation: D6Calculation, space: int | None = None) -> AirSpeed | None:
    """At the ship's own Space, or at another. A printed speed changes with Space by the same share as the table's."""
    own_space = stats.space(calculation)
    space = own_space if space is None else space
    from_table = table_air_speed(calculation, space)
    printed = read_air_speed(atmosphere_line(calculation))
    if not printed:
        return from_table
    if space == own_space:
        return printed
    usual = table_air_speed(calculation, own_space)
    if not (from_table and usual and usual.move and usual.kmh):
        return from_table
    return AirSpeed(
        round(Fraction(printed.move * from_table.move, usual.move)),
        round(Fraction(printed.kmh * from_table.kmh, usual.kmh)),
    )


def space_range(weapon: D6Weapon, row: D6WeaponType | None) -> str:
    return weapon.space_range or (row.range if row else "")


def weapon_crew(weapon: D6Weapon, row: D6WeaponType | None) -> int:
    """The crew of one mount, or of the first if they differ."""
    if count := _LEADING_COUNT.match(weapon.crew):
        return int(count[0])
    return row.gunners if row else 1


def weapon_gunners(weapon: D6Weapon, row: D6WeaponType | None) -> int:
    """The crew of all its mounts."""
    groups = [(int(crew), int(mounts)) for crew, mounts in _CREW_GROUP.findall(weapon.crew)]
    if sum(mounts for _, mounts in groups) == weapon.count:
        return sum(crew * mounts for crew, mounts in groups)
    return weapon.count * weapon_crew(weapon, row)


def gunners(calculation: D6Calculation) -> int:
    rows = calculation.tables.weapons
    return sum(weapon_gunners(weapon, rows[weapon.type]) for weapon in calculation.spec.weapons if weapon.type)
