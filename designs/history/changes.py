"""What was changed between two states of a ship, in the builder's own labels and formats."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from designs.common.builder_fields import BuilderCheckbox, BuilderChoice, BuilderField, BuilderListCheckbox, BuilderText
from designs.history.pairing import FieldPairing
from designs.history.priced_ship import PricedShip
from designs.ship_form.appearance_fields import APPEARANCE_FIELDS, POSITIONS
from designs.ship_form.layout import RowList
from rules.engine.display import capitalize_first, name_with_count


@dataclass(frozen=True)
class ShipDifference:
    kind: Literal["added", "removed", "altered", "reordered"]
    section: str
    subject: str
    before: str = ""
    after: str = ""
    # What an added or removed row holds.
    detail: str = ""
    # The altered field, as `FieldPairing` names it. Blank for a text field, which has no price.
    path: str = ""

    def __str__(self) -> str:
        if self.kind == "altered":
            return f"{self.subject} {self.before} → {self.after}"
        return f"{self.kind.capitalize()} {self.subject}"


def find_changes(old: PricedShip, new: PricedShip, pairing: FieldPairing) -> list[ShipDifference]:
    """In the order of the builder's sections."""
    found = list(_field_changes(old, new))
    for name, pairs in pairing.rows.items():
        found += _row_changes(name, old, new, pairs)
    order = ["", *(section.key for section in new.form_layout.sections)]
    return sorted(found, key=lambda change: order.index(change.section))


def _display_value(field: BuilderField, value: Any) -> str:
    if field in APPEARANCE_FIELDS:
        return capitalize_first(value or "default")
    if isinstance(field, BuilderCheckbox):
        return "Yes" if value else "No"
    if isinstance(field, BuilderChoice):
        # An option's label may quote a price, and prices belong in the refit bill.
        key = "" if value is None else str(value)
        names = (option.row.name if option.row else option.label for option in field.options if option.value == key)
        return next(names, key)
    if isinstance(field, BuilderText):
        return f"“{value}”" if value else "None"
    return field.show(value) or field.placeholder or "None"


def _differ(field: BuilderField, before: Any, after: Any) -> bool:
    """A blank and a 0 are the same, unless the field shows them apart."""
    return bool(before != after and (before or after or field.show(before) != field.show(after)))


def _priced_path(field: BuilderField, path: str) -> str:
    return "" if isinstance(field, BuilderText) else path


def _field_changes(old: PricedShip, new: PricedShip) -> Iterator[ShipDifference]:
    # Either edition may have parts, and so fields, that the other lacks.
    old_fields = old.form_layout.builder_fields
    new_fields = new.form_layout.builder_fields
    for path, field in (old_fields | new_fields).items():
        before = old.value(path)
        after = new.value(path)
        if path == POSITIONS or not _differ(field, before, after):
            continue
        section = (new if path in new_fields else old).form_layout.section_of(path)
        label = str(field.label)
        if isinstance(field, BuilderListCheckbox):
            yield ShipDifference("added" if after else "removed", section, label.rpartition(" · ")[0] or label)
        else:
            was = _display_value(old_fields.get(path, field), before)
            yield ShipDifference(
                "altered", section, label, was, _display_value(field, after), path=_priced_path(field, path)
            )


def _cells(rows: RowList, row: Any) -> dict[str, tuple[BuilderField, Any]]:
    return {
        field.path: (field, row if rows.single_value else getattr(row, field.path)) for field in rows.builder_fields
    }


def _row_name(rows: RowList, row: Any) -> str:
    kinds = (
        _display_value(field, value) for field, value in _cells(rows, row).values() if field.path == "type" and value
    )
    return getattr(row, "label", "") or next(kinds, rows.noun)


def _whole_row_change(kind: Literal["added", "removed"], section: str, rows: RowList, row: Any) -> ShipDifference:
    in_the_name = ("count", "label") if getattr(row, "label", "") else ("count", "type")
    cells = (cell for path, cell in _cells(rows, row).items() if cell[1] and path not in in_the_name)
    detail = ", ".join(f"{field.label} {_display_value(field, value)}" for field, value in cells)
    return ShipDifference(kind, section, name_with_count(getattr(row, "count", 1), _row_name(rows, row)), detail=detail)


def _row_changes(name: str, old: PricedShip, new: PricedShip, pairs: dict[int, int]) -> Iterator[ShipDifference]:
    old_list = old.form_layout.row_lists[name]
    new_list = new.form_layout.row_lists[name]
    old_rows = old.value(name)
    new_rows = new.value(name)
    section = new.form_layout.section_of(name)
    kept = set(pairs.values())
    yield from (
        _whole_row_change("added", section, new_list, row) for index, row in enumerate(new_rows) if index not in kept
    )
    yield from (
        _whole_row_change("removed", section, old_list, row) for index, row in enumerate(old_rows) if index not in pairs
    )
    for old_index, new_index in sorted(pairs.items()):
        old_cells = _cells(old_list, old_rows[old_index])
        row_name = capitalize_first(_row_name(old_list, old_rows[old_index]))
        for path, (field, after) in _cells(new_list, new_rows[new_index]).items():
            old_field, before = old_cells[path]
            if _differ(field, before, after):
                subject = f"{row_name}: {field.label}"
                path = _priced_path(field, f"{name}.{new_index}.{path}")
                yield ShipDifference(
                    "altered",
                    section,
                    subject,
                    _display_value(old_field, before),
                    _display_value(field, after),
                    path=path,
                )
    if [pairs[index] for index in sorted(pairs)] != sorted(kept):
        yield ShipDifference("reordered", section, f"the {new_list.noun}s")
