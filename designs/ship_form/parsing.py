"""Converts between the text in the builder's fields and a ship."""

from collections.abc import Mapping, Set
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from designs.common.builder_fields import BuilderField, BuilderListCheckbox
from designs.ship_form.appearance_fields import POSITIONS
from designs.ship_form.layout import FormLayout, RowList
from rules.engine.input_errors import InvalidInput
from rules.engine.ship import FORMAT, Ship
from rules.engine.values import MAX_ROWS
from rules.reader import read_ship

# Every other field's path starts inside `spec`.
_TOP_LEVEL_FIELDS = frozenset({"name", "budget", "market_price", "rulings", "appearance"})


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
    """Each field's text, by its name."""
    values = {}
    for name, field in form_layout.builder_fields.items():
        values[name] = field.show(_value_at(ship, _path_in_file(name)))
    for row_list in form_layout.row_lists.values():
        rows = _value_at(ship, _path_in_file(row_list.name))
        for index, row in enumerate(rows):
            row_id = getattr(row, "id", None) or default_row_id(index)
            for name, field in row_list.fields_of_row(row_id).items():
                values[name] = field.show(row if row_list.single_value else getattr(row, field.path))
    return values


def default_row_id(index: int) -> str:
    """What the form calls a row that has no id in the ship file."""
    return f"row-{index + 1}"


# Cached, since an edit or a price hint changes only one field of about a hundred.
@lru_cache(maxsize=4096)
def _parse_field(field: BuilderField, text: str) -> tuple[Any, str, str]:
    """The value, how it was understood (such as "= 4D+1"), and the error message."""
    try:
        value = field.to_python(text)
    except ValueError as error:
        return None, "", str(error)
    echo = field.echo(text, value) if text else ""
    return value, echo, ""


@lru_cache(maxsize=64)
def _fields_by_key(form_layout: FormLayout) -> dict[str, dict[str, BuilderField]]:
    """The fields outside rows, by the key of the ship or its spec that they fill, such as "sensors"."""
    fields_by_key: dict[str, dict[str, BuilderField]] = {}
    for name, field in form_layout.builder_fields.items():
        fields_by_key.setdefault(name.partition(".")[0], {})[name] = field
    return fields_by_key


class ParsedForm:
    """The fields as a ship or, if any can't be read, the reason for each."""

    def __init__(self, system_key: str, form_layout: FormLayout, values: Mapping[str, str]) -> None:
        self.values = values
        self.ship: Ship | None = None
        self._system_key = system_key
        self._form_layout = form_layout
        self._reader = _FieldReader(values, {"format": FORMAT, "system": system_key, "spec": {}})
        self._reader.read_fields(form_layout.builder_fields)
        for list_name, row_ids in form_layout.row_ids(values).items():
            self._reader.read_rows(form_layout.row_lists[list_name], row_ids)
        self.faults = self._reader.faults
        self.echoes = self._reader.echoes
        self.builder_fields = self._reader.builder_fields
        try:
            ship = read_ship(self._reader.document)
        except InvalidInput as unreadable:
            for path, message in unreadable.faults:
                name = self.field_name(path.removeprefix("spec."))
                if name in self.builder_fields and not values.get(name, "").strip():
                    message = self.builder_fields[name].missing_message or message
                self.faults.setdefault(name, message)
        else:
            self.ship = None if self.faults else ship

    def ship_with(self, changes: Mapping[str, str]) -> Ship | None:
        """The ship if these fields were changed. Only the keys that they fill are read again, which is far quicker."""
        values = {**self.values, **changes}
        if self.ship is None:
            return ParsedForm(self._system_key, self._form_layout, values).ship
        keys = {name.partition(".")[0] for name in changes}
        document = _keys_given(self.ship, without=keys & _TOP_LEVEL_FIELDS)
        document["spec"] = _keys_given(document["spec"], without=keys)
        reader = _FieldReader(values, document)
        for key in keys:
            reader.read_fields(_fields_by_key(self._form_layout).get(key, {}))
            if key in self._form_layout.row_lists:
                reader.read_rows(self._form_layout.row_lists[key], self._form_layout.row_ids(values)[key])
        try:
            return None if reader.faults else read_ship(document)
        except InvalidInput:
            return None

    def field_name(self, field: str) -> str:
        """The form's name for one of a sheet's fields."""
        steps = field.split(".", 2)
        row = self._reader.row_names.get(".".join(steps[:2]))
        return ".".join((row, *steps[2:])) if row else field


def _keys_given(model: BaseModel, without: Set[str]) -> dict[str, Any]:
    return {key: getattr(model, key) for key in model.model_fields_set - without}


class _FieldReader:
    """Reads fields' text into a ship file's document."""

    def __init__(self, values: Mapping[str, str], document: dict[str, Any]) -> None:
        self.values = values
        self.document = document
        self.faults: dict[str, str] = {}
        self.echoes: dict[str, str] = {}
        self.builder_fields: dict[str, BuilderField] = {}
        # A sheet finds a row by its index, and the form by its id.
        self.row_names: dict[str, str] = {}

    def read_fields(self, fields: Mapping[str, BuilderField]) -> None:
        for name, field in fields.items():
            if (value := self._read(name, field)) is not None:
                self._add_to_document(name, field, value)

    def _read(self, name: str, field: BuilderField) -> Any:
        self.builder_fields[name] = field
        text = self.values.get(name, "")
        if name == POSITIONS:
            # Too long to keep in the cache.
            return field.to_python(text)
        value, echo, error = _parse_field(field, text)
        if error:
            self.faults[name] = error
        elif echo:
            self.echoes[name] = echo
        return value

    def _add_to_document(self, name: str, field: BuilderField, value: Any) -> None:
        if isinstance(field, BuilderListCheckbox):
            if value:
                list_name, key = name.split(".")
                keys = self.document["spec"].setdefault(list_name, [])
                self.row_names[f"{list_name}.{len(keys)}"] = name
                keys.append(key)
            return
        *parents, last = _path_in_file(name)
        parent = self.document
        for step in parents:
            parent = parent.setdefault(step, {})
        parent[last] = value

    def read_rows(self, row_list: RowList, row_ids: list[str]) -> None:
        rows: list[Any] = []
        # One past the limit is enough for the ship's reader to refuse the list.
        for index, row_id in enumerate(row_ids[: MAX_ROWS + 1]):
            fields = row_list.fields_of_row(row_id)
            values = {field.path: self._read(name, field) for name, field in fields.items()}
            row = {path: value for path, value in values.items() if value is not None}
            if row_list.single_value:
                rows.append(next(iter(row.values()), 0))
                row_name = next(iter(fields))
            else:
                rows.append({"id": row_id, **row})
                row_name = f"{row_list.name}.{row_id}"
            self.row_names[f"{row_list.name}.{index}"] = row_name
        self.document["spec"][row_list.name] = rows
