"""A campaign's members, and the links that invite them."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designs.access import (
    current_user_or_guest,
    find_membership,
    find_valid_invite,
    is_campaign_gm,
    member_or_404,
    owns_campaign,
    require_account,
)
from designs.campaigns.forms import InviteForm
from designs.models import Membership, Role
from designs.services import campaigns


@require_safe
@never_cache
def members(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    invites = member.campaign.invites.live() if member.is_gm else ()
    context = {
        "member": member,
        "tab": "members",
        "members": member.campaign.memberships.select_related("user").order_by("role", "joined"),
        "invites": [(invite, request.build_absolute_uri(invite.get_absolute_url())) for invite in invites],
        "form": InviteForm(),
        "roles": Role.choices,
    }
    return render(request, "campaigns/members.html", context)


def _other_member_or_404(member: Membership, membership_id: UUID) -> Membership:
    return get_object_or_404(member.campaign.memberships, pk=membership_id)


@require_POST
def set_role(request: HttpRequest, campaign_id: UUID, membership_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    role = request.POST.get("role", "")
    if role not in Role.values:
        raise BadRequest("There is no such role.")
    campaigns.set_role(_other_member_or_404(member, membership_id), role=role, by=member.user)
    return redirect("members", campaign_id)


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, membership_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    removed = _other_member_or_404(member, membership_id)
    campaigns.remove_member(removed, by=member.user)
    message = f"{removed.user} is removed."
    if member.campaign.invites.live():
        message += " An open invite link won't take them back, but would take a new account of theirs."
    messages.success(request, message)
    return redirect("campaigns") if removed == member else redirect("members", campaign_id)


@require_POST
def hand_over(request: HttpRequest, campaign_id: UUID, membership_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, owns_campaign)
    campaigns.hand_over(_other_member_or_404(member, membership_id), by=member.user)
    return redirect("members", campaign_id)


@require_POST
def leave(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    campaigns.remove_member(member, by=member.user)
    messages.success(request, f"You have left {member.campaign}. Your ships came with you.")
    return redirect("campaigns")


@require_POST
def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    form = InviteForm(request.POST)
    if not form.is_valid():
        raise BadRequest("Choose a role and a time from the lists.")
    campaigns.create_invite(member, **form.cleaned_data)
    return redirect("members", campaign_id)


@require_POST
def revoke(request: HttpRequest, campaign_id: UUID, token: str) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    member.campaign.invites.filter(pk=token).delete()
    return redirect("members", campaign_id)


def _role_unchanged_message(member: Membership, offered: str) -> str:
    advice = "" if member.is_gm else " A GM can change your role on the Members tab."
    return (
        f"This link invites new members as {campaigns.ROLE_WITH_ARTICLE[offered]}. "
        f"You are already {campaigns.ROLE_WITH_ARTICLE[member.role]} in {member.campaign}, and stay one.{advice}"
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invite = find_valid_invite(token)
    if invite and (member := find_membership(current_user_or_guest(request), invite.campaign_id)):
        if member.role != invite.role:
            messages.info(request, _role_unchanged_message(member, invite.role))
        return redirect(invite.campaign)
    if invite is None or request.user.pk in invite.barred:
        return render(request, "campaigns/invalid_invite.html", status=404)
    if request.method == "POST":
        campaigns.join(invite, require_account(request))
        return redirect(invite.campaign)
    return render(request, "campaigns/join.html", {"invite": invite})
