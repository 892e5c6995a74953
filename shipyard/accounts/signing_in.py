from urllib.parse import urlsplit

from django.contrib.auth.views import LoginView
from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.http import url_has_allowed_host_and_scheme

from shipyard.accounts.forms import SignInForm

_MAX_ADDRESS_LENGTH = 1000
_DEAD_ENDS = ("sign-in", "sign-up", "sign-out", "forgot-password", "reset-mailed", "reset-password")


def route_of(address: str) -> ResolverMatch | None:
    try:
        return resolve(urlsplit(address).path)
    except Resolver404:
        return None


def next_page(request: HttpRequest) -> str:
    """Where the visitor was going, if that is on this site and is no way back into signing in."""
    address = request.POST.get("next", request.GET.get("next", ""))
    is_here = url_has_allowed_host_and_scheme(address, request.get_host(), require_https=request.is_secure())
    if not is_here or len(address) > _MAX_ADDRESS_LENGTH or not urlsplit(address).path.startswith("/"):
        return ""
    route = route_of(address)
    return "" if route and route.url_name in _DEAD_ENDS else address


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get_redirect_url(self, request: HttpRequest | None = None) -> str:
        return next_page(self.request)
