"""The hints, problems and prices that the page's script puts on the form, whose inputs are never replaced."""

from collections import Counter, defaultdict
from typing import Any

from designs.builder.field_notes import part_notes, stat_workings
from designs.builder.field_origins import field_origins
from designs.common.amounts import format_price
from designs.sheets.builder_state import BuilderState
from designs.sheets.edit_context import EditContext
from designs.ship_form.systems import system_form
from rules.advisor.candidates import severity


def form_annotations(builder_state: BuilderState, edit_context: EditContext) -> dict[str, Any]:
    form_hints = system_form(builder_state.system).hints(builder_state.sheet.calculation)
    field_name = builder_state.priced.field_name
    fields: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for field, hint in form_hints.hints.items():
        fields[field_name(field)]["hint"] = hint
    for field, reason in form_hints.unused.items():
        fields[field_name(field)] |= {"hint": reason, "idle": True}
    for field, start in form_hints.start_values.items():
        fields[field_name(field)]["start"] = start
    for field, placeholder in form_hints.placeholders.items():
        fields[field_name(field)]["placeholder"] = placeholder
    for name, echo in builder_state.typed.echoes.items():
        fields[name]["echo"] = echo
    for name, origin in field_origins(builder_state, form_hints).items():
        fields[name]["origin"] = origin
    for name, workings in stat_workings(builder_state).items():
        fields[name]["workings"] = workings
    for name, note in part_notes(builder_state, form_hints):
        fields[name]["note"] = note
    if edit_context.budget_is_locked:
        fields["budget"]["hint"] = "Set by the GM"
    for error in builder_state.errors_with_waiver:
        fields[field_name(error.problem.field)] |= {"hint": f"Waived: {error.problem.brief}", "level": "advice"}
    # Later annotations win: an error hides advice, and a field that can't be read hides both.
    for problem in (*builder_state.sheet.advice, *reversed(builder_state.errors)):
        fields[field_name(problem.field)] |= {"hint": problem.brief, "level": problem.level}
    for name, message in builder_state.typed.faults.items():
        fields[name] |= {"hint": message, "level": "error", "echo": ""}
    return {"fields": fields, "folds": form_hints.collapsed_groups, "amounts": _amounts(builder_state)}


def error_marks(builder_state: BuilderState) -> dict[str, dict[str, Any]]:
    """Each error under a key that outlasts edits, so that the page can tell which edit caused or worsened it."""
    field_name = builder_state.priced.field_name
    return {
        f"{error.code}:{error.subject or field_name(error.field)}": {
            "message": error.message,
            "severity": severity(error),
        }
        for error in builder_state.errors
    }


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
