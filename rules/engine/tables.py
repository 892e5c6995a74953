"""Rule tables as plain values. One row class gives validation, the database model, the admin and /rules/."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from types import NoneType
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, field_validator, model_validator

from rules.engine.cells import CellType, ChoiceLabels, ForeignKeyTo, Key, ShortText
from rules.engine.values import MAX_ROWS


class Origin(StrEnum):
    """Where a row's numbers come from."""

    SOURCE = "source"
    RECONSTRUCTED = "reconstructed"
    HOUSE = "house"
    PLACEHOLDER = "placeholder"


class CellError(ValueError):
    """An error that belongs to one column, so that an editor can show it there.

    A check across rows gives the table, and the row's key if one row is at fault, as `place`.
    """

    def __init__(self, column: str, message: str, *place: str) -> None:
        super().__init__(message)
        self.column = column
        self.place = place


class CellGroup(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_none(cls, cells: Any) -> Any:
        if not isinstance(cells, dict):
            return cells
        optional = {column.name for column in columns(cls) if column.optional}
        return {name: None if value == "" and name in optional else value for name, value in cells.items()}

    def _require_order(self, low: str, high: str) -> None:
        least = getattr(self, low)
        most = getattr(self, high)
        if least is not None and most is not None and least > most:
            titles = {column.name: column.title for column in columns(type(self))}
            raise CellError(high, f"“{titles[high]}” can't be below “{titles[low]}”.")


class HouseChange(BaseModel):
    """Which of a row's cells a campaign changed, and whether it banned the row."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    cells: tuple[Key, ...] = Field(max_length=50)
    core_origin: Origin
    banned: bool


class Row(CellGroup):
    title: ClassVar[str]
    plural: ClassVar[str]
    # The formulas name these rows, so the table has exactly these and none can be retired.
    fixed_keys: ClassVar[tuple[str, ...]] = ()
    # The table needs a row in use.
    needs_a_row: ClassVar[bool] = False
    # No two rows in use share a value in this column.
    unique: ClassVar[str] = ""
    # Ship files name these rows.
    is_part: ClassVar[bool] = False
    # Where a ship's spec holds such a part, as in "accessories.{key}".
    ship_field: ClassVar[str] = ""
    needs_a_name: ClassVar[bool] = True
    # The system's own stat block shows the note, which a ship may override.
    has_own_note_line: ClassVar[bool] = False

    key: Key
    name: ShortText = Field(min_length=1)
    origin: Origin
    retired: bool = False
    note: ShortText = ""
    house: HouseChange | None = None

    @classmethod
    def required_keys(cls) -> tuple[str, ...]:
        return cls.fixed_keys

    @property
    def banned(self) -> bool:
        """A banned row is also retired."""
        return self.house is not None and self.house.banned

    @property
    def core_origin(self) -> Origin:
        """The origin of the cells that no campaign has changed."""
        return self.house.core_origin if self.house else self.origin

    def is_house(self, column: str) -> bool:
        return self.core_origin is Origin.HOUSE or (self.house is not None and column in self.house.cells)

    def stored(self) -> dict[str, Any]:
        """The row as an edition holds it."""
        return self.model_dump(mode="json", exclude=None if self.house else {"house"})

    @field_validator("name")
    @classmethod
    def _is_not_blank(cls, name: str) -> str:
        # The length is checked before spaces are trimmed.
        if cls.needs_a_name and not name:
            raise ValueError("This can't be blank.")
        return name


class Setting(Row):
    """One named value. `typed` has a field for each key, which says what that value may be.

    Give a new field a default: an older edition lacks its row, and takes the default.
    """

    typed: ClassVar[type[CellGroup]]

    value: ShortText

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls.fixed_keys = tuple(cls.typed.model_fields)

    @classmethod
    def required_keys(cls) -> tuple[str, ...]:
        return tuple(key for key, field in cls.typed.model_fields.items() if field.is_required())


RowT = TypeVar("RowT", bound=Row)
CellsT = TypeVar("CellsT", bound=CellGroup)


def _by_key(rows: Any) -> dict[str, Any]:
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise ValueError("A table must be a list of rows.")
    if len(rows) > MAX_ROWS:
        raise ValueError(f"A table can have at most {MAX_ROWS} rows.")
    keyed: dict[str, Any] = {}
    for index, row in enumerate(rows):
        if not isinstance(key := row.get("key"), str):
            raise CellError("key", "Every row needs a key, as text.", str(index))
        if keyed.setdefault(key, row) is not row:
            raise CellError("key", "An earlier row has the same key.", str(index))
    return keyed


# Stored as a list, because PostgreSQL doesn't keep the order of a JSON object.
Table = Annotated[
    dict[str, RowT],
    BeforeValidator(_by_key),
    PlainSerializer(lambda rows: [row.stored() for row in rows.values()]),
]


class Tables(BaseModel):
    """One system's whole set of tables."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    @cache
    def row_types(cls) -> dict[str, type[Row]]:
        return {name: get_args(field.annotation)[1] for name, field in cls.model_fields.items()}

    def table(self, name: str) -> Mapping[str, Row]:
        rows: Mapping[str, Row] = getattr(self, name)
        return rows

    @cached_property
    def has_house_values(self) -> bool:
        return any(row.origin is Origin.HOUSE for name in self.row_types() for row in self.table(name).values())

    @cached_property
    def has_retired_rows(self) -> bool:
        return any(row.retired or row.banned for name in self.row_types() for row in self.table(name).values())

    @model_validator(mode="after")
    def _check_tables(self) -> Self:
        for name, row_type in self.row_types().items():
            _check_rows(name, row_type, self.table(name))
            for column in columns(row_type):
                if column.link:
                    self._check_links(name, column)
        return self

    def _check_links(self, table: str, column: "Column") -> None:
        for row in self.table(table).values():
            if (key := getattr(row, column.name)) and key not in self.table(column.link):
                message = f"{row.name} names “{key}”, which is not in {column.link}."
                raise CellError(column.name, message, table, row.key)

    def __hash__(self) -> int:
        # By identity, so that what is derived from a cached edition can be cached beside it.
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other


def _check_fixed_keys(table: str, row_type: type[Row], rows: Mapping[str, Row]) -> None:
    if missing := [key for key in row_type.required_keys() if key not in rows]:
        raise CellError("", f"{row_type.plural} must have a row for: {', '.join(missing)}.", table)
    for key, row in rows.items():
        if key not in row_type.fixed_keys:
            raise CellError("key", f"{row_type.plural} can't take a new row: no formula would use it.", table, key)
        if row.retired:
            raise CellError("retired", f"{row.name} can't be retired: the formulas use it.", table, key)


def _check_rows(table: str, row_type: type[Row], rows: Mapping[str, Row]) -> None:
    offered = in_use(rows)
    if row_type.fixed_keys:
        _check_fixed_keys(table, row_type, rows)
    if row_type.needs_a_row and not offered:
        raise CellError("retired", f"{row_type.plural} must keep at least one row in use.", table)
    if row_type.unique:
        seen: dict[object, Row] = {}
        for row in offered:
            if (other := seen.setdefault(getattr(row, row_type.unique), row)) is not row:
                raise CellError(row_type.unique, f"{other.name} and {row.name} can't share this value.", table, row.key)
    if issubclass(row_type, Setting):
        for row in rows.values():
            try:
                column_of(row_type, "value", row.key).read(vars(row)["value"])
            except ValueError as error:
                raise CellError("value", f"{row.name}: {error}", table, row.key) from None


def in_use(rows: Mapping[str, RowT]) -> list[RowT]:
    return [row for row in rows.values() if not row.retired]


def typed_settings(typed: type[CellsT], rows: Mapping[str, Setting]) -> CellsT:
    return typed.model_validate({key: row.value for key, row in rows.items()})


def with_rulings(switches: CellsT, rulings: BaseModel | None) -> CellsT:
    """The edition's switches, overridden by a ship's own rulings."""
    chosen = {name: value for name, value in rulings or () if value is not None}
    return switches.model_copy(update=chosen) if chosen else switches


# In rising order of how much a reader needs to be told.
_ORIGIN_PRIORITY = {Origin.SOURCE: 0, Origin.RECONSTRUCTED: 1, Origin.PLACEHOLDER: 2, Origin.HOUSE: 3}


def origin_of(*rows: Row, least: Origin = Origin.SOURCE) -> Origin:
    """The origin to show for something worked out from several rows."""
    for row in rows:
        if row.origin is not least and _ORIGIN_PRIORITY[row.origin] > _ORIGIN_PRIORITY[least]:
            least = row.origin
    return least


def house_if(rows: Mapping[str, Row], *keys: str, otherwise: Origin = Origin.SOURCE) -> Origin:
    """`house` if any of these constants is a house value."""
    return Origin.HOUSE if any(rows[key].is_house("value") for key in keys if key in rows) else otherwise


@dataclass(frozen=True)
class Column:
    name: str
    title: str
    help: str
    optional: bool
    required: bool
    default: Any
    is_flag: bool
    cell: CellType | None
    choices: tuple[str, ...]
    wording: Mapping[str, str]
    link: str

    def read(self, text: str) -> Any:
        if self.choices and text not in self.choices:
            raise ValueError(f"Choose one of: {', '.join(self.choices)}.")
        return self.cell.read(text) if self.cell else text

    def stored_from(self, text: str) -> Any:
        """What is stored for typed text. Blank is no value where the column allows that, and else its default."""
        if not text and self.optional:
            return None
        value = self.read(text) if text else self.default
        return self.cell.store(value) if self.cell else value

    def show(self, value: Any) -> str:
        if value is None:
            return ""
        if self.is_flag:
            return "Yes" if value else "No"
        return self.cell.show(value) if self.cell else str(value)

    def show_stored(self, stored: Any) -> str:
        if stored is None or stored == "":
            return ""
        return self.show(self.cell.read(str(stored)) if self.cell else stored)


def _flatten(annotation: Any) -> Iterable[Any]:
    yield annotation
    if get_origin(annotation) is not Literal:
        for argument in get_args(annotation):
            yield from _flatten(argument)


@cache
def columns(cells: type[CellGroup]) -> tuple[Column, ...]:
    """A row type's own columns, without those that every row has."""
    found = []
    for name, field in cells.model_fields.items():
        if issubclass(cells, Row) and name in Row.model_fields:
            continue
        parts = [*_flatten(field.annotation), *field.metadata]
        choices = next((get_args(part) for part in parts if get_origin(part) is Literal), ())
        words = next((part.words for part in parts if isinstance(part, ChoiceLabels)), choices)
        found.append(
            Column(
                name=name,
                title=field.title or name.replace("_", " ").capitalize(),
                help=field.description or "",
                optional=NoneType in parts,
                required=field.is_required(),
                default=None if field.is_required() else field.default,
                is_flag=field.annotation is bool,
                cell=next((part for part in parts if isinstance(part, CellType)), None),
                choices=choices,
                wording=dict(zip(choices, words, strict=True)),
                link=next((part.table for part in parts if isinstance(part, ForeignKeyTo)), ""),
            )
        )
    return tuple(found)


def column_of(row_type: type[Row], name: str, key: str) -> Column:
    """The column as it applies to one row: a setting's value has a type of its own."""
    if issubclass(row_type, Setting):
        return next(column for column in columns(row_type.typed) if column.name == key)
    return next(column for column in columns(row_type) if column.name == name)
