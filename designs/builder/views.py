from contextlib import nullcontext
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode
from uuid import UUID, uuid4

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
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
from designs.builder.form import ShipForm
from designs.builder.form_annotations import form_annotations
from designs.common.refusals import redirect_back
from designs.models import Design
from designs.services import ship_actions
from designs.services.campaign_rules import as_new_campaign_ship, current_edition_id, require_enabled_ruleset
from designs.sheets.builder_state import BuilderState
from designs.sheets.edit_context import EditContext
from designs.sheets.edit_request import EditRequest, tables_or_400
from designs.sheets.panel import panel_context
from designs.sheets.rules_update import RulesUpdate
from designs.ship_form.parsing import form_values
from designs.ship_form.systems import layout_for
from rules.engine.input_errors import InvalidInput
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.reader import check_parts
from rules.shipped import blank_ship, stock_ships
from rules.store.editions import core_edition_id, edition_tables
from shipyard.accounts.guests import CookiesDisabled, set_guest_cookie


@require_safe
@never_cache
@ensure_csrf_cookie
def new_ship(request: HttpRequest, system_key: str, campaign_id: UUID | None = None) -> HttpResponse:
    """Stores nothing. The first edit saves the ship, under the id that this page brings."""
    system = system_or_404(system_key)
    design_id = _ship_id_in_url(request)
    access = find_ship(current_user_or_guest(request), design_id) if design_id else None
    # Unsent edits must open even if their ship or campaign no longer takes them, to be saved as a copy.
    unsent_tab = request.GET.get("edits")
    if access and not unsent_tab:
        return redirect(access.design)
    if access and can_edit_ship(access):
        return redirect(f"{access.design.get_absolute_url()}?{urlencode({'edits': unsent_tab})}")
    if unsent_tab:
        edit_context = EditContext.for_new_ship(current_user_or_guest(request), campaign_id, system.key)
    elif campaign_id:
        joined = member_or_404(request, campaign_id, can_build_in_campaign)
        edit_context = EditContext(member=joined, ruleset=require_enabled_ruleset(joined, system.key))
    else:
        edit_context = EditContext()
    edition_id = edit_context.edition_id or core_edition_id(system)
    stock_key = request.GET.get("from", "")
    ship = _starting_ship(system, edition_tables(edition_id), stock_key)
    if edit_context.member and edit_context.ruleset:
        ship = as_new_campaign_ship(ship, edit_context.member, edit_context.ruleset)
    page = {"ship": design_id or uuid4(), "edition": edition_id, "offer": "", "stock": stock_key, "version": 0}
    return _render_builder(request, system, ship, edit_context, page)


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
    offer = _offered_edition_id(design)
    page = {"ship": design.id, "edition": design.edition_id, "offer": offer, "stock": "", "version": design.version}
    return _render_builder(request, design.rule_system, design.ship, EditContext(access), page)


@require_POST
def edit(request: HttpRequest, system_key: str) -> HttpResponse:
    """Price the form as it stands, save it, and answer with the sheet."""
    system = system_or_404(system_key)
    sent = EditRequest.from_request(request)
    tables_or_400(system, sent.edition_id)
    if offer := sent.offered_edition_id:
        tables_or_400(system, offer)
    try:
        try:
            edit_context, builder_state, outcome, design = _price_and_save(request, system, sent)
        except IntegrityError:
            # Another of this tab's requests has just made the ship, so this one is an ordinary edit after all.
            edit_context, builder_state, outcome, design = _price_and_save(request, system, sent)
    except CookiesDisabled:
        return HttpResponse("Shipyard needs its cookies to save a ship.", "text/plain", status=403)
    # Looked up only when the page is catching up, which spares every edit a query.
    if design and outcome is SaveOutcome.UNTOUCHED:
        offer = _offered_edition_id(design)
    edition_id = edit_context.edition_id or sent.edition_id
    if edition_changed := edition_id != sent.edition_id:
        offer = ""
    context = _panel_context(builder_state, edit_context, design, sent.view, edition_id, offer)
    context["edition_changed"] = edition_changed
    response = HttpResponse(render_to_string("sheet/edit_response.html", context), status=outcome.status)
    response["Shipyard-Outcome"] = outcome.value
    response["Shipyard-Offer"] = offer
    if design and outcome is SaveOutcome.SAVED:
        response["Shipyard-Version"] = design.version
    if outcome.status != 200 and outcome is not SaveOutcome.FULL:
        response["Shipyard-Spare-Id"] = str(uuid4())
    return response


def _price_and_save(
    request: HttpRequest, system: AnySystem, sent: EditRequest
) -> tuple[EditContext, BuilderState, SaveOutcome, Design | None]:
    user = current_user_or_guest(request)
    with transaction.atomic() if sent.save else nullcontext():
        edit_context = EditContext.for_edit(user, sent, system.key, lock=sent.save)
        tables = tables_or_400(system, edit_context.edition_id or sent.edition_id)

        def last_good() -> Ship:
            return (
                edit_context.access.design.ship
                if edit_context.access
                else _starting_ship(system, tables, sent.stock_key)
            )

        builder_state = BuilderState.of(system, tables, sent.values, last_good, edit_context)
        outcome, design = autosave(request, sent, edit_context, builder_state)
    return edit_context, builder_state, outcome, design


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


@lru_cache(maxsize=64)
def _rules_url(system_key: str, edition_id: str) -> str:
    return reverse("rules:system", args=[system_key], query={"edition": edition_id} if edition_id else None)


def _panel_context(
    builder_state: BuilderState,
    edit_context: EditContext,
    design: Design | None,
    view: str,
    edition_id: str,
    offered_id: str,
) -> dict[str, Any]:
    system = builder_state.system
    is_core = not (offered_id or edit_context.campaign_id)
    state = form_annotations(builder_state, edit_context) | {
        "total": str(builder_state.sheet.total),
        "kind": system.kind(builder_state.sheet.calculation),
    }
    return {
        **panel_context(builder_state, view),
        "rules_url": _rules_url(system.key, "" if is_core else edition_id),
        "state": state,
        "offer": RulesUpdate.of(builder_state, edition_tables(offered_id)) if offered_id else None,
        "offered_id": offered_id,
        "edit_context": edit_context,
        "design": design,
    }


def _render_builder(
    request: HttpRequest, system: AnySystem, ship: Ship, edit_context: EditContext, page: dict[str, Any]
) -> HttpResponse:
    tables = edition_tables(page["edition"])
    design = edit_context.access.design if edit_context.access else None
    values = form_values(ship, layout_for(system, tables))
    if design and design.draft:
        values = dict(design.draft) | ({"budget": values["budget"]} if edit_context.budget_is_locked else {})
    builder_state = BuilderState.of(system, tables, values, lambda: ship, edit_context)
    holder = design or edit_context.member
    context = {
        **_panel_context(builder_state, edit_context, design, "", page["edition"], page["offer"]),
        "system": system,
        "page": page,
        "campaign": holder.campaign if holder else None,
        "form": ShipForm(
            builder_state.form_layout, values, locked={"budget"} if edit_context.budget_is_locked else set()
        ),
        "sections": builder_state.form_layout.sections,
    }
    return set_guest_cookie(request, render(request, "builder/page.html", context))
