"""A campaign's Money tab, and what is done to a whole purse."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designs.access import is_campaign_gm, member_or_404
from designs.access.purses import campaign_purses, purse_or_404
from designs.common.downloads import download_response, file_stem
from designs.common.form_fields import cleaned_data_or_refuse
from designs.common.refusals import Refused
from designs.purses.export import ledger_csv
from designs.purses.forms import PurseForm
from designs.purses.recurring_views import recurring_context
from designs.purses.spending_requests import requests_context
from designs.services import purses as services


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def campaign_money(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    is_post = request.method == "POST"
    member = member_or_404(request, campaign_id, is_campaign_gm if is_post else bool)
    purses = list(campaign_purses(member))
    form = PurseForm(request.POST if is_post else None, initial={"name": "" if purses else "Party purse"})
    if form.is_valid():
        try:
            return redirect(services.create_purse(member, form.cleaned_data["name"]))
        except Refused as refusal:
            form.add_error("name", str(refusal))
    context = {"member": member, "tab": "money", "purses": purses, "form": form}
    context |= recurring_context(member)
    return render(request, "purses/campaign.html", context | requests_context(member, purses))


@require_POST
def set_spending(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    services.set_free_spending(member, allowed="free" in request.POST)
    return redirect("campaign-money", campaign_id)


@require_POST
def rename(request: HttpRequest, purse_id: UUID) -> HttpResponse:
    _, purse = purse_or_404(request, purse_id, is_campaign_gm)
    services.rename_purse(purse, cleaned_data_or_refuse(PurseForm(request.POST))["name"])
    return redirect(purse)


@require_POST
def delete(request: HttpRequest, purse_id: UUID) -> HttpResponse:
    _, purse = purse_or_404(request, purse_id, is_campaign_gm)
    services.delete_purse(purse)
    messages.success(request, f"Deleted {purse}.")
    return redirect("campaign-money", purse.campaign_id)


@require_safe
@never_cache
def download(request: HttpRequest, purse_id: UUID) -> HttpResponse:
    member, purse = purse_or_404(request, purse_id)
    return download_response(ledger_csv(member, purse), file_stem(purse.name, "ledger"), "csv")
