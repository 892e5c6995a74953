"""The one-time link that creates a site's first admin."""

from django.contrib.auth import login
from django.contrib.contenttypes.models import ContentType
from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from shipyard.accounts.forms import SignUpForm
from shipyard.accounts.models import SiteSettings, User

_SALT = "setup-link"
_LIFETIME_SECONDS = 7 * 24 * 60 * 60


def _has_admin() -> bool:
    return User.objects.admins().exists()


def _links_used() -> str:
    # Part of the token, so that a used link stays invalid even if its admin is later deactivated.
    return str(SiteSettings.current().setup_links_used)


def first_admin_path() -> str | None:
    if _has_admin():
        return None
    return reverse("first-admin", args=[TimestampSigner(salt=_SALT, sep=".").sign(_links_used())])


def _is_valid_token(token: str) -> bool:
    try:
        used_before = TimestampSigner(salt=_SALT, sep=".").unsign(token, max_age=_LIFETIME_SECONDS)
    except BadSignature:
        return False
    return used_before == _links_used() and not _has_admin()


def _lock_first_admin_setup() -> None:
    """A double click sends the form twice. There is no user row to lock yet, so lock User's content type."""
    ContentType.objects.select_for_update().get(pk=ContentType.objects.get_for_model(User).pk)


@never_cache
@sensitive_post_parameters()
@transaction.atomic
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    _lock_first_admin_setup()
    if not _is_valid_token(token):
        return render(request, "accounts/link_used.html", status=404)
    form = SignUpForm(request.POST or None, instance=User(is_staff=True, is_superuser=True))
    if not form.is_valid():
        return render(request, "accounts/first_admin.html", {"form": form})
    site = SiteSettings.current()
    site.setup_links_used += 1
    site.save()
    login(request, form.save())
    return redirect("admin-welcome")


@require_safe
def welcome(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/welcome.html")
