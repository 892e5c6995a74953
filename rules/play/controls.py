"""A play sheet as a system describes it, for the page to lay out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Generic, NamedTuple

from rules.drawing.options import Damage
from rules.engine.arithmetic import Exact
from rules.engine.reports import Fact
from rules.engine.sheet import CalculationT, Figure
from rules.play.action_context import StateT, VesselState
from rules.play.action_fields import ActionField
from rules.play.charges import Charge
from rules.play.crew import CrewRules
from rules.play.effects import effect_facts
from rules.play.row_keys import KeyMap, RowLists
from rules.play.weapon_summary import WeaponSummary


@dataclass(frozen=True)
class Control:
    """A button on a play sheet. It opens a dialog if it has fields, and otherwise acts at once."""

    key: str
    label: str
    # Called with the ActionContext, and each field's value by name. Raises NotAllowed.
    act: Callable[..., None]
    fields: Sequence[ActionField] = ()
    note: str = ""
    # For a switch.
    is_on: bool | None = None
    # Also shown on the vessel's card on the encounter page.
    is_quick: bool = False
    gm_only: bool = False
    allowed_when_destroyed: bool = False
    # Completes the previous action, as a damage roll does an attack.
    is_follow_up: bool = False
    # Its action adds charges, and rolls no dice, so its dialog can show the price beforehand.
    is_priced: bool = False
    # It opens a dialog even with no fields, as to choose a purse.
    asks_first: bool = False

    @property
    def opens_dialog(self) -> bool:
        return bool(self.fields) or self.asks_first

    @property
    def stable_key(self) -> str:
        """The key, without the "-on" or "-off" of a switch."""
        return self.key if self.is_on is None else self.key.rpartition("-")[0]


def switch(key: str, label: str, is_on: bool, act: Callable[..., None]) -> Control:
    """Its key says which way it goes, so that two people who tap at once don't undo each other."""
    return Control(f"{key}-{'off' if is_on else 'on'}", label, partial(act, on=not is_on), is_on=is_on)


class Gauge(NamedTuple):
    label: str
    left: Exact
    full: Exact
    text: str


class DamageBox(NamedTuple):
    """One box of a damage track."""

    mark: str
    is_filled: bool


@dataclass(frozen=True)
class Vitals:
    """The summary that is pinned to the top of a play sheet."""

    condition: str
    is_destroyed: bool
    # From 0 (undamaged) to 2 (badly damaged).
    severity: int
    figures: Sequence[tuple[str, str]]
    gauges: Sequence[Gauge] = ()
    track: Sequence[DamageBox] = ()
    warnings: Sequence[str] = ()
    # Ticks until it may act, where the system has them.
    wait: int | None = None
    # Whether it has acted this round, where the system keeps track.
    has_acted: bool | None = None


@dataclass(frozen=True)
class PlayPanel:
    title: str
    rule: str
    facts: Sequence[Fact] = ()
    controls: Sequence[Control] = ()
    gm_only: bool = False


@dataclass(frozen=True)
class PlayRules(Generic[CalculationT, StateT]):
    """One system's rules of play."""

    state_type: type[StateT]
    # "tick", "turn" or "round"
    time_unit: str
    # The current figures, which replace or add to those of the ship's sheet.
    figures: Callable[[VesselState[CalculationT, StateT]], dict[str, Figure]]
    vitals: Callable[[VesselState[CalculationT, StateT]], Vitals]
    panels: Callable[[VesselState[CalculationT, StateT]], Iterable[PlayPanel]]
    weapons: Callable[[VesselState[CalculationT, StateT]], Iterable[WeaponSummary]]
    # What the vessel's drawing shows of its state.
    drawn_damage: Callable[[VesselState[CalculationT, StateT]], Damage]
    # These advance time for every vessel in the encounter.
    clock_controls: Sequence[Control]
    # For each field of the state that names parts, the names that this ship has.
    part_names: Callable[[VesselState[CalculationT, StateT]], dict[str, list[str]]]
    # Moves the state to the rows' new keys, and drops what it holds of parts that the ship lacks.
    fit_state_to_ship: Callable[[VesselState[CalculationT, StateT], KeyMap], None]
    # Clears what lasts only for a fight, as a vessel joins or leaves an encounter.
    reset_for_encounter: Callable[[VesselState[CalculationT, StateT]], None]
    crew: CrewRules
    # The lists whose rows the state names.
    row_lists: Callable[[CalculationT], RowLists] = lambda ship: {}
    # After a refit, given the ship as it was.
    apply_refit: Callable[[VesselState[CalculationT, StateT], CalculationT], None] = lambda vessel, before: None
    # How many of each part are out of action, by `table.key`. Their effects stop.
    damaged_parts: Callable[[VesselState[CalculationT, StateT]], Mapping[str, int]] = lambda vessel: {}
    # How much of each price line is damaged, from 0 to 1, by the line's field.
    damaged_shares: Callable[[VesselState[CalculationT, StateT]], Mapping[str, Fraction]] = lambda vessel: {}
    # The parts that repairing all of its damage would take.
    repair_bill: Callable[[VesselState[CalculationT, StateT]], Sequence[Charge]] = lambda vessel: ()

    def sheet(self, vessel: VesselState[CalculationT, StateT]) -> list[PlayPanel]:
        is_destroyed = self.vitals(vessel).is_destroyed
        panels = list(self.panels(vessel))
        if vessel.ship.effects.changed_stats and not is_destroyed:
            facts = effect_facts(vessel.ship, self.damaged_parts(vessel))
            panels.append(PlayPanel("Effects of parts", "effects", facts))
        if not is_destroyed:
            return panels
        return [
            replace(panel, controls=[control for control in panel.controls if control.allowed_when_destroyed])
            for panel in panels
        ]
