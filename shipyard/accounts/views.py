"""The account's page, its e-mail address and its API tokens."""

from typing import cast
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from shipyard.accounts.forms import EmailForm, TokenForm
from shipyard.accounts.models import User
from shipyard.accounts.tokens import issue_token


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)


@require_safe
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", {"token_count": _user(request).api_tokens.count()})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters()
@login_required
def email(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = EmailForm(user, request.POST or None, initial={"email": user.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form, "sends_mail": settings.SENDS_MAIL})
    user.email = User.objects.normalize_email(form.cleaned_data["email"])
    user.save(update_fields=["email"])
    messages.success(request, "Your e-mail address is saved." if user.email else "Your account has no e-mail address.")
    return redirect("account")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = TokenForm(request.POST or None)
    secret = None
    if form.is_valid():
        try:
            # No redirect follows, since the secret would have to be stored to outlast it.
            secret = issue_token(user, form.cleaned_data["name"])
            form = TokenForm()
        except ValidationError as refusal:
            form.add_error("name", refusal)
    context = {
        "form": form,
        "secret": secret,
        "tokens": user.api_tokens.all(),
        "ships_url": request.build_absolute_uri(reverse("api:ships")),
    }
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required(redirect_field_name=None)
def revoke_token(request: HttpRequest, token_id: UUID) -> HttpResponse:
    token = get_object_or_404(_user(request).api_tokens, pk=token_id)
    token.delete()
    messages.success(request, f"The token “{token}” no longer works.")
    return redirect("tokens")
