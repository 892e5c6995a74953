"""What the Exalted form says of each chosen part."""

from designs.ship_form.systems import FormHints
from rules.engine.display import counted, signed
from rules.engine.tables import Origin
from rules.exalted import cargo, performance
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.stat_block import by_damage_type, endurance_text
from rules.exalted.travel import format_light_years, travel_speed


def _speed_text(calculation: ExaltedCalculation) -> str:
    brynns = performance.brynns(calculation)
    speed = travel_speed(calculation.tables, brynns)
    if speed is None:
        return counted(brynns, "Brynn")
    mark = " (our estimate)" if speed.origin is Origin.PLACEHOLDER else ""
    return f"{counted(brynns, 'Brynn')} · {format_light_years(speed.light_years_a_day)} a day{mark}"


def form_hints(calculation: ExaltedCalculation) -> FormHints:
    frame = calculation.frame
    hints = {
        "artifact": calculation.artifact.note,
        "frame": f"Soak {by_damage_type(frame.soak)} · {cargo.passenger_room_text(frame)}".removesuffix(" · "),
        "crew": f"A full crew is {frame.min_crew:,}",
    }
    if frame.passengers is not None:
        hints["passengers"] = f"Room for {frame.passengers:,}"
    for size, room in (cargo.craft_room(frame) or {}).items():
        hints[f"carried_craft.{size}"] = f"Room for {room:,}" if room else "No room"
    if drive := calculation.warp_drive:
        motes = performance.surcharged_motes(calculation, drive)
        hints["warp_drive"] = f"{_speed_text(calculation)} · {counted(motes, 'mote')} a day"
    if thrusters := calculation.thrusters:
        maneuver = signed(performance.maneuver(calculation))
        hints["thrusters"] = (
            f"{performance.thrust(calculation):,} m a tick · Maneuver {maneuver}"
            f" · {counted(thrusters.motes, 'mote')} a day"
        )
    if shields := calculation.shields:
        motes = performance.surcharged_motes(calculation, shields)
        hints["shields"] = f"Soak {by_damage_type(shields.soak)} · {counted(motes, 'mote')} a scene"
    if calculation.battery:
        endurance = endurance_text(performance.endurance_days(calculation))
        hints["battery"] = f"{performance.capacity(calculation):,} motes · endurance {endurance}"
    for index, weapon in enumerate(calculation.spec.weapons):
        row = calculation.tables.weapons[weapon.type]
        hints[f"weapons.{index}.type"] = (
            f"Damage {row.damage}{row.damage_type} · Accuracy {signed(row.accuracy)} · Rate {row.rate}"
            f" · {counted(row.motes, 'mote')} a shot"
        )
    return FormHints(hints, start_values={"crew": frame.min_crew})
