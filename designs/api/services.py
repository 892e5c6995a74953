"""Storing what a program sends. Callers check permission and hold the lock, inside one transaction."""

import hashlib
import json
from collections.abc import Iterator

from designs.access import ShipAccess
from designs.api.request_bodies import RequestBody, errors_under_file
from designs.api.schemas import ShipChange
from designs.common.tags import pack_tags
from designs.models import Design, Membership
from designs.services import ship_actions
from designs.services.campaign_rules import as_new_campaign_ship, require_enabled_ruleset, without_forbidden_changes
from designs.services.ship_saving import save_ship
from designs.ship_form.normalizing import normalize_for_builder
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.ship import Ship
from rules.engine.snapshots import read_snapshot, snapshot
from rules.engine.tables import Tables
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
    """Gives what was set aside or rounded too."""
    if member:
        ruleset = require_enabled_ruleset(member, sent.system)
        ship = as_new_campaign_ship(sent, member, ruleset, has_budget="budget" in sent.model_fields_set)
        edition_id = ruleset.edition_id
        set_aside = list(overruled(sent, ship, ruleset.edition_id))
    else:
        ship = sent
        set_aside = []
        edition_id = _own_edition(sent, otherwise=core_edition_id(SYSTEMS[sent.system]))
    ship, rounded = _fit_for_saving(ship, edition_id)
    design = ship_actions.new_design(user, member, notes=notes, packed_tags=pack_tags(tags))
    return save_ship(design, ship, by=user, edition_id=edition_id), set_aside + rounded


def update_ship(body: RequestBody[ShipChange], access: ShipAccess) -> list[InputError]:
    design = access.design
    sent = body.ship
    fields = body.fields
    require_version(design, fields.version)
    if sent.system != design.system:
        raise InvalidInput(
            InputError("file.system", f"This must stay “{design.system}”. For another, make a new ship.")
        )
    notes = design.notes if fields.notes is None else fields.notes
    tags = design.tags if fields.tags is None else fields.tags
    redescribed = (notes, tags) != (design.notes, design.tags)
    if redescribed and fields.notes_version not in (None, notes_version(design)):
        message = "This ship's notes or tags have changed. Read it again, and redo your change."
        raise VersionConflict(message, field="notes_version", version=design.version)

    ship = without_forbidden_changes(sent, access).model_copy(update={"edition": None})
    if design.campaign_id:
        edition_id = design.edition_id
        set_aside = list(overruled(sent, ship, design.edition_id))
    else:
        edition_id = _own_edition(sent, otherwise=design.edition_id)
        set_aside = []

    if ship.as_file() != design.file or edition_id != design.edition_id:
        ship, rounded = _fit_for_saving(ship, edition_id)
        set_aside += rounded
        if design.draft:
            set_aside.append(InputError("", "This file replaced typing in the builder that couldn't yet be read."))
        cause = "" if edition_id == design.edition_id else ship_actions.MOVED_CAUSE
        save_ship(design, ship, by=access.actor, edition_id=edition_id, cause=cause)
    elif redescribed:
        # A new version stops other programs' stale writes.
        save_ship(design, design.ship, by=access.actor, draft=design.draft)
    if redescribed:
        ship_actions.set_notes_and_tags(design, notes=notes, tags=tags, by=access.actor)
    return set_aside


def _fit_for_saving(ship: Ship, edition_id: str) -> tuple[Ship, list[InputError]]:
    tables = edition_tables(edition_id)
    with errors_under_file():
        check_parts(ship, tables)
        return normalize_for_builder(ship.model_copy(update={"edition": None}), tables)


def _other_tables(sent: Ship, edition_id: str) -> Tables | None:
    """The file's own tables, unless it has none or they are this edition's."""
    if sent.edition is None:
        return None
    system = SYSTEMS[sent.system]
    with errors_under_file():
        tables = read_snapshot(system, sent.edition)
    return None if snapshot(system, tables) == snapshot(system, edition_tables(edition_id)) else tables


def _own_edition(sent: Ship, *, otherwise: str) -> str:
    if (tables := _other_tables(sent, otherwise)) is None:
        return otherwise
    return store_edition(SYSTEMS[sent.system], tables).pk


def overruled(sent: Ship, kept: Ship, edition_id: str) -> Iterator[InputError]:
    if "budget" in sent.model_fields_set and sent.budget != kept.budget:
        yield InputError("file.budget", "In a campaign only a GM sets a ship's budget.")
    if sent.model_dump(include={"rulings"}, exclude_defaults=True).get("rulings"):
        yield InputError("file.rulings", "In a campaign the switches are the campaign's.")
    if _other_tables(sent, edition_id) is not None:
        yield InputError("file.edition", "In a campaign the rule tables are the campaign's.")
