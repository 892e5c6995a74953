"""A modular play sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.engine.arithmetic import Exact
from rules.engine.display import counted, fraction, number, percent, signed, tons
from rules.engine.reports import Fact, fact
from rules.modular import performance
from rules.modular.play import actions, carry_over, hit_resolution, repairs
from rules.modular.play.current_stats import ORDNANCE, ModularCurrentStats, figures
from rules.modular.play.damaged_shares import damaged_shares
from rules.modular.play.drawn_damage import drawn_damage
from rules.modular.play.firing import weapons_panel
from rules.modular.play.state import ModularState, ModularVessel
from rules.modular.play.weapon_summaries import weapon_summaries
from rules.modular.reports import bonus_facts
from rules.modular.workings import effects_working
from rules.play import action_fields
from rules.play.charges import HIRED_LABOUR
from rules.play.controls import Control, Gauge, PlayPanel, PlayRules, Vitals
from rules.play.crew import CrewRules

_AMOUNT = action_fields.whole_number("amount", "HP", 1)


def _condition_name(stats: ModularCurrentStats, is_damaged: bool) -> str:
    if stats.state.destroyed:
        return "Destroyed"
    if not stats.hull:
        return "No hull left"
    return "Damaged" if is_damaged else "Sound"


def vitals(vessel: ModularVessel) -> Vitals:
    stats = ModularCurrentStats(vessel)
    state = vessel.state
    gauges = [Gauge("Hull", stats.hull, stats.full_hull, f"{stats.hull:,} of {stats.full_hull:,}")]
    for name, held, full in zip(stats.facings, stats.shields, stats.built.spec.shields, strict=True):
        gauges.append(Gauge(name if len(stats.facings) > 1 else "Shield", held, full, f"{held:,} of {full:,}"))
    warnings = [
        f"{module.name} out" for key, module in stats.modules.items() if not (stats.working(key) or state.destroyed)
    ]
    if state.jump_in is not None:
        warnings.append(f"Jump in {state.jump_in}" if state.jump_in else "Ready to jump")
    is_damaged = stats.hull < stats.full_hull or bool(state.damaged)
    return Vitals(
        condition=_condition_name(stats, is_damaged),
        is_destroyed=state.destroyed,
        severity=2 if not stats.hull else int(is_damaged),
        figures=[
            ("Move", number(stats.moves)),
            ("Turn", number(stats.turns)),
            ("Attack", signed(performance.attack_bonus(stats.ship))),
            ("Defense", signed(performance.defense_bonus(stats.ship))),
        ],
        gauges=gauges,
        warnings=warnings,
        has_acted=None if state.destroyed else state.acted,
    )


def _damage_panel(stats: ModularCurrentStats) -> PlayPanel:
    sides = {str(index): name for index, name in enumerate(stats.facings)}
    where = action_fields.choice("side", "On", {**sides, "hull": "The hull, past any shield"})
    controls = [
        Control(
            "hit",
            "Take a hit",
            hit_resolution.resolve_hit,
            [_AMOUNT, where],
            "What a shield can't stop hits the hull.",
            is_quick=True,
        ),
        Control("mend", "Repair the hull", repairs.repair_hull, [_AMOUNT, HIRED_LABOUR], is_priced=True),
    ]
    if not stats.hull:
        controls.append(Control("destroy", "Mark it destroyed", hit_resolution.destroy, is_quick=True))
    if sides:
        each = action_fields.choice("side", "On", {"all": "Each facing", **sides})
        controls.append(Control("regenerate", "Regenerate", actions.regenerate_shields, [_AMOUNT, each], is_quick=True))
    if len(sides) > 1:
        fields = [
            _AMOUNT,
            action_fields.choice("source", "From", sides, "1"),
            action_fields.choice("side", "To", sides),
        ]
        note = f"A facing holds up to {fraction(stats.built.tables.numbers.angling_factor)} × its generator's HP."
        controls.append(Control("angle", "Angle shields", actions.angle_shields, fields, note, is_quick=True))
    working = effects_working(stats.ship, "hull_hp")
    facts = [fact("Full hull", f"{stats.full_hull:,} HP", working)] if working else []
    return PlayPanel("Hull and shields", "shields", facts, controls)


def _movement_fact(label: str, spaces: int, rate: Exact, carried: Exact) -> Fact:
    saved = f" + {fraction(carried)} carried" if carried else ""
    return fact(label, number(spaces), f"{fraction(rate)} a turn{saved}; saves {fraction((rate + carried) % 1)}")


def _flight_panel(stats: ModularCurrentStats) -> PlayPanel:
    state = stats.state
    facts = [
        _movement_fact("Moves this turn", stats.moves, stats.speed, state.move_carried),
        _movement_fact("Turns this turn", stats.turns, stats.turning, state.turn_carried),
    ]
    for label, stat, rate in (("Speed", "speed", stats.speed), ("Turning", "turning", stats.turning)):
        if not state.destroyed and (working := effects_working(stats.ship, stat)):
            facts.append(fact(label, fraction(rate), working))
    changed_stats = stats.built.effects.by_stat
    if stats.built.size.combat_bonuses or "attack_bonus" in changed_stats or "defense_bonus" in changed_stats:
        facts += bonus_facts(stats.ship)
    return PlayPanel("Flight", "engines", facts, [])


def _jump_panel(stats: ModularCurrentStats) -> PlayPanel:
    left = stats.state.jump_in
    odds = stats.early_jump
    if left is None:
        ship = stats.with_working_effects
        working = stats.why_no_jump or effects_working(ship, "jump_turns")
        facts = [fact("Turns to plot", number(performance.jump_turns(ship) or 0), working)]
        controls = [Control("plot", "Plot a jump", actions.plot_jump)]
    else:
        facts = [fact("Turns left", number(left), stats.why_no_jump or ("" if left else "The jump is safe."))]
        jump = Control("jump", "Jump", actions.jump, is_quick=True)
        if odds:
            names = {"lost": "Lost", "undamaged": "Undamaged", "moderate": "Moderate damage", "heavy": "Heavy damage"}
            chances = [
                (name, percent(getattr(odds, key))) for key, name in (names | {"destroyed": "Destroyed"}).items()
            ]
            facts += [fact(f"If it goes now: {name.lower()}", share, origin=odds.origin) for name, share in chances]
            rolls = (("lost", "Percentile roll for getting lost"), ("harm", "Percentile roll for damage"))
            fields = [action_fields.percentile(*each) for each in rolls]
            note = " · ".join(f"{name} {share}" for name, share in chances)
            jump = replace(jump, key="jump-early", label="Jump early", fields=fields, note=note)
        controls = [jump, Control("unplot", "Drop the plot", actions.cancel_jump)]
    return PlayPanel("Hyperspace", "hyperspace", facts, controls)


def _bays_panel(stats: ModularCurrentStats) -> PlayPanel:
    facts = []
    controls = []
    if "docking_bays" in stats.modules:
        free_bays = max(0, stats.working("docking_bays") - stats.state.bays_used)
        factor = stats.built.tables.numbers.docking_factor
        facts += [
            fact("Docking bays free", number(free_bays), "this turn"),
            fact("Docked", tons(stats.docked_tons), f"they take {fraction(factor)} × their mass"),
            fact("Free space", tons(stats.free_tons)),
        ]
        mass = [action_fields.tons("mass", "The ship's mass")]
        controls += [
            Control("dock", "Dock a ship", actions.dock, mass),
            Control("launch", "Launch a ship", actions.launch, mass),
        ]
    for kind in (kind for kind, key in ORDNANCE.items() if key in stats.modules):
        facts.append(fact(kind.capitalize(), f"{stats.ordnance_left(kind):,} of {stats.ordnance_capacity(kind):,}"))
        drop = partial(actions.drop_ordnance, kind=kind)
        many = action_fields.whole_number("count", kind.capitalize(), 1)
        controls += [
            Control(f"{kind}-one", f"Drop a {kind[:-1]}", drop),
            Control(f"{kind}-many", f"Drop {kind}", drop, [many]),
            Control(
                f"{kind}-load",
                f"Load {kind}",
                partial(actions.rearm, kind=kind),
                [many.optional()],
                "Blank fills the bay.",
            ),
        ]
    return PlayPanel("Bays", "cargo", facts, controls)


def _module_fact(stats: ModularCurrentStats, key: str) -> Fact:
    module = stats.modules[key]
    working = stats.working(key)
    if not module.is_standard:
        details = " · ".join(filter(None, module.details))
        return fact(module.name, f"{working:,} of {module.fitted:,} working", details)
    if not working:
        return fact(module.name, "Failed")
    status = "On backup" if working < module.fitted else "Working"
    return fact(module.name, status, f"{counted(working - 1, 'backup')} left")


def _is_listed(stats: ModularCurrentStats, key: str) -> bool:
    """Weapons have a panel of their own."""
    module = stats.modules[key]
    if module.part.startswith("weapons."):
        return False
    has_backups = module.is_standard and module.fitted > 1
    return key == "sensors" or key.startswith("equipment-") or has_backups or stats.working(key) < module.fitted


def _modules_panel(stats: ModularCurrentStats) -> PlayPanel:
    working = {key: module.name for key, module in stats.modules.items() if stats.working(key)}
    damaged = {key: module.name for key, module in stats.modules.items() if stats.working(key) < module.fitted}
    controls = []
    if working:
        fields = [action_fields.choice("key", "Module", working)]
        controls.append(Control("break", "Damage a module", partial(actions.set_damaged, change=1), fields))
    if damaged:
        fields = [action_fields.choice("key", "Module", damaged), HIRED_LABOUR]
        controls.append(Control("fix", "Repair a module", repairs.repair_module, fields, is_priced=True))
    controls.append(Control("overhaul", "Make as new", actions.overhaul, gm_only=True, allowed_when_destroyed=True))
    shown = (key for key in stats.modules if _is_listed(stats, key))
    return PlayPanel("Modules", "backups", [_module_fact(stats, key) for key in shown], controls)


def panels(vessel: ModularVessel) -> Iterator[PlayPanel]:
    stats = ModularCurrentStats(vessel)
    if (weapons := weapons_panel(stats)).facts:
        yield weapons
    yield _damage_panel(stats)
    yield _flight_panel(stats)
    if "hyperdrives" in stats.modules:
        yield _jump_panel(stats)
    if (bays := _bays_panel(stats)).controls:
        yield bays
    yield _modules_panel(stats)


PLAY = PlayRules(
    state_type=ModularState,
    time_unit="turn",
    figures=figures,
    vitals=vitals,
    panels=panels,
    weapons=weapon_summaries,
    drawn_damage=drawn_damage,
    damaged_shares=damaged_shares,
    clock_controls=[Control("turn", "Next turn", actions.next_turn)],
    part_names=lambda vessel: {"damaged": [*ModularCurrentStats(vessel).modules]},
    fit_state_to_ship=carry_over.fit_state_to_ship,
    reset_for_encounter=carry_over.reset_for_encounter,
    damaged_parts=lambda vessel: ModularCurrentStats(vessel).with_working_effects.damaged_parts,
    repair_bill=repairs.repair_bill,
    row_lists=carry_over.row_lists,
    # Its text has no skill rolls, so its crew have only names.
    crew=CrewRules(stations=("pilot", "navigator", "gunner", "shields", "sensors", "engineer")),
)
