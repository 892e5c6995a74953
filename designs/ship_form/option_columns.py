"""What the table of options shows for one kind of part. Each system lists its kinds in its own option_columns.py."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from rules.advisor.candidates import Candidate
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
    # Takes the row, the ship with it fitted (None if the form can't be read) and a prefix for ids. Gives safe HTML.
    picture: Callable[[RowT, Candidate | None, str], str] = lambda _row, _ship, _id_prefix: ""


ColumnsByRowType = Mapping[type[Row], OptionColumns[Any]]
