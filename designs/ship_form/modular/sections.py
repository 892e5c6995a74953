"""The modular form."""

from designs.common.builder_fields import BuilderField, Check, Choice, Count, Metres, SelectOption, Tons, Words
from designs.ship_form import shared_sections as common
from designs.ship_form.layout import Group, RowList, Section
from rules.engine.display import counted, number
from rules.engine.tables import in_use
from rules.engine.values import MAX_COUNT
from rules.modular.spec import MAX_ARMOR, MAX_NAV_COMPUTERS
from rules.modular.tables import ModularTables


def sections(tables: ModularTables) -> list[Section]:
    return [part(tables) for part in (_size, _engines, _weapons, _defenses, _bays, _crew, _other, _rulings)]


def _module(tables: ModularTables, key: str, label: str, most: int = MAX_COUNT) -> BuilderField:
    return Count(key, label, row=tables.modules[key], most=most)


def _size(tables: ModularTables) -> Section:
    sizes = common.options(tables.sizes, lambda size: f"{size.name} · {counted(size.slots, 'slot')}")
    return Section(
        "size",
        "Size",
        Group(Choice("size", "Size", sizes), common.budget("credits"), style="wide-first"),
        Group(
            Metres("length", "Length"),
            Tons("mass_tons", "Mass", placeholder=""),
            common.market_price(),
            Check("privately_owned", "Privately owned"),
            title="Length, mass and ownership",
            fold=True,
        ),
    )


def _engines(tables: ModularTables) -> Section:
    return Section(
        "engines",
        "Engines",
        Group(
            _module(tables, "boosters", "Boosters"),
            _module(tables, "thrusters", "Thrusters"),
            _module(tables, "hyperdrives", "Hyperdrives"),
            _module(tables, "nav_computers", "Nav computers", MAX_NAV_COMPUTERS),
            _module(tables, "astromech_ports", "Astromech ports"),
        ),
    )


def _weapons(tables: ModularTables) -> Section:
    offered = in_use(tables.weapons)
    first = next((row for row in offered if row.size), offered[0])
    mounts = [SelectOption("", "Not stated"), SelectOption("fixed", "Fixed"), SelectOption("turret", "Turret")]
    types = common.options(tables.weapons, lambda row: f"{row.name} · {number(row.price)} cr")
    return Section(
        "weapons",
        "Weapons",
        RowList(
            "weapons",
            "weapon",
            Choice("type", "Type", types, span=2),
            Count("count", "How many", default=1, placeholder="1"),
            more=(
                Words("label", "Name"),
                Choice("mount", "Mount", mounts),
                Words("damage", "Damage", "As your GM rules"),
            ),
            more_title="Name, mount and damage",
            new_row={"type": first.key, "count": "1"},
        ),
    )


def _defenses(tables: ModularTables) -> Section:
    # A new generator starts at a strength that every layout allows.
    safe_hp = min((hp for size in tables.sizes.values() for hp in tables.layouts(size).values()), default=0)
    return Section(
        "defenses",
        "Shields & armor",
        Group(Count("armor", "Armor upgrades", row=tables.constants["armor_price"], most=MAX_ARMOR)),
        RowList(
            "shields",
            "shield generator",
            Count("hp", "Shield HP"),
            new_row={"hp": number(safe_hp)},
            bare=True,
            style="tiles",
        ),
    )


def _bays(tables: ModularTables) -> Section:
    return Section(
        "bays",
        "Bays",
        Group(
            _module(tables, "cargo_bays", "Cargo bays"),
            _module(tables, "docking_bays", "Docking bays"),
            Tons("docked_tons", "Docked ships", f"They take {number(tables.numbers.docking_factor)} × their mass"),
            _module(tables, "bomb_slots", "Bomb bay slots"),
            _module(tables, "mine_slots", "Mine bay slots"),
        ),
    )


def _crew(tables: ModularTables) -> Section:
    automation = Check("automation", "Automation", "Stands in for missing hands")
    return Section("crew", "Crew", Group(Count("crew", "Crew"), Count("passengers", "Passengers"), automation))


def _other(tables: ModularTables) -> Section:
    return Section(
        "other",
        "Backups & custom",
        Group(*common.counts("backups", tables.backups, lambda row: "")),
        RowList("custom", "custom module", *common.custom_item(), Count("slots", "Slots"), Tons("tons", "Cargo used")),
        short="Backups",
    )


def _rulings(tables: ModularTables) -> Section:
    switches = tables.switches
    return Section(
        "rulings",
        "Rulings",
        Group(
            common.switch(switches["empty_slots"], {"cargo": "Hold cargo", "unused": "Hold nothing"}),
            common.switch(switches["jump_turns"], {"by-slots": "By slots", "by-size": "By size"}),
            note="Where the text can be read two ways. These apply to this ship alone.",
            style="pairs",
        ),
    )
