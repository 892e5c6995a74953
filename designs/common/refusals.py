from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme


class Refused(Exception):
    """A permitted action that can't be done as things stand. The message says why, for the user to read."""


def redirect_back(request: HttpRequest, otherwise: str = "home") -> HttpResponse:
    """To the page that sent the form."""
    page = request.headers.get("Referer", "")
    return redirect(page if "//" in page and url_has_allowed_host_and_scheme(page, request.get_host()) else otherwise)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refused):
            return None
        messages.error(request, str(exception))
        return redirect_back(request)
