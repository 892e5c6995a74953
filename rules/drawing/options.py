"""What a caller can ask of a drawing, beyond what the ship file's `appearance` says."""

from collections.abc import Mapping
from dataclasses import dataclass

# Degrees from the bow.
FACINGS = {"front": 0, "right": 90, "back": 180, "left": -90}


@dataclass(frozen=True)
class Damage:
    """A vessel's state in play."""

    # How many mounts are lost, by the index of the weapon's row.
    lost_weapons: Mapping[int, int] | None = None
    # Builder fields, such as "hyperdrive" or "accessories.comm". Their groups are greyed and crossed out.
    damaged_parts: frozenset[str] = frozenset()
    # From 0, unharmed, to 1, destroyed.
    overall: float = 0
    # Lines of shield (D6: dice) by a key of FACINGS, or the system's own facing. None draws them as designed.
    shield_facings: Mapping[str, float] | None = None
    # Builder fields of parts that still work in part. Their groups get one stroke of the cross.
    weakened_parts: frozenset[str] = frozenset()
    # Ids of groups that have left the ship, such as "drop_tanks".
    dropped_parts: frozenset[str] = frozenset()
    # Ammunition aboard, by the index of the weapon's row.
    rounds_left: Mapping[int, int] | None = None


@dataclass(frozen=True)
class DrawingOptions:
    # These two override the ship file's, as for a picker's previews.
    hull_style: str | None = None
    livery: str | None = None
    # A square frame and a heavy outline, without seams, shields or text.
    thumbnail: bool = False
    # The whole frame, to be shown about 120 px wide: no seams or scale bar, and bolder shields and crosses.
    small: bool = False
    # Sets out the parts that the hull has no room for along the frame's edge. A token is the ship alone.
    show_overflow: bool = True
    # Marks the groups that the sheet's errors name.
    show_errors: bool = False
    damage: Damage = Damage()
    # The hull's flat shape alone: no parts, livery, damage or length.
    silhouette: bool = False
