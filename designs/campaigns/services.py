"""Saving a campaign's name, systems and budgets."""

from fractions import Fraction
from typing import Any

from designs.common.amounts import format_price
from designs.models import Campaign, Ruleset
from designs.services import quotas
from designs.services.feed import record_event
from designs.services.ship_actions import replace_budget
from shipyard.accounts.models import User


def save_settings(campaign: Campaign, given: dict[str, Any], *, by: User) -> None:
    """To a locked campaign."""
    if campaign.name != given["name"]:
        record_event(campaign.pk, by, f"renamed the campaign to {given['name']}")
    campaign.name = given["name"]
    campaign.description = given["description"]
    campaign.save(update_fields=["name", "description"])
    for ruleset in campaign.rulesets.select_for_update():
        enabled = given[f"{ruleset.system}_enabled"]
        budget = given[f"{ruleset.system}_budget"]
        if enabled != ruleset.enabled:
            record_event(campaign.pk, by, f"turned {ruleset} {'on' if enabled else 'off'}")
        if budget != ruleset.default_budget:
            _change_budget(ruleset, budget, ships_too=given["rebudget"], by=by)
        ruleset.enabled = enabled
        ruleset.budget = "" if budget is None else str(budget)
        ruleset.save(update_fields=["enabled", "budget"])


def _change_budget(ruleset: Ruleset, budget: Fraction | None, *, ships_too: bool, by: User) -> None:
    if ships_too:
        quotas.REVISIONS.require_room(by)
        designs = ruleset.campaign.designs.filter(system=ruleset.system, trashed=None)
        for design in designs.select_for_update().order_by("pk"):
            replace_budget(design, old=ruleset.default_budget, new=budget, by=by)
    amount = "none" if budget is None else format_price(budget, ruleset.rule_system)
    reach = "For new ships, and those that had the old budget." if ships_too else "For new ships."
    record_event(ruleset.campaign_id, by, f"set the {ruleset} budget to {amount}", reach)
