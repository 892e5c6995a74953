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
    row_type = tables.Size


class Positions(ModularRow):
    table = "weapon_positions"
    row_type = tables.Positions


class Weapon(ModularRow):
    table = "weapons"
    row_type = tables.Weapon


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
    row_type = tables.Number


class Switch(ModularRow):
    table = "switches"
    row_type = tables.Switch
