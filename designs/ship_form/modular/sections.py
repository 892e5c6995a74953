"""The modular form."""

from designs.common.builder_fields import (
    BuilderCheckbox,
    BuilderChoice,
    BuilderCount,
    BuilderField,
    BuilderMetres,
    BuilderText,
    BuilderTons,
    SelectOption,
)
from designs.ship_form import shared_fields as shared_sections
from designs.ship_form.layout import FieldGroup, FormSection, PartList, RowList
from rules.engine.display import counted, number
from rules.engine.tables import in_use
from rules.engine.values import MAX_COUNT
from rules.modular.spec import MAX_ARMOR, MAX_NAV_COMPUTERS
from rules.modular.tables import MAX_TURRET_BONUS, ModularTables


def sections(tables: ModularTables) -> list[FormSection]:
    return [part(tables) for part in (_size, _engines, _weapons, _defenses, _bays, _crew, _other, _budget, _rulings)]


def _module(tables: ModularTables, key: str, label: str, maximum: int = MAX_COUNT) -> BuilderField:
    return BuilderCount(key, label, row=tables.modules[key], maximum=maximum)


def _size(tables: ModularTables) -> FormSection:
    sizes = shared_sections.select_options(tables.sizes, lambda size: f"{size.name} · {counted(size.slots, 'slot')}")
    return FormSection(
        "size",
        "Size",
        FieldGroup(BuilderChoice("size", "Size", sizes), style="sole-field"),
        FieldGroup(
            BuilderMetres("length", "Length"),
            BuilderTons("mass_tons", "Mass", placeholder=""),
            BuilderCheckbox("privately_owned", "Privately owned"),
            title="Length, mass and ownership",
            fold=True,
        ),
    )


def _engines(tables: ModularTables) -> FormSection:
    return FormSection(
        "engines",
        "Engines",
        FieldGroup(
            _module(tables, "boosters", "Boosters"),
            _module(tables, "thrusters", "Thrusters"),
            _module(tables, "hyperdrives", "Hyperdrives"),
            _module(tables, "nav_computers", "Nav computers", MAX_NAV_COMPUTERS),
            _module(tables, "astromech_ports", "Astromech ports"),
        ),
    )


def _weapons(tables: ModularTables) -> FormSection:
    offered = in_use(tables.weapons)
    first = next((row for row in offered if row.size), offered[0])
    mounts = [SelectOption("", "Not stated"), SelectOption("fixed", "Fixed"), SelectOption("turret", "Turret")]
    types = shared_sections.select_options(tables.weapons, lambda row: f"{row.name} · {number(row.price)} cr")
    return FormSection(
        "weapons",
        "Weapons",
        RowList(
            "weapons",
            "weapon",
            BuilderChoice("type", "Type", types, span=2),
            BuilderCount("count", "How many", default=1, placeholder="1"),
            more=(
                BuilderText("label", "Name"),
                BuilderChoice("mount", "Mount", mounts),
                BuilderText("damage", "Damage"),
                BuilderText("range", "Range"),
                BuilderCount("turret_bonus", "Turret bonus", default=None, maximum=MAX_TURRET_BONUS),
                BuilderText("note", "Note", span=2),
            ),
            more_title="Name, mount, damage and range",
            new_row={"type": first.key, "count": "1"},
            summary=("{label}", "{type}", "×{count}", "{mount}", "{damage}"),
        ),
    )


def _defenses(tables: ModularTables) -> FormSection:
    # A new generator starts at a strength that every layout allows.
    safe_hp = min((hp for size in tables.sizes.values() for hp in tables.layouts(size).values()), default=0)
    return FormSection(
        "defenses",
        "Shields & armor",
        FieldGroup(BuilderCount("armor", "Armor upgrades", row=tables.constants["armor_price"], maximum=MAX_ARMOR)),
        RowList(
            "shields",
            "shield generator",
            BuilderCount("hp", "Shield HP"),
            new_row={"hp": number(safe_hp)},
            single_value=True,
            style="tiles",
        ),
    )


def _bays(tables: ModularTables) -> FormSection:
    return FormSection(
        "bays",
        "Bays",
        PartList(
            "bays",
            "bay",
            _module(tables, "cargo_bays", "Cargo bays"),
            _module(tables, "docking_bays", "Docking bays"),
            _module(tables, "bomb_slots", "Bomb bay slots"),
            _module(tables, "mine_slots", "Mine bay slots"),
        ),
        FieldGroup(
            BuilderTons(
                "docked_tons", "Docked ships", f"They take {number(tables.numbers.docking_factor)} × their mass"
            ),
        ),
    )


def _crew(tables: ModularTables) -> FormSection:
    automation = BuilderCheckbox("automation", "Automation", "Stands in for missing hands")
    return FormSection(
        "crew", "Crew", FieldGroup(BuilderCount("crew", "Crew"), BuilderCount("passengers", "Passengers"), automation)
    )


def _other(tables: ModularTables) -> FormSection:
    return FormSection(
        "other",
        "Equipment & backups",
        PartList(
            "equipment", "equipment", *shared_sections.count_fields("equipment", tables.equipment, lambda row: "")
        ),
        PartList("backups", "backup", *shared_sections.count_fields("backups", tables.backups, lambda row: "")),
        shared_sections.custom_items(
            "custom module", BuilderCount("slots", "Slots"), BuilderTons("tons", "Cargo used")
        ),
        short="Equipment",
    )


def _budget(tables: ModularTables) -> FormSection:
    return shared_sections.budget_section("credits")


def _rulings(tables: ModularTables) -> FormSection:
    switches = tables.switches
    return shared_sections.rulings_section(
        shared_sections.ruling_field(switches["empty_slots"], {"cargo": "Hold cargo", "unused": "Hold nothing"}),
        shared_sections.ruling_field(switches["jump_turns"], {"by-slots": "By slots", "by-size": "By size"}),
    )
