"""What the Exalted form says of each chosen part."""

from designs.ship_form.systems import FormHints
from rules.engine.display import counted, signed
from rules.exalted import performance
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.stat_block import by_damage_type, endurance_text


def form_hints(ship: ExaltedCalculation) -> FormHints:
    frame = ship.frame
    hints = {
        "artifact": ship.artifact.note,
        "frame": f"Soak {by_damage_type(frame.soak)} · {frame.people}".removesuffix(" · "),
        "crew": f"A full crew is {frame.min_crew:,}",
    }
    if drive := ship.warp_drive:
        motes = performance.surcharged_motes(ship, drive)
        hints["warp_drive"] = f"{counted(drive.brynns, 'Brynn')} · {counted(motes, 'mote')} a day"
    if thrusters := ship.thrusters:
        hints["thrusters"] = (
            f"{performance.thrust(ship):,} m a tick · Maneuver {signed(performance.maneuver(ship))}"
            f" · {counted(thrusters.motes, 'mote')} a day"
        )
    if shields := ship.shields:
        motes = performance.surcharged_motes(ship, shields)
        hints["shields"] = f"Soak {by_damage_type(shields.soak)} · {counted(motes, 'mote')} a scene"
    if ship.battery:
        hints["battery"] = (
            f"{ship.battery.capacity:,} motes · endurance {endurance_text(performance.endurance_days(ship))}"
        )
    for index, weapon in enumerate(ship.spec.weapons):
        row = ship.tables.weapons[weapon.type]
        hints[f"weapons.{index}.type"] = (
            f"Damage {row.damage}{row.damage_type} · Accuracy {signed(row.accuracy)} · Rate {row.rate}"
            f" · {counted(row.motes, 'mote')} a shot"
        )
    return FormHints(hints, start_values={"crew": frame.min_crew})
