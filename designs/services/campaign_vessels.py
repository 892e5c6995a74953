from django.db.models import F

from designs.models import UNDONE_BY_GM_TITLE, Campaign, PlayAction
from designs.services import vessel_secrets


def return_vessels_to_owners(campaign: Campaign) -> None:
    """For a campaign that is being deleted. Each owner becomes the GM, so a player's vessel loses its secrets."""
    campaign.encounters.all().delete()
    gms = [member.user_id for member in campaign.memberships.all() if member.is_gm]
    campaign.vessels.filter(player_controlled=False).exclude(owner__in=gms).update(owner=campaign.owner)
    players_vessels = campaign.vessels.exclude(owner__in=gms)
    vessel_secrets.delete_hidden_flaws(players_vessels)
    PlayAction.objects.filter(vessel__in=players_vessels, by_gm=True, undone=True).update(
        title=UNDONE_BY_GM_TITLE, log_lines=[]
    )
    campaign.vessels.exclude(carrier=None).exclude(carrier__owner=F("owner")).update(carrier=None)
    campaign.vessels.update(campaign=None)
