"""Identifying the user behind a request, and denying access."""

import re
from typing import NoReturn

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from rules.engine.system import AnySystem
from rules.systems import SYSTEMS
from shipyard.accounts.guests import find_guest
from shipyard.accounts.models import User

TOKEN_PATTERN = re.compile(r"[\w-]{1,32}", re.ASCII)


def current_user_or_guest(request: HttpRequest) -> User | None:
    """The signed-in user, or else this browser's guest. None for a guest who has saved nothing yet."""
    return request.user if isinstance(request.user, User) else find_guest(request)


def require_account(request: HttpRequest) -> User:
    """The signed-in user. Campaigns need an account, so that members have names and survive a lost cookie."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def deny_access(request: HttpRequest) -> NoReturn:
    raise Http404 if request.method in ("GET", "HEAD") else PermissionDenied


def system_or_404(key: str) -> AnySystem:
    if key not in SYSTEMS:
        raise Http404
    return SYSTEMS[key]
