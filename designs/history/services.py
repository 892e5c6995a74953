"""Naming and restoring a revision. Callers check permission, through designs.access."""

from django.db import transaction

from designs.access import ShipAccess
from designs.common.refusals import Refused
from designs.services import ship_actions
from designs.services.feed import record_ship_event
from designs.services.revisions import revision_or_404
from designs.services.ship_saving import close_revision, lock_design


@transaction.atomic
def name_revision(access: ShipAccess, number: int, *, label: str, seen: str, old_label: str | None = None) -> None:
    """A blank label takes the name away. `old_label` is the name that the page showed."""
    design = lock_design(access.design)
    revision = revision_or_404(access, number)
    if seen != revision.updated.isoformat():
        raise Refused("More edits went into this revision since you opened it. This is how it stands: name it again.")
    if label == revision.label:
        return
    if old_label not in (None, revision.label):
        their_change = f"named this revision “{revision.label}”" if revision.label else "took this revision's name away"
        raise Refused(f"Someone {their_change} meanwhile. Save again to replace that.")
    if number == design.revision:
        close_revision(design)
    design.revisions.filter(number=number).update(label=label)
    if label and number >= design.players_see_from:
        record_ship_event(design, access.actor, f"named revision {number} of", label)


@transaction.atomic
def restore(access: ShipAccess, number: int, *, version: str) -> str:
    """Returns a message that says what happened."""
    design = lock_design(access.design)
    revision = revision_or_404(access, number)
    if version != str(design.version):
        raise Refused("The ship changed since you opened this page, so nothing was restored. Look again, then restore.")
    newest = design.revision
    had_draft = bool(design.draft)
    ship_actions.restore_revision(access, revision)
    differences = {
        "budget": revision.ship.budget != design.ship.budget,
        "rules": revision.edition_id != design.edition_id,
        "rulings": revision.file.get("rulings") != design.file.get("rulings"),
    }
    kept = " and ".join(name for name, differs in differences.items() if differs)
    if design.revision != newest:
        message = f"Restored revision {number}, as revision {design.revision}."
    elif kept:
        message = f"Nothing changed: revision {number} differs only in what the campaign sets."
    else:
        message = f"Nothing changed: the ship is already as it was in revision {number}."
    if kept:
        message += f" The campaign kept the ship's current {kept}."
    return f"{message} The field that was half typed in the builder is gone." if had_draft else message
