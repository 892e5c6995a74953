"""A campaign's fleets, and one's own."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designs.access import (
    FleetAccess,
    campaign_fleets,
    can_build_in_campaign,
    current_user_or_guest,
    member_or_404,
    own_fleets,
)
from designs.common.refusals import Refused
from designs.fleets import services
from designs.fleets.forms import FleetForm
from designs.fleets.totals import FleetTotals
from designs.models import Fleet, Membership
from rules.engine.system import AnySystem
from rules.systems import SYSTEMS
from shipyard.accounts.guests import CookiesDisabled, get_or_create_user, set_guest_cookie
from shipyard.accounts.models import User

_PER_PAGE = 20


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def my_fleets(request: HttpRequest) -> HttpResponse:
    form = _form(request, SYSTEMS.values(), with_budget=True)
    if fleet := _create(request, form, None):
        return redirect(fleet)
    user = current_user_or_guest(request)
    context = {"form": form, **_list_context(request, own_fleets(user).filter(campaign=None), user, None)}
    return set_guest_cookie(request, render(request, "fleets/mine.html", context))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def campaign_fleet_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, can_build_in_campaign if request.method == "POST" else bool)
    rulesets = member.campaign.rulesets.filter(enabled=True).only("campaign", "system")
    systems = [ruleset.rule_system for ruleset in rulesets]
    form = _form(request, systems, with_budget=FleetAccess(member.user, Fleet(), member).can_set_budget)
    if fleet := _create(request, form, member):
        return redirect(fleet)
    context = {"member": member, "tab": "fleets", "form": form if member.can_build else None}
    return render(
        request, "fleets/campaign.html", context | _list_context(request, campaign_fleets(member), member.user, member)
    )


def _form(request: HttpRequest, systems: Iterable[AnySystem], *, with_budget: bool) -> FleetForm:
    return FleetForm(request.POST if request.method == "POST" else None, systems=systems, with_budget=with_budget)


def _create(request: HttpRequest, form: FleetForm, member: Membership | None) -> Fleet | None:
    try:
        return services.create(get_or_create_user(request), member, **form.cleaned_data) if form.is_valid() else None
    except CookiesDisabled:
        form.add_error(None, "Shipyard needs its cookies to save a fleet.")
    except Refused as refusal:
        form.add_error(None, str(refusal))
    return None


def _list_context(
    request: HttpRequest, fleets: QuerySet[Fleet], user: User | None, member: Membership | None
) -> dict[str, Any]:
    page = Paginator(fleets.select_related("owner"), _PER_PAGE).get_page(request.GET.get("page"))
    return {
        "page": page,
        "fleet_totals": FleetTotals.for_fleets([FleetAccess(user, fleet, member) for fleet in page] if user else []),
    }
