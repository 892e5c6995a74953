"""Which routes are limited. Most have a tight limit for one person, and a loose one for a group behind one address."""

from collections.abc import Callable
from contextlib import ExitStack
from time import thread_time
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from rules.engine.values import one_line
from shipyard.accounts.guests import guest_key
from shipyard.accounts.models import User, fold_name
from shipyard.limits.rates import RateLimit, RateLimited, client_address
from shipyard.limits.slow_requests import slow_request_queue


def _visitor_key(request: HttpRequest) -> str:
    return f"user {request.user.pk}" if request.user.is_authenticated else guest_key(request) or client_address(request)


def _sign_in_key(request: HttpRequest) -> str:
    """Includes the password's hash, so that resetting the password clears the count."""
    name = fold_name(one_line(request.POST.get("username", "")).strip())
    password_hash = User.objects.filter(folded_name=name).values_list("password").first()
    return f"{client_address(request)} {name} {password_hash}"


_SIGN_IN_LIMITS = (
    RateLimit("wrong passwords for that name", _sign_in_key, limit=10, minutes=10),
    RateLimit("wrong passwords", client_address, limit=200, minutes=10),
)
_SEARCH_LIMITS = (
    RateLimit("searches", _visitor_key, limit=60, minutes=1),
    RateLimit("searches from your network", client_address, limit=180, minutes=1),
)
# By route. Each POST counts.
_POST_LIMITS = {
    "forgot-password": (RateLimit("requests for a reset link", client_address, limit=20, minutes=60),),
    "api:optimize": _SEARCH_LIMITS,
    "brief": _SEARCH_LIMITS,
}
# Only a POST that succeeds, and so redirects, counts.
_SUCCESSFUL_POST_LIMITS = {"sign-up": (RateLimit("sign-ups from your network", client_address, limit=120, minutes=60),)}
# The field in which each of these forms asks for the account's own password.
_PASSWORD_FIELDS = {
    "account-email": "password",
    "account-delete": "password",
    "change-password": "old_password",
    "admin:password_change": "old_password",
}
# Only a POST with a wrong password counts.
_WRONG_PASSWORD_LIMITS = {
    "sign-in": _SIGN_IN_LIMITS,
    "admin:login": _SIGN_IN_LIMITS,
    **dict.fromkeys(_PASSWORD_FIELDS, (RateLimit("wrong passwords", _visitor_key, limit=10, minutes=10),)),
}
# These are quick for most input, so they count seconds of work, and only of requests that take a while.
_QUEUED_ROUTES = {
    "api:drawing",
    "api:fixes",
    "api:import",
    "api:optimize",
    "fixes",
    "brief",
    "import",
    "campaign-import",
    "account-download",
    "campaign-download",
    "my-ships-download",
    "house-rules-preview",
    "house-rules-ships",
    "house-table-upload",
    "ship-portrait",
}
# Page views, play and clearing up are timed too, but must not wait for someone's import.
_UNQUEUED_ROUTES = {
    "compare",
    "fleet-cards",
    "odds",
    "options",
    "project-step",
    "ship-token",
    "ship-foundry",
    "linked-ship-preview",
    "my-ships-selected",
    "campaign-selected",
    "trash-selected",
    "bulk-undo",
}
_TIMED_ROUTES = _QUEUED_ROUTES | _UNQUEUED_ROUTES
_CPU_TIME_LIMITS = (
    RateLimit("slow requests", _visitor_key, limit=40, minutes=1),
    RateLimit("slow requests from your network", client_address, limit=80, minutes=1),
)
_MIN_COUNTED_SECONDS = 0.25
_QUEUE_SLOT = "shipyard.queue_turn"


def _route_name(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def _post_limits(route: str) -> tuple[RateLimit, ...]:
    return _POST_LIMITS.get(route) or _SUCCESSFUL_POST_LIMITS.get(route) or _WRONG_PASSWORD_LIMITS.get(route, ())


def _must_queue(request: HttpRequest, route: str) -> bool:
    if route in ("import", "campaign-import", "ship-portrait"):
        return request.method == "POST"
    return route in _QUEUED_ROUTES


def _limits_to_refund(request: HttpRequest, route: str, status: int) -> tuple[RateLimit, ...]:
    if status == 302:
        return _WRONG_PASSWORD_LIMITS.get(route, ())
    if status != 200:
        return ()
    if field := _PASSWORD_FIELDS.get(route):
        # The form may have come back for another fault, such as a new password that is too short.
        typed = request.POST.get(field, "")
        is_wrong = typed and not request.user.check_password(typed)
        return () if is_wrong else _WRONG_PASSWORD_LIMITS[route]
    return _SUCCESSFUL_POST_LIMITS.get(route, ())


class RateLimitMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = thread_time()
        # process_view knows the route, and joins the queue. The place is released here, however the request ends.
        with ExitStack() as exit_stack:
            request.META[_QUEUE_SLOT] = exit_stack
            response = self.get_response(request)
        route = _route_name(request)
        if route in _TIMED_ROUTES and (seconds := thread_time() - started) > _MIN_COUNTED_SECONDS:
            for limit in _CPU_TIME_LIMITS:
                limit.spend(request, seconds, may_refuse=False)
        if request.method == "POST":
            for limit in _limits_to_refund(request, route, response.status_code):
                limit.refund(request)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = _route_name(request)
        try:
            if route in _TIMED_ROUTES:
                for limit in _CPU_TIME_LIMITS:
                    limit.check(request)
            if _must_queue(request, route):
                request.META[_QUEUE_SLOT].enter_context(slow_request_queue.turn(_visitor_key(request)))
            if request.method == "POST" and (limits := _post_limits(route)):
                # All or none, so that one person's refused requests don't use up their network's share.
                with transaction.atomic():
                    for limit in limits:
                        limit.spend(request)
        except RateLimited as refusal:
            return self.process_exception(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RateLimited):
            return None
        response: HttpResponse
        if request.path.startswith("/api/"):
            response = JsonResponse({"detail": str(exception), "errors": []}, status=429)
        else:
            response = render(request, "429.html", {"reason": exception}, status=429)
        response["Retry-After"] = str(exception.seconds)
        return response
