from django.http import HttpRequest
from ninja.security import HttpBearer

from shipyard.accounts.models import User
from shipyard.accounts.tokens import user_for_token


class PersonalToken(HttpBearer):
    """Bearer token authentication. Cookies are ignored, so these routes need no CSRF token."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := user_for_token(token.strip()):
            # designs.access reads request.user, so it applies the same permissions as on the site.
            request.user = user
        return user
