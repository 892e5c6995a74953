from django.db.models import F

from designs.models import Campaign, CrewAssignment


def return_crew_to_owners(campaign: Campaign) -> None:
    """For a campaign that is being deleted, once its vessels have gone back to their owners."""
    gms = [member.user_id for member in campaign.memberships.all() if member.is_gm]
    campaign.crew_members.filter(hidden=True).exclude(owner__in=gms).update(owner=campaign.owner)
    CrewAssignment.objects.filter(member__campaign=campaign).exclude(member__owner=F("vessel__owner")).delete()
    campaign.crew_members.update(campaign=None, hidden=False)
