"""The origin badge beside each field's hint."""

from designs.common.builder_fields import BuilderChoice, BuilderField
from designs.sheets.builder_state import BuilderState
from designs.ship_form.parsing import ParsedForm
from designs.ship_form.systems import FormHints, layout_for, system_form
from rules.engine.tables import Origin


def field_origins(builder_state: BuilderState, form_hints: FormHints) -> dict[str, str]:
    """By field name, where the badge is not the one that the form was drawn with. An empty origin removes it."""
    typed = builder_state.typed
    baseline = builder_state.system.baseline(builder_state.sheet.calculation)
    if baseline is None:
        return _changed_badges(typed, {name: _row_origin(typed, name) for name in typed.builder_fields})

    # A field is `house` if its text would read otherwise without the house values.
    system = builder_state.system
    baseline_form = ParsedForm(system.key, layout_for(system, baseline.tables), typed.values)
    origins = {}
    for name in typed.builder_fields:
        is_same = name in baseline_form.builder_fields and _text(typed, name) == _text(baseline_form, name)
        origins[name] = _row_origin(baseline_form, name) if is_same else Origin.HOUSE
    baseline_hints = system_form(system).hints(baseline).hints
    for field, hint in form_hints.hints.items():
        if hint and hint != baseline_hints.get(field):
            origins[builder_state.priced.field_name(field)] = Origin.HOUSE
    return _changed_badges(typed, origins)


def _changed_badges(form: ParsedForm, origins: dict[str, Origin]) -> dict[str, str]:
    badges = {}
    for name, origin in origins.items():
        if origin is not _drawn_origin(form.builder_fields.get(name)):
            badges[name] = "" if origin is Origin.SOURCE else origin.value
    return badges


def _drawn_origin(field: BuilderField | None) -> Origin:
    return field.origin if field and field.origin else Origin.SOURCE


def _row_origin(form: ParsedForm, name: str) -> Origin:
    """The origin of the table row that a field counts, or of the one that is chosen in it."""
    field = form.builder_fields[name]
    if isinstance(field, BuilderChoice) and (chosen_row := field.rows.get(form.values.get(name, ""))):
        return chosen_row.origin
    return _drawn_origin(field)


def _text(form: ParsedForm, name: str) -> list[object]:
    """Everything that a field shows, apart from the hints that follow the ship."""
    field = form.builder_fields[name]
    text: list[object] = [field.label, field.help_text, field.placeholder]
    if isinstance(field, BuilderChoice):
        text += [option.label for option in field.options if option.value == form.values.get(name, "")]
    return text
