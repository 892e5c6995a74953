"""Counts requests against a rate limit. docs/limits.md lists the limits."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network
from math import ceil

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rules.engine.display import counted
from shipyard.limits.models import RateCounter


class RateLimited(Exception):
    def __init__(self, what: str, seconds: int) -> None:
        wait = counted(seconds, "second") if seconds <= 90 else counted(ceil(seconds / 60), "minute")
        super().__init__(f"There have been too many {what}. Try again in {wait}.")
        self.seconds = seconds


def client_address(request: HttpRequest) -> str:
    # Only our own proxy is trusted, and only for the entry that it added.
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")[-1].strip() if settings.BEHIND_PROXY else ""
    found: str = forwarded or request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        # One household has a whole /64.
        return str(IPv6Address(found).ipv4_mapped or IPv6Network((found, 64), strict=False))
    return found


@dataclass(frozen=True)
class RateLimit:
    """At most `limit` in `minutes`, for each key."""

    # Completes "There have been too many …".
    name: str
    key_for: Callable[[HttpRequest], str]
    limit: int
    minutes: int

    def _key(self, request: HttpRequest) -> str:
        return salted_hmac(f"{self.name} {self.limit}", self.key_for(request), algorithm="sha256").hexdigest()

    def _raise_if_exceeded(self, counter: RateCounter) -> None:
        seconds_left = (counter.expires - timezone.now()).total_seconds()
        if seconds_left > 0 and counter.spent >= self.limit * settings.RATE_FACTOR:
            raise RateLimited(self.name, ceil(seconds_left))

    def check(self, request: HttpRequest) -> None:
        for counter in RateCounter.objects.filter(key=self._key(request)):
            self._raise_if_exceeded(counter)

    @transaction.atomic
    def spend(self, request: HttpRequest, amount: float = 1, *, may_refuse: bool = True) -> None:
        now = timezone.now()
        counter = RateCounter.objects.select_for_update().get_or_create(
            key=self._key(request), defaults={"expires": now}
        )[0]
        if may_refuse:
            self._raise_if_exceeded(counter)
        if counter.expires <= timezone.now():
            counter.spent = 0
            counter.expires = now + timedelta(minutes=self.minutes)
        counter.spent += amount
        counter.save()

    def refund(self, request: HttpRequest) -> None:
        RateCounter.objects.filter(key=self._key(request)).update(spent=F("spent") - 1)


def delete_expired_counters() -> None:
    RateCounter.objects.filter(expires__lt=timezone.now()).delete()
