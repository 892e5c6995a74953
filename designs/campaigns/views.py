"""Starting, setting up and deleting a campaign."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from designs.access import (
    current_user_or_guest,
    is_campaign_gm,
    member_or_404,
    memberships_of,
    owns_campaign,
    require_account,
)
from designs.access.campaign_locks import lock_campaign
from designs.access.rulesets import all_rulesets
from designs.campaigns.forms import NewCampaignForm, SettingsForm
from designs.campaigns.services import save_settings
from designs.common.refusals import Refused
from designs.services.campaigns import create_campaign, delete_campaign
from designs.services.quotas import QuotaExceeded
from designs.services.ship_saving import fold_for_search
from rules.engine.values import one_line


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def campaigns(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        owner = require_account(request)
        if form.is_valid():
            try:
                member = create_campaign(owner=owner, **form.cleaned_data)
            except QuotaExceeded as error:
                form.add_error(None, str(error))
            else:
                return redirect(member.campaign)
    memberships = memberships_of(current_user_or_guest(request))
    return render(request, "campaigns/list.html", {"form": form, "memberships": memberships})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    if request.method == "POST":
        with transaction.atomic():
            campaign = lock_campaign(campaign_id, no_key=True)
            form = SettingsForm(request.POST, campaign, all_rulesets(campaign_id))
            if form.is_valid():
                save_settings(campaign, form.cleaned_data, by=member.user)
                messages.success(request, "The settings are saved.")
                return redirect("campaign-settings", campaign_id)
    else:
        form = SettingsForm(None, member.campaign, all_rulesets(campaign_id))
    return render(request, "campaigns/settings.html", {"member": member, "form": form, "tab": "settings"})


@require_POST
def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = member_or_404(request, campaign_id, owns_campaign).campaign
    typed_name = one_line(request.POST.get("name", ""))
    if fold_for_search(typed_name) != fold_for_search(campaign.name):
        raise Refused("That isn't the campaign's name, so nothing was deleted.")
    delete_campaign(campaign)
    messages.success(request, f"{campaign} is deleted. Each of its ships is back with its owner.")
    return redirect("campaigns")
