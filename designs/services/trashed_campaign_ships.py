"""A player's ship that others rely on stays in the campaign, as a copy, when its owner trashes it."""

from designs.access import ship_access_for
from designs.models import Design
from designs.services.campaign_copies import is_visibly_used_by_others, keep_copy_if_used

# While these match, nobody has worked on the copy.
_COMPARED = ("version", "updated", "notes", "packed_tags", "review", "review_comment", "waivers")


def keep_copy_of_trashed_ship(design: Design) -> str:
    """Of a locked ship that is being trashed or deleted. Gives the warning for its owner, if there is one."""
    if design.campaign_id is None:
        return ""
    _lock_dependents(design)
    is_relied_on = is_visibly_used_by_others(design)
    # As with taking a ship out, a GM means it to be gone.
    if ship_access_for(design.owner, design).is_gm:
        warning = f"Others in {design.campaign} rely on “{design}”. It is gone from their library and fleets."
    else:
        keep_copy_if_used(design)
        design.party = False
        design.save(update_fields=["party"])
        warning = f"Others in {design.campaign} rely on “{design}”, so the campaign keeps a copy of it."
    return warning if is_relied_on else ""


def replace_copy_with_original(design: Design) -> None:
    """A locked ship that comes out of the trash takes its copy's place again, if that loses nothing."""
    if design.campaign_id is None:
        return
    copies = Design.objects.filter(parent=design, campaign_id=design.campaign_id, created__gte=design.trashed)
    # A copy that someone has locked is being worked on.
    for twin in copies.filter(trashed=None).select_for_update(skip_locked=True):
        if _is_untouched(twin, design):
            _lock_dependents(twin)
            twin.events.filter(verb__startswith="now keeps").delete()
            for rows in (twin.events, twin.fleet_places, twin.projects, twin.vessels):
                rows.update(design=design)
            design.party = twin.party
            design.save(update_fields=["party"])
            twin.delete()


def _is_untouched(twin: Design, original: Design) -> bool:
    if twin.link_token or any(getattr(twin, name) != getattr(original, name) for name in _COMPARED):
        return False
    labels = set(twin.revisions.values_list("number", "label"))
    is_in_a_private_fleet = twin.fleet_places.exclude(fleet__campaign=twin.campaign).exists()
    shares_a_fleet = twin.fleet_places.filter(fleet__ships__design=original).exists()
    has_no_new_labels = labels <= set(original.revisions.values_list("number", "label"))
    return has_no_new_labels and not is_in_a_private_fleet and not shares_a_fleet


def _lock_dependents(design: Design) -> None:
    for rows in (design.projects, design.vessels):
        list(rows.select_for_update().order_by("pk").values_list("pk"))
