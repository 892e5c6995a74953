"""Vessels as the rules see them, and what an action says of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from rules.engine.sheet import CalculationT


class StoredState(BaseModel):
    """All that play has done to a vessel. The defaults are a ship fresh from the yard."""

    model_config = ConfigDict(extra="forbid")


StateT = TypeVar("StateT", bound=StoredState)


class Visibility(IntEnum):
    """How much of a vessel someone sees. Each holds the one before."""

    NOTHING = 0
    PRESENCE = 1
    WEAPONS = 2
    SYSTEMS = 3
    EVERYTHING = 4


@dataclass(eq=False)
class VesselState(Generic[CalculationT, StateT]):
    id: str
    ship: CalculationT
    state: StateT
    # Given only when a GM is looking or acting.
    hidden_flaws: list[dict[str, Any]] = field(default_factory=list)
    # What whoever is acting sees of it, so that no refusal tells them more.
    sight: Visibility = Visibility.EVERYTHING
    # The players don't know that it is there.
    is_hidden: bool = False

    def __str__(self) -> str:
        """Stands for the name, which not every reader of the log may know."""
        return f"⟦{self.id}⟧"


class LogLine(BaseModel):
    """One line of the log."""

    text: str
    # A reader needs this much sight of that vessel, and otherwise gets `instead`, if there is one.
    about: str
    sight: Visibility
    # And this much of the vessel that acts.
    sight_of_actor: Visibility = Visibility.NOTHING
    instead: str = ""
    # Each face, and whether it stands out.
    dice: list[tuple[int, bool]] = []


@dataclass
class ActionContext(Generic[CalculationT, StateT]):
    """An action changes the states in place. Whoever sets the scene keeps them only if it raises nothing."""

    me: VesselState[CalculationT, StateT]
    # Every vessel in the encounter, `me` included.
    crafts: list[VesselState[CalculationT, StateT]]
    # Throws a die with this many sides.
    die: Callable[[int], int]
    told: list[LogLine] = field(default_factory=list)
    # The ticks, turns or rounds that have gone by.
    passed: int = 0
    # What sensors have read of each vessel, by its id.
    sensed: dict[str, Visibility] = field(default_factory=dict)

    def tell(
        self,
        text: str,
        about: VesselState[CalculationT, StateT] | None = None,
        sight: Visibility = Visibility.EVERYTHING,
        *,
        of_me: Visibility = Visibility.NOTHING,
        instead: str = "",
        dice: Iterable[tuple[int, bool]] = (),
    ) -> None:
        subject = (about or self.me).id
        self.told.append(
            LogLine(text=text, about=subject, sight=sight, sight_of_actor=of_me, instead=instead, dice=list(dice))
        )

    def announce(self, text: str, dice: Iterable[tuple[int, bool]] = ()) -> None:
        """For anyone who sees the action at all."""
        self.tell(text, sight=Visibility.NOTHING, dice=dice)
