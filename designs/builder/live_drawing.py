"""The drawing at the top of the builder's panel, as the page's script takes it."""

from collections.abc import Collection
from dataclasses import replace
from hashlib import blake2s
from typing import Any

from django.utils.safestring import mark_safe

from designs.sheets.builder_state import BuilderState
from designs.ship_form.appearance_fields import HULL_STYLE, LIVERY, POSITIONS_FIELD
from rules.drawing.draw import draw_ship, hull_styles
from rules.drawing.options import DrawingOptions
from rules.drawing.palette import LIVERIES
from rules.drawing.result import Drawing, Group

_ID_PREFIX = "drawn"


def drawing_context(builder_state: BuilderState) -> dict[str, Any]:
    """For builder/drawing.html. The script fills the empty frame, as it does after an edit."""
    drawing = _draw(builder_state)
    return {
        "drawing_frame": mark_safe(replace(drawing, groups=()).inline(_ID_PREFIX)),
        "first_drawing": _update(builder_state, drawing, known_digests=()),
        "hull_styles": hull_styles(builder_state.system),
        "liveries": LIVERIES,
    }


def drawing_update(builder_state: BuilderState, known_digests: Collection[str]) -> dict[str, Any]:
    """Every group's digest in order, with the markup of those that the page doesn't have."""
    return _update(builder_state, _draw(builder_state), known_digests)


def _draw(builder_state: BuilderState) -> Drawing:
    # From the fields, so that the pickers work while another field can't be read.
    values = builder_state.typed.values
    options = DrawingOptions(hull_style=values.get(HULL_STYLE), livery=values.get(LIVERY), show_errors=True)
    without_waived_errors = replace(builder_state.sheet, problems=builder_state.errors)
    return draw_ship(builder_state.system, without_waived_errors, options)


def _update(builder_state: BuilderState, drawing: Drawing, known_digests: Collection[str]) -> dict[str, Any]:
    markups = [_group_markup(builder_state, group) for group in drawing.groups]
    groups = {blake2s(markup.encode(), digest_size=6).hexdigest(): markup for markup in markups}
    return {
        "digests": list(groups),
        "markup": {digest: markup for digest, markup in groups.items() if digest not in known_digests},
        "description": drawing.description,
        "problem": _first_problem(builder_state),
        "chosen": {HULL_STYLE: drawing.hull_style, LIVERY: drawing.livery},
        # While a field can't be read, the drawing is of an earlier ship.
        "positions": None if builder_state.stale else POSITIONS_FIELD.show(drawing.positions),
    }


def _group_markup(builder_state: BuilderState, group: Group) -> str:
    form_names = tuple(builder_state.priced.field_name(field) for field in group.fields)
    return replace(group, fields=form_names).inline(_ID_PREFIX)


def _first_problem(builder_state: BuilderState) -> str:
    """Such as "Space · max 12"."""
    if not builder_state.errors:
        return ""
    problem = builder_state.errors[0]
    field = builder_state.priced.builder_fields.get(builder_state.priced.field_name(problem.field))
    return f"{field.label} · {problem.brief}" if field else problem.brief
