"""A D6 play sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.d6 import performance, printed
from rules.d6 import stats as ship_stats
from rules.d6.play import actions, carry_over, combat_controls, repairs, supplies
from rules.d6.play.book_panel import book_panels
from rules.d6.play.combat_controls import DAMAGE_DICE, SCALES, STRUCK_ARC, SYSTEM_DIE
from rules.d6.play.crew import CREW
from rules.d6.play.crew_panel import crew_panels
from rules.d6.play.current_stats import CurrentWeapon, D6CurrentStats, figures
from rules.d6.play.damaged_parts import damaged_counts, parts_with_effects
from rules.d6.play.damaged_shares import damaged_shares
from rules.d6.play.drawn_damage import drawn_damage
from rules.d6.play.state import D6State, D6Vessel, Harm, VesselFlaw
from rules.d6.play.weapon_summaries import weapon_summaries
from rules.dice import Dice
from rules.engine.display import counted, fraction, name_with_count, number, signed, tons
from rules.engine.reports import Fact, fact
from rules.play import action_fields
from rules.play.charges import HIRED_LABOUR
from rules.play.controls import Control, Gauge, PlayPanel, PlayRules, Vitals, switch

_CONDITIONS = {
    "none": "Undamaged",
    "light": "Lightly damaged",
    "heavy": "Heavily damaged",
    "severe": "Severely damaged",
    "destroyed": "Destroyed",
}


def _describe_harm(harm: Harm) -> str:
    return f"{counted(harm.amount, 'round')} left" if harm.effect == "countdown" else harm.name or harm.effect


def vitals(vessel: D6Vessel) -> Vitals:
    stats = D6CurrentStats(vessel)
    state = vessel.state
    serious_effects = ("countdown", "dead controls", "no drives", "no weapons", "no hyperdrive", "part")
    flags = {
        f"Ionized −{stats.ionized}D": stats.ionized,
        "Particle shields down": not stats.has_particle_shields,
        f"Top pace: {stats.pace.lower()}" if stats.pace else "Can't move": stats.amount_lost("moves"),
        "Baffled": stats.is_baffled,
        f"Gravity well: {actions.gravity_well_effect(stats.well)}": stats.well,
    }
    warnings = [
        *(_describe_harm(harm) for harm in state.harms if harm.effect in serious_effects),
        *(flaw.name for flaw in state.flaws if flaw.in_effect),
        *(text for text, applies in flags.items() if applies),
        *combat_controls.combat_warnings(stats),
    ]
    launchers = [weapon for weapon in stats.weapons.values() if weapon.row.takes_ammo]
    return Vitals(
        condition=_CONDITIONS[state.level],
        is_destroyed=stats.is_destroyed,
        severity={"none": 0, "light": 1}.get(state.level, 2),
        figures=[
            ("Hull", str(stats.hull)),
            ("Shields", str(stats.shields)),
            ("Maneuver", str(stats.maneuverability)),
            ("Space", number(stats.space)),
        ],
        gauges=[
            Gauge(weapon.name, weapon.rounds, weapon.capacity, f"{weapon.rounds:,} of {weapon.capacity:,}")
            for weapon in launchers[:4]
        ],
        warnings=[] if stats.is_destroyed else warnings,
        has_acted=state.acted,
    )


def _dice_fact(stats: D6CurrentStats, label: str, dice: Dice, built: Dice, *causes: str) -> Fact:
    penalties = [*filter(None, causes), *(f"{cause} −{lost}" for cause, lost in stats.penalties(label.lower()).items())]
    start = stats.effects_working(label.lower(), built)
    if not start and dice == built:
        return fact(label, str(dice))
    return fact(label, str(dice), ", ".join((start or f"built with {built}", *penalties)))


def _part_damage_controls(vessel: D6Vessel) -> Iterator[Control]:
    if working := {part.key: part.name for part in parts_with_effects(vessel) if part.working}:
        fields = [
            action_fields.choice("key", "Part", working),
            action_fields.whole_number("count", "How many", 1, initial=1),
        ]
        note = "Its effects stop until it is repaired."
        yield Control("damage-part", "Damage a part", actions.damage_part, fields, note)


def _damage_panel(vessel: D6Vessel, stats: D6CurrentStats) -> PlayPanel:
    state = stats.state
    bands = stats.ship.tables.damage_bands
    kinds = {"energy": "Laser or blaster", "physical": "Torpedo or missile", "ion": "Ion cannon"}
    hit = [
        action_fields.dice("dice", "Damage"),
        action_fields.choice("kind", "From", kinds),
        action_fields.choice("scale", "Its scale", SCALES, stats.ship.ship_class.scale),
        *([STRUCK_ARC] if stats.shields else []),
        *DAMAGE_DICE,
    ]
    results = {key: band.name for key, band in bands.items()} | {"ionized": "Ionized", "dead controls": "Dead controls"}
    controls = [
        Control("hit", "Take a hit", actions.take_hit, hit, "Scale and shields are added for you.", is_quick=True),
        switch("particle", "Particle shields", stats.has_particle_shields, actions.set_particle_shields),
        *combat_controls.shield_controls(vessel, stats),
        Control(
            "result",
            "Mark a result",
            actions.set_result,
            [action_fields.choice("band", "Result", results), SYSTEM_DIE.optional()],
        ),
        *_part_damage_controls(vessel),
    ]
    if state.harms or state.level != "none":
        harms = {repairs.harm_key(index, harm): harm.name or harm.effect for index, harm in enumerate(state.harms)}
        fields = [
            action_fields.choice("harm", "Repair", {**harms, "all": "Every result", "none": "No result"}),
            action_fields.choice(
                "level", "The ship is then", {"auto": "Undamaged, if no result is left", **_CONDITIONS}
            ),
            HIRED_LABOUR,
        ]
        controls.append(
            Control(
                "repair",
                "Repair",
                repairs.repair,
                fields,
                "The core book has the rolls.",
                is_priced=True,
                allowed_when_destroyed=True,
            )
        )
    facts = [
        _dice_fact(
            stats, "Hull", stats.hull, stats.spec.hull, "" if stats.has_particle_shields else "particle shields down"
        ),
        _dice_fact(stats, "Shields", stats.shields, stats.spec.shields),
        *(
            fact(harm.name or harm.effect, _describe_harm(harm) if harm.effect == "countdown" else "Unrepaired")
            for harm in state.harms
        ),
    ]
    return PlayPanel("Damage", "damage", facts, controls)


def _weapon_controls(vessel: D6Vessel, stats: D6CurrentStats, weapon: CurrentWeapon) -> Iterator[Control]:
    if weapon.row.gravity_well:
        fields = [
            action_fields.whole_number("distance", "Units from the well's centre"),
            action_fields.vessel("target", "The ship there").optional(),
        ]
        yield Control(
            f"well-{weapon.key}",
            weapon.name,
            partial(actions.project_gravity_well, key=weapon.key),
            fields,
            is_quick=True,
        )
        return
    yield from combat_controls.fire_controls(vessel, stats, weapon)
    if weapon.row.takes_ammo:
        rounds = action_fields.whole_number("rounds", "Rounds", 1, help="Blank fills it.").optional()
        note = f"{number(weapon.round_price, 2)} credits a round."
        yield Control(
            f"reload-{weapon.key}",
            f"Reload {weapon.name}",
            partial(supplies.reload, key=weapon.key),
            [rounds],
            note,
            is_priced=True,
        )


def _weapon_fact(stats: D6CurrentStats, weapon: CurrentWeapon) -> Fact:
    fire_control_working = stats.effects_working("fire_control", weapon.spec.fire_control)
    details = (
        stats.effects_working("damage", weapon.spec.damage),
        stats.why_not_fire(weapon),
        f"{weapon.mounts:,} working" if 0 < weapon.mounts < weapon.spec.count else "",
        f"fire control {weapon.fire_control}" + (f" ({fire_control_working})" if fire_control_working else ""),
        weapon.spec.fire_arc,
        printed.space_range(weapon.spec, weapon.row),
        f"{weapon.spec.atmosphere_range} in atmosphere" if weapon.spec.atmosphere_range else "",
        f"crew {weapon.spec.crew}" if weapon.spec.crew else "",
        f"{weapon.rounds:,} of {weapon.capacity:,} rounds" if weapon.row.takes_ammo else "",
    )
    power = f"Constant {weapon.constant}" if weapon.row.gravity_well else str(weapon.damage)
    return fact(
        name_with_count(weapon.spec.count, weapon.name), power, " · ".join(filter(None, details)), weapon.row.origin
    )


def _astrogation_fact(stats: D6CurrentStats) -> Fact:
    if stats.why_no_jump:
        return fact("Astrogation difficulty", "No jump", stats.why_no_jump)
    causes = [f"{cause} {signed(amount)}" for cause, amount in stats.astrogation.items()]
    if stats.has_damage("slow plotting"):
        causes.append("plotting takes twice as long")
    return fact("Astrogation difficulty", signed(sum(stats.astrogation.values())), ", ".join(causes))


def _sensor_panels(stats: D6CurrentStats) -> Iterator[PlayPanel]:
    facts = []
    for key, mode in stats.spec.sensors.working.items():
        dice = stats.weakened(ship_stats.sensor_dice(stats.ship, mode), "sensors")
        details = (
            f"range {number(mode.range)}",
            stats.effects_working("sensor_dice", mode.dice),
            *(f"{cause} −{lost}" for cause, lost in stats.penalties("sensors").items()),
        )
        name = stats.ship.tables.sensor_modes[key].name
        facts.append(fact(f"{name} sensors", str(dice), " · ".join(filter(None, details))))
    if facts:
        yield PlayPanel("Sensors", "sensors", facts)


def _atmosphere_fact(stats: D6CurrentStats, air: printed.AirSpeed) -> Fact:
    line = printed.atmosphere_line(stats.built)
    return fact("Atmosphere", str(air), f"printed as {line}" if line not in ("", str(air)) else "")


def _flight_panel(vessel: D6Vessel, stats: D6CurrentStats) -> PlayPanel:
    spec = stats.spec
    state = stats.state
    numbers = stats.numbers
    tanks = "drop tanks" if stats.drop_tanks else ""
    descent = f"× {fraction(numbers.drop_ship_descent)} within {numbers.drop_ship_reach:,} units of an atmosphere"
    space_causes = (
        stats.effects_working("space", number(spec.space)),
        tanks,
        descent if stats.is_diving else "",
        f"baffled: {signed(numbers.baffled_stealth)} difficulty to detect" if stats.is_baffled else "",
        "flaws" if stats.flaw_penalty("space") else "",
    )
    moves_lost = stats.amount_lost("moves")
    facts = [
        _dice_fact(stats, "Maneuverability", stats.maneuverability, spec.maneuverability, tanks),
        fact("Space", number(stats.space), ", ".join(filter(None, space_causes))),
        fact("Top pace", stats.pace or "None", f"{counted(moves_lost, 'Move')} lost" if moves_lost else ""),
    ]
    if air := stats.air_speed:
        facts.append(_atmosphere_fact(stats, air))
    controls = [
        *combat_controls.evasion_controls(vessel, stats),
        replace(switch("acted", "Has acted", state.acted, actions.set_acted), is_quick=True),
    ]
    if performance.drop_tank_stats(stats.ship):
        controls.append(switch("tanks", "Drop tanks", bool(stats.drop_tanks), actions.set_tanks))
    if spec.drop_ship:
        controls.append(switch("descent", "Descent", stats.is_diving, actions.set_descent))
    if spec.baffled_space:
        facts.append(fact("Baffled fuel, units", f"{stats.baffled_fuel:,} of {stats.full_baffled_fuel:,}"))
        controls += [
            switch("baffled", "Baffled drive", stats.is_baffled, actions.set_baffled),
            Control(
                "creep",
                "Move on it",
                actions.move_on_baffled_drive,
                [action_fields.whole_number("units", "Units", 1, initial=spec.baffled_space)],
            ),
            Control("refuel", "Refuel it", actions.refuel),
        ]
    if spec.hyperdrive or spec.backup_hyperdrive:
        facts.append(_astrogation_fact(stats))
        controls.append(Control("jump", "Jump", actions.jump))
    if spec.hyperdrive or spec.backup_hyperdrive or state.well_constant:
        well = [
            action_fields.whole_number(
                "constant", "Its constant", initial=state.well_constant or "", help="0 when the ship is clear."
            ),
            action_fields.whole_number("distance", "Units from its centre", initial=state.well_distance).optional(0),
        ]
        controls.append(Control("well", "Gravity well", actions.set_gravity_well, well))
    return PlayPanel("Flight", "sublight", facts, controls)


def _supplies_panel(stats: D6CurrentStats) -> PlayPanel:
    details = (
        stats.effects_working("consumables_days", counted(stats.spec.consumables_days, "day")),
        f"{stats.tank_days:,} in the drop tanks" if stats.tank_days else "",
        f"{number(stats.day_price, 2)} credits a day",
    )
    facts = [fact("Consumables", counted(stats.own_days + stats.tank_days, "day"), "; ".join(filter(None, details)))]
    if working := stats.effects_working("cargo_tons", counted(stats.spec.cargo_tons, "ton")):
        facts.append(fact("Cargo capacity", tons(ship_stats.cargo_tons(stats.ship)), working))
    controls = [
        Control("day", "−1 day", actions.use_days),
        Control("days", "Let days pass", actions.use_days, [action_fields.whole_number("days", "Days", 1)]),
        Control("resupply", "Resupply", supplies.resupply, is_priced=True),
        Control("overhaul", "Make as new", actions.overhaul, gm_only=True, allowed_when_destroyed=True),
    ]
    return PlayPanel("Supplies", "consumables", facts, controls)


def _flaw_panels(vessel: D6Vessel) -> Iterator[PlayPanel]:
    known = vessel.state.flaws
    hidden = [VesselFlaw.model_validate(flaw) for flaw in vessel.hidden_flaws]
    hidden = [flaw for flaw in hidden if all(flaw.name != each.name for each in known)]

    def flaw_facts(flaws: list[VesselFlaw]) -> list[Fact]:
        return [
            fact(flaw.name, "In effect" if flaw.in_effect else flaw.severity, flaw.effect, flaw.origin)
            for flaw in flaws
        ]

    if known:
        switches = (
            switch(f"flaw-{index}", flaw.name, flaw.in_effect, partial(actions.trigger_flaw, flaw=flaw))
            for index, flaw in enumerate(known)
        )
        yield PlayPanel("Known flaws", "flaws", flaw_facts(known), [replace(each, gm_only=True) for each in switches])
    if hidden:
        places = {flaw["name"]: index for index, flaw in enumerate(vessel.hidden_flaws)}
        controls = [
            Control(
                f"trigger-{places[flaw.name]}",
                f"Trigger: {flaw.name}",
                partial(actions.trigger_flaw, flaw=flaw),
                gm_only=True,
            )
            for flaw in hidden
        ]
        yield PlayPanel("Hidden flaws", "flaws", flaw_facts(hidden), controls, gm_only=True)


def panels(vessel: D6Vessel) -> Iterator[PlayPanel]:
    stats = D6CurrentStats(vessel)
    yield _damage_panel(vessel, stats)
    if weapons := stats.weapons.values():
        controls = [
            *combat_controls.pending_damage_controls(vessel),
            *(control for weapon in weapons for control in _weapon_controls(vessel, stats, weapon)),
            *combat_controls.battery_controls(vessel, stats),
        ]
        yield PlayPanel("Weapons", "weapons", [_weapon_fact(stats, weapon) for weapon in weapons], controls)
    yield from crew_panels(vessel, stats)
    yield _flight_panel(vessel, stats)
    yield from _sensor_panels(stats)
    yield _supplies_panel(stats)
    yield from book_panels(stats.spec.printed)
    yield from _flaw_panels(vessel)


PLAY = PlayRules(
    state_type=D6State,
    time_unit="round",
    figures=figures,
    vitals=vitals,
    panels=panels,
    weapons=weapon_summaries,
    drawn_damage=drawn_damage,
    damaged_shares=damaged_shares,
    clock_controls=[Control("round", "Next round", actions.next_round)],
    part_names=lambda vessel: {"rounds": [*D6CurrentStats(vessel).weapons]},
    fit_state_to_ship=carry_over.fit_state_to_ship,
    reset_for_encounter=carry_over.reset_for_encounter,
    row_lists=lambda ship: {"weapon": ship.spec.weapons},
    damaged_parts=damaged_counts,
    repair_bill=repairs.repair_bill,
    crew=CREW,
)
