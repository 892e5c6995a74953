"""Recurring charges on the Money tab, and letting days pass."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from designs.access import is_campaign_gm, member_or_404
from designs.access.purses import campaign_purses
from designs.access.rulesets import all_rulesets
from designs.common.amounts import format_credits
from designs.common.form_fields import cleaned_data_or_refuse
from designs.common.refusals import Refused
from designs.models import Membership, TimeAdvance
from designs.purses import recurring_charges
from designs.purses.recurring_forms import PassDaysForm, RecurringChargeForm
from rules.engine.display import number
from rules.engine.yard_rates import yard_rates
from rules.store.editions import edition_tables
from rules.systems import SYSTEMS


def recurring_context(member: Membership) -> dict[str, Any]:
    """For purses/parts/recurring.html."""
    advance = recurring_charges.last_advance(member)
    today = advance.to_day if advance else 0
    return {"today": today, "last_advance": advance, "schedule": list(recurring_charges.schedule(member, today))}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def add_charge(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    if not (purses := list(campaign_purses(member))):
        messages.error(request, "Start a purse first.")
        return redirect("campaign-money", campaign_id)
    form = RecurringChargeForm(request.POST if request.method == "POST" else None, purses)
    if form.is_valid():
        charge = form.charge()
        try:
            recurring_charges.add_charge(member, charge, due_in=form.cleaned_data["due_in"] or charge.every_days)
            return redirect("campaign-money", campaign_id)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"member": member, "tab": "money", "form": form, "port_rates": _port_rates(member)}
    return render(request, "purses/recurring_charge.html", context)


def _port_rates(member: Membership) -> list[tuple[str, str, str]]:
    """The name, docking fee and repair bay fee of each of the campaign's systems that is priced in credits."""
    return [
        (SYSTEMS[ruleset.system].name, number(rates.docking_fee), number(rates.repair_bay_fee))
        for ruleset in all_rulesets(member.campaign_id)
        if ruleset.enabled and (rates := yard_rates(edition_tables(ruleset.edition_id)))
    ]


@require_POST
def remove_charge(request: HttpRequest, campaign_id: UUID, charge_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    if charge := recurring_charges.visible_charges(member).filter(pk=charge_id).first():
        charge.delete()
        messages.success(request, f"Removed {charge}.")
    return redirect("campaign-money", campaign_id)


@require_POST
def pass_days(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    advance = recurring_charges.let_days_pass(member, **cleaned_data_or_refuse(PassDaysForm(request.POST)))
    messages.success(request, f"It is day {advance.to_day:,}. {_describe_payments(member, advance)}")
    return redirect("campaign-money", campaign_id)


def _describe_payments(member: Membership, advance: TimeAdvance) -> str:
    purses = campaign_purses(member).filter(entries__action=advance.ledger_action)
    sentences = []
    for purse in purses.annotate(change=Sum("entries__amount")).order_by("created"):
        change = f"{'paid' if purse.change < 0 else 'received'} {format_credits(abs(purse.change))}"
        debt = f", and is {format_credits(-purse.balance)} in debt" if purse.balance < 0 else ""
        sentences.append(f"{purse} {change}{debt}.")
    return " ".join(sentences) or "Nothing fell due."


@require_POST
def undo_days(request: HttpRequest, campaign_id: UUID, advance_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    recurring_charges.undo_days(member, advance_id)
    messages.success(request, f"It is day {recurring_charges.current_day(member):,} again.")
    return redirect("campaign-money", campaign_id)
