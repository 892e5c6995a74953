from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.generic import TemplateView

from shipyard.accounts import passwords, views
from shipyard.accounts.sign_in import SignInView

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-in/", SignInView.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("email/", views.email, name="account-email"),
    path("password/", passwords.ChangePasswordView.as_view(), name="change-password"),
    path("forgot/", passwords.ForgotPasswordView.as_view(), name="forgot-password"),
    path("forgot/sent/", TemplateView.as_view(template_name="accounts/reset_mailed.html"), name="reset-mailed"),
    path("reset/<slug:uidb64>/<slug:token>/", passwords.ResetPasswordView.as_view(), name="reset-password"),
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<uuid:token_id>/revoke/", views.revoke_token, name="token-revoke"),
]
