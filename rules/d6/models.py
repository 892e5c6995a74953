"""A model for each rule table. Its columns are declared on its `row_type`, in tables.py."""

from rules.d6 import tables
from rules.d6.play import tables as play_tables
from rules.d6.project import tables as project_tables
from rules.d6.system import D6
from rules.engine.custom_rules import rows as custom_rules
from rules.store.rows import TableRow


class D6Row(TableRow):
    system = D6

    class Meta(TableRow.Meta):
        abstract = True


class ShipClass(D6Row):
    table = "classes"
    row_type = tables.ShipClass


class Bay(D6Row):
    table = "bays"
    row_type = tables.Bay


class SensorMode(D6Row):
    table = "sensor_modes"
    row_type = tables.SensorModeRow


class Berth(D6Row):
    table = "passengers"
    row_type = tables.PassengerGrade


class Accessory(D6Row):
    table = "accessories"
    row_type = tables.Accessory


class Weapon(D6Row):
    table = "weapons"
    row_type = tables.D6WeaponType


class GravityBand(D6Row):
    table = "gravity_bands"
    row_type = tables.GravityBand


class Atmosphere(D6Row):
    table = "atmosphere"
    row_type = tables.AtmosphereSpeed


class Post(D6Row):
    table = "posts"
    row_type = tables.CrewPost


class Difficulty(D6Row):
    table = "difficulties"
    row_type = tables.Difficulty


class Outcome(D6Row):
    table = "outcomes"
    row_type = project_tables.OutcomeRow


class FlawRow(D6Row):
    table = "flaws"
    row_type = project_tables.FlawRow


class DamageBand(D6Row):
    table = "damage_bands"
    row_type = play_tables.DamageBand


class DamageResult(D6Row):
    table = "damage_results"
    row_type = play_tables.DamageResult


class Effect(D6Row):
    table = "effects"
    row_type = custom_rules.Effect


class Limit(D6Row):
    table = "limits"
    row_type = custom_rules.Limit


class Number(D6Row):
    table = "constants"
    row_type = tables.D6ConstantRow


class Switch(D6Row):
    table = "switches"
    row_type = tables.D6SwitchRow
