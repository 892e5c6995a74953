"""The lines under a field's hint: what effects make of its stat, and its part's note and rules."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from designs.common.builder_fields import BuilderChoice
from designs.sheets.builder_state import BuilderState
from designs.ship_form.systems import FormHints
from rules.engine.custom_rules.sentences import part_sentences
from rules.engine.custom_rules.stats import stat_text
from rules.engine.custom_rules.tables import TablesWithRules


def stat_workings(builder_state: BuilderState) -> dict[str, list[str]]:
    """By field name, such as "Hull 5D: 4D + 1D Armor plating"."""
    calculation = builder_state.sheet.calculation
    changed_stats = calculation.effects.changed_stats
    if not changed_stats:
        return {}
    system = builder_state.system
    results = system.stats(calculation)
    workings = defaultdict(list)
    for name, stat in calculation.tables.stat_types.items():
        if name not in changed_stats or results[name] in (None, ()):
            continue
        base = system.stats(replace(calculation, unaffected_stat=name))[name]
        working = calculation.effects.working(name, stat_text(base))
        workings[stat.field].append(f"{stat.label} {stat_text(results[name])}: {working}")
    return workings


def part_notes(builder_state: BuilderState, form_hints: FormHints) -> Iterator[tuple[str, str]]:
    """Each field's name and text, for the part that the field counts or that is chosen in it."""
    tables = builder_state.sheet.calculation.tables
    form = builder_state.typed
    hints = {builder_state.priced.field_name(field): hint for field, hint in form_hints.hints.items()}
    for name, field in form.builder_fields.items():
        row = field.rows.get(form.values.get(name, "")) if isinstance(field, BuilderChoice) else field.row
        if not (row and row.is_part):
            continue
        note = "" if row.note in hints.get(name, field.help_text) else _as_sentence(row.note)
        rules = _rules_text(tables, tables.part_name(row))
        if note or rules:
            yield name, f"{note} {rules}".strip()


def _as_sentence(note: str) -> str:
    return note if note.endswith((".", "!", "?")) else f"{note}."


@lru_cache(maxsize=2048)
def _rules_text(tables: TablesWithRules, part: str) -> str:
    return " ".join(part_sentences(part, tables))
