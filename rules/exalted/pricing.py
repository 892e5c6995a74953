"""Prices an Exalted ship: the sum of its parts' Artifact points."""

from dataclasses import dataclass

from rules.engine.display import counted, name_with_count
from rules.engine.sheet import Calculation, PriceLine
from rules.exalted.spec import ExaltedShip, ExaltedSpec
from rules.exalted.tables import (
    Artifact,
    Battery,
    Component,
    ExaltedTables,
    Frame,
    OtherSystem,
    Shields,
    Thrusters,
    WarpDrive,
)

# The section of the breakdown and the rule for each table's parts.
_SECTION_AND_RULE = {
    "frames": ("Frame", "frames"),
    "warp_drives": ("Drives", "warp-drives"),
    "thrusters": ("Drives", "thrusters"),
    "shields": ("Shields", "shields"),
    "batteries": ("Battery", "batteries"),
    "weapons": ("Weapons", "weapons"),
    "systems": ("Systems", "systems"),
}


@dataclass(frozen=True)
class ExaltedCalculation(Calculation):
    ship: ExaltedShip
    spec: ExaltedSpec
    tables: ExaltedTables
    components: list[Component]  # one for each line
    artifact: Artifact
    frame: Frame
    warp_drive: WarpDrive | None
    thrusters: Thrusters | None
    shields: Shields | None
    battery: Battery | None
    systems: list[OtherSystem]


def calculate(ship: ExaltedShip, tables: ExaltedTables) -> ExaltedCalculation:
    spec = ship.spec
    lines = []
    components = []
    for part in ship.parts():
        # The rating gives points, and costs none.
        if part.table == "artifacts":
            continue
        row: Component = getattr(tables, part.table)[part.key]
        field = part.field.removesuffix(".type")
        label = row.name
        count = 1
        if part.table == "weapons":
            weapon = spec.weapons[int(field.removeprefix("weapons."))]
            label = weapon.label or row.name
            count = weapon.count
        if count:
            section, rule = _SECTION_AND_RULE[part.table]
            working = counted(row.points, "point") if count == 1 else f"{count:,} × {counted(row.points, 'point')}"
            lines.append(
                PriceLine(section, name_with_count(count, label), count * row.points, working, row.origin, field, rule)
            )
            components.append(row)
    return ExaltedCalculation(
        lines=lines,
        ship=ship,
        spec=spec,
        tables=tables,
        components=components,
        artifact=tables.artifacts[spec.artifact_key],
        frame=tables.frames[spec.frame],
        warp_drive=tables.warp_drives.get(spec.warp_drive or ""),
        thrusters=tables.thrusters.get(spec.thrusters or ""),
        shields=tables.shields.get(spec.shields or ""),
        battery=tables.batteries.get(spec.battery or ""),
        systems=[row for key, row in tables.systems.items() if key in spec.systems],
    )
