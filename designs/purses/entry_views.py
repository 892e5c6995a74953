"""A purse's ledger, and what is done to its entries."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from designs.access import is_campaign_gm
from designs.access.ledger_lines import ledger_lines
from designs.access.purses import campaign_purses, can_decline, can_spend, purse_or_404, spending_waits
from designs.common.refusals import redirect_back
from designs.models import LedgerEntry, Membership, Purse
from designs.purses.forms import INCOME, EntryForm
from designs.purses.payment_form import payment_message
from designs.purses.spending_requests import requests_context
from designs.services import ledger

PER_PAGE = 50


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ledger_page(request: HttpRequest, purse_id: UUID) -> HttpResponse:
    is_post = request.method == "POST"
    member, purse = purse_or_404(request, purse_id, can_spend if is_post else bool)
    if request.POST.get("kind") == INCOME and not member.is_gm:
        raise PermissionDenied
    other_purses = list(campaign_purses(member).exclude(pk=purse.pk))
    form = EntryForm(request.POST if is_post else None, member, other_purses)
    if form.is_valid():
        try:
            messages.success(request, payment_message(_post(member, purse, **form.cleaned_data)))
            return redirect(purse)
        except ledger.InsufficientFunds as refusal:
            form.add_error("amount", str(refusal))
    # Entries are numbered without gaps, so a page is a range of numbers, and costs the same however long the ledger is.
    page = Paginator(range(purse.entry_count, 0, -1), PER_PAGE).get_page(request.GET.get("page"))
    entries = purse.entries.filter(number__in=page.object_list).order_by("-number")
    context = {
        "member": member,
        "tab": "money",
        "purse": purse,
        "form": form,
        "spending_waits": spending_waits(member),
        "page": page,
        "lines": ledger_lines(member, entries),
    }
    return render(request, "purses/ledger.html", context | requests_context(member, [purse]))


def _post(
    member: Membership, purse: Purse, *, kind: str, amount: int, to_purse: Purse | None, **details: Any
) -> LedgerEntry:
    if to_purse:
        return ledger.transfer(member, purse, to_purse, amount, **details)
    return ledger.post(member, purse, amount if kind == INCOME else -amount, **details)


@require_POST
def approve(request: HttpRequest, purse_id: UUID, key: UUID) -> HttpResponse:
    member, purse = purse_or_404(request, purse_id, is_campaign_gm)
    entry = get_object_or_404(purse.entries, key=key)
    ledger.approve(member, entry, overdraw="overdraw" in request.POST)
    entry.refresh_from_db()
    messages.success(request, payment_message(entry))
    return redirect_back(request, purse.get_absolute_url())


@require_POST
def decline(request: HttpRequest, purse_id: UUID, key: UUID) -> HttpResponse:
    member, purse = purse_or_404(request, purse_id, can_spend)
    entry = get_object_or_404(purse.entries, key=key)
    if not can_decline(member, entry):
        raise PermissionDenied
    ledger.decline(member, entry)
    entry.refresh_from_db()
    messages.success(request, payment_message(entry))
    return redirect_back(request, purse.get_absolute_url())


@require_POST
def reverse(request: HttpRequest, purse_id: UUID, key: UUID) -> HttpResponse:
    member, purse = purse_or_404(request, purse_id, is_campaign_gm)
    entry = get_object_or_404(purse.entries.posted(), key=key)
    ledger.reverse(member, entry)
    messages.success(request, f"Reversed no. {entry.number}.")
    return redirect(purse)
