"""Puts each fitted part's note on the stat block line that names the part."""

from collections.abc import Iterable

from rules.engine.custom_rules.sentences import is_kind_of_ship
from rules.engine.reports import Stat
from rules.engine.sheet import Calculation
from rules.engine.tables import Row


def with_part_notes(stats: Iterable[Stat], calculation: Calculation) -> list[Stat]:
    lines = list(stats)
    for part in calculation.part_counts:
        row = calculation.tables.parts[part]
        if row.has_own_note_line:
            continue
        # A shipped class's or size's note only helps to choose one.
        if row.note and (row.is_house("note") or not is_kind_of_ship(part)):
            _add_note(lines, row)
    return lines


def _add_note(lines: list[Stat], row: Row) -> None:
    naming = [index for index, line in enumerate(lines) if row.name in line.label or row.name in line.value]
    if not naming:
        origin = row.origin if row.is_house("note") else row.core_origin
        lines.append(Stat(row.name, row.note, origin=origin))
        return
    if any(row.note in line.value or line.note == row.note for line in lines):
        return
    # The ship's own name comes first, and may hold a part's.
    index = naming[-1]
    note = f"{row.name}: {row.note}"
    lines[index] = lines[index]._replace(note=" · ".join(filter(None, (lines[index].note, note))))
