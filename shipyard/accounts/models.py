import unicodedata
import uuid
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models

NAME_TAKEN = "Someone already has that name. Capitals don't make it a different one."


def fold_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


class AccountManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """How every sign-in finds its user: in any case, and never a guest."""
        return self.get(folded_name=fold_name(username or ""), guest_key=None)

    def admins(self) -> models.QuerySet["User"]:
        return self.filter(is_superuser=True, is_staff=True, is_active=True)


class User(AbstractUser):
    # The hash of a guest's cookie. Null for an account.
    guest_key = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)
    # A column of its own, because SQLite folds only ASCII.
    folded_name = models.TextField(unique=True, null=True, blank=True, editable=False)

    objects: ClassVar[AccountManager] = AccountManager()

    def __str__(self) -> str:
        return "A guest" if self.guest_key else self.username

    def save(self, *args: Any, **options: Any) -> None:
        self.folded_name = fold_name(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "folded_name"}
        super().save(*args, **options)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(folded_name=fold_name(self.username or "")).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})


class ApiToken(models.Model):
    """Revoking one deletes it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-created", "id")

    def __str__(self) -> str:
        return self.name


class SiteSettings(models.Model):
    """A single row, which is stored only once a setting has been changed."""

    SINGLETON_ID = 1

    open_sign_up = models.BooleanField(
        "anyone may sign up",
        default=True,
        help_text="Untick it, and only people with a campaign's invite link can make an account. "
        "Guests can still build ships.",
    )
    setup_links_used = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def current(cls) -> "SiteSettings":
        return cls.objects.filter(pk=cls.SINGLETON_ID).first() or cls(pk=cls.SINGLETON_ID)
