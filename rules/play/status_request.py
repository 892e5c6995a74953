"""POST /api/v1/status: a ship file and a state give the sheet with its current figures."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from rules.engine.input_errors import InputError, InvalidInput, did_you_mean, input_errors_in, quoted
from rules.engine.sheet import Figure, Sheet
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.play.action_context import VesselState
from rules.reader import evaluate_document, read_json
from rules.systems import SYSTEMS

_PROPERTIES = ("ship", "state")


def evaluate_status_request(raw: bytes, core_tables: Callable[[AnySystem], Tables]) -> Sheet[Any]:
    body = read_json(raw, "request")
    if not isinstance(body, dict) or "ship" not in body:
        raise InvalidInput(InputError("ship", 'Send an object like {"ship": a ship file, "state": {}}.'))
    if unknown_names := [name for name in body if name not in _PROPERTIES]:
        message = f"The format has no such property.{did_you_mean(unknown_names[0], _PROPERTIES)}"
        raise InvalidInput(InputError(quoted(unknown_names[0]), message))
    try:
        ship, sheet = evaluate_document(body["ship"], core_tables)
    except InvalidInput as unreadable:
        raise unreadable.under("ship") from None
    play = SYSTEMS[ship.system].play
    try:
        state = play.state_type.model_validate({} if body.get("state") is None else body["state"])
    except ValidationError as invalid:
        raise InvalidInput(*input_errors_in(invalid, under="state", known=play.state_type.model_fields)) from None
    vessel = VesselState("", sheet.calculation, state)
    for field, names in play.part_names(vessel).items():
        if unknown := next((name for name in getattr(state, field) if name not in names), None):
            message = f"This ship has no “{quoted(unknown)}”. It has: {', '.join(names[:30]) or 'none'}."
            raise InvalidInput(InputError(f"state.{field}", message))
    damaged_ship = replace(sheet.calculation, damaged_parts=play.damaged_parts(vessel))
    stats = SYSTEMS[ship.system].stats(damaged_ship)
    single_stats: dict[str, Figure] = {name: value for name, value in stats.items() if not isinstance(value, tuple)}
    return replace(sheet, figures=sheet.figures | play.figures(vessel), stats=single_stats)
