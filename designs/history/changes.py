"""What was changed between two states of a ship, in the builder's own labels and formats."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from designs.common.builder_fields import BuilderCheckbox, BuilderChoice, BuilderField, BuilderListCheckbox, BuilderText
from designs.history.pairing import FieldPairing
from designs.history.priced_ship import PricedShip
from designs.ship_form.layout import RowList
from rules.engine.display import capitalize_first, name_with_count


@dataclass(frozen=True)
class ShipChange:
    kind: Literal["added", "removed", "altered", "reordered"]
    section: str
    subject: str
    before: str = ""
    after: str = ""
    # What an added or removed row holds.
    detail: str = ""
    # The altered field, as `FieldPairing` names it. Blank for mere words, which have no price.
    place: str = ""

    def __str__(self) -> str:
        if self.kind == "altered":
            return f"{self.subject} {self.before} → {self.after}"
        return f"{self.kind.capitalize()} {self.subject}"


def find_changes(old: PricedShip, new: PricedShip, pairing: FieldPairing) -> list[ShipChange]:
    """In the order of the builder's sections."""
    found = list(_field_changes(old, new))
    for name, pairs in pairing.rows.items():
        found += _row_changes(name, old, new, pairs)
    order = ["", *(section.key for section in new.form_layout.sections)]
    return sorted(found, key=lambda change: order.index(change.section))


def _display_value(entry: BuilderField, value: Any) -> str:
    if isinstance(entry, BuilderCheckbox):
        return "Yes" if value else "No"
    if isinstance(entry, BuilderChoice):
        # An option's label may quote a price, which is the bill's to give.
        key = "" if value is None else str(value)
        names = (option.row.name if option.row else option.label for option in entry.options if option.value == key)
        return next(names, key)
    if isinstance(entry, BuilderText):
        return f"“{value}”" if value else "None"
    return entry.show(value) or entry.placeholder or "None"


def _differ(entry: BuilderField, before: Any, after: Any) -> bool:
    """A blank and a 0 are the same, unless the field shows them apart."""
    return bool(before != after and (before or after or entry.show(before) != entry.show(after)))


def _place(entry: BuilderField, path: str) -> str:
    return "" if isinstance(entry, BuilderText) else path


def _field_changes(old: PricedShip, new: PricedShip) -> Iterator[ShipChange]:
    # Either edition may have parts, and so fields, that the other lacks.
    olds = old.form_layout.builder_fields
    news = new.form_layout.builder_fields
    for path, entry in (olds | news).items():
        before = old.value(path)
        after = new.value(path)
        if not _differ(entry, before, after):
            continue
        section = (new if path in news else old).form_layout.section_of(path)
        label = str(entry.label)
        if isinstance(entry, BuilderListCheckbox):
            yield ShipChange("added" if after else "removed", section, label.rpartition(" · ")[0] or label)
        else:
            was = _display_value(olds.get(path, entry), before)
            yield ShipChange("altered", section, label, was, _display_value(entry, after), place=_place(entry, path))


def _cells(rows: RowList, row: Any) -> dict[str, tuple[BuilderField, Any]]:
    return {
        entry.path: (entry, row if rows.single_value else getattr(row, entry.path)) for entry in rows.builder_fields
    }


def _row_name(rows: RowList, row: Any) -> str:
    kinds = (
        _display_value(entry, value) for entry, value in _cells(rows, row).values() if entry.path == "type" and value
    )
    return getattr(row, "label", "") or next(kinds, rows.noun)


def _whole_row_change(kind: Literal["added", "removed"], section: str, rows: RowList, row: Any) -> ShipChange:
    in_the_name = ("count", "label") if getattr(row, "label", "") else ("count", "type")
    cells = (cell for path, cell in _cells(rows, row).items() if cell[1] and path not in in_the_name)
    detail = ", ".join(f"{entry.label} {_display_value(entry, value)}" for entry, value in cells)
    return ShipChange(kind, section, name_with_count(getattr(row, "count", 1), _row_name(rows, row)), detail=detail)


def _row_changes(name: str, old: PricedShip, new: PricedShip, pairs: dict[int, int]) -> Iterator[ShipChange]:
    old_list = old.form_layout.row_lists[name]
    new_list = new.form_layout.row_lists[name]
    old_rows = old.value(name)
    new_rows = new.value(name)
    section = new.form_layout.section_of(name)
    kept = set(pairs.values())
    yield from (_whole_row_change("added", section, new_list, row) for at, row in enumerate(new_rows) if at not in kept)
    yield from (
        _whole_row_change("removed", section, old_list, row) for at, row in enumerate(old_rows) if at not in pairs
    )
    for was_at, now_at in sorted(pairs.items()):
        old_cells = _cells(old_list, old_rows[was_at])
        row_name = capitalize_first(_row_name(old_list, old_rows[was_at]))
        for path, (entry, after) in _cells(new_list, new_rows[now_at]).items():
            old_entry, before = old_cells[path]
            if _differ(entry, before, after):
                subject = f"{row_name}: {entry.label}"
                place = _place(entry, f"{name}.{now_at}.{path}")
                yield ShipChange(
                    "altered",
                    section,
                    subject,
                    _display_value(old_entry, before),
                    _display_value(entry, after),
                    place=place,
                )
    if [pairs[at] for at in sorted(pairs)] != sorted(kept):
        yield ShipChange("reordered", section, f"the {new_list.noun}s")
