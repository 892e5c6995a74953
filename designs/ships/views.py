"""Reading a ship: its sheet, its notes, and the page behind its link."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designs.access import ShipAccess, can_edit_ship, find_ship, linked_ship_or_404, ship_or_404
from designs.common.refusals import Refused
from designs.models import MAX_COMMENT_LENGTH, Design
from designs.services import ship_actions
from designs.services.campaign_rules import current_edition_id, old_prices_notice
from designs.services.ship_saving import lock_design
from designs.services.waivers import match_waivers, waiver_key
from designs.sheets.builder_state import BuilderState
from designs.sheets.rules_update import RulesUpdate
from designs.sheets.stored_ships import key_figures, sheet_context, stored_ship_state
from designs.ships.forms import DetailsForm
from rules.drawing.draw import draw_ship
from rules.store.editions import edition_tables
from shipyard.accounts.guests import CookiesDisabled, get_or_create_user, set_guest_cookie


@require_safe
@never_cache
def sheet(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id)
    design = access.design
    builder_state = stored_ship_state(design, design.waivers)
    current = current_edition_id(design)
    parent = find_ship(access.user, design.parent_id) if design.parent_id else None
    context = {
        **sheet_context(builder_state, design.edition_id),
        **_waiver_context(access, builder_state),
        **_picture_context(design, builder_state, design.portrait_sheet_url),
        "access": access,
        "design": design,
        "tab": "sheet",
        "parent": parent.design if parent else None,
        "current_edition": current,
        "has_older_rules": design.campaign_id and current != design.edition_id,
        "rules_update": RulesUpdate.of(builder_state, edition_tables(current))
        if current != design.edition_id
        else None,
        "max_comment_length": MAX_COMMENT_LENGTH,
    }
    return render(request, "ships/sheet.html", context)


def _picture_context(design: Design, builder_state: BuilderState, portrait_url: str) -> dict[str, str]:
    """The drawing is made from the page's own sheet, so the ship is priced only once."""
    if portrait_url:
        return {"portrait_url": portrait_url}
    return {"drawing_svg": mark_safe(draw_ship(design.rule_system, builder_state.sheet).inline("drawing"))}


def _waiver_context(access: ShipAccess, builder_state: BuilderState) -> dict[str, Any]:
    if not access.is_gm:
        return {}
    errors = match_waivers(builder_state.ship, builder_state.sheet, builder_state.waivers)
    error_keys = {error.violation.key for error in errors}
    reasons = {waiver_key(waiver): waiver["reason"] for waiver in builder_state.waivers}
    unused = {key: reason for key, reason in reasons.items() if key not in error_keys}
    return {"waivable_errors": errors, "unused_waivers": unused}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def details(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, can_edit_ship)
    design = access.design
    form = DetailsForm(None, design)
    if request.method == "POST":
        with transaction.atomic():
            form = DetailsForm(request.POST, lock_design(design))
            if form.is_valid():
                cleaned = form.cleaned_data
                ship_actions.set_market_price(design, price=cleaned["market_price"], by=access.actor)
                ship_actions.set_notes_and_tags(design, notes=cleaned["notes"], tags=cleaned["tags"], by=access.actor)
                return redirect("ship-sheet", design.id)
    return render(request, "ships/details.html", {"access": access, "design": design, "form": form, "tab": "sheet"})


@require_safe
@never_cache
def linked(request: HttpRequest, token: str) -> HttpResponse:
    design = linked_ship_or_404(token)
    builder_state = stored_ship_state(design, design.waivers)
    context = sheet_context(builder_state, design.edition_id)
    summary = [design.rule_system.name, design.kind, design.price, context["verdict"], *key_figures(builder_state)]
    portrait_url = design.linked_portrait_url
    context |= {
        "design": design,
        "summary": " · ".join(summary),
        "address": request.build_absolute_uri(request.path),
        **_picture_context(design, builder_state, portrait_url),
        "preview_image": portrait_url and request.build_absolute_uri(portrait_url),
    }
    return set_guest_cookie(request, render(request, "ships/linked.html", context))


@require_POST
def copy_linked(request: HttpRequest, token: str) -> HttpResponse:
    design = linked_ship_or_404(token)
    try:
        duplicate = ship_actions.copy(design, by=get_or_create_user(request))
    except CookiesDisabled:
        raise Refused("Shipyard needs its cookies to save a ship.") from None
    messages.success(request, "This is your own copy, under the same rules as the original.")
    if notice := old_prices_notice(duplicate):
        messages.warning(request, notice)
    return redirect(duplicate)
