"""Finds rows in the editor, by table or by words such as "laser price"."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from designs.house_rules.draft import HouseRules
from designs.services.ship_saving import fold_for_search
from rules.engine.tables import Row
from rules.house.changes import cell_names, content_of
from rules.house.differences import cell_title, describe_cell, row_status

_CELLS_SHOWN = 3
_IGNORED_WORDS = {"the", "a", "an", "of", "for", "change"}
# The tables say the same thing in several ways.
_SYNONYMS = (("price", "cost", "credits", "points"), ("max", "most", "cap", "limit"), ("min", "least", "lowest"))


class ResultCell(NamedTuple):
    title: str
    text: str
    # Empty unless the campaign has changed it.
    core: str


class SearchResult(NamedTuple):
    table: str
    table_title: str
    key: str
    name: str
    standing: str
    is_changed: bool
    cells: list[ResultCell]
    # The column that the search named, to put the caret in.
    column: str


def find_rows(rules: HouseRules, query: str, only_table: str = "") -> Iterator[SearchResult]:
    words = [word for word in fold_for_search(query).replace("'s", "").split() if word not in _IGNORED_WORDS]
    for table, row_type in rules.core.row_types().items():
        if only_table and table != only_table:
            continue
        titles = {name: fold_for_search(cell_title(row_type, name)) for name in cell_names(row_type)[1:-1]}
        for row in rules.content[table].values():
            about = fold_for_search(f"{row['name']} {row['note']} {row_type.title} {row_type.plural}")
            rest = [word for word in words if not _mentions(about, word)]
            asked = [name for name, title in titles.items() if rest and all(_mentions(title, word) for word in rest)]
            if asked or not rest:
                yield _search_result(rules, table, row_type, row, asked)


def _mentions(text: str, word: str) -> bool:
    word = word.removesuffix("s") or word
    return any(each in text for each in next((same for same in _SYNONYMS if word in same), (word,)))


def _search_result(
    rules: HouseRules, table: str, row_type: type[Row], row: dict[str, Any], asked: list[str]
) -> SearchResult:
    core_content = content_of(rules.core)
    core = core_content[table].get(row["key"])
    own = cell_names(row_type)[1:-1]
    changed = [name for name in own if core and name in row.get("house", {}).get("cells", ()) and not row["retired"]]
    usual = sorted((name for name in own if row[name] is not None), key=lambda name: name not in ("price", "points"))
    cells = [
        ResultCell(
            cell_title(row_type, name),
            describe_cell(row_type, rules.content, row, name),
            describe_cell(row_type, core_content, core, name) if core and name in changed else "",
        )
        for name in asked or dict.fromkeys((*changed, *usual[:_CELLS_SHOWN]))
    ]
    column = asked[0] if asked else ""
    return SearchResult(
        table, row_type.plural, row["key"], row["name"], row_status(row_type, row), "house" in row, cells, column
    )
