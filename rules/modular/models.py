"""A model for each rule table. Its columns are declared on its `row_type`, in tables.py."""

from rules.engine.custom_rules import rows as custom_rules
from rules.modular import tables
from rules.modular.system import MODULAR
from rules.store.rows import TableRow


class ModularRow(TableRow):
    system = MODULAR

    class Meta(TableRow.Meta):
        abstract = True


class Size(ModularRow):
    table = "sizes"
    row_type = tables.HullSize


class Positions(ModularRow):
    table = "weapon_positions"
    row_type = tables.WeaponPositions


class Weapon(ModularRow):
    table = "weapons"
    row_type = tables.ModularWeaponType


class ShieldLayouts(ModularRow):
    table = "shield_layouts"
    row_type = tables.ShieldLayouts


class ArmorUpgrade(ModularRow):
    table = "armor"
    row_type = tables.ArmorUpgrade


class Module(ModularRow):
    table = "modules"
    row_type = tables.Module


class Backup(ModularRow):
    table = "backups"
    row_type = tables.Backup


class Equipment(ModularRow):
    table = "equipment"
    row_type = tables.Equipment


class EarlyJump(ModularRow):
    table = "early_jumps"
    row_type = tables.EarlyJump


class Effect(ModularRow):
    table = "effects"
    row_type = custom_rules.Effect


class Limit(ModularRow):
    table = "limits"
    row_type = custom_rules.Limit


class Number(ModularRow):
    table = "constants"
    row_type = tables.ModularConstantRow


class Switch(ModularRow):
    table = "switches"
    row_type = tables.ModularSwitchRow
