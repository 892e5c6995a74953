"""Reading a request's body, with exact decimals and a named field for every error."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest
from pydantic import BaseModel, ValidationError

from designs.api.schemas import NewShip, SavedShip, ShipChange
from rules.engine.input_errors import InputError, InvalidInput, input_errors_in
from rules.engine.ship import Ship
from rules.reader import TOO_LARGE, read_json, read_ship

FieldsT = TypeVar("FieldsT", NewShip, ShipChange)
ModelT = TypeVar("ModelT", bound=BaseModel)


@dataclass(frozen=True)
class RequestBody(Generic[FieldsT]):
    fields: FieldsT
    ship: Ship
    # Properties that the client sent back from an earlier response, and that no request can set.
    read_only: dict[str, Any]


@contextmanager
def errors_under_file() -> Iterator[None]:
    """Prefix the field of each error with "file", which is where the ship file is in the body."""
    try:
        yield
    except InvalidInput as invalid:
        raise invalid.under("file") from None


def _read_object(request: HttpRequest) -> dict[str, Any]:
    try:
        document = read_json(request.body or b"{}")
    except RequestDataTooBig:
        raise InvalidInput(TOO_LARGE) from None
    if not isinstance(document, dict):
        raise InvalidInput(InputError("", "The body must be a JSON object."))
    return document


def read_fields(request: HttpRequest, model: type[ModelT]) -> ModelT:
    """For a body that holds no ship."""
    try:
        return model.model_validate(_read_object(request))
    except ValidationError as invalid:
        errors = input_errors_in(invalid, known=model.model_fields)
        raise InvalidInput(
            *(error._replace(message="This must be a UUID.") if error.field == "id" else error for error in errors)
        ) from None


def read_body(request: HttpRequest, model: type[FieldsT]) -> RequestBody[FieldsT]:
    document = _read_object(request)
    if "spec" in document and "file" not in document:
        raise InvalidInput(
            InputError("file", 'This is required. Send the ship file inside it: {"file": {"format": 1, …}}.')
        )
    read_only_names = SavedShip.model_fields.keys() - model.model_fields.keys()
    read_only = {name: document.pop(name) for name in sorted(read_only_names) if name in document}
    try:
        fields = model.model_validate(document)
    except ValidationError as invalid:
        raise InvalidInput(*_input_errors(invalid, model)) from None
    with errors_under_file():
        return RequestBody(fields, read_ship(fields.file.root), read_only)


def _input_errors(invalid: ValidationError, model: type[FieldsT]) -> Iterator[InputError]:
    for error in input_errors_in(invalid, known=model.model_fields):
        yield error._replace(message="This must be a campaign's id.") if error.field == "campaign" else error
