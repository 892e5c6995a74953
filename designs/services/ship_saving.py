"""Saving a ship. Every change to a ship's file or edition comes here, to update its total, revisions and approval."""

import hashlib
import json
import unicodedata
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from designs.access.campaign_locks import lock_campaign_shared, lock_campaign_shared_if_exists
from designs.common.key_figures import pack_key_figures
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

# A revision stays open for this long. Until then, the same person's edits merge into it.
REVISION_WINDOW = timedelta(minutes=15)
# What fits in one entry of a PostgreSQL index.
_MAX_SEARCHED_BYTES = 2500
_REVISION_COLUMNS = ("edition_id", "file", "system", "total", "error_count", "editor_id", "updated")


def lock_design(design: Design) -> Design:
    """Reload the design, and lock its row until the transaction ends."""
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
    """Save a new design, or a locked one. Call it inside a transaction.

    A change with a `cause` gets a revision of its own. `verb` describes the change in the campaign's feed.
    An empty `verb` is for changes to many ships: it writes no event, and the caller checks the revision quota once.
    `tab` is the builder tab's id and the edit's sequence number.
    """
    is_new = design._state.adding
    if is_new:
        quotas.require_room_for_ships(design.owner)
    before = {} if is_new else _column_values(design)
    edition_id = edition_id or design.edition_id
    file = ship.as_file()
    now = timezone.now()
    starts_revision = False
    if is_new or file != design.file or edition_id != design.edition_id:
        if cause and verb != "" and not is_new:
            quotas.REVISIONS.require_room(design.owner)
        starts_revision = bool(cause) or not _extends_open_revision(design, by, now)
        if starts_revision:
            _save_open_revision(design)
            design.revision += 1
            design.revision_open_until = now + REVISION_WINDOW
        design.editor_id = by.pk
        design.updated = now
    design.version += 1
    # A write that leaves the form's fields alone, such as a change of edition, is no conflict for an open builder.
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
        changed = [name for name, value in _column_values(design).items() if value != before[name]]
        design.save(update_fields=changed)
    if starts_revision and cause:
        close_revision(design, cause, ignore_quota=True)
    if starts_revision and verb != "":
        record_ship_event(design, by, verb or ("started" if is_new else "edited"), revision=design.revision)
    return design


def prepare_new_ship(design: Design, ship: Ship, sheet: Sheet[Any], *, edition_id: str) -> Design:
    """Fill in a new design for `save_new_ships`. It runs no query, so the caller need hold no lock yet."""
    design.file = ship.as_file()
    design.edition_id = edition_id
    design.editor_id = design.owner_id
    design.revision = 1
    design.version = 1
    design.edited_version = 1
    update_computed_fields(design, ship, sheet)
    return design


def save_new_ships(designs: list[Design], *, cause: str) -> None:
    """Save new designs that share an owner and campaign, with their first revisions. Call it inside a transaction."""
    lock_campaign_shared(designs[0].campaign_id)
    quotas.require_room_for_ships(designs[0].owner, len(designs))
    Design.objects.bulk_create(designs)
    Revision.objects.bulk_create(
        Revision(design=design, number=1, cause=cause, **_revision_values(design)) for design in designs
    )


def _extends_open_revision(design: Design, by: User, now: datetime) -> bool:
    """Whether this edit merges into the open revision. At the owner's revision quota it always does."""
    if design.revision_open_until is None:
        return False
    is_same_session = design.editor_id == by.pk and now < design.revision_open_until
    return is_same_session or not quotas.REVISIONS.has_room(design.owner)


def _column_values(design: Design) -> dict[str, Any]:
    return {field.attname: getattr(design, field.attname) for field in Design._meta.concrete_fields}


def _revision_values(design: Design) -> dict[str, Any]:
    return {name: getattr(design, name) for name in _REVISION_COLUMNS}


def update_computed_fields(design: Design, ship: Ship, sheet: Sheet[Any] | None = None) -> Sheet[Any]:
    """Set the fields that are computed from the file, the edition and the waivers. Does not save."""
    system = SYSTEMS[ship.system]
    sheet = sheet or system.evaluate(ship, edition_tables(design.edition_id))
    design.system = ship.system
    design.name = ship.name
    design.kind = system.kind(sheet.calculation)
    design.key_figures = pack_key_figures(system.key_figures(sheet.calculation))
    design.total = str(sheet.total)
    design.total_order = float(sheet.total)
    design.error_count = len(unwaived_errors(ship, sheet, design.waivers))
    design.waived_count = len(sheet.errors) - design.error_count
    design.name_order = fold_for_search(str(design))[:MAX_TEXT_LENGTH]
    design.search_text = _search_text(design)
    if design.review in (Review.APPROVED, Review.CHANGED):
        is_still_approved = not design.error_count and approval_digest(design) == design.approved_digest
        design.review = Review.APPROVED if is_still_approved else Review.CHANGED
    return sheet


def _search_text(design: Design) -> str:
    model = design.file["spec"].get("printed", {}).get("model", "")
    text = " ".join((str(design), model, *design.tags, design.kind, design.notes))
    distinct_words = dict.fromkeys(fold_for_search(text).split())
    truncated = " ".join(distinct_words).encode()[:_MAX_SEARCHED_BYTES]
    return truncated.decode(errors="ignore")


def fold_for_search(text: str) -> str:
    """Remove case and accents. SQLite's own case folding covers only ASCII."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def approval_digest(design: Design) -> str:
    """A hash of what a GM approved. It leaves out the edition, budget and appearance, which need no new approval."""
    approved = {**design.file, "market_price": None, "budget": None, "total": design.total}
    approved.pop("appearance", None)
    return hashlib.sha256(json.dumps(approved, sort_keys=True).encode()).hexdigest()


def unsaved_revision(design: Design) -> Revision | None:
    """The open revision, as an unsaved Revision. None if the newest revision is closed."""
    if design.revision_open_until is None:
        return None
    return Revision(design=design, number=design.revision, **_revision_values(design))


def _save_open_revision(design: Design, cause: str = "") -> None:
    if revision := unsaved_revision(design):
        revision.cause = cause
        revision.save(force_insert=True)
        design.revision_open_until = None


def close_revision(design: Design, cause: str = "", *, ignore_quota: bool = False) -> None:
    """Close a locked design's newest revision, so that something may refer to it."""
    if design.revision_open_until:
        if not ignore_quota:
            quotas.REVISIONS.require_room(design.owner)
        _save_open_revision(design, cause)
        design.save(update_fields=["revision_open_until"])
