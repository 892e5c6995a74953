"""Offers an admin's change to the core tables to the campaigns that they run."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.template.loader import render_to_string

from designs.access import require_account
from designs.house_rules.draft import HouseRules
from designs.models import Role, Ruleset
from rules.engine.system import AnySystem
from rules.store.editions import core_edition_id


def offer_change_to_campaigns(request: HttpRequest, system: AnySystem, **signal: Any) -> None:
    """Receives `core_tables_changed`."""
    rulesets = Ruleset.objects.filter(
        system=system.key,
        enabled=True,
        campaign__memberships__user=require_account(request),
        campaign__memberships__role=Role.GM,
    )
    core_id = core_edition_id(system)
    behind = [
        ruleset
        for ruleset in rulesets.select_related("campaign").order_by("campaign__name")
        if HouseRules.drafted(ruleset).base_id != core_id
    ]
    if behind:
        messages.info(request, render_to_string("admin/campaign_offer.html", {"rulesets": behind}))
