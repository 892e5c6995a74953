from django.http import HttpRequest
from ninja.security import HttpBearer

from shipyard.accounts.models import User
from shipyard.accounts.tokens import user_for_token


class PersonalToken(HttpBearer):
    """A cookie never counts here, which is why these routes need no CSRF token."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := user_for_token(token.strip()):
            # From here on, designs.access treats the request as it would one of theirs from a browser.
            request.user = user
        return user
