"""Vessels laid out for one reader, with only what that reader may see."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, takewhile
from typing import Any

from designs.access import PlayAccess
from designs.models import AnyVesselState, Vessel
from designs.play.actions import may_use
from designs.services import vessel_secrets
from rules.engine.reports import Stat
from rules.play.action_context import Visibility
from rules.play.controls import Control, PlayPanel, Vitals

VISIBILITY_LABELS = {
    Visibility.NOTHING: "Nothing",
    Visibility.PRESENCE: "That it is there",
    Visibility.WEAPONS: "Its weapons",
    Visibility.SYSTEMS: "Its weapons and systems",
    Visibility.EVERYTHING: "Everything, damage too",
}
# No sensor reads these.
_STATS_HIDDEN_FROM_SENSORS = ("Craft", "Name", "Cost", "Base Cost")
_MAX_QUICK_CONTROLS = 10


@dataclass(frozen=True)
class VesselDisplay:
    access: PlayAccess
    vessel: Vessel

    @cached_property
    def _craft(self) -> AnyVesselState:
        return self.vessel.craft()

    @cached_property
    def _vitals(self) -> Vitals:
        return self.vessel.rule_system.play.vitals(self._craft)

    @property
    def is_open(self) -> bool:
        return self.access.sight(self.vessel) is Visibility.EVERYTHING

    @property
    def runs(self) -> bool:
        return self.access.runs(self.vessel) and not self.vessel.retired

    @property
    def vitals(self) -> Vitals | None:
        return self._vitals if self.is_open else None

    @property
    def gauges(self) -> list[tuple[Any, str]]:
        gauges = self.vitals.gauges if self.vitals else ()
        return [(each, f"{float(min(1, each.left / each.full)) if each.full else 0:.1%}") for each in gauges]

    @property
    def levels_filled(self) -> int:
        return sum(box.is_filled for box in self.vitals.track) if self.vitals else 0

    # Whoever sees a vessel at all sees when it acts, and that it is destroyed.

    @property
    def wait(self) -> int | None:
        return self._vitals.wait

    @property
    def is_destroyed(self) -> bool:
        return self._vitals.is_destroyed

    @property
    def stats(self) -> list[Stat]:
        sight = self.access.sight(self.vessel)
        block = list(self.vessel.rule_system.stat_block(self._craft.ship))
        if sight >= Visibility.SYSTEMS:
            return [stat for stat in block if self.is_open or stat.label not in _STATS_HIDDEN_FROM_SENSORS]
        heading, *rest = dropwhile(lambda stat: stat.label != "Weapons", block)
        return [heading, *takewhile(lambda stat: stat.depth, rest)] if sight is Visibility.WEAPONS else []

    def _usable(self, controls: Iterable[Control]) -> list[Control]:
        return [control for control in controls if self.runs and may_use(self.access, control)]

    @property
    def panels(self) -> list[tuple[PlayPanel, list[Control], bool]]:
        """Each with the controls for this reader, and whether it rests on a house value."""
        if not self.is_open:
            return []
        craft = vessel_secrets.load_state_with_secrets(self.access, self.vessel)
        system = self.vessel.rule_system
        found = (
            (panel, self._usable(panel.controls), system.reliance.is_house(craft.ship, panel.rests_on))
            for panel in system.play.sheet(craft)
        )
        return [(panel, controls, is_house) for panel, controls, is_house in found if panel.facts or controls]

    @property
    def quick_controls(self) -> list[Control]:
        panels = self.vessel.rule_system.play.sheet(self._craft) if self.runs else ()
        return [each for panel in panels for each in self._usable(panel.controls) if each.is_quick][
            :_MAX_QUICK_CONTROLS
        ]

    @property
    def reading(self) -> tuple[int, str] | None:
        """What the players' sensors have earned, and the GM has yet to reveal."""
        vessel = self.vessel
        is_due = self.access.is_gm and vessel.sensed > vessel.revealed
        return (vessel.sensed, VISIBILITY_LABELS[Visibility(vessel.sensed)].lower()) if is_due else None


def in_tick_order(views: list[VesselDisplay]) -> list[VesselDisplay]:
    return sorted((view for view in views if view.wait is not None), key=lambda view: view.wait or 0)
