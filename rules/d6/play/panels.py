"""A D6 play sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.d6 import performance
from rules.d6.play import actions, carry_over, hit_resolution
from rules.d6.play.current_stats import CurrentWeapon, D6CurrentStats, figures
from rules.d6.play.state import D6State, D6Vessel, Harm, VesselFlaw
from rules.dice import Dice
from rules.engine.display import counted, fraction, name_with_count, number, signed
from rules.engine.reports import Fact, fact
from rules.play import action_fields
from rules.play.controls import Control, Gauge, PlayPanel, PlayRules, Vitals, switch

_CONDITIONS = {
    "none": "Undamaged",
    "light": "Lightly damaged",
    "heavy": "Heavily damaged",
    "severe": "Severely damaged",
    "destroyed": "Destroyed",
}
_SYSTEM_DIE = action_fields.whole_number("face", "The die for the system hit", 1, 6, help="Blank has the app throw.")
_REAL_DICE_HELP = "The total, or each die with the Wild Die first."
_REAL_DICE = (
    action_fields.real_dice("rolled", "Damage roll", _REAL_DICE_HELP),
    action_fields.real_dice("resisted", "Roll to resist", _REAL_DICE_HELP),
    _SYSTEM_DIE.extra(),
)


def _describe_harm(harm: Harm) -> str:
    return f"{counted(harm.amount, 'round')} left" if harm.effect == "countdown" else harm.name or harm.effect


def vitals(vessel: D6Vessel) -> Vitals:
    now = D6CurrentStats(vessel)
    state = vessel.state
    grave = ("countdown", "dead controls", "no drives", "no weapons", "no hyperdrive")
    flags = {
        f"Ionized −{now.ionized}D": now.ionized,
        "Particle shields down": not now.has_particle_shields,
        f"Top pace: {now.pace.lower()}" if now.pace else "Can't move": now.lost("moves"),
        "Baffled": now.is_baffled,
        f"Gravity well: {actions.gravity_well_effect(now.well)}": now.well,
    }
    warnings = [
        *(_describe_harm(harm) for harm in state.harms if harm.effect in grave),
        *(flaw.name for flaw in state.flaws if flaw.in_effect),
        *(text for text, applies in flags.items() if applies),
    ]
    launchers = [gun for gun in now.guns.values() if gun.row.takes_ammo]
    return Vitals(
        condition=_CONDITIONS[state.level],
        is_destroyed=now.is_destroyed,
        alarm={"none": 0, "light": 1}.get(state.level, 2),
        figures=[
            ("Hull", str(now.hull)),
            ("Shields", str(now.shields)),
            ("Maneuver", str(now.maneuverability)),
            ("Space", number(now.space)),
        ],
        gauges=[
            Gauge(gun.name, gun.rounds, gun.capacity, f"{gun.rounds:,} of {gun.capacity:,}") for gun in launchers[:4]
        ],
        warnings=[] if now.is_destroyed else warnings,
    )


def _dice_fact(now: D6CurrentStats, label: str, dice: Dice, built: Dice, *causes: str) -> Fact:
    less = [*filter(None, causes), *(f"{cause} −{lost}" for cause, lost in now.penalties(label.lower()).items())]
    return fact(label, str(dice), ", ".join((f"built with {built}", *less)) if dice != built else "")


def _damage_panel(now: D6CurrentStats) -> PlayPanel:
    state = now.state
    bands = now.ship.tables.damage_bands
    scales = {"starfighter": "Starfighter", "capital": "Capital"}
    kinds = {"energy": "Laser or blaster", "physical": "Torpedo or missile", "ion": "Ion cannon"}
    hit = [
        action_fields.dice("dice", "Damage"),
        action_fields.choice("kind", "From", kinds),
        action_fields.choice("scale", "Its scale", scales, now.ship.ship_class.scale),
        *_REAL_DICE,
    ]
    results = {key: band.name for key, band in bands.items()} | {"ionized": "Ionized", "dead controls": "Dead controls"}
    controls = [
        Control("hit", "Take a hit", actions.take_hit, hit, "Scale and shields are added for you.", is_quick=True),
        switch("particle", "Particle shields", now.has_particle_shields, actions.set_particle_shields),
        Control(
            "result",
            "Mark a result",
            actions.set_result,
            [action_fields.choice("band", "Result", results), _SYSTEM_DIE.optional()],
        ),
    ]
    if state.harms or state.level != "none":
        harms = {actions.harm_key(at, harm): harm.name or harm.effect for at, harm in enumerate(state.harms)}
        wanted = [
            action_fields.choice("harm", "Repair", {**harms, "all": "Every result", "none": "No result"}),
            action_fields.choice(
                "level", "The ship is then", {"auto": "Undamaged, if no result is left", **_CONDITIONS}
            ),
        ]
        controls.append(
            Control(
                "repair", "Repair", actions.repair, wanted, "The core book has the rolls and prices.", on_a_wreck=True
            )
        )
    facts = [
        _dice_fact(now, "Hull", now.hull, now.spec.hull, "" if now.has_particle_shields else "particle shields down"),
        _dice_fact(now, "Shields", now.shields, now.spec.shields),
        *(
            fact(harm.name or harm.effect, _describe_harm(harm) if harm.effect == "countdown" else "Unrepaired")
            for harm in state.harms
        ),
    ]
    return PlayPanel("Damage", "damage", facts, controls, "damage_bands damage_results constants.particle_shields")


def _weapon_controls(now: D6CurrentStats, gun: CurrentWeapon) -> Iterator[Control]:
    if gun.row.gravity_well:
        wanted = [
            action_fields.whole_number("distance", "Units from the well's centre"),
            action_fields.vessel("target", "The ship there").optional(),
        ]
        yield Control(
            f"well-{gun.key}", gun.name, partial(actions.project_gravity_well, key=gun.key), wanted, is_quick=True
        )
        return
    fire = partial(actions.fire, key=gun.key)
    gap = now.numbers.capital_scale - now.numbers.starfighter_scale
    scale = "Starfighters add {} to dodge it." if gun.row.scale == "capital" else "Add {} against a capital ship."
    note = f"Roll to hit with gunnery + {gun.fire_control}. {scale.format(gap)} Damage is {gun.damage}."
    wanted = [
        action_fields.vessel("target", "It hits", "Nothing here: a miss").optional(),
        *(_REAL_DICE if gun.row.harm != "none" else ()),
    ]
    yield Control(f"fire-{gun.key}", f"Fire: {gun.name}", fire, wanted, note, is_quick=True)
    if gun.row.takes_ammo:
        yield Control(f"spend-{gun.key}", f"−1 {gun.name}", fire)
        rounds = action_fields.whole_number("rounds", "Rounds", 1, help="Blank fills it.").optional()
        note = f"{number(gun.round_price, 2)} credits a round."
        yield Control(f"reload-{gun.key}", f"Reload {gun.name}", partial(actions.reload, key=gun.key), [rounds], note)


def _weapon_fact(now: D6CurrentStats, gun: CurrentWeapon) -> Fact:
    about = (
        now.why_not_fire(gun),
        f"{gun.mounts:,} working" if 0 < gun.mounts < gun.spec.count else "",
        f"fire control {gun.fire_control}",
        gun.spec.fire_arc,
        gun.row.range,
        f"{gun.rounds:,} of {gun.capacity:,} rounds" if gun.row.takes_ammo else "",
    )
    power = f"Constant {gun.constant}" if gun.row.gravity_well else str(gun.damage)
    return fact(name_with_count(gun.spec.count, gun.name), power, " · ".join(filter(None, about)), gun.row.origin)


def _flight_panel(now: D6CurrentStats) -> PlayPanel:
    spec = now.spec
    state = now.state
    numbers = now.numbers
    causes = (
        "drop tanks" * bool(now.laden),
        f"× {fraction(numbers.drop_ship_descent)} within {numbers.drop_ship_reach:,} units of an atmosphere"
        * now.is_diving,
        f"baffled: {signed(numbers.baffled_stealth)} difficulty to detect" * now.is_baffled,
        "flaws" * bool(now.flawed("space")),
    )
    facts = [
        _dice_fact(now, "Maneuverability", now.maneuverability, spec.maneuverability, causes[0]),
        fact("Space", number(now.space), ", ".join(filter(None, causes))),
        fact("Top pace", now.pace or "None", counted(now.lost("moves"), "Move") + " lost" if now.lost("moves") else ""),
    ]
    if air := performance.atmosphere(now.ship, now.level_space):
        facts.append(fact("Atmosphere", f"{air.move:,}; {air.kmh:,} kmh"))
    if now.flawed("sensors"):
        facts.append(fact("Sensors", f"−{now.flawed('sensors')}D", "flaws"))
    controls = []
    if performance.drop_tank_stats(now.ship):
        controls.append(switch("tanks", "Drop tanks", bool(now.laden), actions.set_tanks))
    if spec.drop_ship:
        controls.append(switch("descent", "Descent", now.is_diving, actions.set_descent))
    if spec.baffled_space:
        facts.append(fact("Baffled fuel, units", f"{now.baffled_fuel:,} of {now.full_baffled_fuel:,}"))
        controls += [
            switch("baffled", "Baffled drive", now.is_baffled, actions.set_baffled),
            Control(
                "creep",
                "Move on it",
                actions.move_on_baffled_drive,
                [action_fields.whole_number("units", "Units", 1, shown=spec.baffled_space)],
            ),
            Control("refuel", "Refuel it", actions.refuel),
        ]
    if spec.hyperdrive or spec.backup_hyperdrive:
        added = ", ".join(f"{cause} {signed(amount)}" for cause, amount in now.astrogation.items())
        slow = "plotting takes twice as long" * now.has("slow plotting")
        difficulty = "No jump" if now.why_no_jump else signed(sum(now.astrogation.values()))
        facts.append(
            fact("Astrogation difficulty", difficulty, now.why_no_jump or ", ".join(filter(None, (added, slow))))
        )
        controls.append(Control("jump", "Jump", actions.jump))
    if spec.hyperdrive or spec.backup_hyperdrive or state.well_constant:
        well = [
            action_fields.whole_number(
                "constant", "Its constant", shown=state.well_constant or "", help="0 when the ship is clear."
            ),
            action_fields.whole_number("distance", "Units from its centre", shown=state.well_distance).optional(0),
        ]
        controls.append(Control("well", "Gravity well", actions.set_gravity_well, well))
    cells = (
        "drop_tank_step drop_tank_space drop_tank_maneuverability drop_ship_descent baffled_tank_range baffled_stealth"
    )
    return PlayPanel(
        "Flight",
        "sublight",
        facts,
        controls,
        " ".join(("gravity_bands", *(f"constants.{cell}" for cell in cells.split()))),
    )


def _supplies_panel(now: D6CurrentStats) -> PlayPanel:
    tanks = f"{now.tank_days:,} in the drop tanks; " if now.tank_days else ""
    facts = [
        fact(
            "Consumables",
            counted(now.own_days + now.tank_days, "day"),
            f"{tanks}{number(now.day_price, 2)} credits a day",
        )
    ]
    controls = [
        Control("day", "−1 day", actions.use_days),
        Control("days", "Let days pass", actions.use_days, [action_fields.whole_number("days", "Days", 1)]),
        Control("resupply", "Resupply", actions.resupply),
        Control("overhaul", "Make as new", actions.overhaul, is_gms=True, on_a_wreck=True),
    ]
    return PlayPanel("Supplies", "consumables", facts, controls, "classes.consumables_divisor")


def _flaw_panels(vessel: D6Vessel) -> Iterator[PlayPanel]:
    known = vessel.state.flaws
    hidden = [VesselFlaw.model_validate(flaw) for flaw in vessel.hidden_flaws]
    hidden = [flaw for flaw in hidden if all(flaw.name != each.name for each in known)]

    def listed(flaws: list[VesselFlaw]) -> list[Fact]:
        return [
            fact(flaw.name, "In effect" if flaw.in_effect else flaw.severity, flaw.effect, flaw.origin)
            for flaw in flaws
        ]

    if known:
        switches = (
            switch(f"flaw-{at}", flaw.name, flaw.in_effect, partial(actions.trigger_flaw, flaw=flaw))
            for at, flaw in enumerate(known)
        )
        yield PlayPanel("Known flaws", "flaws", listed(known), [replace(each, is_gms=True) for each in switches])
    if hidden:
        places = {flaw["name"]: at for at, flaw in enumerate(vessel.hidden_flaws)}
        controls = [
            Control(
                f"trigger-{places[flaw.name]}",
                f"Trigger: {flaw.name}",
                partial(actions.trigger_flaw, flaw=flaw),
                is_gms=True,
            )
            for flaw in hidden
        ]
        yield PlayPanel("Hidden flaws", "flaws", listed(hidden), controls, is_gms=True)


def panels(vessel: D6Vessel) -> Iterator[PlayPanel]:
    now = D6CurrentStats(vessel)
    yield _damage_panel(now)
    if guns := now.guns.values():
        controls = [control for gun in guns for control in _weapon_controls(now, gun)]
        yield PlayPanel("Weapons", "weapons", [_weapon_fact(now, gun) for gun in guns], controls)
    yield _flight_panel(now)
    yield _supplies_panel(now)
    yield from _flaw_panels(vessel)


PLAY = PlayRules(
    state_type=D6State,
    beat="round",
    figures=figures,
    vitals=vitals,
    panels=panels,
    clock=[Control("round", "Next round", hit_resolution.next_round)],
    part_names=lambda vessel: {"rounds": [*D6CurrentStats(vessel).guns]},
    fit_state=carry_over.fit_state_to_ship,
    start_scene=carry_over.reset_for_encounter,
    row_lists=lambda ship: {"weapon": ship.spec.weapons},
)
