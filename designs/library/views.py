"""My ships, and a campaign's library."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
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
from designs.models import Design, Review, Ruleset
from designs.services import ship_actions
from designs.services.campaign_rules import old_prices_notice
from rules.engine.values import MAX_TEXT_LENGTH
from rules.store.editions import core_edition_ids
from shipyard.accounts.guests import set_guest_cookie

_PER_PAGE = 30


class RenameForm(forms.Form):
    name = SingleLineField(max_length=MAX_TEXT_LENGTH, required=False)


def _paginate(request: HttpRequest, designs: QuerySet[Design], *related: str) -> "Page[Design]":
    listed = designs.select_related(*related).defer("file", "notes", "search_text", "waivers")
    return Paginator(listed, _PER_PAGE).get_page(request.GET.get("page"))


def _wants_results_only(request: HttpRequest) -> bool:
    return request.headers.get("HX-Target") == "results"


@require_safe
@never_cache
@ensure_csrf_cookie
def my_ships(request: HttpRequest) -> HttpResponse:
    user = current_user_or_guest(request)
    designs = own_designs(user)
    form = LibraryFilter(request.GET, in_campaign=False)
    page = _paginate(request, form.apply(designs.filter(trashed=None)), "campaign")
    core = core_edition_ids()
    campaign_ids = {design.campaign_id for design in page if design.campaign_id}
    rulesets = Ruleset.objects.filter(campaign_id__in=campaign_ids)
    roles: dict[UUID | None, str] = dict(
        memberships_of(user).filter(campaign_id__in=campaign_ids).values_list("campaign", "role")
    )
    current: dict[tuple[UUID | None, str], str] = {
        (campaign, key): edition for campaign, key, edition in rulesets.values_list("campaign", "system", "edition")
    }
    ships = [
        {
            "design": design,
            "current": current.get((design.campaign_id, design.system), core[design.system]),
            "access": ShipAccess(user, design, roles.get(design.campaign_id)),
        }
        for design in page
    ]
    context: dict[str, Any] = {"form": form, "page": page, "ships": ships, "longest_name": MAX_TEXT_LENGTH}
    context["comparison"] = "" if page.has_other_pages() else comparison_url(page)
    if _wants_results_only(request):
        return render(request, "library/parts/results.html", context)
    form.fill_choices(designs.filter(trashed=None))
    in_trash = designs.exclude(trashed=None).order_by("-trashed", "id")
    context |= {"trash_count": in_trash.count(), "just_trashed": in_trash.first() if "undo" in request.GET else None}
    return set_guest_cookie(request, render(request, "library/my_ships.html", context))


@require_safe
@never_cache
def campaign_ships(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    form = LibraryFilter(request.GET, in_campaign=True)
    designs = visible_designs(member)
    campaign = member.campaign
    page = _paginate(request, form.apply(designs), "owner")
    current = {ruleset.system: ruleset.edition_id for ruleset in all_rulesets(campaign.pk)}
    ships = [
        {"design": design, "current": current[design.system], "access": ShipAccess(member.user, design, member.role)}
        for design in page
    ]
    context: dict[str, Any] = {"form": form, "page": page, "ships": ships, "member": member, "tab": "ships"}
    context["comparison"] = "" if page.has_other_pages() else comparison_url(page)
    if _wants_results_only(request):
        return render(request, "library/parts/results.html", context)
    names = list(campaign.memberships.values_list("user__username", flat=True))
    form.fill_choices(designs, names)
    waiting = designs.filter(review=Review.SUBMITTED).count() if member.is_gm else 0
    return render(request, "library/campaign.html", context | {"waiting": waiting, "is_alone": len(names) == 1})


@require_safe
@never_cache
def trashed_ships(request: HttpRequest) -> HttpResponse:
    designs = own_designs(current_user_or_guest(request)).exclude(trashed=None).order_by("-trashed", "id")
    return render(request, "library/trash.html", {"page": _paginate(request, designs, "campaign")})


@require_POST
def copy(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id)
    member = None
    if "in_campaign" in request.POST and access.design.campaign_id:
        member = member_or_404(request, access.design.campaign_id, can_build_in_campaign)
    twin = ship_actions.copy(access.design, by=access.actor, member=member)
    messages.success(request, f"Made “{twin}”{f' in {member.campaign}' if member else ', in your own ships'}.")
    if notice := old_prices_notice(twin):
        messages.warning(request, notice)
    return redirect(twin if "open" in request.POST else "my-ships")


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
    return redirect(reverse("my-ships", query={"undo": 1}))


@require_POST
def restore(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, owns_ship)
    ship_actions.restore(access.design, by=access.actor)
    messages.success(request, f"Restored “{access.design}”.")
    return redirect("my-ships")


@require_POST
def delete(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = ship_or_404(request, design_id, owns_ship).design
    warning = ship_actions.delete_permanently(design)
    messages.success(request, f"“{design}” is deleted.")
    if warning:
        messages.warning(request, warning)
    return redirect("trash")
