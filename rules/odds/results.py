"""The odds of one ship's fire against another, for a page to lay out. Chances run from 0 to 1."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

# A fight is followed for this long.
MAX_ROUNDS = 100
# What floats lose, so that exactly even odds count as even.
_TOLERANCE = 1e-9


class Band(NamedTuple):
    """One thing that a hit may do."""

    key: str
    label: str
    # Given a hit.
    chance: float
    # From 0 (nothing) to 5 (destroyed), for its color.
    severity: int


class SingleShot(NamedTuple):
    """What the API says of one shot."""

    hit: float
    # Given a hit, by the band's key.
    results: Mapping[str, float]
    # Given a hit, for a tractor beam.
    captures: float | None = None


@dataclass(frozen=True)
class Rounds:
    """How long it takes to put the defender out of the fight."""

    # The chance that it is out by the end of each round from `first` on. The last holds for all later rounds.
    out_by: Sequence[float] = ()
    first: int = 1
    is_estimated: bool = False

    @classmethod
    def certain(cls, rounds: int) -> Self:
        return cls((1.0,), first=rounds)

    @classmethod
    def from_chances(cls, out_by: Iterable[float], *, is_estimated: bool = False) -> Self:
        """Reads chances, which may be endless, until the defender is all but surely out or `MAX_ROUNDS` have passed."""
        chances = []
        for chance in out_by:
            chances.append(min(1.0, chance))
            if chance > 1 - _TOLERANCE or len(chances) == MAX_ROUNDS:
                break
        return cls(tuple(chances), is_estimated=is_estimated)

    def chance_by(self, round_number: int) -> float:
        if round_number < self.first or not self.out_by:
            return 0.0
        return self.out_by[min(round_number - self.first, len(self.out_by) - 1)]

    @property
    def median(self) -> int | None:
        """The first round by which the defender is as likely out as not."""
        numbered = enumerate(self.out_by, self.first)
        return next((number for number, chance in numbered if chance >= 0.5 - _TOLERANCE), None)

    def __str__(self) -> str:
        if self.median is None:
            return f"over {MAX_ROUNDS}" if any(self.out_by) else "never"
        return f"about {self.median:,}" if self.is_estimated else f"{self.median:,}"


@dataclass(frozen=True)
class WeaponOdds:
    """One row of weapons. `hit` and `bands` are for one shot, and are exact."""

    # Stays the same across edits.
    key: str
    name: str
    mounts: int
    # The dice or numbers behind the chances, in a line.
    working: str
    # None where the rules have no roll to hit, or it can't fire.
    hit: float | None = None
    # Mildest first. They add up to 1, or there are none.
    bands: Sequence[Band] = ()
    # With all of this row's mounts firing, and no others. None if it isn't meant to do harm.
    rounds: Rounds | None = None
    # Other figures, as labels and values, such as the hits that break each shield.
    facts: Sequence[tuple[str, str]] = ()
    note: str = ""


@dataclass(frozen=True)
class AttackOdds:
    """Everything that one ship fires at another."""

    weapons: Sequence[WeaponOdds]
    # With every weapon firing.
    rounds: Rounds
    # Short phrases in lower case, to be joined into a line.
    assumptions: Sequence[str]

    @property
    def survives_volley(self) -> float:
        """The chance that the defender is still in the fight after one round. An estimate if `rounds` is."""
        return 1 - self.rounds.chance_by(1)


@dataclass(frozen=True)
class Matchup:
    """Two ships that fire at once, each at full strength until it is out."""

    # The first ship's fire, and the fire that it takes.
    outgoing: AttackOdds
    incoming: AttackOdds

    @property
    def wins(self) -> float:
        return _chance_of_finishing_first(self.outgoing.rounds, self.incoming.rounds)

    @property
    def loses(self) -> float:
        return _chance_of_finishing_first(self.incoming.rounds, self.outgoing.rounds)

    @property
    def draws(self) -> float:
        """Both are out in the same round, or neither ever is."""
        return max(0.0, 1 - self.wins - self.loses)

    @property
    def is_estimated(self) -> bool:
        return self.outgoing.rounds.is_estimated or self.incoming.rounds.is_estimated

    @property
    def assumptions(self) -> list[str]:
        return list(dict.fromkeys((*self.outgoing.assumptions, *self.incoming.assumptions)))


def _chance_of_finishing_first(own: Rounds, other: Rounds) -> float:
    numbers = range(own.first, own.first + len(own.out_by))
    return sum((own.chance_by(each) - own.chance_by(each - 1)) * (1 - other.chance_by(each)) for each in numbers)
