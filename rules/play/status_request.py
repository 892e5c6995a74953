"""A ship file and a state give the sheet with the figures in force."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from rules.engine.input_errors import InputError, InvalidInput, did_you_mean, input_errors_in, quoted
from rules.engine.sheet import Sheet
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
    if strays := [name for name in body if name not in _PROPERTIES]:
        raise InvalidInput(
            InputError(quoted(strays[0]), f"The format has no such property.{did_you_mean(strays[0], _PROPERTIES)}")
        )
    try:
        ship, sheet = evaluate_document(body["ship"], core_tables)
    except InvalidInput as unreadable:
        raise unreadable.under("ship") from None
    play = SYSTEMS[ship.system].play
    try:
        state = play.state_type.model_validate({} if body.get("state") is None else body["state"])
    except ValidationError as invalid:
        raise InvalidInput(*input_errors_in(invalid, under="state", known=play.state_type.model_fields)) from None
    craft = VesselState("", sheet.calculation, state)
    for field, names in play.part_names(craft).items():
        if stray := next((name for name in getattr(state, field) if name not in names), None):
            message = f"This ship has no “{quoted(stray)}”. It has: {', '.join(names[:30]) or 'none'}."
            raise InvalidInput(InputError(f"state.{field}", message))
    return replace(sheet, figures=sheet.figures | play.figures(craft))
