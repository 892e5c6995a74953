"""Turning exceptions into the API's error responses, which all have a `detail` message and a list of `errors`."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, JsonResponse
from ninja.errors import AuthenticationError, HttpError, ValidationError

from designs.api.services import VersionConflict
from designs.common.refusals import Refused
from rules.engine.input_errors import InputError, InvalidInput
from rules.reader import TOO_LARGE

HANDLED_EXCEPTIONS = (
    AuthenticationError,
    Http404,
    HttpError,
    PermissionDenied,
    Refused,
    VersionConflict,
    InvalidInput,
    ValidationError,
)
_UNAUTHORIZED = "Send a live token as “Authorization: Bearer TOKEN”. Make one at /account/tokens/."
_NOT_FOUND = "There is no such ship, campaign or purse, or it isn't shared with you."


def _json_error(status: int, detail: object, errors: Iterable[InputError] = (), **more: Any) -> JsonResponse:
    content = {"detail": str(detail), "errors": [error._asdict() for error in errors], **more}
    return JsonResponse(content, status=status)


def error_response(request: HttpRequest, exception: Any) -> JsonResponse:
    match exception:
        case AuthenticationError():
            response = _json_error(401, _UNAUTHORIZED)
            response["WWW-Authenticate"] = "Bearer"
            return response
        case HttpError():
            return _json_error(exception.status_code, exception)
        case PermissionDenied():
            return _json_error(403, "You may see this, but not do that to it. Nothing was changed.")
        case VersionConflict():
            return _json_error(409, exception, [InputError(exception.field, str(exception))], version=exception.version)
        case Refused():
            return _json_error(409, exception)
        case InvalidInput():
            return _json_error(413 if TOO_LARGE in exception.faults else 422, exception, exception.faults)
        # A malformed id in the path falls through to the 404, like any unknown id.
        case ValidationError() if all(error["loc"][0] != "path" for error in exception.errors):
            errors = [InputError(error["loc"][-1], f"{error['msg']}.") for error in exception.errors]
            return error_response(request, InvalidInput(*errors))
        case _:
            return _json_error(404, _NOT_FOUND)
