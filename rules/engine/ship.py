"""What every system's ship file shares."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StrictStr

from rules.engine.values import MAX_BUDGET, MAX_ROWS, BoundedDecimal, BoundedInteger, Count, PartKey, RowId, Text

FORMAT = 1
UNNAMED = "Unnamed ship"
MAX_POSITIONS = 1000
MAX_NOTES_LENGTH = 10_000


class StrictModel(BaseModel):
    """A misspelt property is refused, so that it can't vanish."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class RowWithId(StrictModel):
    id: RowId | None = Field(None, description="Follows this row through edits. Unique in its list.")


RowT = TypeVar("RowT", bound=RowWithId)


def _ids_are_unique(rows: list[RowT]) -> list[RowT]:
    ids = [row.id for row in rows if row.id]
    if len(ids) != len(set(ids)):
        raise ValueError("Two rows have the same id.")
    return rows


def _check_row_count(counts: Any) -> Any:
    # pydantic counts an object's entries only after it has checked every one.
    if isinstance(counts, dict) and len(counts) > MAX_ROWS:
        raise ValueError(f"This can have at most {MAX_ROWS} rows.")
    return counts


Rows = Annotated[list[RowT], Field(max_length=MAX_ROWS), AfterValidator(_ids_are_unique)]
Counts = Annotated[dict[PartKey, Count], Field(max_length=MAX_ROWS), BeforeValidator(_check_row_count)]


class PartReference(NamedTuple):
    """A place where a ship names a table row."""

    field: str
    table: str
    key: str
    quantity: int = 1

    @property
    def fitted(self) -> bool:
        return self.quantity > 0

    @property
    def count_field(self) -> str:
        """A weapon's row holds its count beside its type."""
        row, _, column = self.field.rpartition(".")
        return f"{row}.count" if column == "type" and row != self.table else self.field

    @property
    def name(self) -> str:
        """As effects and limits name it."""
        return f"{self.table}.{self.key}"


def _check_position_count(positions: Any) -> Any:
    if isinstance(positions, dict):
        count = sum(len(places) for places in positions.values() if isinstance(places, list))
        if count > MAX_POSITIONS:
            raise ValueError(f"This can have at most {MAX_POSITIONS:,} positions.")
    return positions


Positions = Annotated[
    dict[Text, Annotated[list[Count], Field(max_length=MAX_ROWS)]],
    Field(max_length=MAX_ROWS),
    BeforeValidator(_check_row_count),
    BeforeValidator(_check_position_count),
]


class Appearance(StrictModel):
    """How the ship is drawn. It changes no figure."""

    hull_style: PartKey | None = Field(None, description="An unknown style is drawn as the class's usual one.")
    livery: PartKey | None = Field(None, description="The stripes' colour, by name.")
    positions: Positions = Field({}, description="The numbered places that parts hold, so that an edit moves no other.")


class Ship(StrictModel):
    format: Annotated[int, BoundedInteger(FORMAT, minimum=FORMAT)]
    system: str
    name: Text = ""
    budget: Annotated[Fraction, BoundedDecimal(MAX_BUDGET)] | None = None
    market_price: Annotated[Fraction, BoundedDecimal(MAX_BUDGET)] | None = Field(
        None, description="What the ship sells for. It plays no part in the total."
    )
    appearance: Appearance | None = None
    # These two travel in a file, but are stored beside it, so `as_file` leaves them out.
    notes: StrictStr = Field("", max_length=MAX_NOTES_LENGTH, exclude=True, description="Kept when the ship is saved.")
    tags: list[Text] = Field([], max_length=MAX_ROWS, exclude=True, description="Kept when the ship is saved.")
    edition: dict[str, Any] | None = Field(
        None, description="A whole set of tables, used in place of the site's current ones."
    )

    def parts(self) -> Iterator[PartReference]:
        raise NotImplementedError

    def as_file(self) -> dict[str, Any]:
        """The JSON document, without what is left at its default."""
        return self.model_dump(mode="json", exclude_defaults=True)


def counted_parts(table: str, counts: dict[str, int]) -> Iterator[PartReference]:
    return (PartReference(f"{table}.{key}", table, key, count) for key, count in counts.items())
