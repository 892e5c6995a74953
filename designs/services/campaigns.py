"""Changes to a campaign and its members. Callers check permission, through designs.access."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from designs.access.campaign_locks import lock_campaign, lock_campaign_contents, lock_campaign_shared
from designs.common.refusals import Refused
from designs.models import Campaign, Design, Event, FleetShip, Invite, Membership, RefitPlan, Role, Ruleset
from designs.services import quotas
from designs.services.campaign_copies import keep_campaign_copy
from designs.services.campaign_crew import return_crew_to_owners
from designs.services.campaign_vessels import return_vessels_to_owners
from designs.services.feed import record_event
from designs.services.sharing import remove_from_campaign
from designs.services.trashed_campaign_ships import keep_copy_of_trashed_ship
from rules.store.editions import core_edition_ids
from rules.systems import SYSTEMS
from shipyard.accounts.models import User

MAX_VALID_INVITES = 20
ROLE_WITH_ARTICLE = {Role.GM.value: "a GM", Role.PLAYER.value: "a player", Role.VIEWER.value: "a viewer"}
# Every feed line that names someone other than its actor, so that remove_name_from_feeds can find them all.
_ROLE_CHANGED = "made {name} {role}"
_HANDED_OVER = "handed the campaign over to {name}"
_REMOVED = "removed {name} from the campaign"


def _lock_membership(member: Membership) -> Membership:
    """Lock the campaign and reload the member, so that two changes at once can't leave it without a GM."""
    campaign = lock_campaign(member.campaign_id)
    reloaded = campaign.memberships.select_related("user").filter(pk=member.pk).first()
    if reloaded is None:
        raise Refused("They are no longer in this campaign.")
    return reloaded


@transaction.atomic
def create_campaign(*, name: str, owner: User, systems: Collection[str] = tuple(SYSTEMS)) -> Membership:
    quotas.CAMPAIGNS.require_room(owner)
    campaign = Campaign.objects.create(name=name, owner=owner)
    editions = core_edition_ids()
    Ruleset.objects.bulk_create(
        Ruleset(campaign=campaign, system=key, enabled=key in systems, base_id=editions[key], edition_id=editions[key])
        for key in SYSTEMS
    )
    record_event(campaign.pk, owner, "started the campaign")
    return Membership.objects.create(campaign=campaign, user=owner, role=Role.GM)


@transaction.atomic
def create_invite(member: Membership, *, role: str, days: int) -> Invite:
    lock_campaign_shared(member.campaign_id)
    if member.campaign.invites.live().count() >= MAX_VALID_INVITES:
        raise Refused(f"A campaign can have {MAX_VALID_INVITES} invite links at once. Revoke one first.")
    expires = timezone.now() + timedelta(days=days)
    return Invite.objects.create(campaign=member.campaign, role=role, creator=member.user, expires=expires)


@transaction.atomic
def join(invite: Invite, user: User) -> Membership:
    """Add the user to the campaign. An existing member keeps their role."""
    lock_campaign_shared(invite.campaign_id)
    if user.pk in invite.barred and not invite.campaign.memberships.filter(user=user).exists():
        raise Refused("This link no longer works for you. Ask a GM for a new one.")
    member, is_new = Membership.objects.get_or_create(
        campaign=invite.campaign, user=user, defaults={"role": invite.role}
    )
    if is_new:
        record_event(invite.campaign_id, user, f"joined as {ROLE_WITH_ARTICLE[invite.role]}")
    return member


@transaction.atomic
def set_role(member: Membership, *, role: str, by: User) -> None:
    member = _lock_membership(member)
    if member.role == role:
        return
    if member.is_owner:
        raise Refused("The campaign's owner stays a GM. Hand the campaign over first.")
    member.role = role
    member.save()
    _revoke_invites(member, bar=True)
    record_event(member.campaign_id, by, _ROLE_CHANGED.format(name=member.user, role=ROLE_WITH_ARTICLE[role]))


@transaction.atomic
def hand_over(new_owner: Membership, *, by: User) -> None:
    new_owner = _lock_membership(new_owner)
    if new_owner.campaign.owner_id != by.pk or new_owner.is_owner:
        raise Refused("Only the owner can hand a campaign over, and only to another member.")
    new_owner.role = Role.GM
    new_owner.campaign.owner = new_owner.user
    new_owner.save()
    new_owner.campaign.save()
    record_event(new_owner.campaign_id, by, _HANDED_OVER.format(name=new_owner.user))


@transaction.atomic
def remove_member(member: Membership, *, by: User) -> None:
    """The member's ships leave with them.

    The campaign keeps their fleets, projects, vessels and crew, and a copy of each of their ships that it uses.
    """
    member = _lock_membership(member)
    campaign = member.campaign
    user = member.user
    if member.is_owner:
        raise Refused("A campaign can't be left without its owner. Hand it over first, or delete it.")
    lock_campaign_contents(campaign)
    ships = Design.objects.filter(campaign=campaign, owner=user)
    in_a_fleet = FleetShip.objects.filter(fleet__campaign=campaign).values("design_id")
    # The others carry on a refit that was planned on one of these.
    being_refitted = RefitPlan.objects.filter(vessel__campaign=campaign, vessel__design=F("design"))
    ships.filter(pk__in=being_refitted.values("design"), hidden=False, trashed=None).update(party=True)
    for design in ships.filter(Q(party=True) | Q(pk__in=in_a_fleet)):
        if design.trashed:
            keep_copy_of_trashed_ship(design)
        else:
            keep_campaign_copy(design, hidden=_is_only_in_hidden_fleets(design))
    for design in ships:
        remove_from_campaign(design, by=None)
    campaign.fleets.filter(owner=user).update(owner=campaign.owner)
    campaign.projects.filter(owner=user).update(owner=campaign.owner, party=True)
    for rows in (campaign.vessels, campaign.encounters, campaign.crew_members):
        rows.filter(owner=user).update(owner=campaign.owner)
    _revoke_invites(member, bar=by != user)
    member.delete()
    record_event(campaign.pk, by, "left the campaign" if by == user else _REMOVED.format(name=user))


def _is_only_in_hidden_fleets(design: Design) -> bool:
    """Whether players can see the ship, but not the fleets that it is in."""
    in_open_fleets = design.fleet_places.filter(fleet__campaign=design.campaign, fleet__hidden=False)
    return not (design.hidden or design.party or in_open_fleets.exists())


def remove_name_from_feeds(user: User) -> None:
    """Remove the user's name from every campaign's feed, including campaigns that they have left."""
    renamed = {
        line.format(name=user, role=role): line.format(name="a former member", role=role)
        for line in (_ROLE_CHANGED, _HANDED_OVER, _REMOVED)
        for role in ROLE_WITH_ARTICLE.values()
    }
    for event in Event.objects.filter(verb__in=renamed):
        event.verb = renamed[event.verb]
        event.save(update_fields=["verb"])
    # Version 0.1.0 wrote this under each copy that a campaign kept.
    Event.objects.filter(detail=f"{user} has the original.").update(detail="")


def _revoke_invites(member: Membership, *, bar: bool) -> None:
    """Delete the member's invites. With `bar`, also stop them using other invites to undo a removal or role change."""
    member.campaign.invites.filter(creator=member.user).delete()
    if not bar:
        return
    for invite in member.campaign.invites.live():
        invite.barred.append(member.user_id)
        invite.save(update_fields=["barred"])


@transaction.atomic
def delete_campaign(campaign: Campaign) -> None:
    """Every ship goes back to its owner, and every fleet to its owner with the ships that they own."""
    campaign = lock_campaign(campaign.pk)
    lock_campaign_contents(campaign)
    for fleet in campaign.fleets.all():
        fleet.ships.exclude(design__owner_id=fleet.owner_id).delete()
    campaign.fleets.update(campaign=None, hidden=False)
    # Projects go to a GM, because the owner of a private project can see its secrets.
    campaign.projects.update(campaign=None, owner=campaign.owner, hidden=False)
    return_vessels_to_owners(campaign)
    return_crew_to_owners(campaign)
    for design in campaign.designs.all():
        remove_from_campaign(design, by=None)
    campaign.delete()
