"""Personal API tokens. They are random and long, so a fast hash is enough to store."""

import hashlib
import re
import secrets

from django.core.exceptions import ValidationError
from django.db import transaction

from shipyard.accounts.models import ApiToken, User

MAX_TOKENS = 20
_SECRET = re.compile(r"shipyard_[0-9a-f]{48}")


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def issue_token(user: User, name: str) -> str:
    """Returns the secret. Only its hash is stored, so it can't be shown again."""
    names = [token.name for token in User.objects.select_for_update().get(pk=user.pk).api_tokens.all()]
    if name in names:
        raise ValidationError("You already have a token of that name. Revoke it, or choose another name.")
    if len(names) >= MAX_TOKENS:
        raise ValidationError(f"An account can have {MAX_TOKENS} tokens at once. Revoke one first.")
    secret = f"shipyard_{secrets.token_hex(24)}"
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret))
    return secret


def user_for_token(secret: str) -> User | None:
    if not _SECRET.fullmatch(secret):
        return None
    return User.objects.filter(api_tokens__digest=_digest(secret), is_active=True).first()
