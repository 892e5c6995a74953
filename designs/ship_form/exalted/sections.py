"""The Exalted form."""

from collections.abc import Mapping

from designs.common.amounts import format_price
from designs.common.builder_fields import (
    BuilderChoice,
    BuilderCount,
    BuilderField,
    BuilderListCheckbox,
    BuilderNumberChoice,
    BuilderText,
    SelectOption,
)
from designs.ship_form import shared_fields as shared_sections
from designs.ship_form.layout import FieldGroup, FormSection, PartList, RowList
from rules.engine.tables import in_use
from rules.exalted.system import EXALTED
from rules.exalted.tables import Artifact, Component, ExaltedTables


def sections(tables: ExaltedTables) -> list[FormSection]:
    return [part(tables) for part in (_frame, _drives, _power, _weapons, _systems, _crew, _budget)]


def _name_and_price(row: Component) -> str:
    return f"{row.name} · {format_price(row.points, EXALTED)}"


def _optional_part(path: str, label: str, rows: Mapping[str, Component]) -> BuilderField:
    return BuilderChoice(
        path, label, [SelectOption("", "None"), *shared_sections.select_options(rows, _name_and_price)], span=2
    )


def _rating(row: Artifact) -> SelectOption:
    points = "no cap" if row.points is None else format_price(row.points, EXALTED)
    return SelectOption(row.key if row.key.isdigit() else "", f"{row.name} · {points}", row)


def _frame(tables: ExaltedTables) -> FormSection:
    return FormSection(
        "frame",
        "Frame",
        FieldGroup(
            BuilderNumberChoice("artifact", "Artifact rating", [_rating(row) for row in tables.artifacts.values()]),
            BuilderChoice("frame", "Frame", shared_sections.select_options(tables.frames, _name_and_price)),
            style="halves",
        ),
    )


def _drives(tables: ExaltedTables) -> FormSection:
    return FormSection(
        "drives",
        "Drives",
        FieldGroup(
            _optional_part("warp_drive", "Warp drive", tables.warp_drives),
            _optional_part("thrusters", "Thrusters", tables.thrusters),
            style="pairs",
        ),
    )


def _power(tables: ExaltedTables) -> FormSection:
    hearthstone = f"{tables.numbers.hearthstone_hours} motes a day per dot"
    return FormSection(
        "power",
        "Shields & power",
        FieldGroup(
            _optional_part("shields", "Shields", tables.shields),
            _optional_part("battery", "Battery", tables.batteries),
            BuilderCount("hearthstone", "Hearthstone", hearthstone, placeholder="None"),
            style="pairs",
        ),
    )


def _weapons(tables: ExaltedTables) -> FormSection:
    return FormSection(
        "weapons",
        "Weapons",
        RowList(
            "weapons",
            "weapon",
            BuilderChoice("type", "Type", shared_sections.select_options(tables.weapons, _name_and_price), span=2),
            BuilderCount("count", "How many", default=1, placeholder="1"),
            more=(BuilderText("label", "Name", span=2),),
            more_title="Name it",
            new_row={"type": in_use(tables.weapons)[0].key, "count": "1"},
            summary=("{label}", "{type}", "×{count}"),
        ),
    )


def _systems(tables: ExaltedTables) -> FormSection:
    systems = [
        BuilderListCheckbox(f"systems.{key}", _name_and_price(row), row.note, row=row, span=2)
        for key, row in tables.systems.items()
    ]
    return FormSection("systems", "Other systems", PartList("systems", "system", *systems), short="Systems")


def _crew(tables: ExaltedTables) -> FormSection:
    return FormSection(
        "crew",
        "Crew & passengers",
        FieldGroup(
            BuilderCount("crew", "Crew aboard", default=None, placeholder="Full"),
            BuilderCount("passengers", "Passengers"),
            BuilderCount("pilot_pool", "Wits + Sail", "The pilot's, for Dodge DV"),
            BuilderCount("gunner_pool", "Wits + Archery", "The gunner's, for Parry DV"),
            style="pairs",
        ),
        PartList(
            "carried_craft",
            "carried craft",
            BuilderCount("carried_craft.small", "Small ships carried"),
            BuilderCount("carried_craft.medium", "Medium ships carried"),
            BuilderCount("carried_craft.large", "Large ships carried"),
        ),
        short="Crew",
    )


def _budget(tables: ExaltedTables) -> FormSection:
    return shared_sections.budget_section("points")
