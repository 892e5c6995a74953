"""A hit, by the damage chart."""

import re
from dataclasses import dataclass
from typing import cast

from rules.d6.play.current_stats import PACES, CurrentWeapon, D6CurrentStats, whole_dice
from rules.d6.play.state import D6Context, D6Vessel, DamageLevel, Harm
from rules.d6.play.tables import DAMAGE_LEVELS, DamageBand, DamageResult
from rules.dice import Dice
from rules.engine.display import capitalize_first, counted, signed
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
    # From real dice.
    rolled: list[int] | None = None
    resisted: list[int] | None = None
    face: int | None = None


def _roll(scene: D6Context, pool: Dice, typed: list[int] | None) -> tuple[int, list[tuple[int, bool]]]:
    """A Wild Die of 1 counts as it falls. The GM may overrule the result."""
    if not dice_count(pool):
        return pool.pips, []
    roll = roll_dice(pool, lambda: scene.die(SIDES)) if typed is None else typed_roll(pool, typed)
    return roll.total, [*((face, True) for face in roll.wild), *((face, False) for face in roll.others)]


def _dice_pool(parts: dict[str, Dice]) -> tuple[Dice, str]:
    said = " + ".join(f"{name} {dice}" for name, dice in parts.items() if dice)
    return Dice(sum(dice.pips for dice in parts.values())), said or "0D"


def resolve_hit(scene: D6Context, target: D6Vessel, hit: Hit) -> None:
    now = D6CurrentStats(target)
    if now.is_destroyed:
        raise NotAllowed(f"{target} is already destroyed.")
    if hit.resisted and target.sight < Visibility.SYSTEMS:
        raise NotAllowed(f"You don't know the dice of {target}, so leave its roll to resist to the app.")
    mine = now.scale_dice(hit.scale)
    theirs = now.scale_dice(now.ship.ship_class.scale)
    pool, said = _dice_pool({"damage": hit.dice, "scale": mine - theirs})
    total, dice = _roll(scene, pool, hit.rolled)
    scene.tell(f"{capitalize_first(said)}: {total}.", sight=Visibility.WEAPONS, instead=f"Damage: {total}.", dice=dice)
    shields = now.shields if hit.kind == "energy" else Dice()
    pool, said = _dice_pool({"hull": now.hull, "shields": shields, "scale": theirs - mine})
    resisted, dice = _roll(scene, pool, hit.resisted)
    text = f"{target} resists with {said}: {resisted}. The difference is {signed(total - resisted)}."
    scene.tell(text, target, Visibility.SYSTEMS, instead=f"{target} resists.", dice=dice)
    bands = (now.ship.tables.damage_bands[key] for key in reversed(DamageBand.fixed_keys))
    if (band := next((band for band in bands if total - resisted >= band.starts_at), None)) is None:
        scene.announce("No effect.")
    elif hit.kind == "ion":
        ionize(scene, target, band.ionized)
    else:
        apply_damage(scene, target, band.key, hit.face)


def ionize(scene: D6Context, target: D6Vessel, results: int | None) -> None:
    if results is None:
        _add_harm(target, Harm(effect="dead controls", name="The controls are dead"))
        scene.tell(f"The controls of {target} are dead.", target, instead="It is hit.")
    else:
        target.state.ionized += results
        scene.tell(f"{target} is ionized: −{results}D for this round and the next.", target, instead="It is hit.")


def _add_harm(target: D6Vessel, harm: Harm) -> None:
    if len(target.state.harms) >= MAX_ROWS:
        raise NotAllowed(f"A vessel can carry {MAX_ROWS} results of damage. Repair some first.")
    target.state.harms.append(harm)


def destroy(scene: D6Context, target: D6Vessel) -> None:
    target.state.level = "destroyed"
    scene.tell(f"{target} is destroyed.", target, Visibility.PRESENCE)


def apply_damage(scene: D6Context, target: D6Vessel, band: str, face: int | None = None) -> None:
    now = D6CurrentStats(target)
    was = target.state.level
    if band == "shields" and now.spec.shields <= whole_dice(now.lost("shields")):
        return ionize(scene, target, 1)
    if band == "shields":
        _add_harm(target, Harm(effect="shields", amount=1, name="Shields blown −1D"))
        return scene.tell(f"The shields of {target} lose 1D.", target, instead="It is hit.")
    level = (
        "destroyed" if was in ("severe", "destroyed") else "severe" if was == "heavy" and band != "destroyed" else band
    )
    if level == "destroyed":
        return destroy(scene, target)
    target.state.level = cast(DamageLevel, max(was, level, key=_MILDEST_FIRST.index))
    face, result = _roll_damage_result(scene, now, level, face)
    harm = _harm_from_result(scene, now, result)
    worsened = f", which makes it {level} on a ship already heavily damaged" if level != band else ""
    text = f"{band.capitalize()} damage{worsened}. {harm.name}."
    scene.tell(text, target, instead="It is hit.", dice=[(face, False)])
    _add_harm(target, harm)
    if result.effect == "destroyed" or D6CurrentStats(target).lost("moves") > len(PACES):
        destroy(scene, target)
    return None


def _roll_damage_result(
    scene: D6Context, now: D6CurrentStats, level: str, typed: int | None
) -> tuple[int, DamageResult]:
    """A typed die that hits a system which the ship lacks is thrown again, like any other."""
    face = typed or scene.die(SIDES)
    while (result := now.ship.tables.damage_results[f"{level}-{face}"]).needs not in now.systems:
        face = scene.die(SIDES)
    return face, result


def _harm_from_result(scene: D6Context, now: D6CurrentStats, result: DamageResult) -> Harm:
    harm = Harm(effect=result.effect, amount=result.amount, name=result.name[:100])
    guns = now.guns.values()
    if result.effect == "countdown":
        harm.amount = sum(scene.die(SIDES) for _ in range(result.amount))
        harm.name += f" (thrown: {harm.amount})"
    elif result.effect in ("one weapon", "one arc") and (working := [gun for gun in guns if gun.mounts]):
        gun = _random_weapon(scene, working)
        if result.effect == "one weapon":
            arc = ""
            harm.weapons = {gun.key: 1}
        else:
            arc, harm.weapons = _random_arc(scene, gun, working)
        harm.name += f": {gun.name[:60]}" + (f", {arc[:30]}" if arc else "")
    return harm


def _random_arc(scene: D6Context, gun: CurrentWeapon, working: list[CurrentWeapon]) -> tuple[str, dict[str, int]]:
    """A row may spread its mounts, as in "4 front, 3 left, 3 right". Otherwise its like in that arc go with it."""
    spread = [(arc.strip(), int(count)) for count, arc in _MOUNTS_IN_ARC.findall(gun.spec.fire_arc) if int(count)]
    if len(spread) > 1:
        place = scene.die(sum(count for _, count in spread))
        arc, count = next(each for each in spread if (place := place - each[1]) <= 0)
        return arc, {gun.key: min(count, gun.mounts)}
    alike = (each for each in working if (each.row, each.spec.fire_arc) == (gun.row, gun.spec.fire_arc))
    return gun.spec.fire_arc, {each.key: each.mounts for each in alike}


def _random_weapon(scene: D6Context, guns: list[CurrentWeapon]) -> CurrentWeapon:
    place = scene.die(sum(gun.mounts for gun in guns))
    return next(gun for gun in guns if (place := place - gun.mounts) <= 0)


def next_round(scene: D6Context) -> None:
    scene.passed += 1
    for vessel in scene.crafts:
        state = vessel.state
        state.ionized_before = state.ionized
        state.ionized = 0
        state.launching = False
        for harm in (harm for harm in state.harms if harm.effect == "countdown" and state.level != "destroyed"):
            harm.amount = max(0, harm.amount - 1)
            if harm.amount:
                scene.tell(f"{vessel} has {counted(harm.amount, 'round')} left.", vessel)
            else:
                destroy(scene, vessel)
