from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme


class Refused(Exception):
    """The user has permission, but the action isn't possible right now. The message is shown to them."""


def redirect_back(request: HttpRequest, otherwise: str = "home") -> HttpResponse:
    """Redirect to the page that sent the form."""
    referer = request.headers.get("Referer", "")
    is_on_this_site = "//" in referer and url_has_allowed_host_and_scheme(referer, request.get_host())
    return redirect(referer if is_on_this_site else otherwise)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a Refused exception as an error message on the page that the user came from."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refused):
            return None
        messages.error(request, str(exception))
        return redirect_back(request)
