"""An edition as JSON: one system's tables, whole, named by the hash of their content."""

import hashlib
import json
from typing import Any

from pydantic import ValidationError

from rules.engine.input_errors import InputError, InvalidInput, input_errors_in
from rules.engine.system import AnySystem
from rules.engine.tables import Tables

SCHEMA = 1


def snapshot(system: AnySystem, tables: Tables) -> dict[str, Any]:
    # An optional table is left out while it is empty, so adding one to a system changes no edition's hash.
    fields = type(tables).model_fields
    empty = {name for name, field in fields.items() if not field.is_required() and not tables.table(name)}
    return {"schema": SCHEMA, "system": system.key, "tables": tables.model_dump(mode="json", exclude=empty)}


def content_hash(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def read_snapshot(system: AnySystem, content: dict[str, Any]) -> Tables:
    if content.get("schema") != SCHEMA or content["schema"] is True:
        raise InvalidInput(InputError("edition.schema", f"This version of Shipyard reads schema {SCHEMA}."))
    if content.get("system") != system.key:
        raise InvalidInput(InputError("edition.system", f"These must be the tables of “{system.key}”."))
    if set(content) != {"schema", "system", "tables"}:
        raise InvalidInput(InputError("edition", "An edition has exactly “schema”, “system” and “tables”."))
    try:
        tables: Tables = system.tables_type.model_validate(content["tables"])
    except ValidationError as invalid:
        raise InvalidInput(*input_errors_in(invalid, under="edition.tables")) from None
    return tables
