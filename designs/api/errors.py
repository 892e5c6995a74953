"""Every refusal is JSON of one shape: a sentence, and the fields at fault."""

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
_NOT_FOUND = "There is no such ship or campaign, or it isn't shared with you."


def _json_error(status: int, detail: object, faults: Iterable[InputError] = (), **more: Any) -> JsonResponse:
    errors = [fault._asdict() for fault in faults]
    return JsonResponse({"detail": str(detail), "errors": errors, **more}, status=status)


def error_response(request: HttpRequest, cause: Any) -> JsonResponse:
    match cause:
        case AuthenticationError():
            response = _json_error(
                401, "Send a live token as “Authorization: Bearer TOKEN”. Make one at /account/tokens/."
            )
            response["WWW-Authenticate"] = "Bearer"
            return response
        case HttpError():
            return _json_error(cause.status_code, cause)
        case PermissionDenied():
            return _json_error(403, "You may see this, but not do that to it. Nothing was changed.")
        case VersionConflict():
            return _json_error(409, cause, [InputError(cause.field, str(cause))], version=cause.version)
        case Refused():
            return _json_error(409, cause)
        case InvalidInput():
            return _json_error(413 if TOO_LARGE in cause.faults else 422, cause, cause.faults)
        # A malformed id in the path names nothing, like any other.
        case ValidationError() if all(error["loc"][0] != "path" for error in cause.errors):
            return error_response(
                request, InvalidInput(*(InputError(error["loc"][-1], f"{error['msg']}.") for error in cause.errors))
            )
        case _:
            return _json_error(404, _NOT_FOUND)
