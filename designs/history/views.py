"""A ship's history: the list, one revision, and two compared."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designs.access import ShipAccess, can_build_in_campaign, can_edit_ship, member_or_404, ship_or_404
from designs.common.refusals import Refused
from designs.history import services
from designs.history.comparison import comparison_context
from designs.history.forms import MAX_LABEL_LENGTH, RevisionNameForm
from designs.history.priced_ship import PricedShip
from designs.history.summaries import RevisionSummary, visible_cause
from designs.models import Design
from designs.services import quotas, ship_actions
from designs.services.campaign_rules import old_prices_notice
from designs.services.revisions import (
    approved_revision_number,
    find_revisions,
    revision_choices,
    revision_or_404,
    visible_revision_numbers,
)
from designs.sheets.stored_ships import sheet_context, stored_ship_state
from rules.engine.parsing import parse_whole

_PER_PAGE = 20


def _render_page(request: HttpRequest, template: str, access: ShipAccess, context: dict[str, Any]) -> HttpResponse:
    shared = {
        "access": access,
        "design": access.design,
        "tab": "history",
        "may_edit": can_edit_ship(access),
        "approved_number": approved_revision_number(access.design),
        "max_label_length": MAX_LABEL_LENGTH,
    }
    return render(request, f"history/{template}.html", shared | context)


@require_safe
@never_cache
def history(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id)
    numbers = visible_revision_numbers(access)
    page = Paginator(numbers, _PER_PAGE).get_page(request.GET.get("page"))
    found = find_revisions((access, number) for number in (*page, page[-1] - 1))
    entries = []
    for number in page:
        revision = found[design_id, number]
        previous = found.get((design_id, number - 1))
        summary = RevisionSummary.between(previous, revision) if previous else None
        entries.append(
            {"revision": revision, "cause": visible_cause(revision, access.first_revision), "summary": summary}
        )
    context = {
        "page": page,
        "entries": entries,
        "choices": revision_choices(access, *page),
        "chosen": numbers[1::-1],
        "is_at_cap": not quotas.REVISIONS.has_room(access.design.owner),
    }
    return _render_page(request, "history", access, context)


def _revision_page(request: HttpRequest, access: ShipAccess, number: int, **more: Any) -> HttpResponse:
    revision = revision_or_404(access, number)
    context = {
        **sheet_context(stored_ship_state(revision, access.design.waivers), revision.edition_id),
        "revision": revision,
        "cause": visible_cause(revision, access.first_revision),
        "typed_label": revision.label,
    }
    return _render_page(request, "revision", access, context | more)


@require_safe
@never_cache
def revision(request: HttpRequest, design_id: UUID, number: int) -> HttpResponse:
    return _revision_page(request, ship_or_404(request, design_id), number)


@require_POST
def name_revision(request: HttpRequest, design_id: UUID, number: int) -> HttpResponse:
    access = ship_or_404(request, design_id, can_edit_ship)
    form = RevisionNameForm(request.POST)
    try:
        if not form.is_valid():
            raise Refused(f"A revision's name can be at most {MAX_LABEL_LENGTH} characters long.")
        services.name_revision(access, number, **form.cleaned_data, old_label=request.POST.get("old_label"))
    except Refused as refusal:
        return _revision_page(request, access, number, name_error=str(refusal), typed_label=form["label"].data or "")
    label = form.cleaned_data["label"]
    messages.success(request, f"Revision {number} is named “{label}”." if label else f"Revision {number} has no name.")
    return redirect("ship-history", design_id)


def _warn_of_old_prices(request: HttpRequest, design: Design) -> None:
    if notice := old_prices_notice(design):
        messages.warning(request, notice)


@require_POST
def restore(request: HttpRequest, design_id: UUID, number: int) -> HttpResponse:
    access = ship_or_404(request, design_id, can_edit_ship)
    try:
        messages.success(request, services.restore(access, number, version=request.POST.get("version", "")))
    except Refused as refusal:
        # Shown on the history page, which lists what has changed since.
        messages.error(request, str(refusal))
    else:
        _warn_of_old_prices(request, access.design)
    return redirect("ship-history", design_id)


@require_POST
def copy(request: HttpRequest, design_id: UUID, number: int) -> HttpResponse:
    access = ship_or_404(request, design_id)
    member = None
    source = revision_or_404(access, number)
    if "in_campaign" in request.POST and access.design.campaign_id:
        member = member_or_404(request, access.design.campaign_id, can_build_in_campaign)
    new_design = ship_actions.copy(access.design, by=access.actor, member=member, revision=source)
    destination = member.campaign if member else "your own ships"
    messages.success(request, f"Made “{new_design}” from revision {number}, in {destination}.")
    _warn_of_old_prices(request, new_design)
    return redirect(new_design)


def _number_param(request: HttpRequest, name: str, default: int) -> int:
    text = request.GET.get(name, "").strip()
    try:
        return parse_whole(text) if text else default
    except ValueError:
        raise Http404 from None


@require_safe
@never_cache
def compare(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id)
    new = revision_or_404(access, _number_param(request, "to", access.design.revision))
    old = revision_or_404(access, _number_param(request, "from", max(new.number - 1, access.first_revision)))
    context = {
        **comparison_context(PricedShip.of(old), PricedShip.of(new), access.design.waivers),
        "old": old,
        "new": new,
        "choices": revision_choices(access, old.number, new.number),
        "chosen": (old.number, new.number),
    }
    return _render_page(request, "compare", access, context)
