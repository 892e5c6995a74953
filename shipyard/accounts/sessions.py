"""Renews sessions and guest cookies that are in use, so that they never expire. It costs one write a week."""

import time
from collections.abc import Callable
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from shipyard.accounts.guests import RENEWAL_IS_DUE, set_guest_cookie

_RENEWED = "renewed"
_RENEW_AFTER_SECONDS = 7 * 24 * 60 * 60


@receiver(user_logged_in)
def _renew(request: HttpRequest, **signal: Any) -> None:
    # Any change makes Django store the session, and send its cookie, with a new expiry.
    request.session[_RENEWED] = int(time.time())


def renewal_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def renew_if_due(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session = request.session
        # A session that the view didn't read is left alone, since reading it costs a query.
        signed_in = session.accessed and SESSION_KEY in session
        if signed_in and time.time() - session.get(_RENEWED, 0) > _RENEW_AFTER_SECONDS:
            _renew(request)
        return set_guest_cookie(request, response) if RENEWAL_IS_DUE in request.META else response

    return renew_if_due
