"""The rate limit on the optimiser, which the API and the builder share."""

from math import ceil

from django.http import HttpRequest
from ninja.throttling import AnonRateThrottle

MOST_A_MINUTE = 60
TOO_OFTEN = f"The optimiser takes {MOST_A_MINUTE} requests a minute from one address. Try again shortly."


def seconds_to_wait(request: HttpRequest) -> int:
    """0 if this request may go ahead, which counts it."""
    # A new one each time: it keeps the request's history on itself, which threads must not share.
    throttle = AnonRateThrottle(f"{MOST_A_MINUTE}/m")
    return 0 if throttle.allow_request(request) else max(1, ceil(throttle.wait() or 0))
