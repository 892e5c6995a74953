"""The builder's page for a new or saved ship, and the requests that price, save and draw each edit."""

from contextlib import nullcontext, suppress
from http import HTTPStatus
from urllib.parse import urlencode
from uuid import UUID, uuid4

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from designs.access import (
    can_build_in_campaign,
    can_edit_ship,
    current_user_or_guest,
    find_ship,
    member_or_404,
    ship_or_404,
    system_or_404,
)
from designs.builder.autosave import SaveOutcome, autosave
from designs.builder.live_drawing import drawing_update
from designs.builder.rendering import PageParameters, builder_panel_context, render_builder
from designs.common.refusals import redirect_back
from designs.models import Design
from designs.services import ship_actions
from designs.services.campaign_rules import as_new_campaign_ship, current_edition_id, require_enabled_ruleset
from designs.sheets.builder_state import BuilderState
from designs.sheets.edit_context import EditContext
from designs.sheets.edit_request import EditRequest, tables_or_400
from rules.engine.input_errors import InvalidInput
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.reader import check_parts
from rules.shipped import blank_ship, stock_ships
from rules.store.editions import core_edition_id, edition_tables
from shipyard.accounts.guests import CookiesDisabled


@require_safe
@never_cache
@ensure_csrf_cookie
def new_ship(request: HttpRequest, system_key: str, campaign_id: UUID | None = None) -> HttpResponse:
    """Stores nothing. The first edit saves the ship, under an id that is sent with this page."""
    system = system_or_404(system_key)
    design_id = _ship_id_in_url(request)
    user = current_user_or_guest(request)
    access = find_ship(user, design_id) if design_id else None
    # Unsent edits must open even if their ship or campaign would now refuse them, so they can be saved as a copy.
    unsent_tab = request.GET.get("edits")
    if access and not unsent_tab:
        return redirect(access.design)
    if access and can_edit_ship(access):
        return redirect(f"{access.design.get_absolute_url()}?{urlencode({'edits': unsent_tab})}")
    if unsent_tab:
        edit_context = EditContext.for_new_ship(user, campaign_id, system.key)
    elif campaign_id:
        member = member_or_404(request, campaign_id, can_build_in_campaign)
        edit_context = EditContext(member=member, ruleset=require_enabled_ruleset(member, system.key))
    else:
        edit_context = EditContext()
    edition_id = edit_context.edition_id or core_edition_id(system)
    stock_key = request.GET.get("from", "")
    ship = _starting_ship(system, edition_tables(edition_id), stock_key)
    if edit_context.member and edit_context.ruleset:
        ship = as_new_campaign_ship(ship, edit_context.member, edit_context.ruleset)
    parameters = PageParameters(design_id or uuid4(), edition_id, stock_key=stock_key)
    return render_builder(request, system, ship, edit_context, parameters)


@require_safe
@never_cache
@ensure_csrf_cookie
def saved_ship(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id)
    design = access.design
    if design.trashed:
        return render(request, "library/in_trash.html", {"design": design})
    if not access.can_edit:
        return redirect("ship-sheet", design.id)
    parameters = PageParameters(design.id, design.edition_id, _offered_edition_id(design), version=design.version)
    return render_builder(request, design.rule_system, design.ship, EditContext(access), parameters)


@require_POST
def edit(request: HttpRequest, system_key: str) -> HttpResponse:
    """Prices and saves the posted form, and responds with the new panel."""
    system = system_or_404(system_key)
    edit_request = EditRequest.from_request(request)
    tables_or_400(system, edit_request.edition_id)
    offered_edition_id = edit_request.offered_edition_id
    if offered_edition_id:
        tables_or_400(system, offered_edition_id)
    try:
        edit_context, builder_state, outcome, design = _save_with_retry(request, system, edit_request)
    except CookiesDisabled:
        return HttpResponse("Shipyard needs its cookies to save a ship.", "text/plain", status=403)
    # Looked up only when the page asks for a refresh, which saves a query on every edit.
    if design and outcome is SaveOutcome.UNTOUCHED:
        offered_edition_id = _offered_edition_id(design)
    edition_id = edit_context.edition_id or edit_request.edition_id
    edition_changed = edition_id != edit_request.edition_id
    if edition_changed:
        offered_edition_id = ""
    context = builder_panel_context(
        builder_state,
        edit_context,
        design,
        view=edit_request.view,
        edition_id=edition_id,
        offered_edition_id=offered_edition_id,
    )
    context["edition_changed"] = edition_changed
    response = HttpResponse(render_to_string("sheet/edit_response.html", context), status=outcome.status)
    response["Shipyard-Outcome"] = outcome.value
    response["Shipyard-Offer"] = offered_edition_id
    if builder_state.stale:
        response["Shipyard-Unreadable"] = "1"
    if design and outcome is SaveOutcome.SAVED:
        response["Shipyard-Version"] = design.version
    if outcome.status != HTTPStatus.OK and outcome is not SaveOutcome.FULL:
        # The id under which the page can save the refused edits as a copy.
        response["Shipyard-Spare-Id"] = str(uuid4())
    return response


def _save_with_retry(
    request: HttpRequest, system: AnySystem, edit_request: EditRequest
) -> tuple[EditContext, BuilderState, SaveOutcome, Design | None]:
    """Another of this tab's requests may have just made the ship or its guest. Then this is an ordinary edit."""
    with suppress(IntegrityError):
        edit_context, builder_state, outcome, design = _price_and_save(request, system, edit_request)
        if outcome is not SaveOutcome.GONE:
            return edit_context, builder_state, outcome, design
    return _price_and_save(request, system, edit_request)


def _price_and_save(
    request: HttpRequest, system: AnySystem, edit_request: EditRequest
) -> tuple[EditContext, BuilderState, SaveOutcome, Design | None]:
    user = current_user_or_guest(request)
    with transaction.atomic() if edit_request.save else nullcontext():
        edit_context = EditContext.for_edit(user, edit_request, system.key, lock=edit_request.save)
        builder_state = _read_form(system, edit_request, edit_context)
        outcome, design = autosave(request, edit_request, edit_context, builder_state)
    return edit_context, builder_state, outcome, design


def _read_form(system: AnySystem, edit_request: EditRequest, edit_context: EditContext) -> BuilderState:
    tables = tables_or_400(system, edit_context.edition_id or edit_request.edition_id)

    def last_valid_ship() -> Ship:
        if edit_context.design:
            return edit_context.design.ship
        return _starting_ship(system, tables, edit_request.stock_key)

    return BuilderState.from_form(system, tables, edit_request.values, edit_context, last_valid_ship=last_valid_ship)


@require_POST
def drawing(request: HttpRequest, system_key: str) -> HttpResponse:
    """Draws the posted form, and saves nothing. `_digests` names the groups that the page already has."""
    system = system_or_404(system_key)
    edit_request = EditRequest.from_request(request)
    edit_context = EditContext.for_edit(current_user_or_guest(request), edit_request, system.key)
    builder_state = _read_form(system, edit_request, edit_context)
    known_digests = set(request.POST.get("_digests", "").split())
    return JsonResponse(drawing_update(builder_state, known_digests))


@require_POST
def accept_edition(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, can_edit_ship)
    current = current_edition_id(access.design)
    if request.POST.get("edition") == current:
        moved = ship_actions.move_to_edition(access.design, edition_id=current, by=access.actor)
        messages.success(request, f"This ship is on the current rules, and costs {moved.price}. History undoes it.")
    else:
        messages.warning(request, "The rules changed again just now. Look at the new difference first.")
    return redirect_back(request, access.design.get_absolute_url())


def _offered_edition_id(design: Design) -> str:
    current = current_edition_id(design)
    return "" if current == design.edition_id else current


def _ship_id_in_url(request: HttpRequest) -> UUID | None:
    """The page puts its id in the address at the first edit, so that a reload finds the ship or its unsent edits."""
    try:
        return UUID(request.GET.get("ship", ""))
    except ValueError:
        return None


def _starting_ship(system: AnySystem, tables: Tables, stock_key: str) -> Ship:
    if not stock_key:
        return blank_ship(system, tables)
    try:
        ship = stock_ships(system)[stock_key].ship
        check_parts(ship, tables)
    except (KeyError, InvalidInput):
        raise Http404 from None
    return ship
