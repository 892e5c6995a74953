"""The D6 form."""

from urllib.parse import urlencode

from designs.common.builder_fields import (
    BuilderCheckbox,
    BuilderChoice,
    BuilderCount,
    BuilderDice,
    BuilderField,
    BuilderMetres,
    BuilderMultiplier,
    BuilderNumber,
    BuilderSteppedNumber,
    BuilderText,
    BuilderTons,
    SelectOption,
)
from designs.ship_form import shared_fields as shared_sections
from designs.ship_form.d6 import printed_values
from designs.ship_form.d6.days_field import DaysField
from designs.ship_form.layout import FieldGroup, FormSection, PartList, RowList
from rules.d6.tables import Accessory, Bay, D6Tables, D6WeaponType, PassengerGrade
from rules.engine.display import number
from rules.engine.tables import in_use


def sections(tables: D6Tables) -> list[FormSection]:
    parts = (_class, _drives, _weapons, _sensors, _hold, _crew, _supplies, _accessories, _budget)
    return [*(part(tables) for part in parts), printed_values.section(), _rulings(tables)]


def _price_each(row: Bay | Accessory) -> str:
    return f"{number(row.price)} each"


def _class(tables: D6Tables) -> FormSection:
    ship_class = BuilderChoice("ship_class", "Class", shared_sections.select_options(tables.classes))
    return FormSection("class", "Class", FieldGroup(ship_class, style="sole-field"))


def _drives(tables: D6Tables) -> FormSection:
    numbers = tables.numbers
    fastest = f"×{number(numbers.fastest_hyperdrive)} is the fastest"
    return FormSection(
        "drives",
        "Hull & drives",
        FieldGroup(
            BuilderDice("hull", "Hull"),
            BuilderDice("shields", "Shields"),
            BuilderDice("maneuverability", "Maneuverability"),
            BuilderCount("space", "Space"),
            BuilderMultiplier("hyperdrive", "Hyperdrive", fastest),
            BuilderMultiplier("backup_hyperdrive", "Backup drive", "Priced like the main one"),
            BuilderCheckbox("atmospheric", "Flies in atmosphere"),
            BuilderCheckbox(
                "drop_ship", "Drop-ship", f"Space {numbers.drop_ship_min_space} to {numbers.drop_ship_max_space}"
            ),
        ),
        FieldGroup(
            BuilderCount("baffled_space", "Baffled speed", f"Max Space {numbers.baffled_max_space}"),
            BuilderCount("baffled_spare_tanks", "Spare tanks"),
            title="Baffled drive",
            name="baffled",
            fold=True,
        ),
        short="Hull",
    )


def _minimum_dice(row: D6WeaponType) -> dict[str, str]:
    return {"fire_control": str(row.min_fire_control), "damage": str(row.min_damage)}


def _weapons(tables: D6Tables) -> FormSection:
    types = [
        SelectOption(key, row.name, row, f"{scale.capitalize()} scale", urlencode(_minimum_dice(row)))
        for scale in ("starfighter", "capital")
        for key, row in tables.weapons.items()
        if row.scale == scale
    ]
    new_row = {"count": "1"}
    if offered := in_use(tables.weapons):
        new_row |= {"type": offered[0].key, **_minimum_dice(offered[0])}
    return FormSection(
        "weapons",
        "Weapons",
        RowList(
            "weapons",
            "weapon",
            BuilderChoice("type", "Type", [SelectOption("", "Choose a type"), *types]),
            BuilderDice("fire_control", "Fire control"),
            BuilderDice("damage", "Damage"),
            BuilderCount("count", "Mounts", "Linked guns are one", default=1, placeholder="1"),
            BuilderCount("ammo_capacity", "Ammo capacity"),
            BuilderCount("ammo_loaded", "Ammo loaded"),
            more=(
                BuilderText("label", "Name"),
                BuilderCount("linked", "Fire-linked barrels", "Free"),
                BuilderText("fire_arc", "Fire arc"),
                *printed_values.weapon_fields(),
            ),
            more_title="Name, linking, arc and book values",
            new_row=new_row,
            summary=("{label}", "{type}", "{damage}", "{count} mounts", "{fire_arc}", "{ammo_loaded} loaded"),
            style="led-by-type",
        ),
    )


def _sensors(tables: D6Tables) -> FormSection:
    builder_fields: list[BuilderField] = []
    for key in tables.sensor_modes:
        name = tables.sensor_modes[key].name
        missing_message = "Give a range, or clear the dice"
        builder_fields += [
            BuilderSteppedNumber(
                f"sensors.{key}.range", f"{name} range", missing_message=missing_message, row=tables.sensor_modes[key]
            ),
            BuilderDice(f"sensors.{key}.dice", f"{name} dice"),
        ]
    note = "Dice rise from Passive to Focus. Ranges rise in the order Focus, Passive, Scan, Search."
    modes = tables.sensor_modes
    return FormSection(
        "sensors",
        "Sensors",
        FieldGroup(*builder_fields, name="sensors", note=note, style="pairs"),
        summary=[f"{row.name} {{sensors.{key}.range}}/{{sensors.{key}.dice}}" for key, row in modes.items()],
        needs=[f"sensors.{key}.range" for key in modes],
    )


def _hold(tables: D6Tables) -> FormSection:
    def each(berth: PassengerGrade) -> str:
        return f"{number(tables.berth_price(berth))} each"

    seats = {key: row for key, row in tables.passengers.items() if row.is_seat}
    berths = {key: row for key, row in tables.passengers.items() if not row.is_seat}
    return FormSection(
        "hold",
        "Hold",
        FieldGroup(
            BuilderTons("cargo_tons", "Cargo", f"{number(tables.numbers.cargo_price)} a ton"),
            *shared_sections.count_fields("passengers", seats, each),
        ),
        PartList("berths", "cabin", *shared_sections.count_fields("passengers", berths, each)),
        PartList("bays", "bay", *shared_sections.count_fields("bays", tables.bays, _price_each)),
        FieldGroup(
            BuilderCount(
                "carried_crew", "Crews of carried craft", "For the roster", default=None, placeholder="1 a bay"
            )
        ),
    )


def _crew(tables: D6Tables) -> FormSection:
    numbers = tables.numbers
    return FormSection(
        "crew",
        "Crew",
        FieldGroup(
            BuilderCount("crew.seated", "Seated crew", f"{number(numbers.seated_crew_price)} each"),
            BuilderCount("crew.berthed", "Berthed crew", f"{number(numbers.berthed_crew_price)} each"),
            BuilderCount("crew.droids", "Droids", "Bought apart from the ship"),
            name="crew",
        ),
    )


def _supplies(tables: D6Tables) -> FormSection:
    return FormSection(
        "supplies",
        "Supplies",
        FieldGroup(DaysField("consumables_days", "Consumables", tables), style="beside-fold"),
        FieldGroup(
            BuilderCount("drop_tanks", "Drop tanks"),
            DaysField("drop_tank_days", "Days in each tank", tables),
            title="Drop tanks",
            name="tanks",
            fold=True,
        ),
    )


def _accessories(tables: D6Tables) -> FormSection:
    return FormSection(
        "gear",
        "Accessories",
        PartList(
            "accessories", "accessory", *shared_sections.count_fields("accessories", tables.accessories, _price_each)
        ),
        shared_sections.custom_items("custom system"),
    )


def _budget(tables: D6Tables) -> FormSection:
    role = BuilderText("role", "Role", "The stat block's Type line")
    return shared_sections.budget_section("credits", role, BuilderMetres("length", "Length"))


def _rulings(tables: D6Tables) -> FormSection:
    switches = tables.switches
    floor = f"Default: {number(tables.default_switches.mass_floor)}"
    return shared_sections.rulings_section(
        shared_sections.ruling_field(
            switches["sensor_dice"], {"sum": "All modes added", "highest": "The highest mode"}
        ),
        shared_sections.ruling_field(
            switches["mass_from"], {"class-price": "Price for the class", "list-price": "List price"}
        ),
        BuilderNumber("rulings.mass_floor", "Mass floor", "The least mass modifier", placeholder=floor, span=2),
        shared_sections.ruling_field(
            switches["wild_one"], {"gm-decides": "The GM decides", "always": "A Complication"}
        ),
    )
