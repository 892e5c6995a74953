"""The limits that the D6 form shows beside its fields."""

from designs.ship_form.d6 import printed_values
from designs.ship_form.systems import FormHints
from rules.d6 import performance, roster, stats
from rules.d6.pricing import D6Calculation
from rules.engine.display import counted, fraction, number, percent, tons, with_article


def form_hints(calculation: D6Calculation) -> FormHints:
    spec = calculation.spec
    ship_class = calculation.ship_class
    a_ship = with_article(ship_class.name)
    max_days = ship_class.max_consumables_days
    air = performance.atmosphere(calculation, stats.space(calculation))
    tanks = "" if spec.drop_tanks else "none fitted"
    form = FormHints(
        hints={
            "ship_class": (
                f"{ship_class.scale.capitalize()} scale · parts ×{fraction(ship_class.independent_factor)}"
                f" · hull and drives ×{fraction(ship_class.dependent_factor)}"
            ),
            "atmospheric": f"{air.kmh:,} km/h" if air else "",
            "consumables_days": f"Max {performance.duration_text(max_days, calculation.tables)}",
            "drop_tank_days": f"Max {counted(stats.consumables_days(calculation), 'day')}",
            "crew": "" if ship_class.max_crew is None else f"Max {ship_class.max_crew:,}, droids included",
        },
        start_values={"carried_crew": roster.carried_crew(calculation)},
        collapsed_groups={
            "baffled": "" if spec.baffled_space else "none fitted",
            "bays": "" if ship_class.takes_bays else f"not on {a_ship}",
            "berths": f"not on {a_ship}" if ship_class.seats_only else "",
            "tanks": tanks if ship_class.takes_drop_tanks else f"not on {a_ship}",
        },
    )
    if with_tanks := performance.drop_tank_stats(calculation):
        form.hints["drop_tanks"] = f"With tanks: Space {with_tanks.space}, Maneuverability {with_tanks.maneuverability}"
    else:
        form.hints["drop_tanks"] = f"Max +{percent(calculation.tables.numbers.drop_tank_max)} range"
    if spec.baffled_spare_tanks:
        form.hints["baffled_spare_tanks"] = f"They take {tons(performance.spare_tank_tons(calculation))}"
    if not any(spec.bays.values()):
        form.unused["carried_crew"] = "No bays are fitted"
    _caps(calculation, form)
    _sensors(calculation, form)
    _weapons(calculation, form)
    printed_values.add_hints(calculation, form)
    return form


def _caps(calculation: D6Calculation, form: FormHints) -> None:
    for stat, cap in stats.caps(calculation.ship_class, calculation.effects)._asdict().items():
        working = stats.cap_working(calculation, stat)
        form.hints[stat] = f"Max {cap} ({working})" if working else f"Max {cap}"


def _sensors(calculation: D6Calculation, form: FormHints) -> None:
    for key, row in calculation.tables.sensor_modes.items():
        form.hints[f"sensors.{key}.range"] = f"Price × range ÷ {number(row.base_range)}"
    before = None
    for key, mode in calculation.spec.sensors:
        if before:
            form.hints[f"sensors.{key}.dice"] = f"More than {before.dice}"
        before = mode or before


def _weapons(calculation: D6Calculation, form: FormHints) -> None:
    for index, weapon in enumerate(calculation.spec.weapons):
        field = f"weapons.{index}"
        row = calculation.tables.weapons.get(weapon.type or "")
        if row:
            together = f" · {row.max_total} in all" if row.max_total else ""
            form.hints[f"{field}.type"] = f"{number(row.price)} a die{together}"
            form.hints[f"{field}.fire_control"] = f"{row.min_fire_control} to {row.max_fire_control}"
            constant = ", its constant" if row.gravity_well else ""
            form.hints[f"{field}.damage"] = f"{row.min_damage} to {row.max_damage}{constant}"
        if row and row.takes_ammo:
            form.hints[f"{field}.ammo_capacity"] = f"+{percent(row.capacity_share or 0)} a round"
            form.hints[f"{field}.ammo_loaded"] = f"+{percent(row.round_share or 0)} a round"
        else:
            form.unused |= dict.fromkeys((f"{field}.ammo_capacity", f"{field}.ammo_loaded"), "Ignored for this type")
