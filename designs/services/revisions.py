"""Finding the revisions that a reader may see. They are numbered without gaps, and the newest may have no row."""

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
    """By ship and number, in one query. Any that the reader may not see is left out."""
    found: dict[tuple[UUID, int], Revision] = {}
    stored: dict[UUID, set[int]] = {}
    for access, number in wanted:
        design = access.design
        if number == design.revision and (gathering := unsaved_revision(design)):
            found[design.pk, number] = gathering
        elif number in visible_revision_numbers(access):
            stored.setdefault(design.pk, set()).add(number)
    if stored:
        tests = reduce(or_, (Q(design_id=design_id, number__in=numbers) for design_id, numbers in stored.items()))
        rows = Revision.objects.filter(tests).select_related("editor")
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
    """For a drop-down: the newest, the named, the approved and the first, with `also`."""
    design = access.design
    seen = visible_revision_numbers(access)
    named = design.revisions.filter(number__gte=access.first_revision).exclude(label="")
    labels = dict(named.values_list("number", "label")[:_MAX_CHOICES])
    offered = {*seen[:_MAX_CHOICES], seen[-1], design.approved_revision or 0, *labels, *also}
    choices = []
    for number in sorted((number for number in offered if number in seen), reverse=True):
        marks = [
            mark for mark, at in (("approved", approved_revision_number(design)), ("current", seen[0])) if at == number
        ]
        choices.append((number, " · ".join(filter(None, (f"Revision {number}", labels.get(number), *marks)))))
    return choices
