"""A guest is a user known by a long-lived cookie, and is made only on the first write."""

import hashlib
import re
import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from shipyard.accounts.models import User
from shipyard.limits.rates import RateLimit, client_address

COOKIE = "shipyard_guest"
# The longest that browsers keep a cookie. Each visit starts it again.
COOKIE_DAYS = 400
# The pages say "a year". The extra day is because a visit is noted only once a day.
GUEST_LIFETIME = timedelta(days=367)
_NEW_GUESTS = RateLimit("new guests from your network", client_address, limit=300, minutes=60)
RENEWAL_IS_DUE = "shipyard.guest_renewal_is_due"
_TOKEN = re.compile(r"[0-9a-f]{64}")


class CookiesDisabled(Exception):
    """The browser keeps no cookies, so nothing saved could be found again."""


def _token(request: HttpRequest) -> str | None:
    token = request.COOKIES.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None


def guest_key(request: HttpRequest) -> str | None:
    token = _token(request)
    return hashlib.sha256(token.encode()).hexdigest() if token else None


def set_guest_cookie(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Set with the page, before any write, so that concurrent edits or a lost response still create one guest."""
    response.set_cookie(
        COOKIE,
        _token(request) or secrets.token_hex(32),
        max_age=COOKIE_DAYS * 24 * 60 * 60,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def find_guest(request: HttpRequest) -> User | None:
    key = guest_key(request)
    guest = User.objects.filter(guest_key=key).first() if key else None
    if guest and (guest.last_login or guest.date_joined) < timezone.now() - timedelta(days=1):
        User.objects.filter(pk=guest.pk).update(last_login=timezone.now())
        request.META[RENEWAL_IS_DUE] = True
    return guest


def expired_guests() -> QuerySet[User]:
    guests = User.objects.exclude(guest_key=None).alias(seen=Coalesce("last_login", "date_joined"))
    return guests.filter(seen__lt=timezone.now() - GUEST_LIFETIME)


def get_or_create_user(request: HttpRequest) -> User:
    """The signed-in user, or else this browser's guest, who is created if need be. Call it before a write."""
    if isinstance(request.user, User):
        return request.user
    key = guest_key(request)
    if key is None:
        raise CookiesDisabled
    if guest := find_guest(request):
        return guest
    _NEW_GUESTS.spend(request)
    defaults = {"username": f"guest-{secrets.token_hex(8)}", "password": make_password(None)}
    return User.objects.get_or_create(guest_key=key, defaults=defaults)[0]
