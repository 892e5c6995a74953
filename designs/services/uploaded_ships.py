"""Checks on a ship file that comes from outside, through an import or the API."""

from collections.abc import Iterator

from designs.common.tags import parse_tags
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.ship import Ship
from rules.engine.snapshots import read_snapshot, snapshot
from rules.engine.tables import Tables
from rules.store.editions import edition_tables
from rules.systems import SYSTEMS


def notes_and_tags_in(uploaded: Ship) -> tuple[str, list[str]]:
    """As they can be stored. Raises InvalidInput."""
    try:
        tags = parse_tags(uploaded.tags)
    except ValueError as fault:
        raise InvalidInput(InputError("tags", str(fault))) from None
    # PostgreSQL can't store a NUL.
    return uploaded.notes.replace("\0", ""), tags


def embedded_tables_if_different(uploaded: Ship, edition_id: str) -> Tables | None:
    """The rule tables inside the file. None if it has none, or if they are the same as this edition's."""
    if uploaded.edition is None:
        return None
    system = SYSTEMS[uploaded.system]
    try:
        tables = read_snapshot(system, uploaded.edition)
    except InvalidInput as invalid:
        raise invalid.under("file") from None
    is_same = snapshot(system, tables) == snapshot(system, edition_tables(edition_id))
    return None if is_same else tables


def overridden_by_campaign(uploaded: Ship, saved: Ship, edition_id: str) -> Iterator[InputError]:
    """A message for each part of the file that the campaign's own rules replace."""
    if "budget" in uploaded.model_fields_set and uploaded.budget != saved.budget:
        yield InputError("file.budget", "In a campaign only a GM sets a ship's budget.")
    if uploaded.model_dump(include={"rulings"}, exclude_defaults=True).get("rulings"):
        yield InputError("file.rulings", "In a campaign the switches are the campaign's.")
    if embedded_tables_if_different(uploaded, edition_id) is not None:
        yield InputError("file.edition", "In a campaign the rule tables are the campaign's.")
