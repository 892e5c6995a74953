"""Finding the revisions that a user may see. They are numbered without gaps, and the newest may have no row."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from uuid import UUID

from django.db.models import Q
from django.http import Http404

from designs.access import ShipAccess
from designs.models import Design, Review, Revision
from designs.services.ship_saving import unsaved_revision

_MAX_CHOICES = 200


def visible_revision_numbers(access: ShipAccess) -> range:
    """Newest first."""
    return range(access.design.revision, access.first_revision - 1, -1)


def find_revisions(wanted: Iterable[tuple[ShipAccess, int]]) -> dict[tuple[UUID, int], Revision]:
    """Fetch revisions in one query, keyed by ship id and number. Those that the user may not see are left out."""
    found: dict[tuple[UUID, int], Revision] = {}
    stored: dict[UUID, set[int]] = {}
    for access, number in wanted:
        design = access.design
        if number == design.revision and (open_revision := unsaved_revision(design)):
            found[design.pk, number] = open_revision
        elif number in visible_revision_numbers(access):
            stored.setdefault(design.pk, set()).add(number)
    if stored:
        condition = reduce(or_, (Q(design_id=design_id, number__in=numbers) for design_id, numbers in stored.items()))
        rows = Revision.objects.filter(condition).select_related("editor")
        found |= {(revision.design_id, revision.number): revision for revision in rows}
    return found


def revision_or_404(access: ShipAccess, number: int) -> Revision:
    if revision := find_revisions([(access, number)]).get((access.design.pk, number)):
        return revision
    raise Http404


def approved_revision_number(design: Design) -> int | None:
    """The revision to mark as approved. The current one may have lost its approval without an edit."""
    if design.approved_revision == design.revision and design.review != Review.APPROVED:
        return None
    return design.approved_revision


def revision_choices(access: ShipAccess, *also: int) -> list[tuple[int, str]]:
    """Choices for a drop-down: the newest revisions, the labelled ones, the approved one, the first, and `also`."""
    design = access.design
    visible = visible_revision_numbers(access)
    labelled = design.revisions.filter(number__gte=access.first_revision).exclude(label="")
    labels = dict(labelled.values_list("number", "label")[:_MAX_CHOICES])
    numbers = {*visible[:_MAX_CHOICES], visible[-1], design.approved_revision or 0, *labels, *also}
    return [
        (number, _choice_text(design, number, labels.get(number)))
        for number in sorted(numbers, reverse=True)
        if number in visible
    ]


def _choice_text(design: Design, number: int, label: str | None) -> str:
    parts = [f"Revision {number}"]
    if label:
        parts.append(label)
    if number == approved_revision_number(design):
        parts.append("approved")
    if number == design.revision:
        parts.append("current")
    return " · ".join(parts)
