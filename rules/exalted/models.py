"""A model for each rule table. Its columns are declared on its `row_type`, in tables.py."""

from rules.engine.custom_rules import rows as custom_rules
from rules.exalted import tables
from rules.exalted.system import EXALTED
from rules.store.rows import TableRow


class ExaltedRow(TableRow):
    system = EXALTED

    class Meta(TableRow.Meta):
        abstract = True


class Artifact(ExaltedRow):
    table = "artifacts"
    row_type = tables.Artifact


class Frame(ExaltedRow):
    table = "frames"
    row_type = tables.Frame


class WarpDrive(ExaltedRow):
    table = "warp_drives"
    row_type = tables.WarpDrive


class Thrusters(ExaltedRow):
    table = "thrusters"
    row_type = tables.Thrusters


class Shields(ExaltedRow):
    table = "shields"
    row_type = tables.Shields


class Battery(ExaltedRow):
    table = "batteries"
    row_type = tables.Battery


class Weapon(ExaltedRow):
    table = "weapons"
    row_type = tables.ExaltedWeaponType


class OtherSystem(ExaltedRow):
    table = "systems"
    row_type = tables.OtherSystem


class WarpSpeed(ExaltedRow):
    table = "warp_speeds"
    row_type = tables.WarpSpeed


class CrewBand(ExaltedRow):
    table = "crew_penalties"
    row_type = tables.CrewPenalty


class Condition(ExaltedRow):
    table = "conditions"
    row_type = tables.DamageCondition


class Action(ExaltedRow):
    table = "actions"
    row_type = tables.CombatAction


class CalledShot(ExaltedRow):
    table = "called_shots"
    row_type = tables.CalledShot


class Effect(ExaltedRow):
    table = "effects"
    row_type = custom_rules.Effect


class Limit(ExaltedRow):
    table = "limits"
    row_type = custom_rules.Limit


class Number(ExaltedRow):
    table = "constants"
    row_type = tables.ExaltedConstantRow
