"""What a GM does to a campaign's house rules. Callers check permission, through designs.access."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.db.models import F, QuerySet

from designs.access import visible_designs
from designs.access.campaign_locks import lock_campaign_shared, lock_campaign_shared_if_exists
from designs.common.refusals import Refused
from designs.house_rules.draft import HouseRules, lock_ruleset, save_draft
from designs.models import Design, Membership, Ruleset
from designs.services import quotas
from designs.services.feed import record_event
from designs.services.ship_actions import move_to_edition
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.values import MAX_ROWS
from rules.house.changes import CAMPAIGN_PREFIX, RowChange, cell_names, content_of, store_changes, with_change
from rules.house.differences import summarize
from rules.house.file import LoadedHouseRules, read_house_rules
from rules.house.stored_rules import StoredRules
from rules.spreadsheets.headings import UploadedTable
from rules.spreadsheets.tables import StoredRow, read_system_table
from rules.store.editions import core_edition_id, store_edition

# Ships are moved this many to a transaction, so that other people's saves get their turn.
_SHIPS_PER_TRANSACTION = 100


def _lock_at_version(ruleset: Ruleset, version: str) -> Ruleset:
    if str(lock_ruleset(ruleset).version) != version:
        raise Refused("The house rules changed after you opened that page, so nothing was done. Look them over again.")
    return ruleset


@transaction.atomic
def discard_draft(ruleset: Ruleset, version: str) -> None:
    save_draft(ruleset, HouseRules.applied(_lock_at_version(ruleset, version)))


@transaction.atomic
def clear_draft(ruleset: Ruleset, version: str) -> None:
    """Draft a return to the core tables."""
    save_draft(ruleset, replace(HouseRules.drafted(_lock_at_version(ruleset, version)), changes=[]))


@transaction.atomic
def draft_previous(ruleset: Ruleset, version: str) -> None:
    """Draft the rules as they were before the last draft was applied."""
    if (previous := _lock_at_version(ruleset, version).previous) is None:
        raise Refused("These rules have never been changed.")
    save_draft(ruleset, HouseRules.stored(ruleset, previous))


@transaction.atomic
def draft_core_update(ruleset: Ruleset) -> None:
    """Draft the house rules over the site's current tables."""
    rules = HouseRules.drafted(lock_ruleset(ruleset))
    save_draft(ruleset, replace(rules, base_id=core_edition_id(rules.system)))


@transaction.atomic
def load_file(ruleset: Ruleset, raw: bytes) -> LoadedHouseRules:
    """Merges a house rules file into the draft. The file wins where both set a cell. Raises InvalidInput."""
    rules = HouseRules.drafted(lock_ruleset(ruleset))
    loaded = read_house_rules(raw, rules.system, rules.core)
    changes = rules.changes
    drafted = {change.row_id: change for change in changes}
    for change in loaded.changes:
        if existing := drafted.get(change.row_id):
            cells = existing.cells | change.cells
            is_banned = change.banned or (existing.banned and not existing.is_added_row)
            change = change.model_copy(update={"cells": cells, "banned": is_banned})
        changes = with_change(changes, change)
    merged = replace(rules, changes=changes)
    for table, rows in merged.content.items():
        if len(rows) > MAX_ROWS:
            raise InvalidInput(InputError(table, f"A table can have at most {MAX_ROWS} rows."))
    # Other errors can be corrected in the draft, but a rule about a part that isn't there can't even be read.
    earlier_errors = set(StoredRules(rules.system, rules.content).errors())
    if errors := [error for error in StoredRules(rules.system, merged.content).errors() if error not in earlier_errors]:
        raise InvalidInput(*(InputError(error.cell, error.message) for error in errors))
    save_draft(ruleset, merged)
    return loaded


@transaction.atomic
def load_table(ruleset: Ruleset, table: str, upload: UploadedTable) -> None:
    """A spreadsheet's rows go into the draft, all or none. Raises InvalidInput."""
    rules = HouseRules.drafted(lock_ruleset(ruleset))
    changes = rules.changes
    for key, row in read_system_table(upload, rules.system, rules.content, table, CAMPAIGN_PREFIX).items():
        if row != rules.content[table].get(key):
            changes = with_change(changes, _change_from_upload(rules, table, row))
    loaded = replace(rules, changes=changes)
    if loaded.errors and not rules.errors:
        raise InvalidInput(*(error.as_input_error(loaded.content) for error in loaded.errors))
    save_draft(ruleset, loaded)


def _change_from_upload(rules: HouseRules, table: str, row: StoredRow) -> RowChange:
    """Retiring a core row bans it. Retiring an added row removes it, unless it was banned already."""
    core = content_of(rules.core)[table].get(row["key"], {})
    names = cell_names(rules.core.row_types()[table])
    cells = {name: row[name] for name in names if not core or row[name] != core[name]}
    is_withdrawn = row["retired"] and not core.get("retired")
    was_banned = row.get("house", {}).get("banned")
    is_banned = is_withdrawn and bool(core or was_banned)
    is_removed = is_withdrawn and not is_banned
    before = next((change.before for change in rules.changes if change.row_id == (table, row["key"])), "")
    return RowChange(table=table, key=row["key"], cells=cells, banned=is_banned, removed=is_removed, before=before)


@transaction.atomic
def apply_draft(member: Membership, ruleset: Ruleset, version: str, *, moving_ships: bool) -> None:
    rules = HouseRules.drafted(_lock_at_version(ruleset, version))
    if ruleset.draft is None or rules.errors:
        raise Refused("There is no draft that can be applied.")
    if moving_ships:
        quotas.REVISIONS.require_room(member.user)
    summary = summarize(rules.differences_from(ruleset.edition_id))
    updates_core = rules.base_id != ruleset.base_id
    edition = store_edition(rules.system, rules.tables)
    if edition.pk != ruleset.edition_id and ruleset.edition_id not in ruleset.past_editions:
        ruleset.past_editions.append(ruleset.edition_id)
    # Rules that were closed and then brought back are open again, until a GM next moves every ship off them.
    in_use = (ruleset.edition_id, edition.pk)
    ruleset.closed_editions = [closed for closed in ruleset.closed_editions if closed not in in_use]
    ruleset.previous = {"base": ruleset.base_id, "changes": ruleset.changes}
    ruleset.base_id = rules.base_id
    ruleset.changes = store_changes(rules.changes)
    ruleset.edition = edition
    ruleset.draft = None
    ruleset.version += 1
    ruleset.save()
    verb = f"accepted the site's new {ruleset} tables" if updates_core else f"changed the {ruleset} house rules"
    ships_note = "Every ship moves to the new rules." if moving_ships else "Each owner chooses when their ships move."
    record_event(ruleset.campaign_id, member.user, verb, f"{summary} {ships_note}")


def ships_of(member: Membership, ruleset: Ruleset) -> QuerySet[Design]:
    return visible_designs(member).filter(system=ruleset.system)


def outdated_ships(member: Membership, ruleset: Ruleset) -> QuerySet[Design]:
    return ships_of(member, ruleset).exclude(edition_id=ruleset.edition_id)


def move_ships(member: Membership, ruleset: Ruleset) -> int:
    """Moves ships to the ruleset's edition, stopping if the campaign's changes. Returns how many moved."""
    moved = 0
    outdated = outdated_ships(member, ruleset).order_by("id")
    ids = list(outdated.values_list("id", flat=True))
    still_current = Ruleset.objects.select_for_update().filter(pk=ruleset.pk, edition_id=ruleset.edition_id)
    still_current.update(closed_editions=F("past_editions"))
    for start in range(0, len(ids), _SHIPS_PER_TRANSACTION):
        with transaction.atomic():
            lock_campaign_shared_if_exists(ruleset.campaign_id)
            if not still_current.exists():
                break
            for design in outdated.filter(pk__in=ids[start : start + _SHIPS_PER_TRANSACTION]).select_for_update():
                # A ship with a part that these tables lack stays as it is. The preview has said so.
                with suppress(Refused):
                    move_to_edition(design, edition_id=ruleset.edition_id, by=member.user, announce=False)
                    moved += 1
    return moved


def update_outdated_ships(member: Membership, ruleset: Ruleset, edition_id: str) -> int:
    if edition_id != ruleset.edition_id:
        raise Refused("The house rules changed after you opened that page, so no ship was moved. Look again.")
    quotas.REVISIONS.require_room(member.user)
    has_visible_ships = outdated_ships(member, ruleset).filter(hidden=False).exists()
    if moved := move_ships(member, ruleset):
        verb = f"moved every {ruleset} ship to the current rules"
        with transaction.atomic():
            lock_campaign_shared(ruleset.campaign_id)
            record_event(ruleset.campaign_id, member.user, verb, gm_only=not has_visible_ships)
    return moved
