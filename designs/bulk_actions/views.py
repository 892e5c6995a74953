"""The buttons of a list's selection bar. Their address carries the list's search, to go back to."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from designs.access import current_user_or_guest, member_or_404, own_designs, visible_designs
from designs.advisor.compared_ships import MAX_SHIPS as MAX_COMPARED_SHIPS
from designs.advisor.compared_ships import comparison_url
from designs.bulk_actions import actions, forms
from designs.bulk_actions.running import Outcome, run_action, run_undo
from designs.bulk_actions.selection import selected_ids
from designs.common.downloads import download_response
from designs.common.refusals import Refused
from designs.exchange.export_files import library_csv, library_zip
from designs.library.filters import LibraryFilter
from designs.library.listing import list_url, return_url, trashed_designs, undoable_actions, with_undo
from designs.models import Design
from rules.engine.display import counted
from shipyard.accounts.models import User

_MAX_NAMED_SHIPS = 8
_MAX_REASONS = 3
_IMMEDIATE_ACTIONS: dict[str, Callable[[], actions.Action]] = {
    "trash": actions.Trash,
    "restore": actions.Restore,
    "reveal": actions.Reveal,
}
_ACTION_FORMS: dict[str, type[forms.ActionForm]] = {
    "tag": forms.TagForm,
    "fleet": forms.FleetForm,
    "campaign": forms.CampaignForm,
    "delete": forms.DeleteForm,
}
_EXPORTS = {"zip": library_zip, "csv": library_csv}


@dataclass(frozen=True)
class Selection:
    user: User
    ids: list[UUID]
    list_url: str

    @property
    def designs(self) -> QuerySet[Design]:
        return Design.objects.filter(pk__in=self.ids)


@require_POST
def in_my_ships(request: HttpRequest) -> HttpResponse:
    listed = own_designs(current_user_or_guest(request)).filter(trashed=None)
    matching = LibraryFilter(request.GET, in_campaign=False).apply(listed)
    return _respond(request, listed, matching, reverse("my-ships"))


@require_POST
def in_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    listed = visible_designs(member)
    matching = LibraryFilter(request.GET, in_campaign=True).apply(listed)
    return _respond(request, listed, matching, member.campaign.get_absolute_url())


@require_POST
def in_trash(request: HttpRequest) -> HttpResponse:
    listed = trashed_designs(current_user_or_guest(request))
    return _respond(request, listed, listed, reverse("trash"))


def _respond(request: HttpRequest, listed: QuerySet[Design], matching: QuerySet[Design], path: str) -> HttpResponse:
    url = list_url(path, request.GET)
    try:
        ids = selected_ids(request.POST, listed, matching)
        user = current_user_or_guest(request)
        assert user, "Only a user's list has ships."
        return _dispatch(request, Selection(user, ids, url))
    except Refused as refusal:
        # Not left to the middleware, since the page that sent the form may itself be the answer to a POST.
        messages.error(request, str(refusal))
        return redirect(url)


def _dispatch(request: HttpRequest, selection: Selection) -> HttpResponse:
    key = request.POST.get("action", "")
    if key in _IMMEDIATE_ACTIONS:
        return _run(request, selection, _IMMEDIATE_ACTIONS[key]())
    if key in _ACTION_FORMS:
        return _ask_then_run(request, selection, key)
    if key in _EXPORTS:
        return download_response(_EXPORTS[key](selection.designs.select_related("owner").iterator()), "ships", key)
    if key == "compare":
        return _compare(selection)
    raise Refused("Choose what to do with the selected ships.")


def _compare(selection: Selection) -> HttpResponse:
    designs = selection.designs.only("system").in_bulk()
    if url := comparison_url([designs[design_id] for design_id in selection.ids if design_id in designs]):
        return redirect(url)
    raise Refused(f"To compare, select 2 to {MAX_COMPARED_SHIPS} ships of one system.")


def _ask_then_run(request: HttpRequest, selection: Selection, key: str) -> HttpResponse:
    data = request.POST if "confirmed" in request.POST else None
    form = _ACTION_FORMS[key](data, selection.user, selection.designs)
    if form.is_valid():
        return _run(request, selection, form.action())
    context = {
        "form": form,
        "action": key,
        "heading": form.heading.format(counted(len(selection.ids), "ship")),
        "selection": selection,
        "named_ships": selection.designs.only("name")[:_MAX_NAMED_SHIPS],
        "unnamed_count": max(0, len(selection.ids) - _MAX_NAMED_SHIPS),
    }
    return render(request, "bulk_actions/confirm.html", context)


def _run(request: HttpRequest, selection: Selection, action: actions.Action) -> HttpResponse:
    outcome = run_action(action, selection.ids, by=selection.user)
    _report_problems(request, outcome)
    if outcome.undo:
        return redirect(with_undo(selection.list_url, outcome.undo.pk))
    if outcome.changed_names:
        messages.success(request, action.summary(outcome.changed_ships))
    elif not outcome.refusals:
        messages.info(request, "Those ships were already as you asked, so nothing changed.")
    return redirect(selection.list_url)


@require_POST
def undo(request: HttpRequest, undo_id: UUID) -> HttpResponse:
    user = current_user_or_guest(request)
    record = undoable_actions(user).filter(pk=undo_id).first()
    if user is None or record is None:
        messages.error(request, "That has already been undone, or is too old to undo.")
        return redirect(return_url(request))
    outcome = run_undo(record, by=user)
    if outcome.changed_names:
        messages.success(request, f"Undone for {outcome.changed_ships}.")
    _report_problems(request, outcome)
    return redirect(return_url(request))


def _report_problems(request: HttpRequest, outcome: Outcome) -> None:
    if outcome.refusals:
        messages.error(request, f"Left out {counted(len(outcome.refusals), 'ship')}. {_first_few(outcome.refusals)}")
    if outcome.warnings:
        messages.warning(request, _first_few(outcome.warnings))


def _first_few(sentences: list[str]) -> str:
    distinct = list(dict.fromkeys(sentences))
    shown = distinct[:_MAX_REASONS]
    if len(distinct) > _MAX_REASONS:
        shown.append(f"And {len(distinct) - _MAX_REASONS:,} more.")
    return " ".join(shown)
