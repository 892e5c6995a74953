"""The headings of the table of ships. Each sorts by its column, and a second click reverses that."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.key_figures import KeyFigures


class Column(NamedTuple):
    label: str
    css_class: str
    # The sort that a click on it chooses.
    next_sort: str
    # For aria-sort. Empty unless the list is sorted by this column.
    direction: str


def _column(label: str, css_class: str, current_sort: str, sorts: dict[str, str]) -> Column:
    """`sorts` gives the direction of the column's two sorts. A first click chooses the first."""
    first, second = sorts
    return Column(label, css_class, second if current_sort == first else first, sorts.get(current_sort, ""))


def table_columns(figure_labels: KeyFigures[str], current_sort: str) -> Iterator[Column]:
    yield _column("Ship", "name-cell", current_sort, {"name": "ascending", "-name": "descending"})
    for name, label in figure_labels._asdict().items():
        yield _column(label, f"{name}-cell", current_sort, {name: "descending", f"-{name}": "ascending"})
    yield _column("Price", "figure-cell", current_sort, {"cheapest": "ascending", "dearest": "descending"})
