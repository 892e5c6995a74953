"""Finds rows in the editor, by table or by words such as "laser price"."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from designs.house_rules.draft import HouseRules
from designs.services.ship_saving import fold_for_search
from rules.house.changes import column_names, content_of
from rules.house.differences import cell_title, describe_cell, row_status
from rules.house.related_rows import sentences_of_part
from rules.house.stored_rules import StoredRules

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
    status: str
    is_changed: bool
    cells: list[ResultCell]
    # The column that the search named, which gets the focus in the row's form.
    column: str
    # A part's effects and limits.
    sentences: list[str]


def find_rows(rules: HouseRules, query: str, only_table: str = "") -> Iterator[SearchResult]:
    words = [word for word in fold_for_search(query).replace("'s", "").split() if word not in _IGNORED_WORDS]
    stored_rules = StoredRules(rules.system, rules.content)
    for table, row_type in rules.core.row_types().items():
        if only_table and table != only_table:
            continue
        titles = {name: fold_for_search(cell_title(row_type, name)) for name in column_names(row_type)}
        for row in rules.content[table].values():
            label = stored_rules.label(table, row)
            description = fold_for_search(f"{label} {row['note']} {row_type.title} {row_type.plural}")
            unmatched = [word for word in words if not _mentions(description, word)]
            matched_columns = [
                name
                for name, title in titles.items()
                if unmatched and all(_mentions(title, word) for word in unmatched)
            ]
            if matched_columns or not unmatched:
                yield _search_result(rules, stored_rules, table, row, matched_columns)


def _mentions(text: str, word: str) -> bool:
    singular = word.removesuffix("s") or word
    synonyms = next((group for group in _SYNONYMS if singular in group), (singular,))
    return any(synonym in text for synonym in synonyms)


def _search_result(
    rules: HouseRules, stored_rules: StoredRules, table: str, row: dict[str, Any], matched_columns: list[str]
) -> SearchResult:
    """Shows the columns that the search matched, or else the changed ones and the first few, price first."""
    row_type = rules.core.row_types()[table]
    core_content = content_of(rules.core)
    core = core_content[table].get(row["key"])
    names = column_names(row_type)
    house_cells = row.get("house", {}).get("cells", ())
    changed = [name for name in names if core and name in house_cells and not row["retired"]]
    filled = [name for name in names if row[name] is not None]
    filled.sort(key=lambda name: name not in ("price", "points"))
    shown = matched_columns or dict.fromkeys((*changed, *filled[:_CELLS_SHOWN]))
    cells = [
        ResultCell(
            title=cell_title(row_type, name),
            text=describe_cell(row_type, rules.content, row, name),
            core=describe_cell(row_type, core_content, core, name) if core and name in changed else "",
        )
        for name in shown
    ]
    return SearchResult(
        table=table,
        table_title=row_type.plural,
        key=row["key"],
        name=stored_rules.label(table, row),
        status=row_status(row_type, row),
        is_changed="house" in row,
        # A rule's sentence already says what its cells do.
        cells=cells if row_type.needs_a_name else [],
        column=matched_columns[0] if matched_columns else "",
        sentences=sentences_of_part(stored_rules, f"{table}.{row['key']}") if row_type.is_part else [],
    )
