"""The room aboard a vessel for cargo and for smaller ships, as each system works it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from rules.engine.arithmetic import Exact
from rules.engine.sheet import CalculationT
from rules.play.action_context import ActionContext, StateT, VesselState
from rules.play.controls import Gauge


@dataclass(frozen=True)
class CargoSpace:
    """The hold's size with the damage in force, and the tons of it that things other than cargo take."""

    capacity: Exact
    as_built: Exact
    taken: Sequence[tuple[str, Exact]] = ()

    @property
    def for_cargo(self) -> Exact:
        return self.capacity - sum(tons for _, tons in self.taken)


@dataclass(frozen=True)
class HangarSpace:
    # How full each kind of bay is.
    bays: Sequence[Gauge]
    # What the bays take, in a sentence or two.
    rule: str
    # Why the craft don't all fit, or blank.
    problem: str = ""


@dataclass(frozen=True)
class HoldRules(Generic[CalculationT, StateT]):
    """The functions that take a vessel find its cargo and its craft on it."""

    # None where the rules don't measure cargo.
    cargo_space: Callable[[VesselState[CalculationT, StateT]], CargoSpace | None]
    has_hangar: Callable[[CalculationT], bool]
    hangar_space: Callable[[VesselState[CalculationT, StateT]], HangarSpace]
    # What decides whether a ship fits in a bay, such as its class or its mass.
    craft_size: Callable[[CalculationT], str]
    # What it costs the acting carrier to let one craft out, or in. They raise NotAllowed.
    launch: Callable[[ActionContext[CalculationT, StateT]], None] = lambda context: None
    dock: Callable[[ActionContext[CalculationT, StateT]], None] = lambda context: None
    # The craft that its book lists, as text. They give it no bays.
    printed_craft: Callable[[CalculationT], str] = lambda ship: ""
