"""What an action works on: the vessels' states, a source of dice, and the log lines that it writes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from rules.engine.arithmetic import Exact
from rules.engine.sheet import CalculationT
from rules.play.charges import Charge
from rules.play.crew import Crew


class StoredState(BaseModel):
    """A vessel's damage, supplies and settings, as stored. The defaults describe a new ship."""

    model_config = ConfigDict(extra="forbid")


StateT = TypeVar("StateT", bound=StoredState)


class Visibility(IntEnum):
    """How much of a vessel someone sees. Each level includes the ones before it."""

    NOTHING = 0
    PRESENCE = 1
    WEAPONS = 2
    SYSTEMS = 3
    EVERYTHING = 4


@dataclass(eq=False)
class VesselState(Generic[CalculationT, StateT]):
    """A vessel as the rules see it: its priced ship and its stored state, with no database."""

    id: str
    ship: CalculationT
    state: StateT
    # Given only when a GM is looking or acting.
    hidden_flaws: list[dict[str, Any]] = field(default_factory=list)
    # How much the acting user sees of it, so that an error message gives nothing away.
    visibility: Visibility = Visibility.EVERYTHING
    # The players don't know that it is there.
    is_hidden: bool = False
    cargo_tons: Exact = 0
    # Gives the ships with a place in its hangar. Few rules need them, so they are fetched only when asked for.
    load_craft: Callable[[], Sequence[CalculationT]] = tuple
    crew: Crew = field(default_factory=Crew)
    # It is one of the crew's vessels, and not a GM's.
    player_controlled: bool = False
    in_encounter: bool = False

    def __str__(self) -> str:
        """A placeholder for the name, which is filled in only for readers who may know it."""
        return f"⟦{self.id}⟧"


class LogLine(BaseModel):
    """One line of the log. The aliases are the keys under which lines are stored."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    text: str
    # The id of the vessel that the line is about.
    about: str
    # How much a reader must see of that vessel, and of the acting vessel, to get `text`.
    visibility: Visibility = Field(alias="sight")
    actor_visibility: Visibility = Field(Visibility.NOTHING, alias="sight_of_actor")
    # What other readers get, if anything.
    fallback: str = Field("", alias="instead")
    # Each face, and whether it stands out.
    dice: list[tuple[int, bool]] = []


@dataclass
class ActionContext(Generic[CalculationT, StateT]):
    """An action changes the states in place. The caller saves them only if it raises nothing."""

    actor: VesselState[CalculationT, StateT]
    # Every vessel in the encounter, including the actor.
    vessels: list[VesselState[CalculationT, StateT]]
    # Rolls a die with this many sides.
    roll_die: Callable[[int], int]
    log_lines: list[LogLine] = field(default_factory=list)
    # The ticks, turns or rounds that have gone by.
    time_passed: int = 0
    # What sensors have read of each vessel, by its id.
    sensed: dict[str, Visibility] = field(default_factory=dict)
    # What the action costs, if its control is priced.
    charges: list[Charge] = field(default_factory=list)

    def log(
        self,
        text: str,
        about: VesselState[CalculationT, StateT] | None = None,
        visibility: Visibility = Visibility.EVERYTHING,
        *,
        actor_visibility: Visibility = Visibility.NOTHING,
        fallback: str = "",
        dice: Iterable[tuple[int, bool]] = (),
    ) -> None:
        line = LogLine(
            text=text,
            about=(about or self.actor).id,
            visibility=visibility,
            actor_visibility=actor_visibility,
            fallback=fallback,
            dice=list(dice),
        )
        self.log_lines.append(line)

    def log_for_all(self, text: str, dice: Iterable[tuple[int, bool]] = ()) -> None:
        """Adds a line that anyone who sees the action can read."""
        self.log(text, visibility=Visibility.NOTHING, dice=dice)
