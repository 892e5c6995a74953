"""A vessel's overview, which shows all of it on one page, and the steps of a refit."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designs.access import PlayAccess, sees_whole_vessel, vessel_or_404
from designs.access.ledger_lines import ledger_lines
from designs.access.play import is_vessel_gm
from designs.access.purses import campaign_purses
from designs.common.form_fields import cleaned_data_or_refuse
from designs.models import MAX_COMMENT_LENGTH
from designs.play.vessel_display import VesselDisplay
from designs.purses.payment_form import PaymentForm, payment_message
from designs.purses.spending_requests import requests_context
from designs.refits import services
from designs.refits.forms import ApprovalForm, ReplyForm
from designs.refits.plans import find_plan, is_party_ship

_RECENT_ENTRIES = 4


@require_safe
@never_cache
def overview(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, sees_whole_vessel)
    member = access.member
    purses = list(campaign_purses(member)) if vessel.player_controlled else []
    context: dict[str, Any] = {
        "access": access,
        "member": member,
        "vessel": vessel,
        "display": VesselDisplay(access, vessel),
        "tab": "overview",
        "is_party_ship": is_party_ship(vessel),
        "refit": find_plan(access, vessel),
        "payment": PaymentForm(None, member, vessel.rule_system),
        "purses": purses,
        "max_reply_length": MAX_COMMENT_LENGTH,
    }
    if member and purses:
        recent = purses[0].entries.posted().order_by("-number")[:_RECENT_ENTRIES]
        context |= requests_context(member, purses) | {"recent_lines": ledger_lines(member, recent)}
    return render(request, "refits/overview.html", context)


@require_safe
@never_cache
def live_bill(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    """The builder asks for this after each edit, so that it never delays the total."""
    access, vessel = vessel_or_404(request, vessel_id, sees_whole_vessel)
    return render(request, "refits/parts/live_bill.html", {"vessel": vessel, "refit": find_plan(access, vessel)})


@require_POST
def start(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    return redirect(services.start(*vessel_or_404(request, vessel_id, PlayAccess.can_control)))


@require_POST
def propose(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.can_control)
    services.propose(access, vessel, request.POST.get("seen", ""))
    messages.success(request, "Proposed. Nothing is paid or fitted until a GM approves it.")
    return redirect("vessel-overview", vessel_id)


@require_POST
def approve(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, is_vessel_gm)
    terms = cleaned_data_or_refuse(ApprovalForm(request.POST))
    purse = PaymentForm(request.POST, access.member, vessel.rule_system).chosen_purse()
    entry = services.approve(access, vessel, request.POST.get("seen", ""), purse=purse, **terms)
    messages.success(request, f"Refitted. {payment_message(entry)}".strip())
    return redirect("vessel-overview", vessel_id)


@require_POST
def send_back(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, is_vessel_gm)
    services.send_back(access, vessel, cleaned_data_or_refuse(ReplyForm(request.POST))["reply"])
    return redirect("vessel-overview", vessel_id)


@require_POST
def drop(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    services.drop(*vessel_or_404(request, vessel_id, PlayAccess.can_control))
    messages.success(request, "The plan is dropped. The ship's History still has it.")
    return redirect("vessel-overview", vessel_id)
