"""Django's account forms, with Shipyard's labels and messages."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.db import IntegrityError, transaction

from rules.engine.values import one_line
from shipyard.accounts.models import NAME_TAKEN, User

_WRONG_PASSWORD = "That isn't your password."
_EMAIL_HINT = "Used only to reset a forgotten password. Other members never see it."


def _new_password_fields(label: str) -> tuple[forms.Field, forms.Field]:
    # They keep their text, so that a mistake in another field doesn't mean typing both again.
    widget = forms.PasswordInput({"autocomplete": "new-password"}, render_value=True)
    hint = "At least 8 characters. A few unrelated words make a good one."
    return (
        forms.CharField(label=label, strip=False, widget=widget, help_text=hint),
        forms.CharField(label=f"{label} again", strip=False, widget=widget),
    )


class SignInForm(auth_forms.AuthenticationForm):
    username = auth_forms.UsernameField(label="Name", widget=forms.TextInput({"autofocus": True}))
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password don't match an active account. Capitals count only in the password.",
    }


class SignUpForm(auth_forms.BaseUserCreationForm):  # type: ignore[type-arg]
    password1, password2 = _new_password_fields("Password")

    class Meta:
        model = User
        fields = ("username", "email")
        field_classes = {"username": auth_forms.UsernameField}
        labels = {"username": "Name", "email": "E-mail address (optional)"}
        help_texts = {"username": "What your group sees. One word, like han_solo.", "email": _EMAIL_HINT}
        error_messages = {"username": {"invalid": "A name can't have spaces. Use letters, digits and any of . _ - + @"}}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def create(self) -> User | None:
        """None if someone took the name after it was checked."""
        try:
            with transaction.atomic():
                user: User = self.save()
        except IntegrityError:
            self.add_error("username", NAME_TAKEN)
            return None
        return user


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1, new_password2 = _new_password_fields("New password")


class ChangePasswordForm(auth_forms.PasswordChangeForm):
    new_password1, new_password2 = _new_password_fields("New password")
    error_messages = {**auth_forms.PasswordChangeForm.error_messages, "password_incorrect": _WRONG_PASSWORD}


class ForgotPasswordForm(auth_forms.PasswordResetForm):
    email = forms.EmailField(label="E-mail address", max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))


class ConfirmPasswordForm(forms.Form):
    """Asks for the password again, so that someone at an unattended browser can't submit it."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_WRONG_PASSWORD)


class EmailForm(ConfirmPasswordForm):
    email = forms.EmailField(
        label="E-mail address",
        max_length=254,
        required=False,
        widget=forms.EmailInput({"autocomplete": "email", "autofocus": True}),
        help_text=f"{_EMAIL_HINT} Leave it blank to have none.",
    )
    field_order = ("email", "password")


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=60, widget=forms.TextInput({"autocomplete": "off"}))

    def clean_name(self) -> str:
        if name := one_line(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError("Give the token a name.")
