"""A ship that others rely on stays in the campaign, as a copy, when its owner trashes it."""

from designs.access import ship_access_for
from designs.models import Design
from designs.services.campaign_copies import (
    KEPT_COPY_VERB,
    is_used_by_others,
    is_visibly_used_by_others,
    keep_copy_if_used,
)

# While these match, nobody has worked on the copy.
_COMPARED_FIELDS = (
    "version",
    "updated",
    "notes",
    "packed_tags",
    "portrait_digest",
    "review",
    "review_comment",
    "waivers",
)


def keep_copy_of_trashed_ship(design: Design) -> str:
    """Call this when a locked ship is trashed or deleted. Returns a warning for its owner, or an empty string."""
    campaign = design.campaign
    if campaign is None:
        return ""
    _lock_dependents(design)
    is_gm = ship_access_for(design.owner, design).is_gm
    should_warn = is_used_by_others(design) if is_gm else is_visibly_used_by_others(design)
    # A copy would belong to the campaign's owner, so none is kept when that is who wants the ship gone.
    if design.owner_id == campaign.owner_id:
        warning = f"Others in {campaign} rely on “{design}”. It is gone from their library and fleets."
    else:
        keep_copy_if_used(design)
        design.party = False
        design.save(update_fields=["party"])
        warning = f"Others in {campaign} rely on “{design}”, so the campaign keeps a copy of it."
    return warning if should_warn else ""


def replace_copy_with_original(design: Design) -> str:
    """When a locked ship is restored from the trash, let it replace the campaign's copy if nobody has changed that.

    Returns a notice for its owner if the copy stays, or else an empty string.
    """
    if design.campaign_id is None:
        return ""
    copies = Design.objects.filter(parent=design, campaign_id=design.campaign_id, created__gte=design.trashed)
    # A copy that someone has locked is being worked on.
    for campaign_copy in copies.filter(trashed=None).select_for_update(skip_locked=True):
        if _is_untouched(campaign_copy, design):
            _lock_dependents(campaign_copy)
            campaign_copy.events.filter(verb=KEPT_COPY_VERB).delete()
            for rows in (
                campaign_copy.events,
                campaign_copy.fleet_places,
                campaign_copy.projects,
                campaign_copy.vessels,
            ):
                rows.update(design=design)
            design.party = campaign_copy.party
            design.save(update_fields=["party"])
            campaign_copy.delete()
    remaining = copies.filter(trashed=None, events__verb=KEPT_COPY_VERB)
    # A player must not learn of a copy that was kept for a GM's hidden fleet.
    if any(ship_access_for(design.owner, campaign_copy).can_view for campaign_copy in remaining):
        return f"The campaign's copy of “{design}” was changed or used while yours was in the trash, so both stay."
    return ""


def _is_untouched(campaign_copy: Design, original: Design) -> bool:
    if campaign_copy.link_token or any(
        getattr(campaign_copy, name) != getattr(original, name) for name in _COMPARED_FIELDS
    ):
        return False
    labels = set(campaign_copy.revisions.values_list("number", "label"))
    is_in_a_private_fleet = campaign_copy.fleet_places.exclude(fleet__campaign=campaign_copy.campaign).exists()
    shares_a_fleet = campaign_copy.fleet_places.filter(fleet__ships__design=original).exists()
    has_no_new_labels = labels <= set(original.revisions.values_list("number", "label"))
    return has_no_new_labels and not is_in_a_private_fleet and not shares_a_fleet


def _lock_dependents(design: Design) -> None:
    for rows in (design.projects, design.vessels):
        list(rows.select_for_update().order_by("pk").values_list("pk"))
