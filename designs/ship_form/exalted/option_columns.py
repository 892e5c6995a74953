"""The figures by which Exalted parts are compared."""

from collections.abc import Iterator

from designs.ship_form.option_columns import Column, ColumnsByRowType, OptionColumns
from designs.ship_form.option_pictures import ship_picture, weapon_picture
from rules.advisor.candidates import Candidate
from rules.drawing.pen import Pen
from rules.engine.display import counted, number, signed
from rules.exalted.drawing import DRAWING
from rules.exalted.drawing.shapes import Placement, draw_shape
from rules.exalted.drawing.weapons import weapon_shape
from rules.exalted.tables import (
    Artifact,
    Battery,
    Component,
    ExaltedTables,
    ExaltedWeaponType,
    Frame,
    OtherSystem,
    Shields,
    Thrusters,
    WarpDrive,
)

_DAMAGE_TYPES = "B is bashing, L lethal and A aggravated damage."


def _points(row: Component) -> str:
    return number(row.points)


def _by_damage_type(values: tuple[int, int, int]) -> str:
    return "/".join(f"{value:,}{letter}" for value, letter in zip(values, "BLA", strict=True))


def _modifier(value: int) -> str:
    return signed(value) if value else "0"


def _metres(metres: int) -> str:
    return f"{metres:,} m"


def _frame_traits(row: Frame) -> Iterator[str]:
    if row.passengers is not None:
        yield f"Room for {counted(row.passengers, 'passenger')}."
    if row.thrust_penalty:
        yield f"Its bulk takes {_metres(row.thrust_penalty)} from thrust."


def _weapon_traits(row: ExaltedWeaponType) -> Iterator[str]:
    if row.ballistic:
        yield "Fires projectiles, which can be shot down."
    if row.continuous:
        yield "Its shots in one action make a single attack."
    if row.disrupting:
        yield "Hampers the target and ships next to it for an action."
    if row.splash:
        yield "A hit also damages ships near the target."
    if row.overwhelming:
        yield f"Overwhelming {row.overwhelming:,}."
    if row.defense is None:
        yield "Can't parry."


def _motes_spent(row: OtherSystem) -> str:
    return f"{row.motes:,} a {row.per}" if row.motes else "0"


def _system_traits(row: OtherSystem) -> Iterator[str]:
    if row.parry_bonus:
        yield f"{signed(row.parry_bonus)} Parry DV against ballistic attacks."
    if row.extra_levels:
        yield f"Adds {counted(row.extra_levels, 'Undamaged health level')}."
    if row.repair_factor != 1:
        yield f"Repairs take {number(row.repair_factor)} times as long."
    if row.needs_warp_drive:
        yield "Needs a warp drive."


def _weapon_picture(row: ExaltedWeaponType, _ship: Candidate | None, id_prefix: str) -> str:
    def draw(pen: Pen) -> None:
        for shape in ("weapon_mount", weapon_shape(row)):
            draw_shape(pen, shape, Placement(0, 0))

    return weapon_picture(draw, id_prefix, DRAWING.finish)


def option_columns(_tables: ExaltedTables) -> ColumnsByRowType:
    return {
        Artifact: OptionColumns[Artifact](
            "The rating sets how many points the ship may spend. A higher one is harder to repair and maintain.",
            [
                Column("Points to spend", lambda row: "No cap" if row.points is None else number(row.points)),
                Column("Repair", lambda row: number(row.repair_rating)),
                Column("Maintenance", lambda row: number(row.maintenance_level)),
            ],
        ),
        Frame: OptionColumns[Frame](
            f"A larger frame soaks more of each hit, but needs more crew and motes. {_DAMAGE_TYPES}",
            [
                Column("Soak", lambda row: _by_damage_type(row.soak)),
                Column("Health levels", lambda row: number(row.undamaged + row.minor + row.critical + row.inoperative)),
                Column("Maneuver", lambda row: _modifier(row.maneuver)),
                Column("Crew", lambda row: number(row.min_crew)),
                Column("Motes a day", lambda row: number(row.motes)),
                Column("Points", _points),
            ],
            _frame_traits,
            ship_picture,
        ),
        WarpDrive: OptionColumns[WarpDrive](
            "Brynns measure speed between stars. A ship with no warp drive stays in one star system.",
            [
                Column("Brynns", lambda row: number(row.brynns)),
                Column("Motes a day", lambda row: number(row.motes)),
                Column("Points", _points),
            ],
        ),
        Thrusters: OptionColumns[Thrusters](
            "Thrust is how far the ship moves each tick of combat, and a boost adds to it. Maneuver helps it dodge.",
            [
                Column("Thrust", lambda row: _metres(row.thrust)),
                Column("Boost", lambda row: _metres(row.boost)),
                Column("Maneuver", lambda row: _modifier(row.maneuver)),
                Column("Motes a day", lambda row: number(row.motes)),
                Column("Points", _points),
            ],
        ),
        Shields: OptionColumns[Shields](
            f"Soak is taken from each hit, and hardness stops weak hits outright. {_DAMAGE_TYPES}",
            [
                Column("Soak", lambda row: _by_damage_type(row.soak)),
                Column("Hardness", lambda row: _by_damage_type(row.hardness)),
                Column("Motes a scene", lambda row: number(row.motes)),
                Column("Points", _points),
            ],
        ),
        Battery: OptionColumns[Battery](
            "The battery holds the motes that the drives, shields and weapons spend. Every ship needs one.",
            [Column("Motes held", lambda row: number(row.capacity)), Column("Points", _points)],
        ),
        OtherSystem: OptionColumns[OtherSystem](
            "A ship flies and fights without any of these. Their motes come from the battery.",
            [Column("Motes", _motes_spent), Column("Points", _points)],
            _system_traits,
        ),
        ExaltedWeaponType: OptionColumns[ExaltedWeaponType](
            "Accuracy adds dice to hit. Rate is shots an action, and each shot spends motes. "
            f"A lower Speed acts again sooner. {_DAMAGE_TYPES}",
            [
                Column("Damage", lambda row: f"{row.damage:,}{row.damage_type}"),
                Column("Accuracy", lambda row: _modifier(row.accuracy)),
                Column("Rate", lambda row: number(row.rate)),
                Column("Speed", lambda row: number(row.speed)),
                Column("Range", lambda row: _metres(row.range)),
                Column("Motes", lambda row: number(row.motes)),
                Column("Points", _points),
            ],
            _weapon_traits,
            _weapon_picture,
        ),
    }
