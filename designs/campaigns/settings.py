"""Saving a campaign's name, systems and budgets."""

from fractions import Fraction
from typing import Any

from django.db import transaction

from designs.campaigns.feed import record
from designs.campaigns.models import Membership, Ruleset
from designs.services import replace_budget
from designs.wording import short_amount


@transaction.atomic
def save_settings(member: Membership, given: dict[str, Any]) -> None:
    campaign = member.campaign
    if campaign.name != given["name"]:
        record(campaign.pk, member.user, f"renamed the campaign to {given['name']}")
    campaign.name, campaign.description = given["name"], given["description"]
    campaign.save(update_fields=["name", "description"])
    for ruleset in campaign.rulesets.select_for_update():
        enabled, budget = given[f"{ruleset.system}_enabled"], given[f"{ruleset.system}_budget"]
        if enabled != ruleset.enabled:
            record(campaign.pk, member.user, f"turned {ruleset} {'on' if enabled else 'off'}")
        if budget != ruleset.default_budget:
            _change_budget(member, ruleset, budget, ships_too=given["rebudget"])
        ruleset.enabled, ruleset.budget = enabled, "" if budget is None else str(budget)
        ruleset.save(update_fields=["enabled", "budget"])


def _change_budget(member: Membership, ruleset: Ruleset, budget: Fraction | None, *, ships_too: bool) -> None:
    designs = member.campaign.designs.filter(system=ruleset.system, trashed=None) if ships_too else ()
    for design in designs:
        replace_budget(design, old=ruleset.default_budget, new=budget, by=member.user)
    amount = "none" if budget is None else short_amount(budget, ruleset.rule_system)
    reach = "For new ships, and those that had the old budget." if ships_too else "For new ships."
    record(ruleset.campaign_id, member.user, f"set the {ruleset} budget to {amount}", reach)
