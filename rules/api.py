"""POST /api/v1/evaluate"""

from typing import Any, Literal

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, JsonResponse
from ninja import Router, Schema
from pydantic import Field
from pydantic.json_schema import models_json_schema

from rules.faults import Unreadable
from rules.reader import TOO_LARGE, evaluate_file
from rules.shipped import stock_ships
from rules.store.editions import core_tables
from rules.systems import SYSTEMS
from rules.tables import Origin

router = Router(tags=["Ships"])
_Figure = int | float | bool | str | None


class Line(Schema):
    section: str
    label: str
    amount: int | None = Field(description="Rounded; the lines add up to the total. Null is unpriced.")
    working: str
    origin: Origin
    field: str = Field(description="The place in `spec` that this line prices.")
    rule: str = Field(description="An anchor on /rules/{system}/.")


class Problem(Schema):
    code: str
    level: Literal["error", "advice"]
    field: str
    actual: _Figure
    limit: _Figure
    message: str


class Sheet(Schema):
    system: str
    total: int
    legal: bool
    figures: dict[str, _Figure]
    lines: list[Line]
    problems: list[Problem]


class Fault(Schema):
    field: str = Field(description="Empty when the fault is in the file as a whole.")
    message: str


class Refusal(Schema):
    detail: str
    errors: list[Fault]


def ship_schemas() -> dict[str, Any]:
    """OpenAPI components for the ship file, from the same classes that read it."""
    models = [(system.ship_type, "validation") for system in SYSTEMS.values()]
    _, schema = models_json_schema(models, ref_template="#/components/schemas/{model}")  # type: ignore[arg-type]
    definitions: dict[str, Any] = schema["$defs"]
    return definitions


def _request_body() -> dict[str, Any]:
    refs = {key: f"#/components/schemas/{system.ship_type.__name__}" for key, system in SYSTEMS.items()}
    schema = {
        "oneOf": [{"$ref": ref} for ref in refs.values()],
        "discriminator": {"propertyName": "system", "mapping": refs},
    }
    examples = {
        key: {"value": next(iter(stock_ships(system).values())).ship.as_file()} for key, system in SYSTEMS.items()
    }
    return {"required": True, "content": {"application/json": {"schema": schema, "examples": examples}}}


@router.post(
    "/evaluate",
    response={200: Sheet, 413: Refusal, 422: Refusal},
    operation_id="evaluate",
    summary="Price a ship file",
    openapi_extra={"requestBody": _request_body()},
)
def evaluate(request: HttpRequest) -> JsonResponse:
    """Needs no log-in and stores nothing. An illegal ship is a 200 whose `legal` is false."""
    # The body goes to our own reader, which keeps decimals exact and words its refusals as the command line does.
    try:
        _, sheet = evaluate_file(request.body, core_tables)
    except RequestDataTooBig:
        return _refusal(Unreadable(TOO_LARGE), 413)
    except Unreadable as unreadable:
        return _refusal(unreadable, 422)
    return JsonResponse(sheet.as_json())


def _refusal(unreadable: Unreadable, status: int) -> JsonResponse:
    errors = [fault._asdict() for fault in unreadable.faults]
    return JsonResponse({"detail": str(unreadable), "errors": errors}, status=status)
