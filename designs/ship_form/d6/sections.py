"""The D6 form."""

from urllib.parse import urlencode

from designs.common.builder_fields import (
    BuilderField,
    Check,
    Choice,
    Count,
    DiceEntry,
    Metres,
    Multiplier,
    Number,
    SelectOption,
    SteppedNumber,
    Tons,
    Words,
)
from designs.ship_form import shared_sections as common
from designs.ship_form.d6.days import Days
from designs.ship_form.layout import Group, RowList, Section
from rules.d6.tables import Accessory, Bay, Berth, D6Tables, Weapon
from rules.engine.display import number
from rules.engine.tables import in_use


def sections(tables: D6Tables) -> list[Section]:
    return [part(tables) for part in (_class, _drives, _weapons, _sensors, _hold, _crew, _supplies, _gear, _rulings)]


def _each(row: Bay | Accessory) -> str:
    return f"{number(row.price)} each"


def _class(tables: D6Tables) -> Section:
    return Section(
        "class",
        "Class",
        Group(
            Choice("ship_class", "Class", common.options(tables.classes)), common.budget("credits"), style="wide-first"
        ),
        Group(
            Words("role", "Role", "The stat block's Type line"),
            Metres("length", "Length"),
            common.market_price(),
            title="For the stat block",
            fold=True,
        ),
    )


def _drives(tables: D6Tables) -> Section:
    numbers = tables.numbers
    fastest = f"×{number(numbers.fastest_hyperdrive)} is the fastest"
    return Section(
        "drives",
        "Hull & drives",
        Group(
            DiceEntry("hull", "Hull"),
            DiceEntry("shields", "Shields"),
            DiceEntry("maneuverability", "Maneuverability"),
            Count("space", "Space"),
            Multiplier("hyperdrive", "Hyperdrive", fastest),
            Multiplier("backup_hyperdrive", "Backup drive", "Priced like the main one"),
        ),
        Group(
            Check("atmospheric", "Flies in atmosphere"),
            Check("drop_ship", "Drop-ship", f"Space {numbers.drop_ship_min_space} to {numbers.drop_ship_max_space}"),
        ),
        Group(
            Count("baffled_space", "Baffled speed", f"Max Space {numbers.baffled_max_space}"),
            Count("baffled_spare_tanks", "Spare tanks"),
            title="Baffled drive",
            name="baffled",
            fold=True,
        ),
    )


def _weakest(row: Weapon) -> dict[str, str]:
    return {"fire_control": str(row.min_fire_control), "damage": str(row.min_damage)}


def _weapons(tables: D6Tables) -> Section:
    types = [
        SelectOption(key, row.name, row, f"{scale.capitalize()} scale", urlencode(_weakest(row)))
        for scale in ("starfighter", "capital")
        for key, row in tables.weapons.items()
        if row.scale == scale
    ]
    new_row = {"count": "1"}
    if offered := in_use(tables.weapons):
        new_row |= {"type": offered[0].key, **_weakest(offered[0])}
    return Section(
        "weapons",
        "Weapons",
        RowList(
            "weapons",
            "weapon",
            Choice("type", "Type", [SelectOption("", "Choose a type"), *types]),
            DiceEntry("fire_control", "Fire control"),
            DiceEntry("damage", "Damage"),
            Count("count", "Mounts", "Linked guns are one", default=1, placeholder="1"),
            Count("ammo_capacity", "Ammo capacity"),
            Count("ammo_loaded", "Ammo loaded"),
            more=(
                Words("label", "Name"),
                Count("linked", "Fire-linked barrels", "Free"),
                Words("fire_arc", "Fire arc"),
            ),
            more_title="Name, linking and arc",
            new_row=new_row,
            style="led-by-type",
        ),
    )


def _sensors(tables: D6Tables) -> Section:
    entries: list[BuilderField] = []
    for key in tables.sensor_modes:
        name = tables.sensor_modes[key].name
        missing = "Give a range, or clear the dice"
        entries += [
            SteppedNumber(f"sensors.{key}.range", f"{name} range", missing=missing, row=tables.sensor_modes[key]),
            DiceEntry(f"sensors.{key}.dice", f"{name} dice"),
        ]
    note = "Dice rise from Passive to Focus. Ranges rise in the order Focus, Passive, Scan, Search."
    return Section("sensors", "Sensors", Group(*entries, name="sensors", note=note, style="pairs"))


def _hold(tables: D6Tables) -> Section:
    def each(berth: Berth) -> str:
        return f"{number(tables.berth_price(berth))} each"

    seats = {key: row for key, row in tables.passengers.items() if row.is_seat}
    berths = {key: row for key, row in tables.passengers.items() if not row.is_seat}
    return Section(
        "hold",
        "Hold",
        Group(
            Tons("cargo_tons", "Cargo", f"{number(tables.numbers.cargo_price)} a ton"),
            *common.counts("passengers", seats, each),
        ),
        Group(*common.counts("passengers", berths, each), title="Berths and cells", name="berths", fold=True),
        Group(
            *common.counts("bays", tables.bays, _each),
            Count("carried_crew", "Crews of carried craft", "For the roster", default=None, placeholder="1 a bay"),
            title="Bays",
            name="bays",
            fold=True,
        ),
    )


def _crew(tables: D6Tables) -> Section:
    numbers = tables.numbers
    return Section(
        "crew",
        "Crew",
        Group(
            Count("crew.seated", "Seated crew", f"{number(numbers.seated_crew_price)} each"),
            Count("crew.berthed", "Berthed crew", f"{number(numbers.berthed_crew_price)} each"),
            Count("crew.droids", "Droids", "Bought apart from the ship"),
            name="crew",
        ),
    )


def _supplies(tables: D6Tables) -> Section:
    return Section(
        "supplies",
        "Supplies",
        Group(Days("consumables_days", "Consumables", tables)),
        Group(
            Count("drop_tanks", "Drop tanks"),
            Days("drop_tank_days", "Days in each tank", tables),
            title="Drop tanks",
            name="tanks",
            fold=True,
        ),
    )


def _gear(tables: D6Tables) -> Section:
    return Section(
        "gear",
        "Accessories",
        Group(*common.counts("accessories", tables.accessories, _each)),
        RowList("custom", "custom system", *common.custom_item()),
    )


def _rulings(tables: D6Tables) -> Section:
    switches = tables.switches
    floor = f"Default: {number(tables.default_switches.mass_floor)}"
    return Section(
        "rulings",
        "Rulings",
        Group(
            common.switch(switches["sensor_dice"], {"sum": "All modes added", "highest": "The highest mode"}),
            common.switch(switches["mass_from"], {"class-price": "Price for the class", "list-price": "List price"}),
            Number("rulings.mass_floor", "Mass floor", "The least mass modifier", placeholder=floor, span=2),
            common.switch(switches["wild_one"], {"gm-decides": "The GM decides", "always": "A Complication"}),
            note="Where the text can be read two ways. These apply to this ship alone.",
            style="pairs",
        ),
    )
