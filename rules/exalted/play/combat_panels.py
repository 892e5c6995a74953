"""The fighting half of an Exalted play sheet."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from rules.engine.display import fraction, number, signed
from rules.engine.reports import Fact, fact
from rules.engine.tables import in_use
from rules.exalted import performance
from rules.exalted.play import crew_actions, crew_fields, hit_resolution, power, ticks
from rules.exalted.play.attack import Attack, called_shot_penalty, resolve_attack
from rules.exalted.play.attack_rules import ABILITIES, DAMAGE_TYPES, attack_pool, max_shots
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.dice_pools import format_dice, format_modifiers, real_dice_field
from rules.exalted.play.state import MAIN_PARTS, ExaltedContext
from rules.exalted.stat_block import by_damage_type
from rules.exalted.stats import effect_working
from rules.exalted.tables import ExaltedWeaponType
from rules.play import action_fields
from rules.play.controls import Control, PlayPanel, switch

OUT_OF_TURN = action_fields.checkbox("out_of_turn", "Out of turn: a flurry, a counterattack or another crew member")
_DEFENSES = {"best": "Whichever is higher", "dodge": "Dodge", "parry": "Parry", "none": "None"}


def damage_panel(stats: ExaltedCurrentStats) -> PlayPanel:
    controls = [
        Control("damage", "+1 level", partial(hit_resolution.mark_levels, levels=1), is_quick=True),
        Control(
            "mend",
            "−1 level",
            partial(hit_resolution.mark_levels, levels=-1),
            is_quick=True,
            allowed_when_destroyed=True,
        ),
        Control(
            "levels",
            "Mark levels",
            hit_resolution.mark_levels,
            [action_fields.whole_number("levels", "Levels of damage", 1, 1000)],
        ),
        Control(
            "hit",
            "Take a hit",
            hit_resolution.take_hit,
            [
                action_fields.whole_number("raw", "Raw damage", 1, 500),
                action_fields.choice("kind", "Type", DAMAGE_TYPES, "L"),
                action_fields.whole_number("least", "The attacker's Essence or Overwhelming", 0, 100, 1),
                action_fields.checkbox("by_hand", "I'll roll the damage with real dice"),
            ],
            note="From something with no sheet here. It goes through hardness and soak.",
        ),
    ]
    if working := {key: name for key, name in stats.parts.items() if key not in stats.state.offline}:
        controls.append(
            Control(
                "offline", "Knock offline", hit_resolution.knock_offline, [action_fields.choice("key", "Part", working)]
            )
        )
    facts = [fact("Frame's soak", by_damage_type(stats.built.frame.soak))]
    if shields := stats.ship.shields:
        worn = stats.state.onslaught * stats.numbers.onslaught
        soak = by_damage_type(tuple(max(0, each - worn) for each in shields.soak))
        why = stats.why_not_working("shields") or ("" if stats.shields_up else "They are off, or short of motes.")
        facts += [
            fact("Shields' soak", "None" if why else soak, why or (f"onslaught −{worn} this tick" if worn else "")),
            *([] if why else [fact("Shields' hardness", by_damage_type(shields.hardness))]),
        ]
    return PlayPanel("Damage", "combat", facts, controls)


def _attack_control(stats: ExaltedCurrentStats, weapon: ExaltedWeaponType) -> Control:
    tables = stats.built.tables
    parts = MAIN_PARTS | {row.key: row.name for row in in_use(tables.systems) if not row.extra_levels}
    called = {key: f"{name} ({called_shot_penalty(tables, key)})".replace("-", "−") for key, name in parts.items()}
    fields = [action_fields.vessel("target", "Target").optional()]
    if max_shots(weapon) > 1:
        fields.append(action_fields.whole_number("shots", f"Shots, up to {weapon.rate}", 1, max_shots(weapon), 1))
    if weapon.splash or weapon.disrupting:
        where = f"Within {stats.numbers.splash_range:,} m of it" if weapon.splash else "Adjacent to it"
        fields.append(action_fields.vessels("nearby", where))
    if "targeting" in stats.parts:
        fields.append(action_fields.choice("ability", "Fire with", ABILITIES, "archery"))
    fields += [
        real_dice_field(),
        action_fields.choice("called", "Called shot", {"": "None", **called}).extra(""),
        action_fields.modifier("dice", "Dice added", "Stunts, Charms, other specialties, or a flurry's penalty."),
        action_fields.modifier("successes", "Successes added"),
        action_fields.modifier("dv", "Added to the target's DV", "Or its whole DV, if it has no sheet."),
        action_fields.modifier("raw", "Raw damage added"),
        OUT_OF_TURN if stats.state.wait and stats.state.lock is None else OUT_OF_TURN.extra(False),
    ]

    def act(context: ExaltedContext, **values: Any) -> None:
        resolve_attack(context, Attack(weapon, **values))

    cost = power.format_motes(stats.cost("weapons", weapon))
    note = f"{format_dice(archery_pool(stats, weapon))} with Archery. {cost} a shot."
    return Control(f"attack-{weapon.key}", f"Attack: {weapon.name}", act, fields, note, is_quick=True)


def archery_pool(stats: ExaltedCurrentStats, weapon: ExaltedWeaponType) -> int:
    return max(0, sum(attack_pool(stats, weapon).values()))


def _weapon_fact(stats: ExaltedCurrentStats, weapon: ExaltedWeaponType) -> Fact:
    cost = power.format_motes(stats.cost("weapons", weapon))
    details = f"Speed {weapon.speed} · Rate {weapon.rate} · {weapon.range:,} m · {cost}"
    dice = f"{format_dice(archery_pool(stats, weapon))}, {weapon.damage}{weapon.damage_type}"
    return fact(weapon.name, "Can't fire" if stats.why_not_working("weapons") else dice, details, weapon.origin)


def action_panel(stats: ExaltedCurrentStats) -> PlayPanel:
    state = stats.state
    controls = []
    for blow in state.blows[:1]:
        label = f"Roll damage: {format_dice(blow.dice)}"
        controls.append(
            Control(
                "blow",
                label,
                hit_resolution.roll_pending_damage,
                [real_dice_field()],
                "A 10 counts once.",
                is_quick=True,
                allowed_when_destroyed=True,
                is_follow_up=True,
            )
        )
    controls += [_attack_control(stats, weapon) for weapon in stats.weapons.values()]
    if stats.weapons:
        controls.append(Control("lock", "Lock", ticks.lock_on, is_quick=True))
    controls.append(Control("evade", "Evade", partial(ticks.simple_action, key="evade"), is_quick=True))
    if offline := {key: name for key, name in stats.parts.items() if key in state.offline}:
        fields = [
            action_fields.choice("part", "Part", offline),
            *crew_fields.reroute_fields(stats.vessel),
            real_dice_field(),
            OUT_OF_TURN,
        ]
        controls.append(Control("reroute", "Reroute Power", crew_actions.reroute, fields))
    with_own_control = ("attack", "lock", "evade", "reroute", "boost", "move")
    others = {row.key: row.name for row in in_use(stats.built.tables.actions) if row.key not in with_own_control}
    fields = [
        action_fields.choice("key", "Action", others),
        action_fields.text_line("effect", "What it does").optional(""),
        action_fields.whole_number("speed", "Speed, if the action's varies", 0, 100).optional(0),
        action_fields.whole_number("dv_penalty", "DV lost, if the action's varies", 0, 100).optional(0),
        OUT_OF_TURN,
    ]
    controls.append(Control("action", "Other action", ticks.other_action, fields))
    facts = [_weapon_fact(stats, weapon) for weapon in stats.weapons.values()]
    if state.lock is not None:
        facts.append(fact("Lock", signed(state.lock), f"a die a tick, up to {stats.numbers.most_lock_dice}"))
    return PlayPanel("Actions", "combat", facts, controls)


def _damage_factor_note(stats: ExaltedCurrentStats, figure: str) -> str:
    return "" if stats.factor(figure) == 1 else f"× {fraction(stats.factor(figure))} for its damage"


def _joined(notes: Iterable[str]) -> str:
    return "; ".join(filter(None, notes))


def _speed_working(stats: ExaltedCurrentStats) -> str:
    working = (effect_working(stats.ship, "brynns"), _damage_factor_note(stats, "speed"))
    return stats.why_no_warp or _joined(working)


def flight_panel(stats: ExaltedCurrentStats) -> PlayPanel:
    state = stats.state
    ship = stats.ship
    parry = stats.parry()
    halved = f"(Wits + Sail {ship.spec.pilot_pool}, Maneuver {signed(stats.maneuver)}) ÷ 2, rounded up"
    output = f"{ship.thrusters.name}, {ship.thrusters.thrust:,}" if ship.thrusters else "no working thrusters"
    if ship.frame.thrust_penalty:
        output += f"; frame −{ship.frame.thrust_penalty:,}"
    with_effects = ship.effects.working("thrust_per_tick", output) if stats.thrust else ""
    thrust = (
        with_effects or output,
        _damage_factor_note(stats, "thrust"),
        f"Boost +{ship.thrusters.boost:,}" if ship.thrusters and stats.is_boosting else "",
    )
    halved_pool = max(0, performance.halved_dodge_pool(ship, stats.maneuver))
    dodge_effects = ship.effects.working("dodge_dv", f"{halved_pool:,} after halving")
    dodge = (halved, dodge_effects, format_modifiers(stats.dodge_modifiers))
    maneuver = (effect_working(stats.flying_ship, "maneuver"), _damage_factor_note(stats, "maneuver"))
    facts = [
        fact("Dodge DV", number(stats.dodge_dv), _joined(dodge)),
        *([fact("Parry DV", number(parry[0]), f"with {parry[1].name}")] if parry else []),
        *(
            fact(each.name, signed(each.parry_bonus), "to Parry DV against ballistic attacks")
            for each in stats.active_defenses
        ),
        fact("Thrust, m a tick", number(stats.thrust), _joined(thrust)),
        fact("Maneuver", signed(stats.maneuver), _joined(maneuver)),
    ]
    if "warp_drive" in stats.parts or stats.brynns:
        facts.append(fact("Speed, Brynns", number(stats.brynns), _speed_working(stats)))
    orders = [action_fields.choice("defense", "Defend with", _DEFENSES, state.defense)]
    if any(system.parry_bonus for system in stats.built.systems):
        orders.append(
            action_fields.checkbox("active_defense", "Spend motes on active defense", initial=state.active_defense)
        )
    controls = [
        switch("boost", "Boost", stats.is_boosting, power.set_boost),
        switch("atmosphere", "Atmosphere", state.atmosphere, power.set_atmosphere),
        Control(
            "pilot",
            "Piloting roll",
            crew_actions.pilot,
            [action_fields.whole_number("difficulty", "Difficulty", 1, 100, 1), real_dice_field()],
        ),
        Control(
            "defense",
            f"Defense: {state.defense}",
            crew_actions.set_state_fields,
            orders,
            "This stands for every attack.",
        ),
    ]
    return PlayPanel("Flight and defense", "defense", facts, controls)
