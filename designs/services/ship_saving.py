"""The one way that a ship's file or edition is written, so that its total, revisions and approval always follow."""

import hashlib
import json
import unicodedata
from datetime import datetime, timedelta
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone

from designs.access.campaign_locks import lock_campaign_shared, lock_campaign_shared_if_exists
from designs.common.refusals import Refused
from designs.models import Design, Review, Revision
from designs.services import quotas
from designs.services.feed import record_ship_event
from designs.services.waivers import unwaived_errors
from rules.engine.sheet import Sheet
from rules.engine.ship import Ship
from rules.engine.values import MAX_TEXT_LENGTH
from rules.store.editions import edition_tables
from rules.systems import SYSTEMS
from shipyard.accounts.models import User

# One person's edits gather into a revision for this long.
REVISION_WINDOW = timedelta(minutes=15)
# What fits in one entry of a PostgreSQL index.
_MAX_SEARCHED_BYTES = 2500
_FIELDS = Design._meta.concrete_fields
_REVISION_COLUMNS = ("edition_id", "file", "system", "total", "error_count", "editor_id", "updated")


def lock_design(design: Design) -> Design:
    """Read it afresh, and hold it until the transaction ends."""
    lock_campaign_shared_if_exists(design.campaign_id)
    try:
        design.refresh_from_db(from_queryset=Design.objects.select_for_update())
    except Design.DoesNotExist:
        raise Refused(f"“{design}” has just been deleted.") from None
    return design


def save_ship(
    design: Design,
    ship: Ship,
    *,
    by: User,
    sheet: Sheet[Any] | None = None,
    edition_id: str | None = None,
    draft: list[list[str]] | None = None,
    cause: str = "",
    verb: str | None = None,
    tab: tuple[str, int] | None = None,
) -> Design:
    """Write a new design, or a locked one, inside a transaction.

    A change with a `cause` is a revision of its own. `verb` words it for the feed, and "" leaves it out: that is
    for changes to many ships, whose caller checks the cap on revisions once.
    """
    is_new = design._state.adding
    if is_new:
        quotas.require_room_for_ships(design.owner)
    before = {} if is_new else _columns(design)
    edition_id = edition_id or design.edition_id
    file = ship.as_file()
    now = timezone.now()
    begins = False
    if is_new or file != design.file or edition_id != design.edition_id:
        if cause and verb != "" and not is_new:
            quotas.REVISIONS.require_room(design.owner)
        if begins := bool(cause) or not _extends_open_revision(design, by, now):
            _save_open_revision(design)
            design.revision += 1
            design.gathers_until = now + REVISION_WINDOW
        design.editor_id = by.pk
        design.updated = now
    design.version += 1
    # A write that leaves the form's fields alone, such as a move, doesn't stop an open builder.
    if tab or is_new or (file, draft) != (design.file, design.draft):
        design.edited_version = design.version
        design.last_tab, design.last_sequence = tab or ("", 0)
    design.file = file
    design.edition_id = edition_id
    design.draft = draft
    update_computed_fields(design, ship, sheet)
    if is_new:
        design.save(force_insert=True)
    else:
        _update(design, [field for field in _FIELDS if getattr(design, field.attname) != before[field.attname]])
    if begins and cause:
        close_revision(design, cause, ignore_quota=True)
    if begins and verb != "":
        record_ship_event(design, by, verb or ("started" if is_new else "edited"), revision=design.revision)
    return design


def prepare_new_ship(design: Design, ship: Ship, sheet: Sheet[Any], *, edition_id: str) -> Design:
    """Ready a new design for `save_new_ships`, with no query, so that no lock is held meanwhile."""
    design.file = ship.as_file()
    design.edition_id = edition_id
    design.editor_id = design.owner_id
    design.revision = design.version = design.edited_version = 1
    update_computed_fields(design, ship, sheet)
    return design


def save_new_ships(designs: list[Design], *, cause: str) -> None:
    """Write one owner's new designs, all bound for one place, and their first revisions, inside a transaction."""
    lock_campaign_shared(designs[0].campaign_id)
    quotas.require_room_for_ships(designs[0].owner, len(designs))
    Design.objects.bulk_create(designs)
    Revision.objects.bulk_create(
        Revision(design=design, number=1, cause=cause, **{name: getattr(design, name) for name in _REVISION_COLUMNS})
        for design in designs
    )


def _extends_open_revision(design: Design, by: User, now: datetime) -> bool:
    """At its owner's cap an edit is still saved, into the newest revision however old that is."""
    if design.gathers_until is None:
        return False
    is_same_sitting = design.editor_id == by.pk and now < design.gathers_until
    return is_same_sitting or not quotas.REVISIONS.has_room(design.owner)


def _columns(design: Design) -> dict[str, Any]:
    return {field.attname: getattr(design, field.attname) for field in _FIELDS}


def _update(design: Design, changed: list[Any]) -> None:
    """Every edit runs this, and the ORM takes longer to write the statement than the database takes to run it."""
    database = connections[DEFAULT_DB_ALIAS]
    columns = ", ".join(f"{database.ops.quote_name(field.column)} = %s" for field in changed)
    values = [field.get_db_prep_save(getattr(design, field.attname), database) for field in (*changed, Design._meta.pk)]
    with database.cursor() as cursor:
        cursor.execute(f"UPDATE {Design._meta.db_table} SET {columns} WHERE id = %s", values)


def update_computed_fields(design: Design, ship: Ship, sheet: Sheet[Any] | None = None) -> Sheet[Any]:
    """Set, but don't save, all that follows from the file, the edition and the waivers."""
    system = SYSTEMS[ship.system]
    sheet = sheet or system.evaluate(ship, edition_tables(design.edition_id))
    design.system = ship.system
    design.name = ship.name
    design.kind = system.kind(sheet.calculation)
    design.total = str(sheet.total)
    design.total_order = float(sheet.total)
    design.error_count = len(unwaived_errors(ship, sheet, design.waivers))
    design.waived_count = len(sheet.errors) - design.error_count
    design.name_order = fold_for_search(str(design))[:MAX_TEXT_LENGTH]
    words = dict.fromkeys(fold_for_search(" ".join((str(design), *design.tags, design.kind, design.notes))).split())
    design.search_text = " ".join(words).encode()[:_MAX_SEARCHED_BYTES].decode(errors="ignore")
    if design.review in (Review.APPROVED, Review.CHANGED):
        stands = not design.error_count and approval_digest(design) == design.approved_digest
        design.review = Review.APPROVED if stands else Review.CHANGED
    return sheet


def fold_for_search(text: str) -> str:
    """Without case or accents. SQLite folds only ASCII by itself."""
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def approval_digest(design: Design) -> str:
    """Without the edition or the budget: new terms that a ship still meets don't cost it its approval."""
    approved = {**design.file, "market_price": None, "budget": None, "total": design.total}
    return hashlib.sha256(json.dumps(approved, sort_keys=True).encode()).hexdigest()


def unsaved_revision(design: Design) -> Revision | None:
    """The newest revision, unsaved, while edits still gather into it."""
    if design.gathers_until is None:
        return None
    return Revision(
        design=design, number=design.revision, **{name: getattr(design, name) for name in _REVISION_COLUMNS}
    )


def _save_open_revision(design: Design, cause: str = "") -> None:
    if revision := unsaved_revision(design):
        revision.cause = cause
        revision.save(force_insert=True)
        design.gathers_until = None


def close_revision(design: Design, cause: str = "", *, ignore_quota: bool = False) -> None:
    """Close a locked design's newest revision, so that something may refer to it."""
    if design.gathers_until:
        if not ignore_quota:
            quotas.REVISIONS.require_room(design.owner)
        _save_open_revision(design, cause)
        design.save(update_fields=["gathers_until"])
