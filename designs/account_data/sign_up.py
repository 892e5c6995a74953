from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from designs.access import find_valid_invite
from designs.services.campaigns import join
from shipyard.accounts.forms import SignUpForm
from shipyard.accounts.models import SiteSettings
from shipyard.accounts.sign_in import resolve_url_or_none, safe_next_url


def _invite_token_in(address: str) -> str:
    route = resolve_url_or_none(address)
    return route.kwargs["token"] if route and route.url_name == "join" else ""


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    destination = safe_next_url(request)
    token = request.POST.get("invite") or request.GET.get("invite") or _invite_token_in(destination)
    if invite := find_valid_invite(token):
        destination = invite.get_absolute_url()
    elif _invite_token_in(destination):
        destination = ""
    if request.user.is_authenticated:
        return HttpResponseRedirect(destination or reverse("account"))

    context = {"next": destination, "invite": invite, "invite_is_dead": token and not invite}
    if not (invite or SiteSettings.current().open_sign_up):
        return render(request, "accounts/sign_up_closed.html", context, status=403)
    form = SignUpForm(request.POST or None)
    user = form.create() if form.is_valid() else None
    if user is None:
        return render(request, "accounts/sign_up.html", {**context, "form": form})

    login(request, user)
    if invite:
        join(invite, user)
        messages.success(request, f"Welcome to {invite.campaign}, {user}.")
        destination = invite.campaign.get_absolute_url()
    elif token:
        messages.warning(request, "Your account is ready, but that invite no longer works. Ask your GM for a new one.")
    else:
        messages.success(request, f"Welcome, {user}. Your ships are now kept in your account.")
    return HttpResponseRedirect(destination or reverse("my-ships"))
