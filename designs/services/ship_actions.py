"""Actions on a saved ship: rename, copy, move to other rules, restore, trash and delete.

Callers check permission, through designs.access.
"""

import re
from fractions import Fraction
from itertools import chain, count
from typing import Any

from django.db import transaction
from django.utils import timezone

from designs.access import ShipAccess, can_hide_from_players, own_designs, visible_designs
from designs.common.refusals import Refused
from designs.common.tags import pack_tags
from designs.models import (
    Design,
    Membership,
    Review,
    Revision,
)
from designs.services.campaign_rules import (
    as_new_campaign_ship,
    require_enabled_ruleset,
    require_parts,
    ruleset_of,
    without_forbidden_changes,
)
from designs.services.feed import record_event, record_ship_event, unlink_ship_events
from designs.services.portraits import copy_portrait
from designs.services.ship_saving import lock_design, save_ship, update_computed_fields
from designs.services.trashed_campaign_ships import keep_copy_of_trashed_ship, replace_copy_with_original
from rules.engine.display import number
from rules.engine.ship import Ship
from rules.engine.values import MAX_TEXT_LENGTH
from shipyard.accounts.models import User

MOVED_CAUSE = "Moved to other rules"
_COPY_SUFFIX = re.compile(r" \(copy( \d+)?\)$")


def new_design(owner: User, member: Membership | None = None, **columns: Any) -> Design:
    """An unsaved design. A GM's ship starts hidden from the players."""
    if member:
        columns |= {"campaign": member.campaign, "hidden": can_hide_from_players(member)}
    return Design(owner=owner, **columns)


def _draft_with(design: Design, **texts: str) -> list[list[str]] | None:
    """The design's draft (the builder's form as typed), if it has one, with these fields replaced."""
    return [[field, texts.get(field, text)] for field, text in design.draft] if design.draft else None


@transaction.atomic
def rename(design: Design, *, name: str, by: User) -> Design:
    ship = lock_design(design).ship.model_copy(update={"name": name})
    return save_ship(design, ship, by=by, draft=_draft_with(design, name=name))


@transaction.atomic
def set_market_price(design: Design, *, price: Fraction | None, by: User) -> None:
    ship = lock_design(design).ship
    if ship.market_price != price:
        draft = _draft_with(design, market_price="" if price is None else number(price))
        save_ship(design, ship.model_copy(update={"market_price": price}), by=by, draft=draft)


@transaction.atomic
def replace_budget(design: Design, *, old: Fraction | None, new: Fraction | None, by: User) -> None:
    ship = lock_design(design).ship
    if ship.budget == old:
        draft = _draft_with(design, budget="" if new is None else number(new))
        save_ship(design, ship.model_copy(update={"budget": new}), by=by, draft=draft, cause="Budget changed", verb="")


@transaction.atomic
def set_notes_and_tags(design: Design, *, notes: str, tags: list[str], by: User) -> Design:
    """Notes and tags are not part of the ship's file, so they make no revision and need no approval."""
    lock_design(design)
    if design.notes != notes or design.tags != tags:
        design.notes = notes
        design.packed_tags = pack_tags(tags)
        update_computed_fields(design, design.ship)
        design.save()
        record_ship_event(design, by, "changed the notes or tags of")
    return design


def _unused_copy_name(name: str, owner: User, member: Membership | None) -> str:
    """The first of "Kestrel (copy)", "Kestrel (copy 2)" and so on that none of the lists that it joins has."""
    original = _COPY_SUFFIX.sub("", name)
    neighbours = own_designs(owner) | visible_designs(member) if member else own_designs(owner)
    taken = set(neighbours.filter(name__contains=" (copy").values_list("name", flat=True))
    suffixes = chain([" (copy)"], (f" (copy {ordinal})" for ordinal in count(2)))
    names = (original[: MAX_TEXT_LENGTH - len(suffix)] + suffix for suffix in suffixes)
    return next(candidate for candidate in names if candidate not in taken)


@transaction.atomic
def copy(design: Design, *, by: User, member: Membership | None = None, revision: Revision | None = None) -> Design:
    """The copy keeps the edition, and so the price. It is private, or with `member` stays in the ship's campaign."""
    source = revision or design
    ship = source.ship
    name = ship.name
    edition_id = source.edition_id
    if member or by.pk == design.owner_id:
        name = _unused_copy_name(name or str(design), by, member)
    if member:
        ruleset = require_enabled_ruleset(member, design.system)
        if not ruleset.has_used_edition(source.edition_id):
            raise Refused("That ship isn't under this campaign's rules. Copy it to your own ships instead.")
        if ruleset.has_retired_edition(edition_id) and not member.is_gm:
            edition_id = ruleset.edition_id
            require_parts(ship, edition_id)
        ship = as_new_campaign_ship(ship, member, ruleset, has_budget=True)
    duplicate = new_design(by, member, parent=design, parent_name=str(design))
    duplicate.notes = design.notes
    duplicate.packed_tags = design.packed_tags
    draft = _draft_with(design, name=name) if by.pk == design.owner_id and not revision else None
    ship = ship.model_copy(update={"name": name})
    save_ship(duplicate, ship, by=by, edition_id=edition_id, draft=draft, cause="Copied", verb="made a copy,")
    copy_portrait(design, duplicate)
    return duplicate


@transaction.atomic
def move_to_edition(design: Design, *, edition_id: str, by: User, announce: bool = True) -> Design:
    """Save the move as a separate revision, so that restoring the one before undoes it."""
    ship = lock_design(design).ship
    require_parts(ship, edition_id)
    verb = "changed the rules of" if announce else ""
    return save_ship(design, ship, by=by, edition_id=edition_id, draft=design.draft, cause=MOVED_CAUSE, verb=verb)


@transaction.atomic
def restore_revision(access: ShipAccess, revision: Revision) -> Design:
    """Save an old revision as a new one. In a campaign, the budget and tables stay ones that a GM chose."""
    design = lock_design(access.design)
    ruleset = ruleset_of(design)
    edition_id = revision.edition_id
    if ruleset and not ruleset.has_used_edition(edition_id):
        edition_id = design.edition_id
    ship: Ship = without_forbidden_changes(revision.ship, access)
    require_parts(ship, edition_id)
    undoes_a_move = ruleset and ruleset.has_retired_edition(edition_id) and edition_id != design.edition_id
    if undoes_a_move and not access.is_gm and design.review in (Review.APPROVED, Review.CHANGED):
        # A player may undo a GM's move, but a GM must then approve the ship again.
        design.review = Review.SUBMITTED
        design.submitted_revision = design.revision + 1
        design.review_comment = "Back on the rules that a GM moved it from."
        design.save(update_fields=["review", "submitted_revision", "review_comment"])
    cause = f"Restored revision {revision.number}"
    return save_ship(design, ship, by=access.actor, edition_id=edition_id, cause=cause, verb="restored an earlier")


@transaction.atomic
def trash(design: Design, *, by: User) -> str:
    """Returns a warning for the user, or an empty string."""
    if lock_design(design).trashed:
        return ""
    design.trashed = timezone.now()
    design.save(update_fields=["trashed"])
    if design.campaign_id:
        record_event(design.campaign_id, by, f"trashed {design}", gm_only=design.hidden)
    return keep_copy_of_trashed_ship(design)


@transaction.atomic
def restore(design: Design, *, by: User) -> str:
    """Take a ship out of the trash. Returns a notice for the user, or an empty string."""
    if not lock_design(design).trashed:
        return ""
    notice = replace_copy_with_original(design)
    design.trashed = None
    design.save(update_fields=["trashed"])
    record_ship_event(design, by, "took out of the trash")
    return notice


@transaction.atomic
def delete_permanently(design: Design) -> str:
    """Returns a warning for the user, or an empty string. The campaign's feed keeps its events about the ship."""
    if not lock_design(design).trashed:
        raise Refused(f"“{design}” isn't in the trash, so it was not deleted.")
    # Version 0.1.0 kept no copy when a ship was trashed.
    warning = keep_copy_of_trashed_ship(design)
    unlink_ship_events(design)
    design.delete()
    return warning
