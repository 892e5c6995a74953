"""My ships, and a campaign's library."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Func, IntegerField, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from designs.access import (
    ShipAccess,
    can_build_in_campaign,
    can_edit_ship,
    current_user_or_guest,
    member_or_404,
    memberships_of,
    own_designs,
    owns_ship,
    ship_or_404,
    visible_designs,
)
from designs.access.rulesets import all_rulesets
from designs.advisor.compared_ships import comparison_url
from designs.common.form_fields import SingleLineField
from designs.common.refusals import Refused, redirect_back
from designs.library.filters import LibraryFilter
from designs.library.listing import MAX_SELECTED, list_url, offered_undo, return_url, trashed_designs, with_undo
from designs.library.table_columns import table_columns
from designs.models import Design, Review, Ruleset
from designs.services import ship_actions
from designs.services.campaign_rules import old_prices_notice
from rules.engine.key_figures import COMMON_LABELS
from rules.engine.values import MAX_TEXT_LENGTH
from rules.store.editions import core_edition_ids
from shipyard.accounts.guests import set_guest_cookie
from shipyard.accounts.models import User
from shipyard.htmx import HtmxRequest

_PER_PAGE = 30


@dataclass(frozen=True)
class ListedShip:
    design: Design
    access: ShipAccess
    # The edition that a new ship would get there, which may be newer than this ship's.
    current_edition_id: str


class RenameForm(forms.Form):
    name = SingleLineField(max_length=MAX_TEXT_LENGTH, required=False)


def _paginate(request: HttpRequest, designs: QuerySet[Design], *related: str) -> "Page[Design]":
    listed = designs.select_related(*related).defer("notes", "search_text", "waivers")
    return Paginator(listed, _PER_PAGE).get_page(request.GET.get("page"))


def _selection_context(request: HttpRequest, user: User | None) -> dict[str, Any]:
    return {
        "list_url": list_url(request.path, request.GET),
        "selection_url": list_url(f"{request.path}selected/", request.GET),
        "max_selected": MAX_SELECTED,
        "undo": offered_undo(request, user),
    }


def _list_context(form: LibraryFilter, page: "Page[Design]", ships: list[ListedShip]) -> dict[str, Any]:
    systems = {design.rule_system for design in page}
    figure_labels = systems.pop().key_figure_labels if len(systems) == 1 else COMMON_LABELS
    return {
        "form": form,
        "page": page,
        "ships": ships,
        "columns": list(table_columns(figure_labels, form.cleaned_data.get("sort", ""))),
        "can_reveal": any(ship.design.hidden and ship.access.is_gm for ship in ships),
        "comparison_url": "" if page.has_other_pages() else comparison_url(page),
        "max_name_length": MAX_TEXT_LENGTH,
    }


def _list_own_ships(user: User | None, page: "Page[Design]") -> list[ListedShip]:
    campaign_ids = {design.campaign_id for design in page if design.campaign_id}
    memberships = memberships_of(user).filter(campaign_id__in=campaign_ids)
    roles: dict[UUID | None, str] = dict(memberships.values_list("campaign", "role"))
    rulesets = Ruleset.objects.filter(campaign_id__in=campaign_ids).values_list("campaign", "system", "edition")
    campaign_editions: dict[tuple[UUID | None, str], str] = {
        (campaign_id, system_key): edition_id for campaign_id, system_key, edition_id in rulesets
    }
    core_editions = core_edition_ids()
    ships = []
    for design in page:
        access = ShipAccess(user, design, roles.get(design.campaign_id))
        edition_id = campaign_editions.get((design.campaign_id, design.system), core_editions[design.system])
        ships.append(ListedShip(design, access, edition_id))
    return ships


@require_safe
@never_cache
@ensure_csrf_cookie
def my_ships(request: HtmxRequest) -> HttpResponse:
    user = current_user_or_guest(request)
    designs = own_designs(user).filter(trashed=None)
    form = LibraryFilter(request.GET, in_campaign=False)
    page = _paginate(request, form.apply(designs), "campaign")
    context = _list_context(form, page, _list_own_ships(user, page)) | _selection_context(request, user)
    if request.htmx.target == "results":
        return render(request, "library/parts/results.html", context)
    form.fill_choices(designs)
    in_trash = trashed_designs(user)
    context["trash_count"] = in_trash.count()
    context["just_trashed"] = in_trash.first() if request.GET.get("undo") == "1" else None
    return set_guest_cookie(request, render(request, "library/my_ships.html", context))


@require_safe
@never_cache
def campaign_ships(request: HtmxRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    form = LibraryFilter(request.GET, in_campaign=True)
    designs = visible_designs(member)
    page = _paginate(request, form.apply(designs), "owner")
    editions = {ruleset.system: ruleset.edition_id for ruleset in all_rulesets(campaign_id)}
    ships = [
        ListedShip(design, ShipAccess(member.user, design, member.role), editions[design.system]) for design in page
    ]
    context = _list_context(form, page, ships) | _selection_context(request, member.user)
    context |= {"member": member, "tab": "ships"}
    if request.htmx.target == "results":
        return render(request, "library/parts/results.html", context)
    # The count rides along with the names, to save a query.
    submitted = designs.filter(review=Review.SUBMITTED).order_by().values(count=Func("pk", function="COUNT"))
    rows = member.campaign.memberships.values_list("user__username", Subquery(submitted, IntegerField()))
    usernames = [username for username, _ in rows]
    form.fill_choices(designs, usernames)
    context["submitted_count"] = max((count for _, count in rows), default=0) if member.is_gm else 0
    context["is_only_member"] = len(usernames) == 1
    return render(request, "library/campaign.html", context)


@require_safe
@never_cache
def trashed_ships(request: HttpRequest) -> HttpResponse:
    user = current_user_or_guest(request)
    page = _paginate(request, trashed_designs(user), "campaign")
    return render(request, "library/trash.html", {"page": page} | _selection_context(request, user))


@require_POST
def copy(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id)
    member = None
    if "in_campaign" in request.POST and access.design.campaign_id:
        member = member_or_404(request, access.design.campaign_id, can_build_in_campaign)
    duplicate = ship_actions.copy(access.design, by=access.actor, member=member)
    if member:
        messages.success(request, f"Made “{duplicate}” in {member.campaign}.")
    else:
        messages.success(request, f"Made “{duplicate}”, in your own ships.")
    if notice := old_prices_notice(duplicate):
        messages.warning(request, notice)
    return redirect(duplicate if "open" in request.POST else return_url(request))


@require_POST
def rename(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, can_edit_ship)
    form = RenameForm(request.POST)
    if not form.is_valid():
        raise Refused(f"“{access.design}” was not renamed. {form.errors['name'][0]}")
    ship_actions.rename(access.design, name=form.cleaned_data["name"], by=access.actor)
    return redirect_back(request, "my-ships")


@require_POST
def trash(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, owns_ship)
    if warning := ship_actions.trash(access.design, by=access.actor):
        messages.warning(request, warning)
    return redirect(with_undo(return_url(request), 1))


@require_POST
def restore(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, owns_ship)
    notice = ship_actions.restore(access.design, by=access.actor)
    messages.success(request, f"Restored “{access.design}”.")
    if notice:
        messages.warning(request, notice)
    return redirect(return_url(request))


@require_POST
def delete(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = ship_or_404(request, design_id, owns_ship).design
    warning = ship_actions.delete_permanently(design)
    messages.success(request, f"“{design}” is deleted.")
    if warning:
        messages.warning(request, warning)
    return redirect("trash")
