"""A set of house rules as a file, to take from one campaign to another."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from rules.engine.cells import ShortText
from rules.engine.input_errors import InputError, InvalidInput, input_errors_in, quoted
from rules.engine.ship import StrictModel
from rules.engine.system import AnySystem
from rules.engine.tables import Row, Setting, Tables, column_of
from rules.engine.values import BoundedInteger
from rules.house.changes import RowChange, cell_names, content_of, store_changes
from rules.reader import read_json
from rules.systems import SYSTEMS

FORMAT = 1
_FILE_KIND = "house rules file"
_TEXT: TypeAdapter[str] = TypeAdapter(ShortText)
_FLAG = TypeAdapter(bool)


class _HouseRulesFile(StrictModel):
    format: Annotated[int, BoundedInteger(FORMAT, minimum=FORMAT)]
    system: str
    house_rules: list[RowChange] = Field(max_length=3000)


class LoadedHouseRules(NamedTuple):
    changes: list[RowChange]
    # Descriptions of the rows and columns that this site's tables don't have.
    skipped: list[str]


def write_house_rules(system: AnySystem, changes: list[RowChange]) -> dict[str, Any]:
    # A removed row is written only if another row names it: a link by its key, an effect or a limit as `table.key`.
    referenced = {word for change in changes for value in change.cells.values() for word in str(value).split()}
    kept = (change for change in changes if not change.removed or referenced & {change.key, ".".join(change.row_id)})
    return {"format": FORMAT, "system": system.key, "house_rules": store_changes(kept)}


def read_house_rules(raw: bytes, system: AnySystem, core: Tables) -> LoadedHouseRules:
    """Validates each cell. The caller validates the resulting tables as a whole."""
    changes = _read_file(raw, system).house_rules
    if duplicate := _first_duplicate(changes):
        raise InvalidInput(InputError(".".join(duplicate), "This row is in the file twice."))
    known = {(table, key) for table, rows in content_of(core).items() for key in rows}
    known |= {change.row_id for change in changes if change.is_added_row and change.table in core.row_types()}
    loaded = LoadedHouseRules([], [])
    for change in changes:
        if change.row_id not in known:
            loaded.skipped.append(f"“{change.key}” in {change.table.replace('_', ' ')}")
        elif cleaned := _read_change(change, core.row_types()[change.table], known, loaded.skipped):
            loaded.changes.append(cleaned)
    return loaded


def _read_file(raw: bytes, system: AnySystem) -> _HouseRulesFile:
    document = read_json(raw, _FILE_KIND)
    if not isinstance(document, dict) or "house_rules" not in document:
        what = "a ship, not" if isinstance(document, dict) and "spec" in document else "not"
        raise InvalidInput(InputError("", f"This is {what} a {_FILE_KIND}. Download one from a campaign's Rules page."))
    try:
        file = _HouseRulesFile.model_validate(document)
    except ValidationError as invalid:
        raise InvalidInput(
            *input_errors_in(invalid, known=(*_HouseRulesFile.model_fields, *RowChange.model_fields))
        ) from None
    if file.system != system.key:
        other = SYSTEMS[file.system].name if file.system in SYSTEMS else f"“{quoted(file.system)}”"
        raise InvalidInput(InputError("", f"These house rules are for {other}, not {system.name}."))
    return file


def _first_duplicate(changes: list[RowChange]) -> tuple[str, str] | None:
    seen = set()
    for change in changes:
        if change.row_id in seen:
            return change.row_id
        seen.add(change.row_id)
    return None


def _read_change(
    change: RowChange, row_type: type[Row], known: set[tuple[str, str]], skipped: list[str]
) -> RowChange | None:
    field = ".".join(change.row_id)
    if row_type.fixed_keys and (change.is_added_row or change.banned):
        raise InvalidInput(InputError(field, f"{row_type.plural} can't gain or lose a row: the formulas name them."))
    if change.removed and not change.is_added_row:
        raise InvalidInput(InputError(field, "Only an added row can be removed. Ban this one instead."))
    cells = dict(_read_cells(change, row_type, skipped))
    for name, key in cells.items():
        link = name not in ("name", "note") and column_of(row_type, name, change.key).link
        if link and key and (link, key) not in known:
            skipped.append(f"“{quoted(key)}” in {link}, which “{change.key}” needs")
            return None
    if change.is_added_row:
        try:
            row = row_type.model_validate({**cells, "key": change.key, "origin": "house"}).stored()
        except ValidationError as invalid:
            raise InvalidInput(*input_errors_in(invalid, under=field)) from None
        cells = {name: row[name] for name in cell_names(row_type)}
    return change.model_copy(update={"cells": cells}) if cells or change.banned else None


def _read_cells(change: RowChange, row_type: type[Row], skipped: list[str]) -> Iterator[tuple[str, Any]]:
    for name, value in change.cells.items():
        if name not in cell_names(row_type):
            skipped.append(f"the column “{quoted(name)}” of “{change.key}”")
            continue
        field = f"{change.table}.{change.key}.{name}"
        try:
            yield name, _read_cell(row_type, change.key, name, value)
        except ValidationError as invalid:
            raise InvalidInput(*input_errors_in(invalid, under=field)) from None
        except ValueError as error:
            raise InvalidInput(InputError(field, str(error))) from None


def _read_cell(row_type: type[Row], key: str, name: str, value: Any) -> Any:
    if name in ("name", "note"):
        if not (text := _TEXT.validate_python(value)) and name == "name" and row_type.needs_a_name:
            raise ValueError("This can't be blank.")
        return text
    column = column_of(row_type, name, key)
    if column.is_flag:
        return _FLAG.validate_python(value)
    if isinstance(value, bool | list | dict):
        raise ValueError("This must be text or a number.")
    text = _TEXT.validate_python("" if value is None else str(value))
    if not text and column.required:
        raise ValueError("This can't be blank.")
    stored = column.stored_from(text)
    return str(stored) if issubclass(row_type, Setting) else stored
