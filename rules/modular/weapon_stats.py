"""A weapon's statistics: those of its type, unless the ship's own row overrides them."""

from typing import NamedTuple

from rules.engine.display import signed
from rules.modular.spec import ModularWeapon
from rules.modular.tables import ModularTables


class WeaponStats(NamedTuple):
    mount: str | None
    damage: str
    range: str
    turret_bonus: int | None
    note: str

    def traits(self) -> list[str]:
        """Such as "turret (+2 to hit)", "damage 3d8" and "range 6"."""
        mount = self.mount
        if self.turret_bonus is not None and mount == "turret":
            mount = f"turret ({signed(self.turret_bonus)} to hit)"
        elif self.turret_bonus is not None and mount is None:
            mount = f"{signed(self.turret_bonus)} to hit in a turret"
        traits = (mount, self.damage and f"damage {self.damage}", self.range and f"range {self.range}")
        return [trait for trait in traits if trait]


def weapon_stats(weapon: ModularWeapon, tables: ModularTables) -> WeaponStats:
    row = tables.weapons[weapon.type]
    return WeaponStats(
        mount=weapon.mount,
        damage=weapon.damage or row.damage,
        range=weapon.range or row.range,
        turret_bonus=row.turret_bonus if weapon.turret_bonus is None else weapon.turret_bonus,
        note=weapon.note or row.note,
    )
