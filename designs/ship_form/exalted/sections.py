"""The Exalted form."""

from collections.abc import Mapping

from designs.common.amounts import short_amount
from designs.common.builder_fields import BuilderField, Choice, Count, Member, NumberChoice, SelectOption, Words
from designs.ship_form import shared_sections as common
from designs.ship_form.layout import Group, RowList, Section
from rules.engine.tables import in_use
from rules.exalted.system import EXALTED
from rules.exalted.tables import Artifact, Component, ExaltedTables


def sections(tables: ExaltedTables) -> list[Section]:
    return [part(tables) for part in (_frame, _drives, _power, _weapons, _systems, _crew)]


def _priced(row: Component) -> str:
    return f"{row.name} · {short_amount(row.points, EXALTED)}"


def _optional(path: str, label: str, rows: Mapping[str, Component]) -> BuilderField:
    return Choice(path, label, [SelectOption("", "None"), *common.options(rows, _priced)], span=2)


def _rating(row: Artifact) -> SelectOption:
    points = "no cap" if row.points is None else short_amount(row.points, EXALTED)
    return SelectOption(row.key if row.key.isdigit() else "", f"{row.name} · {points}", row)


def _frame(tables: ExaltedTables) -> Section:
    return Section(
        "frame",
        "Frame",
        Group(
            NumberChoice("artifact", "Artifact rating", [_rating(row) for row in tables.artifacts.values()]),
            common.budget("points"),
            Choice("frame", "Frame", common.options(tables.frames, _priced)),
            common.market_price(),
            style="wide-first",
        ),
    )


def _drives(tables: ExaltedTables) -> Section:
    return Section(
        "drives",
        "Drives",
        Group(
            _optional("warp_drive", "Warp drive", tables.warp_drives),
            _optional("thrusters", "Thrusters", tables.thrusters),
            style="pairs",
        ),
    )


def _power(tables: ExaltedTables) -> Section:
    stone = f"{tables.numbers.hearthstone_hours} motes a day per dot"
    return Section(
        "power",
        "Shields & power",
        Group(
            _optional("shields", "Shields", tables.shields),
            _optional("battery", "Battery", tables.batteries),
            Count("hearthstone", "Hearthstone", stone, placeholder="None"),
            style="pairs",
        ),
    )


def _weapons(tables: ExaltedTables) -> Section:
    return Section(
        "weapons",
        "Weapons",
        RowList(
            "weapons",
            "weapon",
            Choice("type", "Type", common.options(tables.weapons, _priced), span=2),
            Count("count", "How many", default=1, placeholder="1"),
            more=(Words("label", "Name", span=2),),
            more_title="Name it",
            new_row={"type": in_use(tables.weapons)[0].key, "count": "1"},
        ),
    )


def _systems(tables: ExaltedTables) -> Section:
    systems = [Member(f"systems.{key}", _priced(row), row.note, row=row, span=2) for key, row in tables.systems.items()]
    return Section("systems", "Other systems", Group(*systems, style="pairs"), short="Systems")


def _crew(tables: ExaltedTables) -> Section:
    return Section(
        "crew",
        "Crew",
        Group(
            Count("crew", "Crew aboard", default=None, placeholder="Full"),
            Count("pilot_pool", "Wits + Sail", "The pilot's, for Dodge DV"),
            Count("gunner_pool", "Wits + Archery", "The gunner's, for Parry DV"),
        ),
    )
