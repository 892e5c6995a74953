"""Which routes are limited. Most have a tight rate for one person, and a loose one for a table behind one address."""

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
from shipyard.limits.heavy_queue import heavy_queue
from shipyard.limits.rates import Rate, TooOften, address


def _visitor(request: HttpRequest) -> str:
    return f"user {request.user.pk}" if request.user.is_authenticated else guest_key(request) or address(request)


def _name_tried(request: HttpRequest) -> str:
    """With the password's hash, so that a reset lets its owner straight back in."""
    name = fold_name(one_line(request.POST.get("username", "")).strip())
    return f"{address(request)} {name} {User.objects.filter(folded_name=name).values_list('password').first()}"


_SIGN_INS = (Rate("wrong passwords for that name", _name_tried, 10, 10), Rate("wrong passwords", address, 200, 10))
_SEARCHES = (Rate("searches", _visitor, 60, 1), Rate("searches from your network", address, 180, 1))
# By route. Each POST counts.
_COUNTED = {
    "forgot-password": (Rate("requests for a reset link", address, 20, 60),),
    "api:optimize": _SEARCHES,
    "brief": _SEARCHES,
}
# The same, but only a POST that succeeds, and so redirects, counts.
_MADE = {"sign-up": (Rate("sign-ups from your network", address, 120, 60),)}
# The field in which each of these forms asks for the account's own password.
_PASSWORD_FIELDS = {
    "account-email": "password",
    "account-delete": "password",
    "change-password": "old_password",
    "admin:password_change": "old_password",
}
# And here only one with a wrong password.
_GUESSED = {
    "sign-in": _SIGN_INS,
    "admin:login": _SIGN_INS,
    **dict.fromkeys(_PASSWORD_FIELDS, (Rate("wrong passwords", _visitor, 10, 10),)),
}
# These are quick for most input, so they count seconds of work, and only of requests that take a while.
_TIMED = {
    *("api:fixes", "api:import", "api:optimize", "fixes", "brief", "compare", "import", "campaign-import"),
    *("account-download", "campaign-download", "my-ships-download", "fleet-cards", "project-step"),
    *("house-rules-preview", "house-rules-ships", "house-table-upload"),
}
_WORK = (Rate("slow requests", _visitor, 40, 1), Rate("slow requests from your network", address, 80, 1))
_A_WHILE_SECONDS = 0.25
_QUEUE_TURN = "shipyard.queue_turn"


def _is_heavy(request: HttpRequest, route: str) -> bool:
    if route in ("import", "campaign-import"):
        return request.method == "POST"
    # A step is part of play, which must not wait for someone's import.
    return route in _TIMED and route != "project-step"


def _rates_to_refund(request: HttpRequest, route: str, status: int) -> tuple[Rate, ...]:
    if status == 302:
        return _GUESSED.get(route, ())
    if status != 200:
        return ()
    if field := _PASSWORD_FIELDS.get(route):
        # The form may have come back for another fault, such as a new password that is too short.
        typed = request.POST.get(field, "")
        is_wrong = typed and not request.user.check_password(typed)
        return () if is_wrong else _GUESSED[route]
    return _MADE.get(route, ())


class LimitsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = thread_time()
        # process_view knows the route, and takes the turn. It is given up here, however the request ends.
        with ExitStack() as turn:
            request.META[_QUEUE_TURN] = turn
            response = self.get_response(request)
        route = request.resolver_match.view_name if request.resolver_match else ""
        if route in _TIMED and (seconds := thread_time() - started) > _A_WHILE_SECONDS:
            for rate in _WORK:
                rate.spend(request, seconds, may_refuse=False)
        if request.method == "POST":
            for rate in _rates_to_refund(request, route, response.status_code):
                rate.refund(request)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        try:
            for rate in _WORK if route in _TIMED else ():
                rate.check(request)
            if _is_heavy(request, route):
                request.META[_QUEUE_TURN].enter_context(heavy_queue.turn(_visitor(request)))
            if request.method == "POST" and (rates := _COUNTED.get(route) or _MADE.get(route) or _GUESSED.get(route)):
                # All or none, so that one person's refused requests don't use up the table's share.
                with transaction.atomic():
                    for rate in rates:
                        rate.spend(request)
        except TooOften as refusal:
            return self.process_exception(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, TooOften):
            return None
        response: HttpResponse
        if request.path.startswith("/api/"):
            response = JsonResponse({"detail": str(exception), "errors": []}, status=429)
        else:
            response = render(request, "429.html", {"reason": exception}, status=429)
        response["Retry-After"] = str(exception.seconds)
        return response
