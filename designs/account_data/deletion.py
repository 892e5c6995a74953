"""Deleting an account, without taking from a campaign what it still uses."""

from django.db import transaction
from django.db.models import Count, QuerySet

from designs.access import memberships_of
from designs.common.refusals import Refused
from designs.models import Campaign, PlayAction
from designs.services.campaigns import delete_campaign, remove_member, remove_name_from_feeds
from shipyard.accounts.models import User


def campaigns_to_hand_over(user: User) -> QuerySet[Campaign]:
    return user.owned_campaigns.alias(size=Count("memberships")).filter(size__gt=1).order_by("name")


def is_last_admin(user: User) -> bool:
    return [admin.pk for admin in User.objects.admins()] == [user.pk]


@transaction.atomic
def delete_account(user: User) -> None:
    # These locks stop two admins both leaving, and stop anyone joining a campaign that is about to be deleted.
    list(User.objects.admins().select_for_update(no_key=True).order_by("pk"))
    campaign_ids = memberships_of(user).values("campaign_id")
    list(Campaign.objects.filter(pk__in=campaign_ids).select_for_update().order_by("pk"))
    if is_last_admin(user):
        raise Refused("You are this site's only admin. Make someone else an admin first.")
    if shared := campaigns_to_hand_over(user).first():
        raise Refused(f"{shared} has other members. Hand it over to one of them first.")
    for member in memberships_of(user):
        if member.is_owner:
            delete_campaign(member.campaign)
        else:
            remove_member(member, by=user)
    remove_name_from_feeds(user)
    PlayAction.objects.filter(vessels__owner=user).delete()
    User.objects.filter(pk=user.pk).delete()
