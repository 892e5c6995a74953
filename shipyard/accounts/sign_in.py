from urllib.parse import urlsplit

from django.contrib.auth.views import LoginView
from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.http import url_has_allowed_host_and_scheme

from shipyard.accounts.forms import SignInForm

_MAX_URL_LENGTH = 1000
_SIGN_IN_ROUTES = ("sign-in", "sign-up", "sign-out", "forgot-password", "reset-mailed", "reset-password")


def resolve_url_or_none(url: str) -> ResolverMatch | None:
    try:
        return resolve(urlsplit(url).path)
    except Resolver404:
        return None


def safe_next_url(request: HttpRequest) -> str:
    """Where the visitor was going, if that is on this site and is not a sign-in page."""
    url = request.POST.get("next", request.GET.get("next", ""))
    is_local = url_has_allowed_host_and_scheme(url, request.get_host(), require_https=request.is_secure())
    if not is_local or len(url) > _MAX_URL_LENGTH or not urlsplit(url).path.startswith("/"):
        return ""
    route = resolve_url_or_none(url)
    return "" if route and route.url_name in _SIGN_IN_ROUTES else url


class SignInView(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get_redirect_url(self, request: HttpRequest | None = None) -> str:
        return safe_next_url(self.request)
