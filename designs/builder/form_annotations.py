"""What the page's script puts on the form after each edit, since the inputs themselves are never swapped."""

from collections import Counter, defaultdict
from typing import Any

from designs.common.amounts import format_price
from designs.common.builder_fields import BuilderChoice
from designs.sheets.builder_state import BuilderState
from designs.sheets.edit_context import EditContext
from designs.ship_form.systems import system_form
from rules.engine.tables import Origin


def form_annotations(builder_state: BuilderState, edit_context: EditContext) -> dict[str, Any]:
    guide = system_form(builder_state.system).guide(builder_state.sheet.calculation)
    field_name = builder_state.priced.field_name
    fields: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for field, hint in guide.hints.items():
        fields[field_name(field)]["hint"] = hint
    for field, reason in guide.idle.items():
        fields[field_name(field)] |= {"hint": reason, "idle": True}
    for field, start in guide.starts.items():
        fields[field_name(field)]["start"] = start
    for name, echo in builder_state.typed.echoes.items():
        fields[name]["echo"] = echo
    rests_on = {field_name(field): (cells, field) for field, cells in guide.rests_on.items()}
    for name, entry in builder_state.typed.builder_fields.items():
        row = entry.rows.get(builder_state.typed.values.get(name, "")) if isinstance(entry, BuilderChoice) else None
        if row and (origin := row.core_origin if name in rests_on else row.origin) is not Origin.SOURCE:
            fields[name]["origin"] = origin
    for name, (cells, field) in rests_on.items():
        if builder_state.system.reliance.is_house(builder_state.sheet.calculation, cells, field):
            fields[name]["origin"] = Origin.HOUSE
    if edit_context.budget_is_locked:
        fields["budget"]["hint"] = "Set by the GM"
    for error in builder_state.errors_with_waiver:
        fields[field_name(error.problem.field)] |= {"hint": f"Waived: {error.problem.brief}", "level": "advice"}
    # Later marks win: an error hides advice, and a field that can't be read hides both.
    for problem in (*builder_state.sheet.advice, *reversed(builder_state.errors)):
        fields[field_name(problem.field)] |= {"hint": problem.brief, "level": problem.level}
    for name, fault in builder_state.typed.faults.items():
        fields[name] |= {"hint": fault, "level": "error", "echo": ""}
    return {"fields": fields, "folds": guide.folds, "amounts": _amounts(builder_state)}


def _amounts(builder_state: BuilderState) -> dict[str, str]:
    """The price of each section of the form, and of each row."""
    sections: Counter[str] = Counter()
    amounts = {}
    for line in builder_state.sheet.lines:
        amount = line.amount
        sections[builder_state.form_layout.section_of(line.field)] += amount or 0
        if line.field.partition(".")[0] in builder_state.form_layout.row_lists:
            row = ".".join(builder_state.priced.field_name(line.field).split(".")[:2])
            amounts[row] = "unpriced" if amount is None else format_price(amount, builder_state.system)
    return amounts | {key: format_price(amount, builder_state.system) for key, amount in sections.items() if key}
