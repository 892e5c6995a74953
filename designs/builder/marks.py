"""What the page's script puts on the form after each edit, since the inputs themselves are never swapped."""

from collections import Counter, defaultdict
from typing import Any

from designs.common.amounts import short_amount
from designs.common.builder_fields import Choice
from designs.sheets.builder_state import Bench
from designs.sheets.edit_context import Seat
from designs.ship_form.systems import builder_for
from rules.engine.tables import Origin


def marks(bench: Bench, seat: Seat) -> dict[str, Any]:
    guide, name_of = builder_for(bench.system).guide(bench.sheet.workings), bench.priced.name_of
    fields: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for field, hint in guide.hints.items():
        fields[name_of(field)]["hint"] = hint
    for field, reason in guide.idle.items():
        fields[name_of(field)] |= {"hint": reason, "idle": True}
    for field, start in guide.starts.items():
        fields[name_of(field)]["start"] = start
    for name, echo in bench.typed.echoes.items():
        fields[name]["echo"] = echo
    rests_on = {name_of(field): (cells, field) for field, cells in guide.rests_on.items()}
    for name, entry in bench.typed.entries.items():
        row = entry.rows.get(bench.typed.values.get(name, "")) if isinstance(entry, Choice) else None
        if row and (origin := row.core_origin if name in rests_on else row.origin) is not Origin.SOURCE:
            fields[name]["origin"] = origin
    for name, (cells, field) in rests_on.items():
        if bench.system.reliance.is_house(bench.sheet.workings, cells, field):
            fields[name]["origin"] = Origin.HOUSE
    if seat.budget_is_locked:
        fields["budget"]["hint"] = "Set by the GM"
    for error in bench.under_waiver:
        fields[name_of(error.problem.field)] |= {"hint": f"Waived: {error.problem.brief}", "level": "advice"}
    # Later marks win: an error hides advice, and a field that can't be read hides both.
    for problem in (*bench.sheet.advice, *reversed(bench.errors)):
        fields[name_of(problem.field)] |= {"hint": problem.brief, "level": problem.level}
    for name, fault in bench.typed.faults.items():
        fields[name] |= {"hint": fault, "level": "error", "echo": ""}
    return {"fields": fields, "folds": guide.folds, "amounts": _amounts(bench)}


def _amounts(bench: Bench) -> dict[str, str]:
    """The price of each section of the form, and of each row."""
    sections: Counter[str] = Counter()
    amounts = {}
    for line in bench.sheet.lines:
        amount = line.amount
        sections[bench.blueprint.section_of(line.field)] += amount or 0
        if line.field.partition(".")[0] in bench.blueprint.row_lists:
            row = ".".join(bench.priced.name_of(line.field).split(".")[:2])
            amounts[row] = "unpriced" if amount is None else short_amount(amount, bench.system)
    return amounts | {key: short_amount(amount, bench.system) for key, amount in sections.items() if key}
