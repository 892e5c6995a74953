"""What the table of options shows for one kind of part. Each system lists its kinds in its own option_columns.py."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from rules.engine.tables import Row, RowT


class Column(NamedTuple, Generic[RowT]):
    heading: str
    text: Callable[[RowT], str]


@dataclass(frozen=True)
class OptionColumns(Generic[RowT]):
    # How to read the columns, for someone who hasn't read the rules.
    guide: str
    columns: list[Column[RowT]]
    # Sentences for what the columns can't say.
    traits: Callable[[RowT], Iterable[str]] = lambda _row: ()


ColumnsByRowType = Mapping[type[Row], OptionColumns[Any]]
