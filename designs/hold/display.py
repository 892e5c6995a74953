"""A vessel's hold and hangar, laid out for a reader who sees the whole vessel."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple
from uuid import UUID, uuid4

from designs.access import PlayAccess, sees_whole_vessel
from designs.hold.hangar import why_no_room
from designs.models import AnyVesselState, Design, Vessel
from designs.play.encounter_views import available_designs
from designs.play.vessel_display import VesselDisplay
from rules.engine import display
from rules.engine.arithmetic import Exact
from rules.play.hold import CargoSpace, HangarSpace

_MAX_CHOICES = 200
# The first five of site.css's series. The sixth is grey, and marks what isn't cargo.
_COLOURS = 5


class HoldRow(NamedTuple):
    name: str
    tons: str
    is_cargo: bool
    colour: int
    # Its place in the bar.
    start: str
    width: str


class CraftRow(NamedTuple):
    vessel: Vessel
    display: VesselDisplay
    size: str
    status: str
    can_launch: bool
    can_dock: bool


def _share(part: Exact, whole: Exact) -> str:
    return f"{float(min(1, part / whole) if whole else 0):.2%}"


def _tons(amount: Exact) -> str:
    return display.tons(amount, display.places_to_distinguish(amount, 0, 3))


@dataclass(frozen=True)
class HoldDisplay:
    access: PlayAccess
    vessel: Vessel

    @cached_property
    def token(self) -> UUID:
        """Sent back with the cargo forms, so that a double tap counts once."""
        return uuid4()

    @property
    def can_control(self) -> bool:
        return self.access.can_control(self.vessel) and not self.vessel.retired

    @cached_property
    def _state(self) -> AnyVesselState:
        """With only the craft that this reader sees."""
        return replace(self.vessel.load_state(), load_craft=lambda: self._craft_ships)

    @cached_property
    def _craft_ships(self) -> list[object]:
        return [row.vessel.calculation() for row in self.craft if not row.display.is_destroyed]

    @cached_property
    def space(self) -> CargoSpace | None:
        return self.vessel.rule_system.hold.cargo_space(self._state)

    @cached_property
    def _used(self) -> Exact:
        return self._state.cargo_tons + (self.space.capacity - self.space.for_cargo if self.space else 0)

    @cached_property
    def rows(self) -> list[HoldRow]:
        """What else takes room in the hold, and then the cargo."""
        taken = self.space.taken if self.space else ()
        parts = [(name, tons, False, _COLOURS) for name, tons in taken]
        for index, (name, tons) in enumerate(self.vessel.cargo_items.items()):
            parts.append((name, tons, True, index % _COLOURS))
        whole = max(self._used, self.space.capacity if self.space else 0)
        rows = []
        start: Exact = 0
        for name, amount, is_cargo, colour in parts:
            weight = _tons(amount) if amount else ""
            rows.append(HoldRow(name, weight, is_cargo, colour, _share(start, whole), _share(amount, whole)))
            start += amount
        return rows

    @property
    def used(self) -> str:
        return _tons(self._used)

    @property
    def capacity(self) -> str:
        return _tons(self.space.capacity) if self.space else ""

    @property
    def free(self) -> str:
        return _tons(max(0, self.space.capacity - self._used)) if self.space else ""

    @property
    def overload(self) -> str:
        """Damage or a refit can leave more aboard than fits."""
        return _tons(self._used - self.space.capacity) if self.space and self._used > self.space.capacity else ""

    @property
    def undamaged_capacity(self) -> str:
        """Blank unless damage has changed it."""
        return _tons(self.space.as_built) if self.space and self.space.as_built != self.space.capacity else ""

    @cached_property
    def has_bays(self) -> bool:
        return self.vessel.rule_system.hold.has_hangar(self._state.ship)

    @property
    def printed_craft(self) -> str:
        return self.vessel.rule_system.hold.printed_craft(self._state.ship)

    @cached_property
    def hangar(self) -> HangarSpace:
        return self.vessel.rule_system.hold.hangar_space(self._state)

    @property
    def bays(self) -> list[tuple[str, str, str]]:
        """Each kind's label, its figures and the width of its bar."""
        return [(gauge.label, gauge.text, _share(gauge.left, gauge.full)) for gauge in self.hangar.bays]

    @cached_property
    def craft(self) -> list[CraftRow]:
        vessels = self.vessel.craft_in_service() & self.access.vessels
        return [self._craft_row(each) for each in vessels if sees_whole_vessel(self.access, each)]

    def _craft_row(self, craft: Vessel) -> CraftRow:
        shown = VesselDisplay(self.access, craft)
        is_docked = craft.encounter_id is None
        is_alongside = not is_docked and craft.encounter_id == self.vessel.encounter_id
        status = "Docked" if is_docked else "Launched" if is_alongside else "Away"
        can_move = self.can_control and bool(self.vessel.encounter_id) and not shown.is_destroyed
        size = craft.rule_system.hold.craft_size(craft.calculation())
        status = "" if shown.is_destroyed else status
        return CraftRow(craft, shown, size, status, can_move and is_docked, can_move and is_alongside)

    @property
    def launchable(self) -> int:
        return sum(row.can_launch for row in self.craft)

    @property
    def dockable(self) -> int:
        return sum(row.can_dock for row in self.craft)

    @cached_property
    def carrier(self) -> Vessel | None:
        """The vessel in whose hangar this one has a place."""
        carrier = self.access.vessels.filter(craft=self.vessel).first() if self.vessel.carrier_id else None
        return carrier if carrier and carrier.craft_in_service().filter(pk=self.vessel.pk).exists() else None

    @cached_property
    def candidates(self) -> list[tuple[Vessel, str, bool]]:
        """The vessels that might be added, each with its size and whether it fits. Those that fit come first."""
        vessel = self.vessel
        others = self.access.vessels.filter(system=vessel.system, player_controlled=vessel.player_controlled)
        others = others.filter(retired=False).exclude(pk=vessel.pk).exclude(carrier=vessel)
        found = []
        for other in others[:_MAX_CHOICES]:
            ship = other.calculation()
            fits = not why_no_room(vessel, self._state, [ship])
            found.append((other, vessel.rule_system.hold.craft_size(ship), fits))
        return sorted(found, key=lambda candidate: not candidate[2])

    @cached_property
    def designs(self) -> list[Design]:
        if not self.access.is_gm:
            return []
        designs = available_designs(self.access, self.vessel.system).exclude(vessels=self.vessel)
        return list(designs.only("name", "kind")[:_MAX_CHOICES])
