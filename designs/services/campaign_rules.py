"""A ship in a campaign gets its edition, switches and budget from the campaign."""

from fractions import Fraction

from designs.access import ShipAccess, can_set_budgets
from designs.access.campaign_locks import lock_campaign_shared
from designs.access.rulesets import ruleset_for
from designs.common.amounts import format_price
from designs.common.refusals import Refused
from designs.models import Design, Membership, Revision, Ruleset
from rules.engine.input_errors import InvalidInput
from rules.engine.ship import Ship
from rules.reader import check_parts
from rules.store.editions import core_edition_id, edition_tables


def _with_campaign_rules(ship: Ship, budget: Fraction | None) -> Ship:
    return ship.model_copy(update={"budget": budget, "rulings": None, "edition": None})


def as_new_campaign_ship(ship: Ship, member: Membership, ruleset: Ruleset, *, has_budget: bool = False) -> Ship:
    """Apply the campaign's rules to a ship. With `has_budget`, a GM's ship keeps its own budget."""
    keeps_budget = has_budget and can_set_budgets(member)
    return _with_campaign_rules(ship, ship.budget if keeps_budget else ruleset.default_budget)


def without_forbidden_changes(ship: Ship, access: ShipAccess) -> Ship:
    """Undo the parts of an edit that this user may not make."""
    if access.design.campaign_id is None:
        return ship
    return _with_campaign_rules(ship, ship.budget if access.can_set_budget else access.design.budget)


def ruleset_of(design: Design) -> Ruleset | None:
    if design.campaign_id is None:
        return None
    return ruleset_for(design.campaign_id, design.system)


def current_edition_id(design: Design) -> str:
    """The newest edition for this ship: its campaign's, or else the core one."""
    ruleset = ruleset_of(design)
    return ruleset.edition_id if ruleset else core_edition_id(design.rule_system)


def old_prices_notice(design: Design) -> str:
    """A warning to show after a copy or restore that kept older rule tables. Blank if the tables are current."""
    current = current_edition_id(design)
    if design.edition_id == current:
        return ""
    notice = f"It is not on the current rules: it costs {design.price} under the rules that it was saved with"
    ship = design.ship
    tables = edition_tables(current)
    try:
        check_parts(ship, tables)
    except InvalidInput:
        return f"{notice}, and has a part that the current rules lack."
    total = design.rule_system.evaluate(ship, tables).total
    if total == int(design.total):
        return f"{notice}, and the same under the current ones."
    return f"{notice}, and {format_price(total, design.rule_system)} under the current ones."


def require_enabled_ruleset(member: Membership, system_key: str) -> Ruleset:
    """The ruleset for a ship that is about to enter the campaign. Takes the campaign's shared lock."""
    lock_campaign_shared(member.campaign_id)
    ruleset = ruleset_for(member.campaign_id, system_key)
    if not ruleset.enabled:
        raise Refused(f"{member.campaign} doesn't use {ruleset}. A GM can turn it on in the campaign's settings.")
    return ruleset


def require_buildable(access: ShipAccess, revision: Revision) -> None:
    """In a campaign, a project or vessel must start from a revision that was saved under the campaign's rules."""
    if (ruleset := ruleset_of(access.design)) is None:
        return
    if revision.number < access.design.gms_see_from or not ruleset.has_used_edition(revision.edition_id):
        raise Refused("That revision is from before the ship joined the campaign. Choose a later one.")
    if ruleset.has_retired_edition(revision.edition_id) and not access.is_gm:
        raise Refused("That revision is under rules that the GM has moved on from. Choose a later one.")


def require_parts(ship: Ship, edition_id: str) -> None:
    """Refuse a ship that has a part that the edition lacks."""
    try:
        check_parts(ship, edition_tables(edition_id))
    except InvalidInput as invalid:
        details = " ".join(error.message for error in invalid.faults[:3])
        raise Refused(f"This ship has a part that those rules lack, so remove it first. {details}") from None
