"""Saving the builder's edits, so that a tab never conflicts with itself or overwrites another."""

from enum import StrEnum
from http import HTTPStatus

from django.http import HttpRequest

from designs.access import ShipAccess
from designs.models import Design
from designs.services.quotas import QuotaExceeded
from designs.services.ship_actions import new_design
from designs.services.ship_saving import save_ship
from designs.sheets.builder_state import BuilderState
from designs.sheets.edit_context import EditContext
from designs.sheets.edit_request import EditRequest
from shipyard.accounts.guests import get_or_create_user


class SaveOutcome(StrEnum):
    UNTOUCHED = "untouched"
    # Nothing was sent to save, and someone else has changed the ship since this tab saw it.
    OUTDATED = "outdated"
    SAVED = "saved"
    # These leave the stored ship as it was.
    CONFLICT = "conflict"
    TRASHED = "trashed"
    READ_ONLY = "read-only"
    GONE = "gone"
    FULL = "full"

    @property
    def status(self) -> HTTPStatus:
        match self:
            case SaveOutcome.UNTOUCHED | SaveOutcome.OUTDATED | SaveOutcome.SAVED:
                return HTTPStatus.OK
            case SaveOutcome.READ_ONLY:
                return HTTPStatus.FORBIDDEN
            case SaveOutcome.GONE:
                return HTTPStatus.NOT_FOUND
            case _:
                return HTTPStatus.CONFLICT


def autosave(
    request: HttpRequest, edit: EditRequest, edit_context: EditContext, builder_state: BuilderState
) -> tuple[SaveOutcome, Design | None]:
    """A request that the browser gave up on may still arrive, late or twice. Neither does harm."""
    if not edit.save:
        design = edit_context.design
        is_outdated = design and (_has_other_writer(design, edit) or design.edition_id != edit.edition_id)
        return SaveOutcome.OUTDATED if is_outdated else SaveOutcome.UNTOUCHED, design
    if access := edit_context.access:
        design = access.design
        if outcome := _outcome_without_writing(access, edit, builder_state):
            return outcome, design
        user = access.actor
    elif edit.base_version or Design.objects.filter(pk=edit.design_id).exists():
        return SaveOutcome.GONE, None
    else:
        user = get_or_create_user(request)
        edition_id = edit_context.edition_id or edit.edition_id
        design = new_design(user, edit_context.member, id=edit.design_id, edition_id=edition_id)
    try:
        save_ship(
            design,
            builder_state.ship,
            by=user,
            sheet=builder_state.sheet,
            draft=builder_state.draft,
            tab=(edit.tab, edit.sequence),
        )
    except QuotaExceeded:
        return SaveOutcome.FULL, None
    return SaveOutcome.SAVED, design


def _outcome_without_writing(access: ShipAccess, edit: EditRequest, builder_state: BuilderState) -> SaveOutcome | None:
    """None if the edit should be written to the saved ship."""
    design = access.design
    if design.trashed:
        return SaveOutcome.TRASHED
    if not access.can_edit:
        return SaveOutcome.READ_ONLY
    if design.last_tab == edit.tab and design.last_sequence >= edit.sequence:
        return SaveOutcome.SAVED
    if _has_other_writer(design, edit):
        is_stored_already = builder_state.ship.as_file() == design.file and builder_state.draft == design.draft
        return SaveOutcome.SAVED if is_stored_already else SaveOutcome.CONFLICT
    return None


def _has_other_writer(design: Design, edit: EditRequest) -> bool:
    if design.last_tab == edit.tab or design.edited_version <= edit.base_version <= design.version:
        return False
    if design.last_tab not in edit.resumed_tabs:
        return True
    # That tab may still be open, and have saved more than this one took over.
    taken_over = edit.resumed_tabs[design.last_tab]
    return taken_over is not None and design.last_sequence > taken_over
