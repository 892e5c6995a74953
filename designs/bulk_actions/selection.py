"""The ships that a list's selection form names."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import QueryDict

from designs.common.refusals import Refused
from designs.library.listing import MAX_SELECTED
from designs.models import Design


def selected_ids(post: QueryDict, listed: QuerySet[Design], matching: QuerySet[Design]) -> list[UUID]:
    """In the list's order. `listed` is every ship of the list, and `matching` those that its search finds."""
    if "all_matching" in post:
        # The value is the count that the user saw, so that nothing is done to ships that they didn't know of.
        if post["all_matching"] != str(matching.count()):
            raise Refused("The list has changed since you opened it, so nothing was done. Select the ships again.")
        ids = list(matching.values_list("pk", flat=True)[:MAX_SELECTED])
    else:
        ids = _ticked_ids(post.getlist("ship"), listed)
    if not ids:
        raise Refused("No ship in this list is selected.")
    return ids


def _ticked_ids(texts: list[str], listed: QuerySet[Design]) -> list[UUID]:
    if len(texts) > MAX_SELECTED:
        raise Refused(f"You can select at most {MAX_SELECTED:,} ships at once.")
    try:
        ticked = dict.fromkeys(UUID(text) for text in texts)
    except ValueError:
        raise Refused("That selection can't be read. Select the ships again.") from None
    found = set(listed.filter(pk__in=ticked).values_list("pk", flat=True))
    return [design_id for design_id in ticked if design_id in found]
