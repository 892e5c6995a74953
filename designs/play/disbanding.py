from designs.campaigns.models import Campaign
from designs.play import screen


def disband(campaign: Campaign) -> None:
    """Each vessel goes to its owner, who is then its GM. So a player's goes without the secrets that it held."""
    campaign.encounters.all().delete()
    gms = [member.user_id for member in campaign.memberships.all() if member.is_gm]
    campaign.vessels.filter(is_crews=False).exclude(owner__in=gms).update(owner=campaign.owner)
    screen.forget(campaign.vessels.exclude(owner__in=gms))
    campaign.vessels.update(campaign=None)
