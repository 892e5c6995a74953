"""An encounter's cards: one for each vessel, or for each squadron of identical ones."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from designs.play.vessel_display import VesselDisplay

# A pair takes little room, and is quicker to run with both cards open.
SMALLEST_SQUADRON = 3
_NUMBERED_NAME = re.compile(r"(.*?)(?: ([0-9]{1,6}))?", re.DOTALL)


def _name_and_number(display: VesselDisplay) -> tuple[str, int]:
    """The first vessel of a name has no number."""
    match = _NUMBERED_NAME.fullmatch(display.vessel.name)
    assert match
    return match[1], int(match[2] or 1)


@dataclass(frozen=True)
class Card:
    members: list[VesselDisplay]
    # The ids of the vessels that the reader has chosen to open.
    opened: Collection[str]

    @property
    def is_squadron(self) -> bool:
        return len(self.members) > 1

    @property
    def key(self) -> str:
        return self.members[0].vessel.pk.hex

    @property
    def name(self) -> str:
        return _name_and_number(self.members[0])[0]

    @property
    def numbered_members(self) -> list[tuple[int, VesselDisplay]]:
        return [(_name_and_number(member)[1], member) for member in self.members]

    @cached_property
    def shown(self) -> VesselDisplay:
        """The member whose figures and buttons are on the card: the one chosen, or else the next to act."""
        chosen = (member for member in self.members if member.vessel.pk.hex in self.opened)
        return next(chosen, None) or min(self.members, key=lambda each: (each.is_destroyed, each.is_waiting))

    @property
    def is_destroyed(self) -> bool:
        return all(member.is_destroyed for member in self.members)

    @property
    def tally(self) -> list[str]:
        """Such as "9 undamaged" and "3 destroyed"."""
        counts = Counter(member.condition for member in self.members if member.condition)
        return [f"{count} {condition.lower()}" for condition, count in counts.most_common()]

    @property
    def revealed(self) -> int | None:
        """What the players see of it, if that is the same for all its members."""
        levels = {member.vessel.revealed for member in self.members}
        return levels.pop() if len(levels) == 1 else None

    @property
    def hidden_count(self) -> int:
        return sum(not member.vessel.players_visibility for member in self.members)


def _likeness(display: VesselDisplay) -> Hashable:
    """Only what the reader sees counts, or the grouping would tell which unscanned vessels are built alike."""
    vessel = display.vessel
    if display.is_fully_visible:
        build: Hashable = (vessel.edition_id, json.dumps(vessel.file, sort_keys=True))
    else:
        build = tuple((stat.label, stat.value) for stat in display.stats)
    return (vessel.player_controlled, _name_and_number(display)[0], build)


def cards(displays: Iterable[VesselDisplay], opened: Collection[str]) -> list[Card]:
    """In the vessels' order, with the wrecks last."""
    alike: defaultdict[Hashable, list[VesselDisplay]] = defaultdict(list)
    for display in displays:
        alike[_likeness(display)].append(display)
    found: list[Card] = []
    for members in alike.values():
        if len(members) >= SMALLEST_SQUADRON:
            found.append(Card(members, opened))
        else:
            found += (Card([member], opened) for member in members)
    return sorted(found, key=lambda card: card.is_destroyed)
