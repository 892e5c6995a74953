"""Headers for every page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

# Bootstrap draws its ticks and arrows with data: images.
_CONTENT_SECURITY_POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# Every other page holds, or may hold, what someone made.
_INDEXABLE_ROUTES = {"home", "build", "rules:index", "rules:system"}


def headers_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def add_headers(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        route = request.resolver_match
        response["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY
        if not route or route.view_name not in _INDEXABLE_ROUTES or "edition" in request.GET:
            response["X-Robots-Tag"] = "noindex"
        return response

    return add_headers
