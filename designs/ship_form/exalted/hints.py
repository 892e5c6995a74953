"""What the Exalted form says of each chosen part."""

from designs.ship_form.systems import FormHints
from rules.engine.display import counted, signed
from rules.exalted import performance
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.stat_block import by_damage_type, endurance_text


def form_hints(calculation: ExaltedCalculation) -> FormHints:
    frame = calculation.frame
    hints = {
        "artifact": calculation.artifact.note,
        "frame": f"Soak {by_damage_type(frame.soak)} · {frame.people}".removesuffix(" · "),
        "crew": f"A full crew is {frame.min_crew:,}",
    }
    if drive := calculation.warp_drive:
        motes = performance.surcharged_motes(calculation, drive)
        hints["warp_drive"] = f"{counted(drive.brynns, 'Brynn')} · {counted(motes, 'mote')} a day"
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
        hints["battery"] = f"{calculation.battery.capacity:,} motes · endurance {endurance}"
    for index, weapon in enumerate(calculation.spec.weapons):
        row = calculation.tables.weapons[weapon.type]
        hints[f"weapons.{index}.type"] = (
            f"Damage {row.damage}{row.damage_type} · Accuracy {signed(row.accuracy)} · Rate {row.rate}"
            f" · {counted(row.motes, 'mote')} a shot"
        )
    return FormHints(hints, start_values={"crew": frame.min_crew})
