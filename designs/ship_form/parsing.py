"""Between the builder's fields, as text, and a ship."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from designs.common.builder_fields import BuilderField, BuilderListCheckbox
from designs.ship_form.layout import FormLayout, RowList
from rules.engine.input_errors import InvalidInput
from rules.engine.ship import FORMAT, Ship
from rules.engine.values import MAX_ROWS
from rules.reader import read_ship

# Every other field's path starts inside `spec`.
_TOP_LEVEL_FIELDS = frozenset({"name", "budget", "market_price", "rulings"})


def _path_in_file(path: str) -> list[str]:
    steps = path.split(".")
    return steps if steps[0] in _TOP_LEVEL_FIELDS else ["spec", *steps]


def _value_at(value: Any, steps: list[str]) -> Any:
    for step in steps:
        if isinstance(value, list):
            return step in value
        if value is None:
            return None
        value = value.get(step) if isinstance(value, dict) else getattr(value, step)
    return value


def form_values(ship: Ship, form_layout: FormLayout) -> dict[str, str]:
    values = {
        name: entry.show(_value_at(ship, _path_in_file(name))) for name, entry in form_layout.builder_fields.items()
    }
    for rows in form_layout.row_lists.values():
        for index, row in enumerate(_value_at(ship, _path_in_file(rows.name))):
            row_id = getattr(row, "id", None) or f"row-{index + 1}"
            for name, entry in zip(rows.names(row_id, rows.builder_fields), rows.builder_fields, strict=True):
                values[name] = entry.show(row if rows.single_value else getattr(row, entry.path))
    return values


# An edit, or a hint, changes one field of a hundred.
@lru_cache(maxsize=4096)
def _parse_field(entry: BuilderField, text: str) -> tuple[Any, str, str]:
    """The value, its echo and its fault."""
    try:
        value = entry.to_python(text)
    except ValueError as fault:
        return None, "", str(fault)
    return value, entry.echo(text, value) if text else "", ""


class ParsedForm:
    """The fields as a ship or, if any can't be read, the reason for each."""

    def __init__(self, system_key: str, form_layout: FormLayout, values: Mapping[str, str]) -> None:
        self.values = values
        self.ship: Ship | None = None
        self.faults: dict[str, str] = {}
        self.echoes: dict[str, str] = {}
        self.builder_fields: dict[str, BuilderField] = {}
        # A sheet finds a row by its index, and the form by its id.
        self._row_names: dict[str, str] = {}
        self._document: dict[str, Any] = {"format": FORMAT, "system": system_key, "spec": {}}

        for name, entry in form_layout.builder_fields.items():
            if (value := self._read(name, entry)) is not None:
                self._place(name, entry, value)
        for list_name, row_ids in form_layout.row_ids(values).items():
            self._read_rows(form_layout.row_lists[list_name], row_ids)
        try:
            ship = read_ship(self._document)
        except InvalidInput as unreadable:
            for field, message in unreadable.faults:
                name = self.field_name(field.removeprefix("spec."))
                if name in self.builder_fields and not values.get(name, "").strip():
                    message = self.builder_fields[name].missing_message or message
                self.faults.setdefault(name, message)
        else:
            self.ship = None if self.faults else ship

    def field_name(self, field: str) -> str:
        """The form's name for one of a sheet's fields."""
        steps = field.split(".", 2)
        row = self._row_names.get(".".join(steps[:2]))
        return ".".join((row, *steps[2:])) if row else field

    def _read(self, name: str, entry: BuilderField) -> Any:
        self.builder_fields[name] = entry
        value, echo, fault = _parse_field(entry, self.values.get(name, ""))
        if fault:
            self.faults[name] = fault
        elif echo:
            self.echoes[name] = echo
        return value

    def _place(self, name: str, entry: BuilderField, value: Any) -> None:
        if isinstance(entry, BuilderListCheckbox):
            if value:
                list_name, key = name.split(".")
                keys = self._document["spec"].setdefault(list_name, [])
                self._row_names[f"{list_name}.{len(keys)}"] = name
                keys.append(key)
            return
        *parents, last = _path_in_file(name)
        place = self._document
        for step in parents:
            place = place.setdefault(step, {})
        place[last] = value

    def _read_rows(self, rows: RowList, row_ids: list[str]) -> None:
        read: list[Any] = []
        # One past the limit is enough for the ship's reader to refuse the list.
        for index, row_id in enumerate(row_ids[: MAX_ROWS + 1]):
            names = rows.names(row_id, rows.builder_fields)
            cells = {
                entry.path: self._read(name, entry) for name, entry in zip(names, rows.builder_fields, strict=True)
            }
            row = {path: value for path, value in cells.items() if value is not None}
            read.append(next(iter(row.values()), 0) if rows.single_value else {"id": row_id, **row})
            self._row_names[f"{rows.name}.{index}"] = names[0] if rows.single_value else f"{rows.name}.{row_id}"
        self._document["spec"][rows.name] = read
