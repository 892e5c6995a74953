from typing import Any

from django.http import JsonResponse

from designs.api.schemas import Conflict
from designs.api.serializers import Json
from rules.api import Refusal


def error_schemas(*statuses: int) -> dict[int, Any]:
    return {status: Conflict if status == 409 else Refusal for status in (401, *statuses, 422)}


def json_response(content: Json, status: int = 200) -> JsonResponse:
    # Not through Ninja's schemas, which would turn a sheet's figures into the first type that fits.
    return JsonResponse(content, status=status, json_dumps_params={"ensure_ascii": False})
