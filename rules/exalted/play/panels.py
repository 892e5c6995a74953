"""An Exalted play sheet."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from rules.engine.display import counted, fraction, number, signed
from rules.engine.reports import fact
from rules.exalted import performance
from rules.exalted.play import carrying, combat_panels, power, stations, ticks, upkeep
from rules.exalted.play.pools import dice_words, real_dice
from rules.exalted.play.standing import HOURS_A_DAY, Standing, figures
from rules.exalted.play.state import ExaltedState, Vessel
from rules.exalted.tables import OtherSystem
from rules.play import asks
from rules.play.controls import Box, Control, Gauge, Panel, Play, Vitals, switch

_MAX_BOXES = 100
_MAX_HOURS = 100_000


def vitals(vessel: Vessel) -> Vitals:
    now, state = Standing(vessel), vessel.state
    marks = "".join(name[0].upper() * levels for name, levels in now.track.items()) if now.levels <= _MAX_BOXES else ""
    parry, gauges = (
        now.parry(),
        [Gauge("Motes", now.motes, now.capacity, f"{number(now.motes, 2)} of {now.capacity:,}")],
    )
    if not marks:
        gauges.append(Gauge("Levels", max(0, now.levels - state.damage), now.levels, f"{state.damage:,} filled"))
    warnings = [f"{name} offline" for key, name in now.parts.items() if key in state.offline]
    flags = {
        "Shields down": "shields" in now.parts and not now.shields_up and "shields" not in state.offline,
        "Boosting": now.is_boosting,
        "Disrupted": state.disrupted,
        f"Erratic {state.erratic}": state.erratic,
        f"Crew {signed(now.crew_penalty)}": now.crew_penalty,
        "Damage to roll": state.blows,
    }
    return Vitals(
        condition=now.condition_name,
        is_destroyed=now.condition == "destroyed",
        alarm={"undamaged": 0, "minor": 1}.get(now.condition, 2),
        figures=[
            ("Dodge", number(now.dodge_dv)),
            ("Parry", number(parry[0]) if parry else "–"),
            ("Maneuver", signed(now.maneuver)),
            ("Thrust", number(now.thrust)),
        ],
        gauges=gauges,
        track=[Box(mark, at < state.damage) for at, mark in enumerate(f"{marks}D")] if marks else [],
        warnings=[*warnings, *(text for text, applies in flags.items() if applies)],
        wait=None if now.condition == "destroyed" else state.wait,
    )


def _lasts(days: Fraction | None) -> str:
    if days is None:
        return "Unlimited"
    return counted(days, "day") if days >= 2 else counted(days * HOURS_A_DAY, "hour")


def _power_panel(now: Standing) -> Panel:
    costs = ", ".join(f"{name} {number(cost)}" for name, cost in now.daily_costs.items())
    income = f", hearthstone −{now.daily_income:,}" if now.daily_income else ""
    facts = [
        fact("Motes a day", signed(-now.daily_drain), f"{costs}{income}"),
        fact(
            "Endurance" if now.is_operative else "Life support", _lasts(now.endurance_days), "on what the battery holds"
        ),
    ]
    if now.ship.shields:
        when = "paid" if "shields" in now.state.paid else "paid when they are raised or first hit"
        facts.append(fact("Shields, motes a scene", number(now.cost("shields", now.ship.shields)), when))
    drives = (key for key in ("shields", "thrusters", "warp_drive") if key in now.parts)
    controls = [
        *(switch(key, now.parts[key], now.runs(key), partial(power.set_running, key=key)) for key in drives),
        Control("hours", "Let hours pass", power.pass_hours, [asks.whole("hours", "Hours", 1, _MAX_HOURS)]),
        Control("recharge", "Feed Essence", power.recharge, [asks.whole("essence", "Motes of Personal Essence", 1)]),
        Control(
            "motes",
            "Adjust motes",
            power.adjust,
            [asks.whole("change", "Motes added, or spent with a minus", -(10**6), 10**6)],
        ),
    ]
    return Panel("Power", "batteries", facts, controls, "batteries frames.motes warp_drives.motes thrusters.motes")


def _system_control(now: Standing, system: OtherSystem) -> Control | None:
    numbers = now.numbers
    if system.key == "sensors":
        wanted = [
            asks.vessel("target", "Target").optional(),
            asks.whole("pool", "Perception + Awareness or Sail", 0, 100),
            asks.whole("essence", "Essence", 0, 100, now.state.essence),
            real_dice(),
        ]
        return Control("scan", "Scan", partial(stations.scan, system=system), wanted)
    if system.key == "communications":
        reach = f"Each {numbers.comm_extra_motes} multiply the range by {fraction(numbers.comm_range_factor)}."
        extra = asks.whole("extra", "Extra motes", help=reach).optional(0)
        return Control("transmit", "Send a message", partial(stations.transmit, system=system), [extra])
    if system.escape_pods:
        pods = asks.whole("pods", "Pods", 1, shown=now.pods or 1)
        return Control(f"pods-{system.key}", "Launch pods", partial(stations.launch_pods, system=system), [pods])
    if system.motes and not system.parry_bonus and system.key != "targeting":
        return Control(f"use-{system.key}", system.name, partial(stations.use, system=system))
    return None


def _crew_panel(now: Standing) -> Panel:
    spec, state, numbers, crew = now.ship.spec, now.state, now.numbers, performance.crew(now.ship)
    penalty = dice_words(now.crew_penalty) + " on every roll" if now.crew_penalty else ""
    facts = [fact("Crew", f"{crew:,} of {now.built.frame.min_crew:,}", penalty)]
    if performance.escape_pods(now.built):
        air = _lasts(Fraction(numbers.pod_battery, numbers.pod_motes) if numbers.pod_motes else None)
        facts.append(fact("Escape pods", number(now.pods), f"{numbers.pod_seats} seats each; air: {air.lower()}"))
    wanted = [
        asks.whole("crew", "Crew at their posts", shown=crew),
        asks.whole("pilot_pool", "Pilot's Wits + Sail", shown=spec.pilot_pool),
        asks.whole("gunner_pool", "Gunner's Wits + Archery", shown=spec.gunner_pool),
        *(
            [asks.whole("awareness_pool", "Gunner's Wits + Awareness", shown=state.awareness_pool)]
            * ("targeting" in now.parts)
        ),
        asks.whole("essence", "Gunner's Essence", 0, 100, state.essence),
        asks.whole("hearthstone", "Hearthstone's rating", shown=spec.hearthstone),
    ]
    controls = [control for system in now.built.systems if (control := _system_control(now, system))]
    controls.append(Control("crew", "Set the crew", stations.set_orders, wanted))
    return Panel("Crew and systems", "systems", facts, controls, "systems crew_penalties frames.min_crew")


def _upkeep_panel(now: Standing) -> Panel:
    artifact, numbers = now.built.artifact, now.numbers
    left = Fraction(numbers.month_days * HOURS_A_DAY - now.state.hours_unmaintained, HOURS_A_DAY)
    needs = f"Craft (Magitech) {artifact.maintenance_level}, and {numbers.running_craft} more under way"
    facts = [
        fact("Maintenance due", f"In {_lasts(left)}" if left >= 0 else "Overdue", needs),
        fact(
            "Repair rating",
            number(artifact.repair_rating),
            f"jobs take × {fraction(performance.repair_time_factor(now.built))}",
        ),
        *(
            fact(now.parts[key], "Rerouted", "dearer in motes until repaired")
            for key in now.parts
            if key in now.state.rerouted
        ),
    ]
    hours = asks.whole("hours", "Base hours, as the GM says", 0, _MAX_HOURS)
    under_way = asks.tick("under_way", "Under way")
    controls = [
        Control(
            "maintain", "Maintain", upkeep.maintain, [asks.whole("craft", "Craft (Magitech)", 0, 100), hours, under_way]
        ),
        Control("neglect", "Maintenance fails", upkeep.fail_maintenance, is_gms=True),
        Control("overhaul", "Make as new", upkeep.overhaul, is_gms=True, on_a_wreck=True),
    ]
    if due := upkeep.repairs_due(now):
        wanted = [
            asks.choice("what", "Repair", due),
            asks.whole("levels", "Levels to mend", 1, help="Blank for all.").optional(),
            hours,
            asks.whole("pool", "Intelligence + Craft (Magitech)", 0, 100),
            asks.whole(
                "difficulty", "Difficulty", 0, 100, artifact.repair_rating, "The Repair rating, unless the GM says."
            ),
            asks.tick("has_craft", "Has Craft (Fire) for armor, or (Air) for engines and weapons"),
            under_way,
            real_dice(),
        ]
        controls.insert(0, Control("repair", "Repair", upkeep.repair, wanted))
    return Panel("Upkeep", "maintenance", facts, controls, "artifacts frames.repair_factor constants.month_days")


def panels(vessel: Vessel) -> Iterator[Panel]:
    now = Standing(vessel)
    fighting = (combat_panels.action_panel, combat_panels.damage_panel, combat_panels.flight_panel)
    return (panel(now) for panel in (*fighting, _power_panel, _crew_panel, _upkeep_panel))


PLAY = Play(
    state_type=ExaltedState,
    beat="tick",
    figures=figures,
    vitals=vitals,
    panels=panels,
    part_names=lambda vessel: {name: [*Standing(vessel).parts] for name in ("offline", "rerouted", "switched_off")},
    fit_state=carrying.fit_state,
    start_scene=carrying.start_scene,
    adopt_design=carrying.adopt_design,
    clock=[
        Control("tick", "Next tick", ticks.next_tick),
        Control("skip", "Next to act", ticks.next_to_act),
        Control("scene", "End the scene", ticks.end_scene),
    ],
)
