"""Changing a password, and resetting one through a link that comes by mail or from the admin."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views
from django.contrib.auth.tokens import default_token_generator
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode

from shipyard.accounts.forms import ChangePasswordForm, ForgotPasswordForm, NewPasswordForm
from shipyard.accounts.models import User


def reset_path(user: User) -> str:
    """The link stops working once the password changes or the user signs in."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset-password", args=[uid, default_token_generator.make_token(user)])


class ChangePasswordView(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    form_class = ChangePasswordForm
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and your other browsers are signed out."


class ForgotPasswordView(views.PasswordResetView):
    """Django logs a mail that fails, and answers as if it had gone, so as not to tell who has an account."""

    form_class = ForgotPasswordForm
    template_name = "accounts/forgot.html"
    subject_template_name = "accounts/reset_mail_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    success_url = reverse_lazy("reset-mailed")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.SENDS_MAIL:
            return render(request, "accounts/ask_the_admin.html")
        return super().dispatch(request, *args, **kwargs)


class ResetPasswordView(SuccessMessageMixin, views.PasswordResetConfirmView):  # type: ignore[type-arg]
    form_class = NewPasswordForm
    template_name = "accounts/reset.html"
    post_reset_login = True
    success_url = reverse_lazy("my-ships")
    success_message = "Your new password is set, and you are signed in."

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if isinstance(user, User) and user.is_active and not user.guest_key else None

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        return super().render_to_response(context, status=200 if self.validlink else 404, **options)
