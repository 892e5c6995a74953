"""Reads ship files. Everything that comes from outside passes through here."""

import json
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from functools import cache
from itertools import islice
from typing import Any

from pydantic import ValidationError

from rules.engine.input_errors import MAX_ERRORS_SHOWN, InputError, InvalidInput, did_you_mean, input_errors_in, quoted
from rules.engine.sheet import Sheet
from rules.engine.ship import PartReference, Ship
from rules.engine.snapshots import read_snapshot
from rules.engine.system import AnySystem
from rules.engine.tables import Tables, in_use
from rules.engine.values import MAX_BYTES
from rules.systems import SYSTEMS

_MAX_SIZE = f"can be at most {MAX_BYTES // 2**20} MB."
TOO_LARGE = InputError("", f"A ship file {_MAX_SIZE}")
UNKNOWN_JSON = InputError(
    "",
    "This JSON is not a Shipyard ship file. Import also reads a Foundry VTT OpenD6 starship actor and "
    "a ship from SWD6 Generator. For anything else, paste the ship's stat block as text.",
)
_MAX_LISTED = 20


def evaluate_file(raw: bytes, core_tables: Callable[[AnySystem], Tables]) -> tuple[Ship, Sheet[Any]]:
    """Price a file under its own edition, or else under `core_tables`."""
    return evaluate_document(read_json(raw), core_tables)


def evaluate_document(document: Any, core_tables: Callable[[AnySystem], Tables]) -> tuple[Ship, Sheet[Any]]:
    system, tables, ship = open_document(document, core_tables)
    return ship, system.evaluate(ship, tables)


def open_document(document: Any, core_tables: Callable[[AnySystem], Tables]) -> tuple[AnySystem, Tables, Ship]:
    ship = read_ship(document)
    system = SYSTEMS[ship.system]
    tables = core_tables(system) if ship.edition is None else read_snapshot(system, ship.edition)
    check_parts(ship, tables)
    return system, tables, ship


def read_json(raw: bytes, noun: str = "ship file") -> Any:
    if len(raw) > MAX_BYTES:
        raise InvalidInput(InputError("", f"A {noun} {_MAX_SIZE}"))
    if not raw.strip():
        raise InvalidInput(InputError("", f"There is nothing here. A {noun} is a JSON object."))
    try:
        # NaN and huge numbers are let through as Decimals, to be refused by the field that holds them.
        return json.loads(
            raw,
            parse_int=_integer,
            parse_float=_decimal,
            parse_constant=_decimal,
            object_pairs_hook=_object_without_repeats,
        )
    except json.JSONDecodeError as syntax_error:
        place = f"line {syntax_error.lineno}, column {syntax_error.colno}"
        message = f"This is not valid JSON at {place}: {_describe_syntax_error(syntax_error)}."
    except UnicodeDecodeError:
        message = "This is not valid JSON: save it as UTF-8 text."
    except RecursionError:
        message = f"This JSON is nested far too deeply to be a {noun}."
    raise InvalidInput(InputError("", message))


def _describe_syntax_error(syntax_error: json.JSONDecodeError) -> str:
    before = syntax_error.doc[: syntax_error.pos].rstrip()
    after = syntax_error.doc[syntax_error.pos :].strip(" \t\r\n")
    if not after:
        return "it ends too soon"
    if before.endswith(",") and after[0] in "}]":
        return f"remove the comma before “{after[0]}”"
    cause = syntax_error.msg.removesuffix(" at").removesuffix(" starting")
    return f"{cause[0].lower()}{cause[1:]}, near “{quoted(after[:20].splitlines()[0])}”"


def _integer(text: str) -> int | Decimal:
    return int(text) if len(text) < 200 else _decimal(text)


def _decimal(text: str) -> Decimal:
    try:
        return Decimal(text)
    except InvalidOperation:
        return Decimal("NaN")


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise InvalidInput(InputError(quoted(name), "This property appears twice in one object."))
        found[name] = value
    return found


def looks_like_ship_file(document: Any) -> bool:
    """Whether it was meant for one, however faulty."""
    if not isinstance(document, dict):
        return False
    system = document.get("system")
    if isinstance(system, str) and system in SYSTEMS:
        return True
    return len(document.keys() & {"format", "system", "spec"}) >= 2


def read_ship(document: Any) -> Ship:
    if not isinstance(document, dict):
        raise InvalidInput(InputError("", "A ship file must be a JSON object."))
    key = document.get("system")
    if not isinstance(key, str) or key not in SYSTEMS:
        raise InvalidInput(InputError("system", f"This must be one of: {', '.join(SYSTEMS)}."))
    try:
        ship: Ship = SYSTEMS[key].ship_type.model_validate(document)
    except ValidationError as invalid:
        raise InvalidInput(*input_errors_in(invalid, known=_property_names(key))) from None
    return ship


@cache
def _property_names(system_key: str) -> frozenset[str]:
    schema = SYSTEMS[system_key].ship_type.model_json_schema()
    return frozenset(name for part in (schema, *schema["$defs"].values()) for name in part["properties"])


def check_parts(ship: Ship, tables: Tables) -> None:
    unknown = (part for part in ship.parts() if part.key not in tables.table(part.table))
    if errors := [_unknown_part(part, tables) for part in islice(unknown, MAX_ERRORS_SHOWN)]:
        raise InvalidInput(*errors)


def _unknown_part(part: PartReference, tables: Tables) -> InputError:
    keys = [row.key for row in in_use(tables.table(part.table))]
    hint = did_you_mean(part.key, keys)
    if not hint and 0 < len(keys) <= _MAX_LISTED:
        hint = f" It has: {', '.join(keys)}."
    message = f"The {part.table.replace('_', ' ')} table has no “{quoted(part.key)}”.{hint}"
    return InputError(f"spec.{quoted(part.field)}", message)
