"""Saving the ships that API clients send. Callers check permission and lock the ship, inside one transaction."""

import hashlib
import json

from designs.access import ShipAccess
from designs.api.request_bodies import RequestBody, errors_under_file
from designs.api.schemas import ShipChange
from designs.common.tags import pack_tags
from designs.models import Design, Membership
from designs.services import ship_actions
from designs.services.campaign_rules import as_new_campaign_ship, require_enabled_ruleset, without_forbidden_changes
from designs.services.ship_saving import save_ship
from designs.services.uploaded_ships import embedded_tables_if_different, notes_and_tags_in, overridden_by_campaign
from designs.ship_form.normalizing import normalize_for_builder
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.ship import Ship
from rules.reader import check_parts
from rules.store.editions import core_edition_id, edition_tables, store_edition
from rules.systems import SYSTEMS
from shipyard.accounts.models import User


class VersionConflict(Exception):
    def __init__(self, message: str, *, field: str, version: int) -> None:
        super().__init__(message)
        self.field = field
        self.version = version


def require_version(design: Design, version: int) -> None:
    if version != design.version:
        message = f"This ship is at version {design.version}, not {version}. Read it again, and redo your change."
        raise VersionConflict(message, field="version", version=design.version)


def notes_version(design: Design) -> str:
    return hashlib.sha256(json.dumps([design.notes, design.tags]).encode()).hexdigest()[:16]


def create_ship(
    sent: Ship, user: User, member: Membership | None, *, notes: str, tags: list[str]
) -> tuple[Design, list[InputError]]:
    """Returns the new design, and a message for each value that was ignored or rounded."""
    if member:
        ruleset = require_enabled_ruleset(member, sent.system)
        ship = as_new_campaign_ship(sent, member, ruleset, has_budget="budget" in sent.model_fields_set)
        edition_id = ruleset.edition_id
        set_aside = list(overridden_by_campaign(sent, ship, ruleset.edition_id))
    else:
        ship = sent
        set_aside = []
        edition_id = _store_embedded_edition(sent, otherwise=core_edition_id(SYSTEMS[sent.system]))
    ship, rounded = _fit_for_saving(ship, edition_id)
    with errors_under_file():
        file_notes, file_tags = notes_and_tags_in(sent)
    design = ship_actions.new_design(user, member, notes=notes or file_notes, packed_tags=pack_tags(tags or file_tags))
    return save_ship(design, ship, by=user, edition_id=edition_id), set_aside + rounded


def update_ship(body: RequestBody[ShipChange], access: ShipAccess) -> list[InputError]:
    """Returns a message for each value that was ignored or rounded."""
    design = access.design
    sent = body.ship
    fields = body.fields
    require_version(design, fields.version)
    if sent.system != design.system:
        raise InvalidInput(
            InputError("file.system", f"This must stay “{design.system}”. For another, make a new ship.")
        )
    with errors_under_file():
        file_notes, file_tags = notes_and_tags_in(sent)
    notes = (file_notes or design.notes) if fields.notes is None else fields.notes
    tags = (file_tags or design.tags) if fields.tags is None else fields.tags
    notes_changed = (notes, tags) != (design.notes, design.tags)
    if notes_changed and fields.notes_version not in (None, notes_version(design)):
        message = "This ship's notes or tags have changed. Read it again, and redo your change."
        raise VersionConflict(message, field="notes_version", version=design.version)

    ship = without_forbidden_changes(sent, access).model_copy(update={"edition": None})
    if design.campaign_id:
        edition_id = design.edition_id
        set_aside = list(overridden_by_campaign(sent, ship, design.edition_id))
    else:
        edition_id = _store_embedded_edition(sent, otherwise=design.edition_id)
        set_aside = []

    if ship.as_file() != design.file or edition_id != design.edition_id:
        ship, rounded = _fit_for_saving(ship, edition_id)
        set_aside += rounded
        if design.draft:
            set_aside.append(InputError("", "This file replaced typing in the builder that couldn't yet be read."))
        cause = "" if edition_id == design.edition_id else ship_actions.MOVED_CAUSE
        save_ship(design, ship, by=access.actor, edition_id=edition_id, cause=cause)
    elif notes_changed:
        # Raise the version, so that other clients' stale writes are refused.
        save_ship(design, design.ship, by=access.actor, draft=design.draft)
    if notes_changed:
        ship_actions.set_notes_and_tags(design, notes=notes, tags=tags, by=access.actor)
    return set_aside


def _fit_for_saving(ship: Ship, edition_id: str) -> tuple[Ship, list[InputError]]:
    tables = edition_tables(edition_id)
    with errors_under_file():
        check_parts(ship, tables)
        return normalize_for_builder(ship.model_copy(update={"edition": None}), tables)


def _store_embedded_edition(sent: Ship, *, otherwise: str) -> str:
    """Store the file's own rule tables as an edition, and return its id. Without any, return `otherwise`."""
    tables = embedded_tables_if_different(sent, otherwise)
    if tables is None:
        return otherwise
    return store_edition(SYSTEMS[sent.system], tables).pk
