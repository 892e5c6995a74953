"""Refuses an upload that is past a limit with a page that names the limit, where Django gives a bare 400."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

_TOO_LARGE = f"Files can come to {settings.MAX_UPLOAD_BYTES // 2**20} MB at once."
PORTRAIT_TOO_LARGE = f"A portrait can be at most {settings.MAX_PORTRAIT_BYTES // 2**20} MB. Choose a smaller file."
_TOO_MANY = f"You can choose at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files at once."
_TOO_MUCH_TEXT = f"Typed or pasted text can come to {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20} MB at once."


class UploadLimitsMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        # The API reads its own bodies, and words its own refusals.
        if request.content_type != "multipart/form-data" or request.path.startswith("/api/"):
            return None
        reason = _exceeded_limit_message(request)
        if reason is None:
            return None
        is_portrait = request.resolver_match and request.resolver_match.view_name == "ship-portrait"
        context = {"reason": PORTRAIT_TOO_LARGE if is_portrait else reason, "can_be_split": not is_portrait}
        return render(request, "413.html", context, status=413)


def _exceeded_limit_message(request: HttpRequest) -> str | None:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and int(length) > settings.MAX_MULTIPART_BYTES:
        return _TOO_LARGE
    try:
        size = sum(file.size or 0 for _, files in request.FILES.lists() for file in files)
    except TooManyFilesSent:
        return _TOO_MANY
    except RequestDataTooBig:
        return _TOO_MUCH_TEXT
    return _TOO_LARGE if size > settings.MAX_UPLOAD_BYTES else None
