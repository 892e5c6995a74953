"""Saves imported ships, all or none."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from django.db import transaction

from designs.access.campaign_locks import lock_campaign_shared
from designs.common.refusals import Refused
from designs.common.tags import pack_tags
from designs.exchange.duplicates import ExistingShips
from designs.exchange.uploads import IncomingShip, errors_in_file
from designs.models import Design, Membership, Ruleset
from designs.services.campaign_rules import as_new_campaign_ship, require_enabled_ruleset
from designs.services.feed import record_event
from designs.services.ship_actions import new_design
from designs.services.ship_saving import prepare_new_ship, save_new_ships
from designs.services.uploaded_ships import overridden_by_campaign
from designs.ship_form.normalizing import normalize_for_builder
from rules.engine.display import counted
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.reports import ImportResult
from rules.engine.ship import MAX_NOTES_LENGTH, Ship
from rules.engine.snapshots import content_hash, read_snapshot, snapshot
from rules.engine.tables import Tables
from rules.engine.values import MAX_BYTES
from rules.models import Edition
from rules.reader import check_parts
from rules.store.editions import core_edition_ids, edition_tables
from rules.systems import SYSTEMS
from shipyard.accounts.models import User

# The size of a batch's ships and distinct rule tables. It bounds both the memory and the time under the write lock.
_MAX_HELD_BYTES = 8 * MAX_BYTES
_TRUNCATION_NOTE = "\n(There was more than notes can hold.)"


class SavedImport(NamedTuple):
    designs: list[Design]
    # On what was overridden or rounded.
    remarks: set[str]
    # Those that the user already had. They are among `designs` unless they were skipped.
    duplicates: list[Design]


def import_notes(imported: ImportResult) -> str:
    parts = (("From its stat block:", imported.unread), ("Assumed on import:", imported.assumed))
    return "\n\n".join("\n".join((heading, *lines)) for heading, lines in parts if lines)


def from_stat_block(imported: ImportResult) -> IncomingShip:
    notes = import_notes(imported)
    if len(notes) > MAX_NOTES_LENGTH:
        notes = notes[: MAX_NOTES_LENGTH - len(_TRUNCATION_NOTE)] + _TRUNCATION_NOTE
    return IncomingShip(imported.ship.name, imported.ship, notes)


def save_imported_ships(
    incoming_ships: Iterable[IncomingShip], user: User, member: Membership | None, *, skip_duplicates: bool = False
) -> SavedImport:
    """Raises InvalidInput or Refused."""
    batch = _ImportBatch(user, member)
    for incoming in incoming_ships:
        try:
            batch.add(incoming)
        except InvalidInput as invalid:
            raise errors_in_file(incoming.source, invalid) from None
    if not batch.designs:
        raise InvalidInput(InputError("", "There is no ship here to save."))
    existing = ExistingShips(user, member, (design.name for design in batch.designs))
    duplicates = list(filter(existing.covers, batch.designs))
    if skip_duplicates:
        skipped = set(duplicates)
        batch.designs = [design for design in batch.designs if design not in skipped]
    if batch.designs:
        batch.save()
    return SavedImport(batch.designs, batch.remarks, duplicates)


class _ImportBatch:
    """Checks and prices every ship before it writes any, since on SQLite everyone waits for a transaction."""

    def __init__(self, user: User, member: Membership | None) -> None:
        self.user = user
        self.member = member
        self.designs: list[Design] = []
        self.remarks: set[str] = set()
        self._core_ids = core_edition_ids()
        self._rulesets: dict[str, Ruleset] = {}
        # Most files of a zip carry the same tables, which take far longer to check than a ship does.
        self._editions_by_digest: dict[bytes, tuple[str, Tables]] = {}
        self._new_editions: dict[str, Edition] = {}
        self._held_bytes = 0

    def add(self, incoming: IncomingShip) -> None:
        ship = incoming.ship.model_copy(update={"edition": None})
        edition_id, tables = self._edition_for(incoming.ship)
        if self.member:
            ship = self._with_campaign_rules(ship, self.member)
        check_parts(ship, tables)
        ship, rounded = normalize_for_builder(ship, tables)
        self.remarks.update(fault.message for fault in rounded)
        # PostgreSQL can't store a NUL.
        notes = incoming.notes.replace("\0", "")
        design = new_design(self.user, self.member, notes=notes, packed_tags=pack_tags(list(incoming.tags)))
        prepare_new_ship(design, ship, SYSTEMS[ship.system].evaluate(ship, tables), edition_id=edition_id)
        self._count_bytes(repr(design.file))
        self.designs.append(design)

    @transaction.atomic
    def save(self) -> None:
        if self.member:
            lock_campaign_shared(self.member.campaign_id)
            self._check_campaign_unchanged(self.member)
        # In one order, so that two imports can't wait for each other's editions.
        used = {design.edition_id for design in self.designs}
        editions = [edition for key, edition in sorted(self._new_editions.items()) if key in used]
        Edition.objects.bulk_create(editions, ignore_conflicts=True)
        save_new_ships(self.designs, cause="Imported")
        if self.member:
            first = self.designs[0]
            what = first if len(self.designs) == 1 else counted(len(self.designs), "ship")
            record_event(self.member.campaign_id, self.user, f"imported {what}", gm_only=first.hidden)

    def _count_bytes(self, text: str) -> None:
        self._held_bytes += len(text)
        if self._held_bytes > _MAX_HELD_BYTES:
            limit = _MAX_HELD_BYTES // MAX_BYTES
            raise Refused(f"These ships and their different rule tables come to over {limit} MB. Load them in parts.")

    def _ruleset(self, member: Membership, system_key: str) -> Ruleset:
        if system_key not in self._rulesets:
            self._rulesets[system_key] = require_enabled_ruleset(member, system_key)
        return self._rulesets[system_key]

    def _with_campaign_rules(self, sent: Ship, member: Membership) -> Ship:
        ruleset = self._ruleset(member, sent.system)
        ship = as_new_campaign_ship(sent, member, ruleset, has_budget="budget" in sent.model_fields_set)
        self.remarks.update(fault.message for fault in overridden_by_campaign(sent, ship, ruleset.edition_id))
        return ship

    def _edition_for(self, sent: Ship) -> tuple[str, Tables]:
        text = repr((sent.system, sent.edition))
        digest = sha256(text.encode()).digest()
        if digest not in self._editions_by_digest:
            self._editions_by_digest[digest] = self._read_edition(sent)
            self._count_bytes(text)
        return self._editions_by_digest[digest]

    def _read_edition(self, sent: Ship) -> tuple[str, Tables]:
        if self.member:
            edition_id = self._ruleset(self.member, sent.system).edition_id
            self.remarks.update(fault.message for fault in overridden_by_campaign(sent, sent, edition_id))
            return edition_id, edition_tables(edition_id)
        core_id = self._core_ids[sent.system]
        core_tables = edition_tables(core_id)
        if sent.edition is None:
            return core_id, core_tables
        system = SYSTEMS[sent.system]
        tables = read_snapshot(system, sent.edition)
        content = snapshot(system, tables)
        if content == snapshot(system, core_tables):
            return core_id, core_tables
        edition = Edition(id=content_hash(content), system=system.key, content=content)
        self._new_editions[edition.pk] = edition
        return edition.pk, tables

    def _check_campaign_unchanged(self, member: Membership) -> None:
        has_same_role = Membership.objects.filter(pk=member.pk, role=member.role).exists()
        priced_under = {_pricing_settings(ruleset) for ruleset in self._rulesets.values()}
        current = Ruleset.objects.filter(campaign_id=member.campaign_id).select_for_update().order_by("pk")
        if not has_same_role or not priced_under <= set(map(_pricing_settings, current)):
            raise Refused("The campaign's rules, or your role in it, changed during the import. Try it again.")


def _pricing_settings(ruleset: Ruleset) -> tuple[object, ...]:
    return ruleset.system, ruleset.enabled, ruleset.edition_id, ruleset.default_budget
