from typing import NamedTuple


class WeaponSummary(NamedTuple):
    """One weapon as it now stands, in a line of a vessel's card."""

    name: str
    damage: str
    # The dice or bonus to hit, in words.
    attack: str
    # Its scale, size or range, which no damage or crew changes.
    scale: str
    can_fire: bool
    # The key of the control that fires it.
    control_key: str
