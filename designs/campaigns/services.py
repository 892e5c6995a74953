"""Saving a campaign's name, systems and budgets."""

from fractions import Fraction
from typing import Any

from designs.common.amounts import format_price
from designs.models import Campaign, Ruleset
from designs.services import quotas
from designs.services.feed import record_event
from designs.services.ship_actions import replace_budget
from shipyard.accounts.models import User


def save_settings(campaign: Campaign, cleaned_data: dict[str, Any], *, by: User) -> None:
    """Save a valid SettingsForm's data. The caller locks the campaign first."""
    if campaign.name != cleaned_data["name"]:
        record_event(campaign.pk, by, f"renamed the campaign to {cleaned_data['name']}")
    campaign.name = cleaned_data["name"]
    campaign.description = cleaned_data["description"]
    campaign.save(update_fields=["name", "description"])
    for ruleset in campaign.rulesets.select_for_update():
        enabled = cleaned_data[f"{ruleset.system}_enabled"]
        budget = cleaned_data[f"{ruleset.system}_budget"]
        if enabled != ruleset.enabled:
            record_event(campaign.pk, by, f"turned {ruleset} {'on' if enabled else 'off'}")
        if budget != ruleset.default_budget:
            _change_budget(ruleset, budget, update_ships=cleaned_data["rebudget"], by=by)
        ruleset.enabled = enabled
        ruleset.budget = "" if budget is None else str(budget)
        ruleset.save(update_fields=["enabled", "budget"])


def _change_budget(ruleset: Ruleset, budget: Fraction | None, *, update_ships: bool, by: User) -> None:
    if update_ships:
        quotas.REVISIONS.require_room(by)
        designs = ruleset.campaign.designs.filter(system=ruleset.system, trashed=None)
        for design in designs.select_for_update().order_by("pk"):
            replace_budget(design, old=ruleset.default_budget, new=budget, by=by)
    amount = "none" if budget is None else format_price(budget, ruleset.rule_system)
    detail = "For new ships, and those that had the old budget." if update_ships else "For new ships."
    record_event(ruleset.campaign_id, by, f"set the {ruleset} budget to {amount}", detail)
