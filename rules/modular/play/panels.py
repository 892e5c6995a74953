"""A modular play sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.engine.arithmetic import Exact
from rules.engine.display import counted, fraction, number, percent, signed, tons
from rules.engine.reports import Fact, fact
from rules.modular import performance
from rules.modular.play import actions, carry_over
from rules.modular.play.current_stats import ORDNANCE, ModularCurrentStats, figures
from rules.modular.play.state import ModularState, ModularVessel
from rules.play import action_fields
from rules.play.controls import Control, Gauge, PlayPanel, PlayRules, Vitals

_AMOUNT = action_fields.whole_number("amount", "HP", 1)


def vitals(vessel: ModularVessel) -> Vitals:
    now = ModularCurrentStats(vessel)
    state = vessel.state
    gauges = [Gauge("Hull", now.hull, now.full_hull, f"{now.hull:,} of {now.full_hull:,}")]
    for name, held, full in zip(now.facings, now.shields, now.built.spec.shields, strict=True):
        gauges.append(Gauge(name if len(now.facings) > 1 else "Shield", held, full, f"{held:,} of {full:,}"))
    warnings = [
        f"{module.name} out" for key, module in now.modules.items() if not (now.working(key) or state.destroyed)
    ]
    if state.jump_in is not None:
        warnings.append(f"Jump in {state.jump_in}" if state.jump_in else "Ready to jump")
    is_hurt = now.hull < now.full_hull or bool(state.damaged)
    return Vitals(
        condition="Destroyed"
        if state.destroyed
        else "No hull left"
        if not now.hull
        else "Damaged"
        if is_hurt
        else "Sound",
        is_destroyed=state.destroyed,
        alarm=2 if not now.hull else int(is_hurt),
        figures=[
            ("Move", number(now.moves)),
            ("Turn", number(now.turns)),
            ("Attack", signed(performance.bonus(now.ship, now.speed))),
            ("Defense", signed(performance.bonus(now.ship, now.turning))),
        ],
        gauges=gauges,
        warnings=warnings,
    )


def _damage_panel(now: ModularCurrentStats) -> PlayPanel:
    sides = {str(at): name for at, name in enumerate(now.facings)}
    where = action_fields.choice("side", "On", {**sides, "hull": "The hull, past any shield"})
    controls = [
        Control(
            "hit",
            "Take a hit",
            actions.resolve_hit,
            [_AMOUNT, where],
            "What a shield can't stop hits the hull.",
            is_quick=True,
        ),
        Control("mend", "Mend the hull", actions.repair_hull, [_AMOUNT]),
    ]
    if not now.hull:
        controls.append(Control("destroy", "Mark it destroyed", actions.destroy, is_quick=True))
    if sides:
        each = action_fields.choice("side", "On", {"all": "Each facing", **sides})
        controls.append(Control("regenerate", "Regenerate", actions.regenerate_shields, [_AMOUNT, each], is_quick=True))
    if len(sides) > 1:
        wanted = [
            _AMOUNT,
            action_fields.choice("source", "From", sides, "1"),
            action_fields.choice("side", "To", sides),
        ]
        most = f"A facing holds up to {fraction(now.built.tables.numbers.angling_factor)} × its generator's HP."
        controls.append(Control("angle", "Angle shields", actions.angle_shields, wanted, most, is_quick=True))
    return PlayPanel(
        "Hull and shields", "shields", [], controls, "sizes.hull_hp sizes.armor_hp constants.angling_factor"
    )


def _movement_fact(label: str, spaces: int, rate: Exact, carried: Exact) -> Fact:
    saved = f" + {fraction(carried)} carried" if carried else ""
    return fact(label, number(spaces), f"{fraction(rate)} a turn{saved}; saves {fraction((rate + carried) % 1)}")


def _flight_panel(now: ModularCurrentStats) -> PlayPanel:
    state = now.state
    facts = [
        _movement_fact("Moves this turn", now.moves, now.speed, state.move_carried),
        _movement_fact("Turns this turn", now.turns, now.turning, state.turn_carried),
    ]
    if now.built.size.combat_bonuses:
        facts += [
            fact("Attack bonus", signed(performance.bonus(now.ship, now.speed)), "speed rounded down; fixed guns only"),
            fact("Defense bonus", signed(performance.bonus(now.ship, now.turning)), "turning rounded down"),
        ]
    return PlayPanel("Flight", "engines", facts, [], "sizes.booster_speed sizes.thruster_turning sizes.combat_bonuses")


def _jump_panel(now: ModularCurrentStats) -> PlayPanel:
    left = now.state.jump_in
    odds = now.early_jump
    if left is None:
        facts = [fact("Turns to plot", number(performance.jump_turns(now.built) or 0), now.why_no_jump)]
        controls = [Control("plot", "Plot a jump", actions.plot_jump)]
    else:
        facts = [fact("Turns left", number(left), now.why_no_jump or ("" if left else "The jump is safe."))]
        go = Control("jump", "Jump", actions.jump, is_quick=True)
        if odds:
            names = {"lost": "Lost", "undamaged": "Undamaged", "moderate": "Moderate damage", "heavy": "Heavy damage"}
            chances = [
                (name, percent(getattr(odds, key))) for key, name in (names | {"destroyed": "Destroyed"}).items()
            ]
            facts += [fact(f"If it goes now: {name.lower()}", share, origin=odds.origin) for name, share in chances]
            rolls = (("lost", "Percentile roll for getting lost"), ("harm", "Percentile roll for damage"))
            wanted = [action_fields.percentile(*each) for each in rolls]
            note = " · ".join(f"{name} {share}" for name, share in chances)
            go = replace(go, key="jump-early", label="Jump early", asks=wanted, note=note)
        controls = [go, Control("unplot", "Drop the plot", actions.cancel_jump)]
    return PlayPanel("Hyperspace", "hyperspace", facts, controls, "switches.jump_turns constants.slots_per_jump_turn")


def _bays_panel(now: ModularCurrentStats) -> PlayPanel:
    facts = []
    controls = []
    if "docking_bays" in now.modules:
        free_bays = max(0, now.working("docking_bays") - now.state.bays_used)
        factor = now.built.tables.numbers.docking_factor
        facts += [
            fact("Docking bays free", number(free_bays), "this turn"),
            fact("Docked", tons(now.ship.spec.docked_tons), f"they take {fraction(factor)} × their mass"),
            fact("Free space", tons(now.free_tons)),
        ]
        mass = [action_fields.tons("mass", "The ship's mass")]
        controls += [
            Control("dock", "Dock a ship", actions.dock, mass),
            Control("launch", "Launch a ship", actions.launch, mass),
        ]
    for kind in (kind for kind, key in ORDNANCE.items() if key in now.modules):
        facts.append(fact(kind.capitalize(), f"{now.left(kind):,} of {now.load(kind):,}"))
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
    return PlayPanel(
        "Bays", "cargo", facts, controls, "constants.docking_factor constants.first_bay_load constants.further_bay_load"
    )


def _module_fact(now: ModularCurrentStats, key: str) -> Fact:
    module = now.modules[key]
    working = now.working(key)
    if module.is_standard:
        spare = counted(working - 1, "backup") + " left" if working else ""
        return fact(
            module.name, "Failed" if not working else "On backup" if working < module.fitted else "Working", spare
        )
    return fact(module.name, f"{working:,} of {module.fitted:,}", "working")


def _modules_panel(now: ModularCurrentStats) -> PlayPanel:
    sound = {key: module.name for key, module in now.modules.items() if now.working(key)}
    hurt = {key: module.name for key, module in now.modules.items() if now.working(key) < module.fitted}
    controls = [
        Control(
            key, label, partial(actions.set_damaged, change=change), [action_fields.choice("key", "Module", modules)]
        )
        for key, label, change, modules in (("break", "Damage a module", 1, sound), ("fix", "Mend a module", -1, hurt))
        if modules
    ]
    controls.append(Control("overhaul", "Make as new", actions.overhaul, is_gms=True, on_a_wreck=True))
    shown = (
        key
        for key, each in now.modules.items()
        if key in hurt or key.startswith("weapon") or (each.is_standard and each.fitted > 1)
    )
    return PlayPanel("Modules", "backups", [_module_fact(now, key) for key in shown], controls)


def panels(vessel: ModularVessel) -> Iterator[PlayPanel]:
    now = ModularCurrentStats(vessel)
    yield _damage_panel(now)
    yield _flight_panel(now)
    if "hyperdrives" in now.modules:
        yield _jump_panel(now)
    if (bays := _bays_panel(now)).controls:
        yield bays
    yield _modules_panel(now)


PLAY = PlayRules(
    state_type=ModularState,
    beat="turn",
    figures=figures,
    vitals=vitals,
    panels=panels,
    clock=[Control("turn", "Next turn", actions.next_turn)],
    part_names=lambda vessel: {"damaged": [*ModularCurrentStats(vessel).modules]},
    fit_state=carry_over.fit_state_to_ship,
    start_scene=carry_over.reset_for_encounter,
    row_lists=carry_over.row_lists,
)
