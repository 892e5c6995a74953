"""Vessels laid out for one reader, with only what that reader may see."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile, takewhile
from typing import Any, NamedTuple

from django.utils.safestring import SafeString, mark_safe

from designs.access import PlayAccess
from designs.models import AnyVesselState, Vessel
from designs.play.actions import may_use
from designs.play.payments import with_payment_step
from designs.services import vessel_secrets
from rules.drawing.draw import draw_ship
from rules.drawing.options import DrawingOptions
from rules.engine.reports import Stat
from rules.engine.sheet import Sheet
from rules.play.action_context import Visibility
from rules.play.controls import Control, Gauge, PlayPanel, Vitals
from rules.play.weapon_summary import WeaponSummary

VISIBILITY_LABELS = {
    Visibility.NOTHING: "Nothing",
    Visibility.PRESENCE: "That it is there",
    Visibility.WEAPONS: "Its weapons",
    Visibility.SYSTEMS: "Its weapons and systems",
    Visibility.EVERYTHING: "Everything, damage too",
}
_STATS_HIDDEN_FROM_SENSORS = ("Craft", "Name", "Cost", "Base Cost", "Crew Skill", "Carried Craft", "Source")
_MAX_CARD_CONTROLS = 10
_MAX_CARD_WEAPONS = 8


class WeaponButton(NamedTuple):
    key: str
    label: str
    # The label without the weapon's name, which stands beside it.
    verb: str


def _weapon_button(control: Control) -> WeaponButton:
    verb, colon, _ = control.label.partition(":")
    return WeaponButton(control.key, control.label, verb if colon else "Use")


def _bar_width(gauge: Gauge) -> str:
    share = min(1, gauge.left / gauge.full) if gauge.full else 0
    return f"{float(share):.1%}"


@dataclass(frozen=True)
class VesselDisplay:
    access: PlayAccess
    vessel: Vessel

    @cached_property
    def _state(self) -> AnyVesselState:
        return self.vessel.load_state()

    @cached_property
    def _vitals(self) -> Vitals:
        return self.vessel.rule_system.play.vitals(self._state)

    @property
    def is_fully_visible(self) -> bool:
        return self.access.visibility(self.vessel) is Visibility.EVERYTHING

    @property
    def can_control(self) -> bool:
        return self.access.can_control(self.vessel) and not self.vessel.retired

    @property
    def vitals(self) -> Vitals | None:
        return self._vitals if self.is_fully_visible else None

    @property
    def gauges(self) -> list[tuple[Gauge, str]]:
        """Each with the width of its bar."""
        gauges = self.vitals.gauges if self.vitals else ()
        return [(gauge, _bar_width(gauge)) for gauge in gauges]

    @property
    def has_bays(self) -> bool:
        return self.vessel.rule_system.hold.has_hangar(self._state.ship)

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
    def condition(self) -> str:
        """As far as this reader knows it, or blank."""
        if self.vitals:
            return self.vitals.condition
        return "Destroyed" if self.is_destroyed else ""

    @property
    def severity(self) -> int | None:
        return self.vitals.severity if self.vitals else None

    @property
    def has_acted(self) -> bool | None:
        return self.vitals.has_acted if self.vitals else None

    @property
    def is_waiting(self) -> bool:
        """It can't act again until the clock moves."""
        return bool(self.has_acted or self.wait)

    @property
    def turn(self) -> str:
        if self.is_destroyed:
            return ""
        if self.wait is not None:
            return f"Acts in {self.wait}" if self.wait else "Acts now"
        return {True: "Has acted", False: "Yet to act", None: ""}[self.has_acted]

    @property
    def brief(self) -> str:
        """Such as "Red 3, lightly damaged, has acted"."""
        hidden = "" if self.vessel.players_visibility else "hidden"
        return ", ".join(filter(None, (self.vessel.name, self.condition.lower(), self.turn.lower(), hidden)))

    @cached_property
    def stats(self) -> list[Stat]:
        visibility = self.access.visibility(self.vessel)
        if visibility < Visibility.WEAPONS:
            return []
        block = list(self.vessel.rule_system.stat_block(self._state.ship))
        if visibility >= Visibility.SYSTEMS:
            return [stat for stat in block if self.is_fully_visible or stat.label not in _STATS_HIDDEN_FROM_SENSORS]
        heading, *rest = dropwhile(lambda stat: stat.label != "Weapons", block)
        return [heading, *takewhile(lambda stat: stat.depth, rest)]

    @property
    def shows_drawing(self) -> bool:
        """Even an outline tells the ship's class, which the stat block keeps back until its systems are seen."""
        return self.access.visibility(self.vessel) >= Visibility.SYSTEMS

    @property
    def drawing(self) -> SafeString:
        return self._draw("drawing", small=False)

    @property
    def small_drawing(self) -> SafeString:
        return self._draw("small-drawing", small=True)

    @cached_property
    def _sheet(self) -> Sheet[Any]:
        calculation = self._state.ship
        return self.vessel.rule_system.evaluate(calculation.ship, calculation.tables)

    def _draw(self, id_prefix: str, *, small: bool) -> SafeString:
        if not self.shows_drawing:
            return SafeString()
        system = self.vessel.rule_system
        if self.is_fully_visible:
            options = DrawingOptions(small=small, damage=system.play.drawn_damage(self._state))
        else:
            options = DrawingOptions(silhouette=True)
        return mark_safe(draw_ship(system, self._sheet, options).inline(f"{id_prefix}-{self.vessel.id.hex}"))

    def _usable(self, controls: Iterable[Control]) -> list[Control]:
        return [control for control in controls if self.can_control and may_use(self.access, control)]

    def _buttons(self, panel: PlayPanel) -> list[Control]:
        return [with_payment_step(self.access, control) for control in self._usable(panel.controls)]

    @property
    def panels(self) -> list[tuple[PlayPanel, list[Control]]]:
        """Each with the controls that this user may use."""
        if not self.is_fully_visible:
            return []
        state = vessel_secrets.load_state_with_secrets(self.access, self.vessel)
        panels = self.vessel.rule_system.play_panels(state)
        with_controls = ((panel, self._buttons(panel)) for panel in panels)
        return [(panel, controls) for panel, controls in with_controls if panel.facts or controls]

    @cached_property
    def quick_controls(self) -> list[Control]:
        panels = self.vessel.rule_system.play.sheet(self._state) if self.can_control else ()
        usable = (control for panel in panels for control in self._usable(panel.controls))
        return [control for control in usable if control.is_quick]

    @cached_property
    def _weapons(self) -> list[WeaponSummary]:
        play = self.vessel.rule_system.play
        if self.is_destroyed or self.access.visibility(self.vessel) < Visibility.WEAPONS:
            return []
        if self.is_fully_visible:
            return list(play.weapons(self._state))
        # A scan shows them as built, and tells nothing of the crew's dice, the damage or the ammunition.
        as_built = replace(self._state, state=play.state_type())
        return [weapon._replace(attack="", can_fire=True) for weapon in play.weapons(as_built)]

    @cached_property
    def card_weapons(self) -> list[tuple[WeaponSummary, WeaponButton | None]]:
        buttons = {control.key: _weapon_button(control) for control in self.quick_controls if control.fields}
        return [(weapon, buttons.get(weapon.control_key)) for weapon in self._weapons[:_MAX_CARD_WEAPONS]]

    @property
    def weapons_left_off(self) -> int:
        return len(self._weapons) - len(self.card_weapons)

    @property
    def card_controls(self) -> list[Control]:
        """The quick controls that don't stand beside a weapon."""
        of_weapons = {weapon.control_key for weapon in self._weapons}
        others = [each for each in self.quick_controls if not (each.fields and each.key in of_weapons)]
        return others[:_MAX_CARD_CONTROLS]

    @property
    def sensor_reading(self) -> tuple[int, str] | None:
        """What the players' sensors have earned, and the GM has yet to reveal."""
        vessel = self.vessel
        is_waiting = self.access.is_gm and vessel.sensed > vessel.revealed
        return (vessel.sensed, VISIBILITY_LABELS[Visibility(vessel.sensed)].lower()) if is_waiting else None


def in_tick_order(displays: list[VesselDisplay]) -> list[VesselDisplay]:
    return sorted((display for display in displays if display.wait is not None), key=lambda display: display.wait or 0)
