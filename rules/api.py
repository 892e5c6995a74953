"""The routes that need no log-in and store nothing."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router, Schema
from pydantic import Field
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from rules.advisor.api_requests import OptimizeRequest, answer_fixes, answer_optimize
from rules.dice import Dice
from rules.drawing.draw import draw_ship
from rules.drawing.palette import Theme
from rules.engine import input_errors
from rules.engine.input_errors import InvalidInput
from rules.engine.system import AnySystem
from rules.engine.tables import Origin
from rules.engine.text_import import TOO_LONG, import_text
from rules.engine.values import MAX_BYTES, json_number
from rules.odds.api_request import OddsRequest, answer_odds
from rules.play.status_request import evaluate_status_request
from rules.reader import TOO_LARGE, evaluate_file
from rules.shipped import stock_ships
from rules.store.editions import core_tables
from rules.systems import SYSTEMS

router = Router(tags=["Ships"])
_Figure = int | float | bool | str | None


# These classes' names are the public names of their OpenAPI components.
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
    house: bool


class Sheet(Schema):
    system: str
    total: int
    legal: bool
    figures: dict[str, _Figure]
    stats: dict[str, _Figure]
    lines: list[Line]
    problems: list[Problem]


class Fault(Schema):
    field: str = Field(description="Empty when the fault is in the file as a whole.")
    message: str


class Refusal(Schema):
    detail: str
    errors: list[Fault]


class _FileSchema(GenerateJsonSchema):
    """Gives defaults as a ship file writes them."""

    def encode_default(self, dft: Any) -> Any:
        if isinstance(dft, Fraction):
            return json_number(dft)
        return str(dft) if isinstance(dft, Dice) else super().encode_default(dft)


def ship_schemas() -> dict[str, Any]:
    """OpenAPI components for the ship file, from the same classes that read it."""
    models = [
        (model, "validation") for system in SYSTEMS.values() for model in (system.ship_type, system.play.state_type)
    ]
    _, schema = models_json_schema(
        models,  # type: ignore[arg-type]
        ref_template="#/components/schemas/{model}",
        schema_generator=_FileSchema,
    )
    definitions: dict[str, Any] = schema["$defs"]
    return definitions


def _examples() -> dict[str, Any]:
    """Each system's first stock ship."""
    examples = {}
    for key, system in SYSTEMS.items():
        first, *_ = stock_ships(system).values()
        examples[key] = {"value": first.ship.as_file()}
    return examples


def any_ship_schema() -> dict[str, Any]:
    refs = {key: f"#/components/schemas/{system.ship_type.__name__}" for key, system in SYSTEMS.items()}
    return {
        "oneOf": [{"$ref": ref} for ref in refs.values()],
        "discriminator": {"propertyName": "system", "mapping": refs},
    }


def _request_body() -> dict[str, Any]:
    return {"required": True, "content": {"application/json": {"schema": any_ship_schema(), "examples": _examples()}}}


@router.post(
    "/evaluate",
    response={200: Sheet, 413: Refusal, 422: Refusal},
    operation_id="evaluate",
    summary="Price a ship file",
    openapi_extra={"requestBody": _request_body()},
)
def evaluate(request: HttpRequest) -> HttpResponse:
    """Needs no log-in and stores nothing. An illegal ship is a 200 whose `legal` is false."""
    return _json_response(request, lambda raw: evaluate_file(raw, core_tables)[1].as_json())


_SVG = "image/svg+xml"
_SVG_ANSWER = {"description": "The drawing", "content": {_SVG: {"schema": {"type": "string"}}}}


@router.post(
    "/drawing",
    response={200: None, 413: Refusal, 422: Refusal, 429: Refusal},
    operation_id="drawing",
    summary="Draw a ship file",
    openapi_extra={"requestBody": _request_body(), "responses": {200: _SVG_ANSWER}},
)
def drawing(request: HttpRequest, theme: Theme = "light") -> HttpResponse:
    """Answers with an SVG file, for an illegal ship too. Needs no log-in and stores nothing."""

    def draw(raw: bytes) -> HttpResponse:
        ship, sheet = evaluate_file(raw, core_tables)
        return HttpResponse(draw_ship(ship.system, sheet).standalone(theme), content_type=_SVG)

    return _answer_or_refuse(request, draw)


def _status_body() -> dict[str, Any]:
    def ship_and_state(system: AnySystem) -> dict[str, Any]:
        models = {"ship": system.ship_type, "state": system.play.state_type}
        properties: dict[str, Any] = {
            name: {"$ref": f"#/components/schemas/{model.__name__}"} for name, model in models.items()
        }
        properties["state"] = {"anyOf": [properties["state"], {"type": "null"}]}
        return {"type": "object", "properties": properties, "required": ["ship"], "additionalProperties": False}

    schema = {"oneOf": [ship_and_state(system) for system in SYSTEMS.values()]}
    examples = {key: {"value": {"ship": example["value"], "state": {}}} for key, example in _examples().items()}
    return {"required": True, "content": {"application/json": {"schema": schema, "examples": examples}}}


@router.post(
    "/status",
    response={200: Sheet, 413: Refusal, 422: Refusal},
    operation_id="status",
    summary="A ship's figures in a state of play",
    openapi_extra={"requestBody": _status_body()},
)
def status(request: HttpRequest) -> HttpResponse:
    """Needs no log-in and stores nothing. The sheet's `figures` are those in force."""
    return _json_response(request, lambda raw: evaluate_status_request(raw, core_tables).as_json())


class ImportedShip(Schema):
    ship: dict[str, Any] = Field(description="A ship file.")
    assumed: list[str]
    unread: list[str] = Field(description="The lines that have no place in a ship file.")


class ImportedShips(Schema):
    ships: list[ImportedShip]


_TEXT_BODY = {"schema": {"type": "string"}, "example": "Craft: Skiff\nScale: Starfighter\nSpace: 6\nHull: 3D+1"}


@router.post(
    "/import",
    response={200: ImportedShips, 413: Refusal, 422: Refusal, 429: Refusal},
    operation_id="import",
    url_name="import",
    summary="Read D6 stat blocks",
    openapi_extra={"requestBody": {"required": True, "content": {"text/plain": _TEXT_BODY}}},
)
def import_stat_blocks(request: HttpRequest) -> HttpResponse:
    """The body is the text, a Foundry actor or an SWD6 Generator export. Needs no log-in and stores nothing."""
    return _json_response(request, lambda raw: import_text(raw, core_tables), TOO_LONG)


class Fix(Schema):
    code: str = Field(description="The error that it clears.")
    field: str = Field(description="That error's field.")
    label: str
    delta: int = Field(description="The change in the total.")
    ship: dict[str, Any] = Field(description="The ship file, changed.")


class Fixes(Schema):
    fixes: list[Fix]


@router.post(
    "/fixes",
    response={200: Fixes, 413: Refusal, 422: Refusal, 429: Refusal},
    operation_id="fixes",
    summary="Small changes that clear a ship's errors",
    openapi_extra={"requestBody": _request_body()},
)
def fixes(request: HttpRequest) -> HttpResponse:
    """Up to three for each error, the smallest first. Needs no log-in and stores nothing."""
    return _json_response(request, lambda raw: answer_fixes(raw, core_tables))


class Optimized(Schema):
    ships: list[dict[str, Any]] = Field(description="Up to three legal ship files, best first.")
    obstacles: list[str] = Field(description="If there are none, the errors of the ship that came closest.")


def _optimize_body() -> dict[str, Any]:
    example = {"ship": _examples()["d6"]["value"], "goals": {"space": 1}, "free": ["space", "hull"]}
    content = {"schema": OptimizeRequest.model_json_schema(), "example": example}
    return {"required": True, "content": {"application/json": content}}


@router.post(
    "/optimize",
    response={200: Optimized, 413: Refusal, 422: Refusal, 429: Refusal},
    operation_id="optimize",
    summary="The best legal ships for some goals",
    openapi_extra={"requestBody": _optimize_body()},
)
def optimize(request: HttpRequest) -> HttpResponse:
    """Needs no log-in and stores nothing."""
    return _json_response(request, lambda raw: answer_optimize(raw, core_tables))


class Odds(Schema):
    hit: float
    results: dict[str, float] = Field(description="Given a hit: `none`, and each band of the damage chart.")
    captures: float | None = Field(None, description="Given a hit. Only a tractor beam has it.")


def _odds_body() -> dict[str, Any]:
    ship = _examples()["d6"]["value"]
    example = {"attacker": ship, "defender": ship, "weapon": 0, "gunnery": "4D", "range": "medium", "dodge": "4D+1"}
    content = {"schema": OddsRequest.model_json_schema(), "example": example}
    return {"required": True, "content": {"application/json": content}}


@router.post(
    "/odds",
    response={200: Odds, 413: Refusal, 422: Refusal},
    operation_id="odds",
    summary="The exact odds of one D6 shot",
    openapi_extra={"requestBody": _odds_body()},
)
def odds(request: HttpRequest) -> HttpResponse:
    """The defender is undamaged, with all its shield dice facing the shot. Needs no log-in and stores nothing."""
    return _json_response(request, lambda raw: answer_odds(raw, core_tables))


def _json_response(
    request: HttpRequest, answer: Callable[[bytes], dict[str, Any]], too_large: input_errors.InputError = TOO_LARGE
) -> HttpResponse:
    return _answer_or_refuse(request, lambda raw: JsonResponse(answer(raw)), too_large)


def _answer_or_refuse(
    request: HttpRequest, answer: Callable[[bytes], HttpResponse], too_large: input_errors.InputError = TOO_LARGE
) -> HttpResponse:
    # The body goes to our own reader, which keeps decimals exact and words its refusals as the command line does.
    try:
        return answer(_read_body(request))
    except RequestDataTooBig:
        return _error_response(InvalidInput(too_large), 413)
    except InvalidInput as invalid:
        return _error_response(invalid, 413 if too_large in invalid.faults else 422)


def _read_body(request: HttpRequest) -> bytes:
    # Django takes a streamed body, which has no Content-Length, for an empty one.
    if request.headers.get("Transfer-Encoding", "").lower() == "chunked":
        streamed: bytes = request.META["wsgi.input"].read(MAX_BYTES + 1)
        return streamed
    return request.body


def _error_response(invalid: InvalidInput, status: int) -> JsonResponse:
    errors = [error._asdict() for error in invalid.faults]
    return JsonResponse({"detail": str(invalid), "errors": errors}, status=status)
