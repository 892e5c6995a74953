"""The figures by which D6 parts are compared."""

from collections.abc import Iterator

from designs.ship_form.option_columns import Column, ColumnsByRowType, OptionColumns
from designs.ship_form.option_pictures import ship_picture, weapon_picture
from rules.advisor.candidates import Candidate
from rules.d6.tables import Accessory, Bay, D6Tables, D6WeaponType, PassengerGrade, ShipClass
from rules.drawing.parts import Gun, draw_gun
from rules.engine.display import counted, number

_HARM = {
    "energy": "",
    "physical": "Ignores shields.",
    "ion": "Ionizes the target's controls, ignoring shields.",
    "none": "Leaves its target unharmed.",
}

# By the shipped rows' keys. As the rows' notes, these would be printed in every stat block.
_ACCESSORY_USES = {
    "astromech-socket": "Holds a droid, which can store hyperspace jumps and make repairs in flight.",
    "ejection-seat": "Throws one person clear of a doomed ship.",
    "escape-pod": "A lifeboat for those who abandon ship.",
    "comm": "Talks to ships and ports nearby.",
    "subspace-radio": "Sends messages to nearby star systems.",
    "hypertransceiver": "Sends messages across the galaxy.",
    "sensor-jammer": "Floods other ships' sensors with noise, which hides details but shows that someone is there.",
    "sensor-decoy": "Is launched to draw sensors away from the ship.",
    "medical-bay": "A room in which to treat a few wounded.",
    "clinic": "A ward for a large crew's sick and wounded.",
    "hospital": "Wards and surgeries for a whole warship or liner.",
}


def _class_traits(row: ShipClass) -> Iterator[str]:
    if not row.takes_bays:
        yield "No bays."
    if row.seats_only:
        yield "Passengers have seats only."
    if row.takes_drop_tanks:
        yield "Can carry drop tanks."


def _weapon_traits(row: D6WeaponType) -> Iterator[str]:
    yield _HARM[row.harm]
    if row.takes_ammo:
        yield "Needs ammunition."
    if row.gunners > 1:
        yield f"{counted(row.gunners, 'gunner')} a mount."


def _weapon_picture(row: D6WeaponType, _ship: Candidate | None, id_prefix: str) -> str:
    is_capital = row.scale == "capital"
    gun = Gun(row.key.rpartition("-")[2], barrels=2 if is_capital else 1, turret=is_capital)
    return weapon_picture(lambda pen: draw_gun(pen, (0, 0), 0, gun), id_prefix)


def _accessory_traits(row: Accessory) -> Iterator[str]:
    yield _ACCESSORY_USES.get(row.key.removeprefix("military-"), "")
    if row.nav_computer:
        yield "Plots hyperspace jumps."
    if row.medics_from:
        yield f"Advised for a ship with {counted(row.medics_from, 'medic')} or more."


def _berth_traits(row: PassengerGrade) -> Iterator[str]:
    if row.per_steward:
        yield f"One steward for every {counted(row.per_steward, 'passenger')}."


def option_columns(tables: D6Tables) -> ColumnsByRowType:
    return {
        ShipClass: OptionColumns[ShipClass](
            "The class sets the most that a ship may have, and scales its prices.",
            [
                Column("Max Hull", lambda row: str(row.max_hull)),
                Column("Max shields", lambda row: str(row.max_shields)),
                Column("Max Space", lambda row: number(row.max_space)),
                Column("Max maneuver", lambda row: str(row.max_maneuverability)),
                Column("Max supplies", lambda row: counted(row.max_consumables_days, "day")),
            ],
            _class_traits,
            ship_picture,
        ),
        D6WeaponType: OptionColumns[D6WeaponType](
            "Fire control adds to the roll to hit. Ranges are short, medium and long.",
            [
                Column("Damage", lambda row: f"{row.min_damage}–{row.max_damage}"),
                Column("Fire control", lambda row: f"{row.min_fire_control}–{row.max_fire_control}"),
                Column("Range", lambda row: row.range),
                Column("Price a die", lambda row: number(row.price)),
            ],
            _weapon_traits,
            _weapon_picture,
        ),
        Accessory: OptionColumns[Accessory](
            "The rules give accessories no dice or ranges, so the GM says how well each works.",
            [Column("List price", lambda row: number(row.price))],
            _accessory_traits,
        ),
        Bay: OptionColumns[Bay](
            "Each bay carries one vehicle or ship of its kind, which is bought apart.",
            [Column("List price", lambda row: number(row.price))],
        ),
        PassengerGrade: OptionColumns[PassengerGrade](
            "", [Column("List price", lambda row: number(tables.berth_price(row)))], _berth_traits
        ),
    }
