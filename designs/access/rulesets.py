"""Finding a campaign's rulesets. A system that is newer than the campaign gets its row here, turned off."""

from uuid import UUID

from django.db import transaction

from designs.access.campaign_locks import lock_campaign_shared
from designs.models import Ruleset
from rules.store.editions import core_edition_ids
from rules.systems import SYSTEMS


def ruleset_for(campaign_id: UUID, system_key: str) -> Ruleset:
    found = Ruleset.objects.filter(campaign_id=campaign_id, system=system_key).first()
    return found or _add_ruleset(campaign_id, system_key)


def all_rulesets(campaign_id: UUID) -> list[Ruleset]:
    found = {ruleset.system: ruleset for ruleset in Ruleset.objects.filter(campaign_id=campaign_id)}
    return [found.get(key) or _add_ruleset(campaign_id, key) for key in SYSTEMS]


@transaction.atomic
def _add_ruleset(campaign_id: UUID, system_key: str) -> Ruleset:
    lock_campaign_shared(campaign_id)
    core = core_edition_ids()[system_key]
    defaults = {"enabled": False, "base_id": core, "edition_id": core}
    return Ruleset.objects.get_or_create(campaign_id=campaign_id, system=system_key, defaults=defaults)[0]
