"""Which of a D6 vessel's parts are out of action. Their effects stop until they are repaired."""

from collections import Counter
from typing import NamedTuple

from rules.d6.independent_prices import weapon_name
from rules.d6.play.state import D6Vessel
from rules.play.row_keys import rows_by_key


class PartWithEffects(NamedTuple):
    # As `table.key`.
    part: str
    name: str
    fitted: int
    damaged: int
    # A weapon's damage is kept by its row, since a ship may have several rows of one type.
    weapon_key: str = ""

    @property
    def key(self) -> str:
        return self.weapon_key or self.part

    @property
    def working(self) -> int:
        return self.fitted - self.damaged


def parts_with_effects(vessel: D6Vessel) -> list[PartWithEffects]:
    """Without the class, which can't be damaged."""
    ship = vessel.ship
    tables = ship.tables
    harms = vessel.state.harms
    if not ship.effects.changed_stats:
        return []
    found = []
    for part, fitted in ship.part_counts.items():
        if part in tables.effects_by_part and not part.startswith(("classes.", "weapons.")):
            damaged = sum(harm.amount for harm in harms if harm.part == part)
            found.append(PartWithEffects(part, tables.parts[part].name, fitted, min(damaged, fitted)))
    for key, weapon in rows_by_key("weapon", ship.spec.weapons).items():
        part = f"weapons.{weapon.type}"
        if weapon.type and weapon.count and part in tables.effects_by_part:
            name = weapon_name(weapon, tables.weapons[weapon.type])
            damaged = sum(harm.weapons.get(key, 0) for harm in harms)
            found.append(PartWithEffects(part, name, weapon.count, min(damaged, weapon.count), key))
    return found


def damaged_counts(vessel: D6Vessel) -> Counter[str]:
    counts: Counter[str] = Counter()
    for each in parts_with_effects(vessel):
        counts[each.part] += each.damaged
    return +counts
