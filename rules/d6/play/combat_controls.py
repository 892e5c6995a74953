"""The buttons and dialogs of a D6 fight: firing, dodging, shields and tractor beams."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.d6 import printed
from rules.d6.play import combined_fire, defense, firing, shot_rules, tractor_beams
from rules.d6.play.current_stats import CurrentWeapon, D6CurrentStats
from rules.d6.play.skills import known_skill, skill_field
from rules.d6.play.state import D6Vessel
from rules.play import action_fields
from rules.play.action_fields import ActionField
from rules.play.controls import Control

SCALES = {"starfighter": "Starfighter", "capital": "Capital"}
SYSTEM_DIE = action_fields.whole_number("face", "The die for the system hit", 1, 6, help=action_fields.BLANK_IS_ROLLED)
STRUCK_ARC = action_fields.choice("arc", "Struck arc", shot_rules.ARCS.items()).optional("front")
_REAL_DICE_HELP = "The total, or each die with the Wild Die first."
_DAMAGE_ROLL = action_fields.real_dice("rolled", "Damage roll", _REAL_DICE_HELP)
_ROLL_TO_RESIST = action_fields.real_dice("resisted", "Roll to resist", _REAL_DICE_HELP)
DAMAGE_DICE = (_DAMAGE_ROLL, _ROLL_TO_RESIST, SYSTEM_DIE.extra())
_OWN_ROLL = action_fields.real_dice("rolled", "Real dice", _REAL_DICE_HELP)
_ACTIONS = action_fields.whole_number("actions", "Actions this round", 1, 20, help="Each past the first costs 1D.")


def _further_dice(name: str, label: str) -> ActionField:
    """Without the help, which the dialog has already given once."""
    return replace(action_fields.real_dice(name, label, ""), help="").extra()


def _range_field(stats: D6CurrentStats, weapon: CurrentWeapon | None) -> ActionField:
    """A printed range like 1-3/12/25 gives the units of short, medium and long range."""
    bands = printed.space_range(weapon.spec, weapon.row).split("/") if weapon else []
    units = {}
    if len(bands) == 3:
        short, medium, long = (band.strip() for band in bands)
        units = {"short": f" ({short})", "medium": f" (to {medium})", "long": f" (to {long})"}
    options = {
        key: f"{name}{units.get(key, '')}: difficulty {shot_rules.range_difficulty(stats.numbers, key)}"
        for key, name in shot_rules.RANGES.items()
    }
    return action_fields.choice("range", "Range", {"": "Choose…", **options}).optional()


def _shot_fields(
    vessel: D6Vessel, range_field: ActionField, gunnery: ActionField, weapons: Sequence[CurrentWeapon]
) -> list[ActionField]:
    piloting = replace(action_fields.short_dice("piloting", "Its piloting"), placeholder="If not known")
    harms = {weapon.row.harm for weapon in weapons}
    speed = action_fields.whole_number("space", "Its speed, if not full").extra()
    return [
        action_fields.vessel("target", "Target").optional(),
        range_field,
        *([STRUCK_ARC] if "energy" in harms else []),
        action_fields.checkbox("dodge", "It dodges"),
        gunnery.optional(),
        piloting.extra() if vessel.player_controlled else piloting.optional(),
        action_fields.real_dice("attack", "Roll to hit", _REAL_DICE_HELP),
        action_fields.checkbox("hit", "It hit: skip the roll"),
        _further_dice("dodged", "Its dodge roll"),
        _further_dice("rolled", "Damage roll"),
        _further_dice("resisted", "Roll to resist"),
        replace(SYSTEM_DIE, label="System die", help="").extra(),
        _ACTIONS.extra(1),
        action_fields.modifier("added", "Add to the difficulty"),
        *([speed] if "physical" in harms else []),
    ]


def _fire_note(vessel: D6Vessel, stats: D6CurrentStats, weapon: CurrentWeapon) -> str:
    gap = stats.numbers.capital_scale - stats.numbers.starfighter_scale
    scale = "Starfighters add {} to dodge it." if weapon.row.scale == "capital" else "Add {} against a capital ship."
    gunnery = known_skill(vessel, "gunnery", weapon.key)
    pool = None if gunnery is None else shot_rules.attack_pool(gunnery, weapon, None)
    to_hit = f"{pool.total} ({pool.working})" if pool else f"gunnery + {weapon.fire_control}"
    power = "Its strength" if weapon.row.harm == "none" else "Damage"
    return f"Roll to hit with {to_hit}. {scale.format(gap)} {power} is {weapon.damage}."


def fire_controls(vessel: D6Vessel, stats: D6CurrentStats, weapon: CurrentWeapon) -> Iterator[Control]:
    gunnery = skill_field(vessel, "gunnery", "Gunnery", weapon.key)
    yield Control(
        f"fire-{weapon.key}",
        f"Fire: {weapon.name}",
        partial(firing.fire, key=weapon.key),
        _shot_fields(vessel, _range_field(stats, weapon), gunnery, [weapon]),
        _fire_note(vessel, stats, weapon),
        is_quick=True,
    )
    if weapon.row.takes_ammo:
        yield Control(f"spend-{weapon.key}", f"−1 {weapon.name}", partial(firing.spend_round, key=weapon.key))


def _combined_fire_control(vessel: D6Vessel, stats: D6CurrentStats, weapons: Sequence[CurrentWeapon]) -> Control:
    names = {weapon.key: f"{weapon.name}: {combined_fire.guns_ready(weapon):,} ready" for weapon in weapons}
    bonus_uses = {"damage": "Damage", "attack": "The roll to hit", "both": "Half each"}
    gunnery = replace(action_fields.short_dice("gunnery", "Gunnery"), placeholder="The best gunner's")
    guns = action_fields.whole_number("guns", "Guns of this ship", 1)
    fields = [
        action_fields.choice("key", "Weapon", names),
        action_fields.vessels("allies", "Joined by", allies_only=True),
        replace(guns, placeholder="All it can direct").optional(),
        skill_field(vessel, "command", "Leader's command"),
        action_fields.whole_number("difficulty", "Command difficulty", 1, 1000, stats.numbers.command_difficulty),
        action_fields.checkbox("leader_fires", "The leader fires too: −1D"),
        action_fields.choice("bonus_to", "The bonus goes to", bonus_uses),
        _further_dice("commanded", "Command roll"),
        *_shot_fields(vessel, _range_field(stats, weapons[0] if len(weapons) == 1 else None), gunnery, weapons),
    ]
    note = "A leader directs one gun or vessel for each die of command. Each adds a pip to one shot."
    return Control("combine", "Combine fire", combined_fire.combine_fire, fields, note, is_quick=True)


def pending_damage_controls(vessel: D6Vessel) -> Iterator[Control]:
    if pending := vessel.state.pending_hit:
        yield Control(
            "roll-damage",
            "Roll damage",
            partial(firing.roll_pending_damage, pending=pending),
            DAMAGE_DICE,
            f"Roll {pending.working}.",
            is_quick=True,
            allowed_when_destroyed=True,
            is_follow_up=True,
        )


def battery_controls(vessel: D6Vessel, stats: D6CurrentStats) -> Iterator[Control]:
    """For all the weapons together."""
    if weapons := [weapon for weapon in stats.weapons.values() if not weapon.row.gravity_well]:
        yield _combined_fire_control(vessel, stats, weapons)
    if vessel.state.holding:
        yield Control("release", "Release tractor beam", tractor_beams.release, is_quick=True)


def evasion_controls(vessel: D6Vessel, stats: D6CurrentStats) -> Iterator[Control]:
    if vessel.state.held_by:
        note = f"Roll hull {stats.hull}, with scale, above the beam. Losing by much strains the drives."
        yield Control("break-free", "Break free", tractor_beams.break_free, [_ROLL_TO_RESIST], note, is_quick=True)
    if vessel.state.dodge:
        return
    kinds = {"reaction": "Reaction: replaces the range", "full": "Full: adds to the range"}
    is_small = stats.ship.ship_class.scale == "starfighter"
    fields = [
        action_fields.choice("kind", "Dodge", kinds),
        *([action_fields.choice("scale", "Against weapons of scale", SCALES)] if is_small else []),
        skill_field(vessel, "piloting", "Piloting"),
        _OWN_ROLL,
        _ACTIONS.extra(1),
    ]
    gap = stats.numbers.capital_scale - stats.numbers.starfighter_scale
    scale = f", and {gap} more against capital weapons" if is_small else ""
    note = f"Roll piloting + {stats.maneuverability}{scale}. It stands until the round ends."
    yield Control("dodge", "Dodge", defense.dodge, fields, note, is_quick=True)


def shield_controls(vessel: D6Vessel, stats: D6CurrentStats) -> Iterator[Control]:
    arcs = vessel.state.shield_arcs
    if stats.shields:
        shares = [
            action_fields.short_dice(arc, name, initial=str((arcs or {}).get(arc, ""))).optional()
            for arc, name in shot_rules.ARCS.items()
        ]
        fields = [
            *(replace(share, placeholder="0D") for share in shares),
            skill_field(vessel, "shields", "Shields skill"),
        ]
        needed = ", ".join(str(shot_rules.shields_difficulty(stats.numbers, count)) for count in range(1, 5))
        note = (
            f"Share out {stats.shields}. Now: {defense.describe_arcs(stats)}. "
            f"One to four arcs need {needed}. A failed roll covers none."
        )
        yield Control("angle", "Angle shields", defense.angle_shields, [*fields, _OWN_ROLL], note, is_quick=True)
    if arcs is not None:
        yield Control("level", "Shields to the front", defense.reset_shields)


def combat_warnings(stats: D6CurrentStats) -> Iterator[str]:
    state = stats.state
    if dodge := state.dodge:
        totals = " or ".join(str(total) for total in dodge.totals.values())
        yield f"Full dodge: {totals}" if dodge.kind == "full" else f"Dodging: {totals}"
    if state.shield_arcs is not None:
        yield f"Shields: {defense.describe_arcs(stats)}"
    if state.held_by:
        yield "Held by a tractor beam"
    if state.holding:
        yield "Tractor beam locked on"
