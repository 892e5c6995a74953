"""Resolves a D6 hit: the damage roll, the roll to resist, and the damage chart."""

import re
from dataclasses import dataclass
from typing import cast

from rules.d6.play import shot_rules
from rules.d6.play.current_stats import PACES, CurrentWeapon, D6CurrentStats
from rules.d6.play.shot_rules import Pool
from rules.d6.play.state import Arc, D6Context, D6Vessel, DamageLevel, Harm
from rules.d6.play.tables import DAMAGE_LEVELS, DamageResult
from rules.dice import Dice
from rules.engine.display import capitalize_first, signed
from rules.engine.rolling import SIDES, NotAllowed, dice_count, roll_dice, typed_roll
from rules.engine.values import MAX_ROWS
from rules.play.action_context import Visibility

_MOUNTS_IN_ARC = re.compile(r"(?:^|[,;]) *([0-9]{1,6}) +([^,;]+)")
_MILDEST_FIRST = ("none", *DAMAGE_LEVELS, "destroyed")


@dataclass(frozen=True)
class Hit:
    dice: Dice
    scale: str = "starfighter"
    kind: str = "energy"
    arc: Arc = "front"
    # From real dice.
    rolled: list[int] | None = None
    resisted: list[int] | None = None
    face: int | None = None


def roll_pool(context: D6Context, pool: Dice, typed: list[int] | None) -> tuple[int, list[tuple[int, bool]]]:
    """A Wild Die of 1 counts as it falls. The GM may overrule the result."""
    if not dice_count(pool):
        return pool.pips, []
    roll = roll_dice(pool, lambda: context.roll_die(SIDES)) if typed is None else typed_roll(pool, typed)
    return roll.total, [*((face, True) for face in roll.wild), *((face, False) for face in roll.others)]


def roll_damage(context: D6Context, pool: Pool, typed: list[int] | None) -> int:
    total, dice = roll_pool(context, pool.total, typed)
    text = f"{capitalize_first(pool.working)}: {total}."
    context.log(text, visibility=Visibility.WEAPONS, fallback=f"Damage: {total}.", dice=dice)
    return total


def check_target(target: D6Vessel, resisted: list[int] | None) -> None:
    if target.state.level == "destroyed":
        raise NotAllowed(f"{target} is already destroyed.")
    if resisted and target.visibility < Visibility.SYSTEMS:
        raise NotAllowed(f"You don't know the dice of {target}, so leave its roll to resist to the app.")


def roll_margin(context: D6Context, target: D6Vessel, hit: Hit) -> int:
    """The damage roll less the roll to resist."""
    check_target(target, hit.resisted)
    stats = D6CurrentStats(target)
    total = roll_damage(context, shot_rules.damage_pool(hit.dice, hit.scale, stats), hit.rolled)
    pool = shot_rules.resistance_pool(stats, hit.scale, hit.kind, stats.shields_facing(hit.arc))
    resisted, dice = roll_pool(context, pool.total, hit.resisted)
    is_partly_shielded = hit.kind == "energy" and stats.shields_facing(hit.arc) != stats.shields
    side = f" on the {hit.arc} arc" if is_partly_shielded else ""
    text = f"{target} resists{side} with {pool.working}: {resisted}. The difference is {signed(total - resisted)}."
    context.log(text, target, Visibility.SYSTEMS, fallback=f"{target} resists.", dice=dice)
    return total - resisted


def resolve_hit(context: D6Context, target: D6Vessel, hit: Hit) -> None:
    band = shot_rules.damage_band(target.ship.tables, roll_margin(context, target, hit))
    if band is None:
        context.log_for_all("No effect.")
    elif hit.kind == "ion":
        ionize(context, target, band.ionized)
    else:
        apply_damage(context, target, band.key, hit.face)


def ionize(context: D6Context, target: D6Vessel, results: int | None) -> None:
    if results is None:
        add_harm(target, Harm(effect="dead controls", name="The controls are dead"))
        context.log(f"The controls of {target} are dead.", target, fallback="It is hit.")
    else:
        target.state.ionized += results
        context.log(f"{target} is ionized: −{results}D for this round and the next.", target, fallback="It is hit.")


def add_harm(target: D6Vessel, harm: Harm) -> None:
    if len(target.state.harms) >= MAX_ROWS:
        raise NotAllowed(f"A vessel can carry {MAX_ROWS} results of damage. Repair some first.")
    target.state.harms.append(harm)


def destroy(context: D6Context, target: D6Vessel) -> None:
    target.state.level = "destroyed"
    context.log(f"{target} is destroyed.", target, Visibility.PRESENCE)


def _blow_shields(context: D6Context, target: D6Vessel) -> None:
    """A ship with no shields left is ionized instead."""
    if not D6CurrentStats(target).has_shields_to_lose:
        ionize(context, target, 1)
    else:
        add_harm(target, Harm(effect="shields", amount=1, name="Shields blown −1D"))
        context.log(f"The shields of {target} lose 1D.", target, fallback="It is hit.")


def _level_of_hit(band: str, previous_level: str) -> str:
    """A hit is worse on a ship that is already heavily or severely damaged."""
    if band == "destroyed" or previous_level in ("severe", "destroyed"):
        return "destroyed"
    return "severe" if previous_level == "heavy" else band


def apply_damage(context: D6Context, target: D6Vessel, band: str, face: int | None = None) -> None:
    if band == "shields":
        _blow_shields(context, target)
        return
    level = _level_of_hit(band, target.state.level)
    if level == "destroyed":
        destroy(context, target)
        return
    stats = D6CurrentStats(target)
    target.state.level = cast(DamageLevel, max(target.state.level, level, key=_MILDEST_FIRST.index))
    face, result = _roll_damage_result(context, stats, level, face)
    harm = _harm_from_result(context, stats, result)
    worsened = f", which makes it {level} on a ship already heavily damaged" if level != band else ""
    text = f"{band.capitalize()} damage{worsened}. {harm.name}."
    context.log(text, target, fallback="It is hit.", dice=[(face, False)])
    add_harm(target, harm)
    if result.effect == "destroyed" or D6CurrentStats(target).amount_lost("moves") > len(PACES):
        destroy(context, target)


def _roll_damage_result(
    context: D6Context, stats: D6CurrentStats, level: str, typed: int | None
) -> tuple[int, DamageResult]:
    """A typed die that hits a system which the ship lacks is rolled again, like any other."""
    face = typed or context.roll_die(SIDES)
    while (result := stats.ship.tables.damage_results[f"{level}-{face}"]).needs not in stats.systems:
        face = context.roll_die(SIDES)
    return face, result


def _harm_from_result(context: D6Context, stats: D6CurrentStats, result: DamageResult) -> Harm:
    harm = Harm(effect=result.effect, amount=result.amount, name=result.name[:100])
    weapons = stats.weapons.values()
    if result.effect == "countdown":
        harm.amount = sum(context.roll_die(SIDES) for _ in range(result.amount))
        harm.name += f" (rolled: {harm.amount})"
    elif result.effect in ("one weapon", "one arc") and (working := [weapon for weapon in weapons if weapon.mounts]):
        weapon = _random_weapon(context, working)
        if result.effect == "one weapon":
            arc = ""
            harm.weapons = {weapon.key: 1}
        else:
            arc, harm.weapons = _random_arc(context, weapon, working)
        harm.name += f": {weapon.name[:60]}" + (f", {arc[:30]}" if arc else "")
    return harm


def _random_arc(context: D6Context, weapon: CurrentWeapon, working: list[CurrentWeapon]) -> tuple[str, dict[str, int]]:
    """The arc hit, and the mounts lost by weapon key.

    A row may spread its mounts, as in "4 front, 3 left, 3 right". Otherwise its arc loses every weapon of that type.
    """
    spread = [(arc.strip(), int(count)) for count, arc in _MOUNTS_IN_ARC.findall(weapon.spec.fire_arc) if int(count)]
    if len(spread) > 1:
        place = context.roll_die(sum(count for _, count in spread))
        arc, count = next(each for each in spread if (place := place - each[1]) <= 0)
        return arc, {weapon.key: min(count, weapon.mounts)}
    alike = (each for each in working if (each.row, each.spec.fire_arc) == (weapon.row, weapon.spec.fire_arc))
    return weapon.spec.fire_arc, {each.key: each.mounts for each in alike}


def _random_weapon(context: D6Context, weapons: list[CurrentWeapon]) -> CurrentWeapon:
    place = context.roll_die(sum(weapon.mounts for weapon in weapons))
    return next(weapon for weapon in weapons if (place := place - weapon.mounts) <= 0)
