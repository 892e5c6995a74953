"""A player submits a ship; a GM waives its errors, and approves or returns it."""

from django.db import transaction

from designs.common.refusals import Refused
from designs.models import Design, Review
from designs.services.feed import record_ship_event
from designs.services.ship_saving import approval_digest, close_revision, lock_design, update_computed_fields
from designs.services.waivers import match_waivers, waiver_key
from rules.engine.display import counted
from shipyard.accounts.models import User


def _lock_at_version(design: Design, version: int) -> None:
    if lock_design(design).version != version:
        raise Refused("The ship changed while you were looking at it, so nothing was done. This is how it stands now.")


@transaction.atomic
def submit(design: Design, *, comment: str, by: User) -> None:
    if lock_design(design).campaign_id is None:
        raise Refused("Only a ship in a campaign can be submitted.")
    if design.draft:
        raise Refused("One of this ship's fields can't be read. Fix it in the builder, then submit.")
    if design.review in (Review.SUBMITTED, Review.APPROVED):
        return
    close_revision(design)
    design.review = Review.SUBMITTED
    design.review_comment = comment
    design.submitted_revision = design.revision
    design.save()
    record_ship_event(design, by, "submitted", comment)


@transaction.atomic
def approve(design: Design, *, version: int, comment: str, by: User) -> None:
    _lock_at_version(design, version)
    if design.error_count:
        raise Refused(f"This ship breaks {counted(design.error_count, 'limit')}. Waive each, or return the ship.")
    if design.review == Review.APPROVED:
        return
    close_revision(design)
    design.review = Review.APPROVED
    design.review_comment = comment
    design.approved_revision = design.revision
    design.approved_digest = approval_digest(design)
    design.save()
    record_ship_event(design, by, "approved", comment)


@transaction.atomic
def send_back(design: Design, *, comment: str, by: User) -> None:
    if not comment:
        raise Refused("Say why you are returning it, so that its builder knows what to change.")
    close_revision(lock_design(design))
    design.review = Review.RETURNED
    design.review_comment = comment
    if design.approved_revision == design.revision:
        design.approved_revision = None
    design.save()
    record_ship_event(design, by, "returned", comment)


@transaction.atomic
def waive(design: Design, *, key: str, reason: str, version: int, by: User) -> None:
    _lock_at_version(design, version)
    ship = design.ship
    sheet = update_computed_fields(design, ship)
    errors = [error for error in match_waivers(ship, sheet, design.waivers) if error.violation.key == key]
    if not errors:
        raise Refused("This ship has no such error.")
    if not reason:
        raise Refused("Give a reason for the waiver. It shows on the ship's sheet.")
    _set_waivers(design, key, [{"breach": error.violation._asdict(), "reason": reason} for error in errors])
    record_ship_event(design, by, "waived an error on", f"{errors[0].problem.message} Reason: {reason}")


@transaction.atomic
def withdraw_waiver(design: Design, *, key: str, by: User) -> None:
    old_count = len(lock_design(design).waivers)
    _set_waivers(design, key, [])
    if len(design.waivers) < old_count:
        record_ship_event(design, by, "withdrew a waiver on")


def _set_waivers(design: Design, key: str, waivers: list[dict[str, object]]) -> None:
    others = [waiver for waiver in design.waivers if waiver_key(waiver) != key]
    design.waivers = others + waivers
    update_computed_fields(design, design.ship)
    design.save()
