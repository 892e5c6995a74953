"""The figures by which modular parts are compared."""

from collections.abc import Iterator

from designs.ship_form.option_columns import Column, ColumnsByRowType, OptionColumns
from designs.ship_form.option_pictures import ship_picture
from rules.engine.display import number, tons
from rules.modular.tables import Backup, Equipment, HullSize, ModularTables, ModularWeaponType, Module

_BAY_USES = {
    "cargo_bays": "A larger hull's bay holds more.",
    "docking_bays": "Lets smaller ships ride in the cargo space.",
    "bomb_slots": "Carries and drops bombs.",
    "mine_slots": "Carries and lays mines.",
}


def _length(row: HullSize) -> str:
    if row.max_length is None:
        return f"{number(row.min_length)} m or more"
    return f"{number(row.min_length)}–{number(row.max_length)} m"


def option_columns(tables: ModularTables) -> ColumnsByRowType:
    def size_traits(row: HullSize) -> Iterator[str]:
        positions = [f"{count:,} × w{size}" for size, count in tables.positions(row).items() if count]
        if positions:
            yield f"Weapon positions: {', '.join(positions)}."

    return {
        HullSize: OptionColumns[HullSize](
            "Engines, weapons, shields and bays all fill slots. The size sets how many there are.",
            [
                Column("Slots", lambda row: number(row.slots)),
                Column("Hull HP", lambda row: number(row.hull_hp)),
                Column("Max engines", lambda row: number(row.max_engines)),
                Column("Length", _length),
                Column("Hull price", lambda row: number(row.price)),
            ],
            size_traits,
            ship_picture,
        ),
        ModularWeaponType: OptionColumns[ModularWeaponType](
            "A w2 weapon fills 2 slots, and needs a weapon position of size 2 or more.",
            [
                Column("Slots", lambda row: number(row.size)),
                Column("Damage", lambda row: row.damage),
                Column("Range", lambda row: row.range),
                Column("List price", lambda row: number(row.price)),
            ],
        ),
        Module: OptionColumns[Module](
            "", [Column("Slots", lambda row: number(row.slots))], lambda row: [_BAY_USES.get(row.key, "")]
        ),
        Backup: OptionColumns[Backup](
            "Every hull comes with one of each. A backup takes over when that one is knocked out.",
            [Column("Slots", lambda row: number(row.slots))],
        ),
        Equipment: OptionColumns[Equipment](
            "",
            [
                Column("Slots", lambda row: number(row.slots)),
                Column("Cargo used", lambda row: tons(row.tons) if row.tons else ""),
            ],
        ),
    }
