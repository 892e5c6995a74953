"""A project's own page: where it stands, what comes next, and its log."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from designs.access import ProjectAccess, find_ship, project_or_404
from designs.engineering import gm_secrets, services, status
from designs.engineering.payments import StepPayment, payments_by_step
from designs.engineering.step_services import visible_pending_roll
from designs.engineering.wild_die import ruling_choices
from designs.models import PendingRoll, ProjectLogEntry
from designs.sheets.builder_state import BuilderState
from designs.sheets.stored_ships import sheet_context
from rules.d6.project.flaws import drawable_rows
from rules.d6.project.state import GmNotes
from rules.d6.system import D6
from rules.store.editions import edition_tables

_ENTRIES_PER_PAGE = 50
# Remembers “View as players” between steps, for a solo player who doesn't want to see the secrets.
_VIEW_COOKIE = "project_view"


class LogLine(NamedTuple):
    entry: ProjectLogEntry
    gm_notes: GmNotes | None
    payments: list[StepPayment]
    # Of a production run's ships.
    sold: int


def _log_lines(access: ProjectAccess, entries: Sequence[ProjectLogEntry]) -> Iterator[LogLine]:
    notes = gm_secrets.notes_by_entry(entries) if access.is_gm else {}
    payments = payments_by_step(access.project, entries)
    sold = access.project.progress.sold
    for entry in entries:
        yield LogLine(entry, notes.get(entry.pk), payments[entry.pk], sold.get(entry.number, 0))


def base_context(access: ProjectAccess, tab: str) -> dict[str, Any]:
    """For engineering/base.html."""
    return {"access": access, "project": access.project, "tab": tab, "base_cost": int(access.project.base_cost)}


@require_safe
@never_cache
def project(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id)
    view = request.GET.get("as") or request.COOKIES.get(_VIEW_COOKIE)
    previewing = access.is_gm and view == "player"
    awaits_ruling = previewing and visible_pending_roll(access) is not None
    if previewing:
        access = access.as_player()
    progress = access.project.progress
    entries = access.project.entries.select_related("actor").annotate(launched=Count("vessels")).order_by("-number")
    page = Paginator(entries, _ENTRIES_PER_PAGE).get_page(request.GET.get("page"))
    pending = visible_pending_roll(access)
    context = {
        **base_context(access, "log"),
        "previewing": previewing,
        "awaits_ruling": awaits_ruling,
        "progress": progress,
        "stages": status.stages(progress),
        "next_steps": list(status.next_steps(access)),
        "pending": pending,
        "pending_title": pending and status.STEP_TITLES[pending.order.step],
        "page": page,
        "log": list(_log_lines(access, list(page))),
    }
    if access.is_gm:
        context |= _gm_context(access, pending)
    response = render(request, "engineering/project.html", context)
    if "as" in request.GET:
        view = "player" if previewing else "gm"
        response.set_cookie(_VIEW_COOKIE, view, path=request.path, httponly=True, samesite="Lax")
    return response


def _gm_context(access: ProjectAccess, pending: PendingRoll | None) -> dict[str, Any]:
    project = access.project
    secrets = gm_secrets.current_secrets(project)
    return {
        "secrets": secrets,
        "rulings": list(ruling_choices(project, pending, secrets)) if pending else [],
        "drawable": drawable_rows(project.basis, project.progress, secrets),
        "has_newer_rules": services.current_edition_id(project) != project.edition_id,
    }


@require_safe
@never_cache
def poll(request: HttpRequest, project_id: UUID) -> HttpResponse:
    """Polled by the project's page."""
    project = project_or_404(request, project_id).project
    return HttpResponse(status=204) if request.GET.get("seen") == str(project.version) else HttpResponseClientRefresh()


@require_safe
@never_cache
def ship(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id)
    project = access.project
    builder_state = BuilderState.for_stored_ship(D6, edition_tables(project.ship_edition_id), project.ship, [])
    source = find_ship(access.user, project.design_id) if project.design_id else None
    context = {**sheet_context(builder_state, project.ship_edition_id), **base_context(access, "ship")}
    return render(request, "engineering/ship.html", context | {"source": source.design if source else None})
