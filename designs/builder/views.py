from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from designs import services
from designs.access import own_design_or_404, own_designs, system_or_404
from designs.builder.autosave import Edit, Outcome, autosave
from designs.builder.bench import Bench
from designs.builder.form import ShipForm
from designs.builder.marks import marks
from designs.builder.offer import Offer
from designs.builder.panel import panel
from designs.builder.reading import values_of
from designs.builder.systems import blueprint_for
from designs.models import ship_columns
from rules.faults import Unreadable
from rules.models import Edition
from rules.reader import check_parts
from rules.ship import Ship
from rules.shipped import blank_ship, stock_ships
from rules.store.editions import core_edition_id, edition_tables
from rules.system import AnySystem
from rules.tables import Tables
from shipyard.accounts.guests import NoCookie, keep_guest_cookie


@require_safe
@never_cache
@ensure_csrf_cookie
def new_ship(request: HttpRequest, system_key: str) -> HttpResponse:
    """Stores nothing. The first edit saves the ship, under the id that this page brings."""
    system, design_id = system_or_404(system_key), _reloaded_id(request)
    if design_id and (design := own_designs(request).filter(pk=design_id).first()):
        return redirect(design)
    edition_id, stock_key = core_edition_id(system), request.GET.get("from", "")
    ship = _starting_ship(system, edition_tables(edition_id), stock_key)
    page = {"ship": design_id or uuid4(), "edition": edition_id, "offer": "", "stock": stock_key, "version": 0}
    return _page(request, system, ship, None, page)


@require_safe
@never_cache
@ensure_csrf_cookie
def saved_ship(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = own_design_or_404(request, design_id)
    if design.trashed:
        return render(request, "library/in_trash.html", {"design": design})
    core = core_edition_id(design.rule_system)
    offer = "" if core == design.edition_id else core
    page = {"ship": design.id, "edition": design.edition_id, "offer": offer, "stock": "", "version": design.version}
    return _page(request, design.rule_system, design.ship, design.draft, page)


@require_POST
def edit(request: HttpRequest, system_key: str) -> HttpResponse:
    """Price the form as it stands, save it, and answer with the sheet."""
    system, sent = system_or_404(system_key), Edit.from_request(request)
    tables = _tables(system, sent.edition_id)

    def last_good() -> Ship:
        design = own_designs(request).filter(pk=sent.design_id, edition_id=sent.edition_id).first()
        return design.ship if design else _starting_ship(system, tables, sent.stock_key)

    bench, outcome = Bench.of(system, tables, sent.values, last_good), Outcome.UNTOUCHED
    context = _answer(bench, sent.view, sent.edition_id, sent.offered_edition_id)
    if sent.save:
        try:
            outcome = autosave(request, sent, {**ship_columns(bench.ship, bench.sheet), "draft": bench.draft})
        except NoCookie:
            return HttpResponse("Shipyard needs its cookies to save a ship.", "text/plain", status=403)
    response = HttpResponse(render_to_string("builder/answer.html", context))
    response["Shipyard-Outcome"] = outcome.value
    if outcome.refused:
        response.status_code = 409
        response["Shipyard-Spare-Id"] = str(uuid4())
    return response


@require_POST
def accept_edition(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = own_design_or_404(request, design_id)
    core = core_edition_id(design.rule_system)
    if request.POST.get("edition") == core:
        moved = services.move_to_edition(design, edition_id=core)
        messages.success(request, f"This ship now uses the current tables, and costs {moved.price}.")
    else:
        messages.warning(request, "The tables changed again just now. Look at the new difference first.")
    return redirect(design)


def _reloaded_id(request: HttpRequest) -> UUID | None:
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
    except (KeyError, Unreadable):
        raise Http404 from None
    return ship


def _tables(system: AnySystem, edition_id: str) -> Tables:
    try:
        tables = edition_tables(edition_id)
    except Edition.DoesNotExist:
        raise BadRequest("There is no such edition.") from None
    if type(tables) is not system.tables_type:
        raise BadRequest("That edition is of another system.")
    return tables


def _answer(bench: Bench, view: str, edition_id: str, offered_id: str) -> dict[str, Any]:
    system = bench.system
    rules_url = reverse("rules:system", args=[system.key], query={"edition": edition_id} if offered_id else None)
    state = {**marks(bench), "total": str(bench.sheet.total), "kind": system.kind(bench.sheet.workings)}
    offer = Offer.of(bench, _tables(system, offered_id)) if offered_id else None
    return {**panel(bench, view), "rules_url": rules_url, "state": state, "offer": offer}


def _page(request: HttpRequest, system: AnySystem, ship: Ship, draft: Any, page: dict[str, Any]) -> HttpResponse:
    tables = edition_tables(page["edition"])
    values = values_of(ship, blueprint_for(system, tables))
    if draft:
        values = dict(draft)
    bench = Bench.of(system, tables, values, lambda: ship)
    context = {
        **_answer(bench, "", page["edition"], page["offer"]),
        "system": system,
        "page": page,
        "form": ShipForm(bench.blueprint, values),
        "sections": bench.blueprint.sections,
    }
    return keep_guest_cookie(request, render(request, "builder/page.html", context))
