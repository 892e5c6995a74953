"""What was changed between two states of a ship, in the builder's own labels and formats."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from designs.common.builder_fields import BuilderField, Check, Choice, Member, Words
from designs.history.pairing import Pairing
from designs.history.state import State
from designs.ship_form.layout import RowList
from rules.engine.display import sentence, times


@dataclass(frozen=True)
class Change:
    kind: Literal["added", "removed", "altered", "reordered"]
    section: str
    subject: str
    before: str = ""
    after: str = ""
    # What an added or removed row holds.
    detail: str = ""
    # The altered field, as `Pairing` names it. Blank for mere words, which have no price.
    place: str = ""

    def __str__(self) -> str:
        if self.kind == "altered":
            return f"{self.subject} {self.before} → {self.after}"
        return f"{self.kind.capitalize()} {self.subject}"


def changes(old: State, new: State, pairing: Pairing) -> list[Change]:
    """In the order of the builder's sections."""
    found = list(_fields(old, new))
    for name, pairs in pairing.rows.items():
        found += _rows(name, old, new, pairs)
    order = ["", *(section.key for section in new.form_layout.sections)]
    return sorted(found, key=lambda change: order.index(change.section))


def _shown(entry: BuilderField, value: Any) -> str:
    if isinstance(entry, Check):
        return "Yes" if value else "No"
    if isinstance(entry, Choice):
        # An option's label may quote a price, which is the bill's to give.
        key = "" if value is None else str(value)
        names = (option.row.name if option.row else option.label for option in entry.options if option.value == key)
        return next(names, key)
    if isinstance(entry, Words):
        return f"“{value}”" if value else "None"
    return entry.show(value) or entry.placeholder or "None"


def _differ(entry: BuilderField, before: Any, after: Any) -> bool:
    """A blank and a 0 are the same, unless the field shows them apart."""
    return bool(before != after and (before or after or entry.show(before) != entry.show(after)))


def _place(entry: BuilderField, path: str) -> str:
    return "" if isinstance(entry, Words) else path


def _fields(old: State, new: State) -> Iterator[Change]:
    # Either edition may have parts, and so fields, that the other lacks.
    olds, news = old.form_layout.entries, new.form_layout.entries
    for path, entry in (olds | news).items():
        before, after = old.value(path), new.value(path)
        if not _differ(entry, before, after):
            continue
        section, label = (new if path in news else old).form_layout.section_of(path), str(entry.label)
        if isinstance(entry, Member):
            yield Change("added" if after else "removed", section, label.rpartition(" · ")[0] or label)
        else:
            was = _shown(olds.get(path, entry), before)
            yield Change("altered", section, label, was, _shown(entry, after), place=_place(entry, path))


def _cells(rows: RowList, row: Any) -> dict[str, tuple[BuilderField, Any]]:
    return {entry.path: (entry, row if rows.bare else getattr(row, entry.path)) for entry in rows.entries}


def _row_name(rows: RowList, row: Any) -> str:
    kinds = (_shown(entry, value) for entry, value in _cells(rows, row).values() if entry.path == "type" and value)
    return getattr(row, "label", "") or next(kinds, rows.noun)


def _whole_row(kind: Literal["added", "removed"], section: str, rows: RowList, row: Any) -> Change:
    in_the_name = ("count", "label") if getattr(row, "label", "") else ("count", "type")
    cells = (cell for path, cell in _cells(rows, row).items() if cell[1] and path not in in_the_name)
    detail = ", ".join(f"{entry.label} {_shown(entry, value)}" for entry, value in cells)
    return Change(kind, section, times(getattr(row, "count", 1), _row_name(rows, row)), detail=detail)


def _rows(name: str, old: State, new: State, pairs: dict[int, int]) -> Iterator[Change]:
    old_list, new_list = old.form_layout.row_lists[name], new.form_layout.row_lists[name]
    old_rows, new_rows, section = old.value(name), new.value(name), new.form_layout.section_of(name)
    kept = set(pairs.values())
    yield from (_whole_row("added", section, new_list, row) for at, row in enumerate(new_rows) if at not in kept)
    yield from (_whole_row("removed", section, old_list, row) for at, row in enumerate(old_rows) if at not in pairs)
    for was_at, now_at in sorted(pairs.items()):
        old_cells, row_name = _cells(old_list, old_rows[was_at]), sentence(_row_name(old_list, old_rows[was_at]))
        for path, (entry, after) in _cells(new_list, new_rows[now_at]).items():
            old_entry, before = old_cells[path]
            if _differ(entry, before, after):
                subject, place = f"{row_name}: {entry.label}", _place(entry, f"{name}.{now_at}.{path}")
                yield Change("altered", section, subject, _shown(old_entry, before), _shown(entry, after), place=place)
    if [pairs[at] for at in sorted(pairs)] != sorted(kept):
        yield Change("reordered", section, f"the {new_list.noun}s")
