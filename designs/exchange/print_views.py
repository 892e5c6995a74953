"""Record sheets, vessels and fleet cards, which the browser prints."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designs.access import fleet_or_404, sees_whole_vessel, ship_or_404, vessel_or_404
from designs.drawings.ship_drawings import thumbnail_url
from designs.fleets.totals import visible_fleet_ships
from designs.hold.display import HoldDisplay
from designs.models import Design
from designs.sheets.builder_state import BuilderState
from designs.sheets.stored_ships import key_figures, sheet_context, stored_ship_state
from rules.drawing.draw import draw_ship
from rules.drawing.options import DrawingOptions
from rules.engine.display import number
from rules.engine.reports import Stat
from rules.engine.tables import Origin

_MAX_CARDS = 120
_MAX_WEAPONS_ON_A_CARD = 6
_NOT_ON_A_CARD = ("Skill", "Type", "Ammo", "Atmosphere Range")


@dataclass
class _PrintedWeapon:
    name: str
    figures: list[Stat]
    origin: Origin = Origin.SOURCE

    def for_card(self) -> "_PrintedWeapon":
        """A card has no room for workings, notes and origins."""
        figures = (figure for figure in self.figures if figure.value and figure.label not in _NOT_ON_A_CARD)
        return _PrintedWeapon(self.name, [figure._replace(working="", note="") for figure in figures])


def _split_stat_block(stat_block: Iterable[Stat]) -> tuple[list[Stat], list[_PrintedWeapon]]:
    """The stat block without its name and its weapons, and the weapons."""
    rest = list[Stat]()
    weapons = list[_PrintedWeapon]()
    section = ""
    # The first line is the name. A ship with a name of its own gives its model on the next.
    _, *stats = stat_block
    for stat in stats:
        section = section if stat.depth else stat.label
        if section != "Weapons":
            rest.append(stat)
        elif stat.depth == 1:
            details = stat._replace(label="", value=stat.value if stat.label else "")
            has_details = details.value or details.working or details.note
            weapons.append(_PrintedWeapon(stat.label or stat.value, [details] if has_details else [], stat.origin))
        elif stat.depth:
            weapons[-1].figures.append(stat)
    return rest, weapons


def _record_context(request: HttpRequest, design: Design, builder_state: BuilderState, path: str) -> dict[str, Any]:
    (stats, weapons) = _split_stat_block(builder_state.system.stat_block(builder_state.sheet.calculation))
    url = request.build_absolute_uri(path)
    return {
        "design": design,
        "stats": stats,
        "weapons": weapons,
        "boxes": [row for row in builder_state.system.exchange.boxes(builder_state.sheet.calculation) if row.marks],
        "qr": segno.make(url, error="m", micro=False).svg_data_uri(border=0),
    }


@require_safe
@never_cache
def record_sheet(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id)
    design = access.design
    builder_state = stored_ship_state(design, design.waivers)
    is_public = access.can_share and design.link_token
    path = reverse("linked-ship", args=[design.link_token]) if is_public else reverse("ship-sheet", args=[design.pk])
    context = sheet_context(builder_state, design.edition_id) | _record_context(request, design, builder_state, path)
    context |= {
        "is_public": is_public,
        "with_breakdown": "breakdown" in request.GET,
        "with_notes": "notes" in request.GET,
    }
    breakdown = [
        (line.label, line.origin, line.working, "unpriced" if line.amount is None else number(line.amount))
        for line in builder_state.sheet.lines
    ]
    return render(request, "exchange/record_sheet.html", context | {"breakdown": breakdown})


@require_safe
@never_cache
def fleet_cards(request: HttpRequest, fleet_id: UUID) -> HttpResponse:
    access = fleet_or_404(request, fleet_id)
    places = list(visible_fleet_ships(access).select_related("design"))
    can_number = sum(place.quantity for place in places) <= _MAX_CARDS
    is_numbered = can_number and "one" not in request.GET
    cards = []
    for place in places:
        design = place.design
        builder_state = stored_ship_state(design, design.waivers)
        card = _record_context(request, design, builder_state, reverse("ship-sheet", args=[design.pk]))
        more = max(0, len(card["weapons"]) - _MAX_WEAPONS_ON_A_CARD)
        weapons = [weapon.for_card() for weapon in card["weapons"][:_MAX_WEAPONS_ON_A_CARD]]
        card |= {"figures": key_figures(builder_state), "weapons": weapons, "more": more}
        card["crew_skill"] = next((stat.value for stat in card["stats"] if stat.label == "Crew Skill"), "")
        card["drawing_url"] = thumbnail_url(design, "light")
        copy_labels = [f"× {place.quantity:,}"]
        if is_numbered:
            copy_labels = [f"{index + 1} of {place.quantity}" for index in range(place.quantity)]
        cards += [card | {"copy_label": copy_label if place.quantity > 1 else ""} for copy_label in copy_labels]
    context = {"fleet": access.fleet, "cards": cards, "can_number": can_number, "is_numbered": is_numbered}
    return render(request, "exchange/fleet_cards.html", context)


@require_safe
@never_cache
def vessel_sheet(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    """Paper gets passed round the table, so even a GM's copy leaves out hidden flaws."""
    access, vessel = vessel_or_404(request, vessel_id, sees_whole_vessel)
    system = vessel.rule_system
    state = vessel.load_state(for_players=not access.is_gm)
    stats, weapons = _split_stat_block(system.stat_block(state.ship))
    sheet = system.evaluate(state.ship.ship, state.ship.tables)
    drawing = draw_ship(system, sheet, DrawingOptions(damage=system.play.drawn_damage(state))).standalone()
    url = request.build_absolute_uri(vessel.get_absolute_url())
    context = {
        "access": access,
        "vessel": vessel,
        "kind": system.kind(state.ship),
        "vitals": system.play.vitals(state),
        "panels": [panel for panel in system.play_panels(state) if panel.facts and not panel.gm_only],
        "boxes": [row for row in system.exchange.vessel_boxes(state) if row.marks],
        "hold": HoldDisplay(access, vessel),
        "stats": stats,
        "weapons": weapons,
        "drawing_url": f"data:image/svg+xml;base64,{b64encode(drawing.encode()).decode()}",
        "qr": segno.make(url, error="m", micro=False).svg_data_uri(border=0),
    }
    return render(request, "exchange/vessel_sheet.html", context)
