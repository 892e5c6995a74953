"""An Exalted play sheet."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from rules.engine.display import counted, fraction, number, signed
from rules.engine.reports import fact
from rules.exalted import performance
from rules.exalted.play import carry_over, combat_panels, crew_actions, crew_fields, journeys, maintenance, power, ticks
from rules.exalted.play.crew import CREW
from rules.exalted.play.current_stats import ExaltedCurrentStats, figures
from rules.exalted.play.dice_pools import format_dice, real_dice_field
from rules.exalted.play.drawn_damage import drawn_damage
from rules.exalted.play.sensors import sensor_fact
from rules.exalted.play.state import ExaltedState, ExaltedVessel
from rules.exalted.play.weapon_summaries import weapon_summaries
from rules.exalted.stats import effect_working
from rules.exalted.tables import OtherSystem
from rules.exalted.travel import HOURS_A_DAY, format_duration, format_light_years, travel_speed
from rules.play import action_fields
from rules.play.controls import Control, DamageBox, Gauge, PlayPanel, PlayRules, Vitals, switch

_MAX_BOXES = 100
_MAX_HOURS = 100_000


def vitals(vessel: ExaltedVessel) -> Vitals:
    stats = ExaltedCurrentStats(vessel)
    state = vessel.state
    marks = (
        "".join(name[0].upper() * levels for name, levels in stats.track.items()) if stats.levels <= _MAX_BOXES else ""
    )
    parry = stats.parry()
    gauges = [Gauge("Motes", stats.motes, stats.capacity, f"{number(stats.motes, 2)} of {stats.capacity:,}")]
    if not marks:
        gauges.append(Gauge("Levels", max(0, stats.levels - state.damage), stats.levels, f"{state.damage:,} filled"))
    warnings = [f"{name} offline" for key, name in stats.parts.items() if key in state.offline]
    flags = {
        "Shields down": "shields" in stats.parts and not stats.shields_up and "shields" not in state.offline,
        "Boosting": stats.is_boosting,
        "Disrupted": state.disrupted,
        f"Erratic {state.erratic}": state.erratic,
        f"Crew {signed(stats.crew_penalty)}": stats.crew_penalty,
        "Damage to roll": state.blows,
        "Repairing": state.repair,
    }
    return Vitals(
        condition=stats.condition_name,
        is_destroyed=stats.condition == "destroyed",
        severity={"undamaged": 0, "minor": 1}.get(stats.condition, 2),
        figures=[
            ("Dodge", number(stats.dodge_dv)),
            ("Parry", number(parry[0]) if parry else "–"),
            ("Maneuver", signed(stats.maneuver)),
            ("Thrust", number(stats.thrust)),
        ],
        gauges=gauges,
        track=[DamageBox(mark, index < state.damage) for index, mark in enumerate(f"{marks}D")] if marks else [],
        warnings=[*warnings, *(text for text, applies in flags.items() if applies)],
        wait=None if stats.condition == "destroyed" else state.wait,
    )


def _power_panel(stats: ExaltedCurrentStats) -> PlayPanel:
    costs = ", ".join(f"{name} {number(cost)}" for name, cost in stats.daily_costs.items())
    income = f", hearthstone −{stats.daily_income:,}" if stats.daily_income else ""
    facts = [
        fact("Motes a day", signed(-stats.daily_drain), f"{costs}{income}"),
        fact(
            "Endurance" if stats.is_operative else "Life support",
            format_duration(stats.endurance_days),
            "on what the battery holds",
        ),
    ]
    if working := effect_working(stats.ship, "battery_motes"):
        facts.append(fact("Motes when full", number(stats.capacity), working))
    if stats.ship.shields:
        when = "paid" if "shields" in stats.state.paid else "paid when they are raised or first hit"
        facts.append(fact("Shields, motes a scene", number(stats.cost("shields", stats.ship.shields)), when))
    drives = (key for key in ("shields", "thrusters", "warp_drive") if key in stats.parts)
    controls = [
        *(switch(key, stats.parts[key], stats.is_running(key), partial(power.set_running, key=key)) for key in drives),
        Control(
            "hours", "Let hours pass", power.pass_hours, [action_fields.whole_number("hours", "Hours", 1, _MAX_HOURS)]
        ),
        Control(
            "recharge",
            "Feed Essence",
            power.recharge,
            [action_fields.whole_number("essence", "Motes of Personal Essence", 1)],
        ),
        Control(
            "motes",
            "Adjust motes",
            power.adjust_motes,
            [action_fields.whole_number("change", "Motes added, or spent with a minus", -(10**6), 10**6)],
        ),
    ]
    tables = stats.built.tables
    if speed := travel_speed(tables, stats.brynns):
        working = f"at {counted(stats.brynns, 'Brynn')}"
        facts.append(fact("Travel in a day", format_light_years(speed.light_years_a_day), working, speed.origin))
    if travel_speed(tables, performance.brynns(stats.built)):
        note = "Its hours pass, and use motes."
        controls.append(Control("journey", "Make a journey", journeys.make_journey, [journeys.DISTANCE], note))
    return PlayPanel("Power", "batteries", facts, controls)


def _system_control(stats: ExaltedCurrentStats, system: OtherSystem) -> Control | None:
    numbers = stats.numbers
    if system.key == "sensors":
        fields = [
            action_fields.vessel("target", "Target").optional(),
            *crew_fields.scan_fields(stats.vessel),
            real_dice_field(),
        ]
        return Control("scan", "Scan", partial(crew_actions.scan, system=system), fields)
    if system.key == "communications":
        reach = f"Each {numbers.comm_extra_motes} multiply the range by {fraction(numbers.comm_range_factor)}."
        extra = action_fields.whole_number("extra", "Extra motes", help=reach).optional(0)
        return Control("transmit", "Send a message", partial(crew_actions.transmit, system=system), [extra])
    if system.escape_pods:
        pods = action_fields.whole_number("pods", "Pods", 1, initial=stats.pods or 1)
        return Control(f"pods-{system.key}", "Launch pods", partial(crew_actions.launch_pods, system=system), [pods])
    if system.motes and not system.parry_bonus and system.key != "targeting":
        return Control(f"use-{system.key}", system.name, partial(crew_actions.use_system, system=system))
    return None


def _crew_panel(stats: ExaltedCurrentStats) -> PlayPanel:
    spec = stats.ship.spec
    numbers = stats.numbers
    crew = performance.crew(stats.ship)
    penalty = format_dice(stats.crew_penalty) + " on every roll" if stats.crew_penalty else ""
    facts = [fact("Crew", f"{crew:,} of {stats.built.frame.min_crew:,}", penalty)]
    facts += crew_fields.station_facts(stats.vessel)
    facts.append(sensor_fact(stats))
    if performance.escape_pods(stats.built):
        air = format_duration(Fraction(numbers.pod_battery, numbers.pod_motes) if numbers.pod_motes else None)
        facts.append(fact("Escape pods", number(stats.pods), f"{numbers.pod_seats} seats each; air: {air.lower()}"))
    fields = [
        action_fields.whole_number("crew", "Crew at their posts", initial=crew),
        *crew_fields.unnamed_crew_fields(stats.vessel, has_targeting="targeting" in stats.parts),
        action_fields.whole_number("hearthstone", "Hearthstone's rating", initial=spec.hearthstone),
    ]
    controls = [control for system in stats.built.systems if (control := _system_control(stats, system))]
    controls.append(Control("crew", "Set the crew", crew_actions.set_state_fields, fields))
    return PlayPanel("Crew and systems", "systems", facts, controls)


def _hours_field(minimum: int) -> action_fields.ActionField:
    return action_fields.whole_number("hours", "Base hours, as the GM says", minimum, _MAX_HOURS)


def _upkeep_panel(stats: ExaltedCurrentStats) -> PlayPanel:
    artifact = stats.built.artifact
    numbers = stats.numbers
    left = Fraction(numbers.month_days * HOURS_A_DAY - stats.state.hours_unmaintained, HOURS_A_DAY)
    needs = f"Craft (Magitech) {artifact.maintenance_level}, and {numbers.running_craft} more under way"
    facts = [
        fact("Maintenance due", f"In {format_duration(left)}" if left >= 0 else "Overdue", needs),
        fact(
            "Repair rating",
            number(artifact.repair_rating),
            f"jobs take × {fraction(performance.repair_time_factor(stats.built))}",
        ),
        *(
            fact(stats.parts[key], "Rerouted", "costs more motes until repaired")
            for key in stats.parts
            if key in stats.state.rerouted
        ),
    ]
    under_way = action_fields.checkbox("under_way", "Under way")
    controls = [
        Control(
            "maintain",
            "Maintain",
            maintenance.maintain,
            [crew_fields.craft_field(stats.vessel), _hours_field(minimum=0), under_way],
        ),
        Control("neglect", "Maintenance fails", maintenance.fail_maintenance, gm_only=True),
        Control("overhaul", "Make as new", maintenance.overhaul, gm_only=True, allowed_when_destroyed=True),
    ]
    in_encounter = stats.vessel.in_encounter
    if job := stats.state.repair:
        facts.insert(0, maintenance.repair_fact(stats, job))
        finish = partial(maintenance.finish_repair, job=job)
        controls[:0] = [
            # Only the GM may skip hours in an encounter.
            Control("finish-repair", "Finish the repair", finish, gm_only=in_encounter and bool(job.ticks_left)),
            Control("abandon-repair", "Abandon the repair", maintenance.abandon_repair),
        ]
    elif due := maintenance.repairs_due(stats):
        fields = [
            action_fields.choice("what", "Repair", due),
            action_fields.whole_number("levels", "Levels to repair", 1, help="Blank for all.").optional(),
            _hours_field(minimum=1 if in_encounter else 0),
            crew_fields.repair_pool_field(stats.vessel),
            action_fields.whole_number(
                "difficulty", "Difficulty", 0, 100, artifact.repair_rating, "The Repair rating, unless the GM says."
            ),
            action_fields.checkbox("has_craft", "Has Craft (Fire) for armor, or (Air) for engines and weapons"),
            *([] if in_encounter else [under_way]),
            real_dice_field(),
        ]
        note = "Its hours go by on the encounter's clock. Reroute Power is the quick fix." if in_encounter else ""
        controls.insert(0, Control("repair", "Repair", maintenance.repair, fields, note))
    return PlayPanel("Upkeep", "maintenance", facts, controls)


def panels(vessel: ExaltedVessel) -> Iterator[PlayPanel]:
    stats = ExaltedCurrentStats(vessel)
    fighting = (combat_panels.action_panel, combat_panels.damage_panel, combat_panels.flight_panel)
    return (panel(stats) for panel in (*fighting, _power_panel, _crew_panel, _upkeep_panel))


PLAY = PlayRules(
    state_type=ExaltedState,
    time_unit="tick",
    figures=figures,
    vitals=vitals,
    panels=panels,
    weapons=weapon_summaries,
    drawn_damage=drawn_damage,
    part_names=lambda vessel: {
        name: [*ExaltedCurrentStats(vessel).parts] for name in ("offline", "rerouted", "switched_off")
    },
    fit_state_to_ship=carry_over.fit_state_to_ship,
    reset_for_encounter=carry_over.reset_for_encounter,
    damaged_parts=lambda vessel: ExaltedCurrentStats(vessel).damaged_parts,
    apply_refit=carry_over.apply_refit,
    crew=CREW,
    clock_controls=[
        Control("tick", "Next tick", ticks.next_tick),
        Control("skip", "Next to act", ticks.next_to_act),
        Control("scene", "End the scene", ticks.end_scene),
    ],
)
