"""What the D6 rules only recommend."""

from collections.abc import Iterator

from rules.d6.independent_prices import weapon_name
from rules.d6.pricing import D6Calculation
from rules.d6.roster import advised_roster, medics
from rules.engine.display import counted, number, places_to_distinguish, with_article
from rules.engine.sheet import Problem, advice
from rules.engine.tables import in_use


def advise(calculation: D6Calculation) -> Iterator[Problem]:
    for rule in (_low_mass_modifier, _oversized_weapons, _useless_tanks, _crew_size):
        yield from rule(calculation)


def _low_mass_modifier(calculation: D6Calculation) -> Iterator[Problem]:
    modifier = calculation.mass_modifier
    light = calculation.tables.numbers.light_mass
    if modifier < light:
        shown = number(modifier, places_to_distinguish(modifier, light, 4))
        message = (
            f"The mass modifier is only {shown}, so hull and drives cost next to nothing. "
            "It grows with weapons, sensors and cargo, or a GM can set a floor."
        )
        yield advice(
            "mass.low",
            "rulings.mass_floor",
            message,
            f"The modifier is {shown}",
            modifier,
            light,
        )


def _oversized_weapons(calculation: D6Calculation) -> Iterator[Problem]:
    if calculation.ship_class.scale == "capital":
        return
    for index, weapon in enumerate(calculation.spec.weapons):
        row = calculation.tables.weapons[weapon.type] if weapon.type else None
        if row and row.scale == "capital" and not row.gravity_well:
            message = f"{weapon_name(weapon, row)}: a capital-scale weapon on a starfighter-scale hull. Ask the GM."
            yield advice("weapon.oversized", f"weapons.{index}.type", message, "Capital scale on a small hull")


def _useless_tanks(calculation: D6Calculation) -> Iterator[Problem]:
    spec = calculation.spec
    if spec.baffled_spare_tanks and not spec.baffled_space:
        message = "Spare tanks count for nothing without a baffled drive."
        yield advice("baffled.no_drive", "baffled_spare_tanks", message, "No baffled drive")
    if spec.drop_tanks and not spec.drop_tank_days:
        message = "The drop tanks count for nothing until they hold some days of fuel."
        yield advice("drop_tanks.empty", "drop_tank_days", message, "The tanks are empty")


def _crew_size(calculation: D6Calculation) -> Iterator[Problem]:
    # By these rules a light freighter would want over thirty.
    if calculation.ship_class.scale != "capital":
        return
    spec = calculation.spec
    roster = advised_roster(calculation, "minimum")
    if spec.crew.total < roster.total:
        message = f"The advised roster needs at least {roster.total:,} crew; this ship has {spec.crew.total:,}."
        yield advice("crew.short", "crew.berthed", message, f"{roster.total:,} advised", spec.crew.total, roster.total)

    staff = medics(calculation, roster)
    accessories = calculation.tables.accessories
    fitted = max((accessories[key].medics_from or 0 for key, count in spec.accessories.items() if count), default=0)
    wanted = [row for row in in_use(accessories) if fitted < (row.medics_from or 0) <= staff]
    if wanted:
        row = max(wanted, key=lambda row: row.medics_from or 0)
        needed = counted(staff, "medic")
        message = f"A ship that needs {needed} should have {with_article(row.name)}."
        yield advice("medical.facility", f"accessories.{row.key}", message, f"Advised for {needed}")
