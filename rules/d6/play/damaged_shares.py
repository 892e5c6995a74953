"""How much of each of a D6 vessel's price lines is damaged, which lowers what a shipyard pays for it."""

from fractions import Fraction

from rules.d6.play.damaged_parts import parts_with_effects
from rules.d6.play.drawn_damage import drawn_damage
from rules.d6.play.state import D6Vessel


def damaged_shares(vessel: D6Vessel) -> dict[str, Fraction]:
    damage = drawn_damage(vessel)
    weapons = vessel.ship.spec.weapons
    lost_weapons = damage.lost_weapons or {}
    shares = {f"weapons.{index}": Fraction(lost, weapons[index].count) for index, lost in lost_weapons.items() if lost}
    shares |= dict.fromkeys(damage.damaged_parts | damage.weakened_parts, Fraction(1))
    if any(harm.effect == "shields" for harm in vessel.state.harms):
        shares["shields"] = Fraction(1)
    for part in parts_with_effects(vessel):
        if part.damaged and not part.weapon_key:
            shares[part.part] = Fraction(part.damaged, part.fitted)
    return shares
