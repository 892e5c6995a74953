"""A play sheet as a system describes it, for the page to lay out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, NamedTuple

from rules.engine.arithmetic import Exact
from rules.engine.reports import Fact
from rules.engine.sheet import CalculationT, Figure
from rules.play.action_context import StateT, VesselState
from rules.play.action_fields import ActionField
from rules.play.row_keys import KeyMap, RowLists


@dataclass(frozen=True)
class Control:
    """A button. With nothing to ask, one tap does it."""

    key: str
    label: str
    # Takes the scene, and each answer by its name. Raises Impossible.
    act: Callable[..., None]
    asks: Sequence[ActionField] = ()
    note: str = ""
    # For a switch.
    is_on: bool | None = None
    # It is on the encounter's screen too.
    is_quick: bool = False
    is_gms: bool = False
    # A destroyed vessel has no others.
    on_a_wreck: bool = False
    # It finishes the last action.
    is_due: bool = False


def switch(key: str, label: str, is_on: bool, act: Callable[..., None]) -> Control:
    """Its key says which way it goes, so that two people who tap at once don't undo each other."""
    return Control(f"{key}-{'off' if is_on else 'on'}", label, partial(act, on=not is_on), is_on=is_on)


class Gauge(NamedTuple):
    label: str
    left: Exact
    full: Exact
    text: str


class DamageBox(NamedTuple):
    """One of a damage track's."""

    mark: str
    is_filled: bool


@dataclass(frozen=True)
class Vitals:
    """What is always in view."""

    condition: str
    is_destroyed: bool
    # From 0, for a sound ship, to 2.
    alarm: int
    figures: Sequence[tuple[str, str]]
    gauges: Sequence[Gauge] = ()
    track: Sequence[DamageBox] = ()
    warnings: Sequence[str] = ()
    # Ticks until it may act, where the system has them.
    wait: int | None = None


@dataclass(frozen=True)
class PlayPanel:
    title: str
    rule: str
    facts: Sequence[Fact] = ()
    controls: Sequence[Control] = ()
    # The cells behind it, as a Reliance lists them.
    rests_on: str = ""
    is_gms: bool = False


@dataclass(frozen=True)
class PlayRules(Generic[CalculationT, StateT]):
    state_type: type[StateT]
    # "tick", "turn" or "round"
    beat: str
    # Those that differ from the sheet's, or add to them.
    figures: Callable[[VesselState[CalculationT, StateT]], dict[str, Figure]]
    vitals: Callable[[VesselState[CalculationT, StateT]], Vitals]
    panels: Callable[[VesselState[CalculationT, StateT]], Iterable[PlayPanel]]
    # These move time on for every vessel in the scene.
    clock: Sequence[Control]
    # For each field of the state that names parts, the names that this ship has.
    part_names: Callable[[VesselState[CalculationT, StateT]], dict[str, list[str]]]
    # Moves the state to the rows' new keys, and drops what it holds of parts that the ship lacks.
    fit_state: Callable[[VesselState[CalculationT, StateT], KeyMap], None]
    # Clears what lasts only for a fight, as a vessel joins or leaves an encounter.
    start_scene: Callable[[VesselState[CalculationT, StateT]], None]
    # The lists whose rows the state names.
    row_lists: Callable[[CalculationT], RowLists] = lambda ship: {}
    # After a refit, given the ship as it was.
    adopt_design: Callable[[VesselState[CalculationT, StateT], CalculationT], None] = lambda craft, before: None

    def sheet(self, craft: VesselState[CalculationT, StateT]) -> list[PlayPanel]:
        is_wreck = self.vitals(craft).is_destroyed
        return [
            replace(panel, controls=[each for each in panel.controls if each.on_a_wreck or not is_wreck])
            for panel in self.panels(craft)
        ]
