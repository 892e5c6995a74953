from contextlib import ExitStack
from tempfile import TemporaryFile

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from designs.access import memberships_of, own_designs, own_fleets, require_account
from designs.account_data.archive import write_archive
from designs.account_data.deletion import campaigns_to_hand_over, delete_account, is_last_admin
from shipyard.accounts.forms import ConfirmPasswordForm


@require_safe
@never_cache
@login_required(redirect_field_name=None)
def download(request: HttpRequest) -> FileResponse:
    with ExitStack() as on_failure:
        archive = on_failure.enter_context(TemporaryFile())
        write_archive(require_account(request), archive)
        # The response closes the file once it is sent.
        on_failure.pop_all()
    archive.seek(0)
    return FileResponse(archive, as_attachment=True, filename=f"shipyard-{timezone.now():%Y-%m-%d}.zip")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters()
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = require_account(request)
    form = ConfirmPasswordForm(user, request.POST or None)
    if form.is_valid():
        delete_account(user)
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    members = list(memberships_of(user))
    context = {
        "form": form,
        "is_last_admin": is_last_admin(user),
        "to_hand_over": campaigns_to_hand_over(user),
        "ship_count": own_designs(user).count(),
        "fleet_count": own_fleets(user).filter(campaign=None).count(),
        "owned": [member.campaign for member in members if member.is_owner],
        "joined": [member.campaign for member in members if not member.is_owner],
    }
    return render(request, "accounts/delete.html", context)
