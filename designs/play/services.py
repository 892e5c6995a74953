"""Commissioning, refitting and arranging vessels. Callers check permission, through designs.access."""

import re
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import F

from designs.access import PlayAccess, ShipAccess
from designs.campaigns.feed import record
from designs.history.revisions import revision_or_404
from designs.models import Revision
from designs.play.acting import lock, plain_line, write_deed
from designs.play.models import LONGEST_NAME, Encounter, Vessel
from designs.refusal import Refused
from designs.saving import lock as lock_design
from designs.saving import seal
from designs.terms import require_buildable

MOST_AT_ONCE = 50
MOST_IN_AN_ENCOUNTER = 60
MOST_VESSELS = 1000
MOST_ENCOUNTERS = 200


def _numbers(access: PlayAccess, name: str, count: int) -> Sequence[int]:
    """On from the highest that this person can see. A lone vessel with a new name has none."""
    pattern = re.compile(rf"{re.escape(name)}(?: ([0-9]{{1,6}}))?")
    names = access.vessels.filter(name__startswith=name, retired=False).values_list("name", flat=True)
    highest = max((int(match[1] or 1) for each in names if (match := pattern.fullmatch(each))), default=0)
    return range(highest + 1, highest + count + 1) if highest or count > 1 else [0]


def launch(access: PlayAccess, *, name: str, count: int, is_crews: bool, **columns: Any) -> list[Vessel]:
    """Inside a transaction. `columns` say what they are built from."""
    if access.vessels.filter(owner=access.user).count() + count > MOST_VESSELS:
        raise Refused(f"You can have {MOST_VESSELS:,} vessels here.")
    name, is_crews = name[: LONGEST_NAME - 8], is_crews or not access.is_gm or access.member is None
    columns |= {"owner": access.user, "campaign_id": access.campaign_id, "is_crews": is_crews}
    vessels = Vessel.objects.bulk_create(
        Vessel(name=f"{name} {number}" if number else name, number=number, **columns)
        for number in _numbers(access, name, count)
    )
    if access.campaign_id:
        what = f"{count} × {name}" if count > 1 else vessels[0].name
        record(access.campaign_id, access.user, f"commissioned {what}", gm_only=not is_crews)
    return vessels


def _sealed(ship: ShipAccess, number: int | None) -> Revision:
    design = lock_design(ship.design)
    revision = revision_or_404(ship, number or design.revision)
    require_buildable(ship, revision)
    if revision.number == design.revision:
        seal(design)
    return revision


@transaction.atomic
def commission(
    access: PlayAccess,
    ship: ShipAccess,
    *,
    name: str,
    count: int,
    is_crews: bool,
    revision: int | None = None,
    encounter: Encounter | None = None,
) -> list[Vessel]:
    built = _sealed(ship, revision)
    copied = {"system": built.system, "file": built.file, "edition_id": built.edition_id, "revision": built.number}
    vessels = launch(
        access, name=name or str(ship.design), count=count, is_crews=is_crews, design=ship.design, **copied
    )
    if encounter:
        bring_in(encounter, vessels)
    return vessels


@transaction.atomic
def refit(access: PlayAccess, vessel: Vessel, ship: ShipAccess, number: int) -> None:
    """Its state stays, and so its damage. It is a deed, so it can be undone."""
    built = _sealed(ship, number)
    vessel = next(each for each in lock(vessel.encounter_id, vessel.pk) if each == vessel)
    if built.number <= vessel.revision:
        raise Refused(f"It is already built to revision {vessel.revision}. A refit goes to a later one.")
    columns = {"file": built.file, "edition_id": built.edition_id, "revision": built.number}
    play, refitted = vessel.rule_system.play, Vessel(system=vessel.system, state=vessel.state, **columns)
    before, after = play.vitals(vessel.craft()), play.vitals(refitted.craft())
    if after.is_destroyed and not before.is_destroyed:
        raise Refused("Its damage is more than the new hull could hold. Repair it first.")
    news = f" It is now: {after.condition}." if after.condition != before.condition else ""
    told = plain_line(vessel, f"Refitted from revision {vessel.revision} to {built.number}.{news}")
    write_deed(access, vessel, "Refit", told, {vessel: columns})


def change(vessel: Vessel, **columns: Any) -> None:
    """What is not part of play, and so not in the log."""
    Vessel.objects.filter(pk=vessel.pk).update(**columns, version=F("version") + 1)


def start_encounter(access: PlayAccess, *, name: str, system: str) -> Encounter:
    if access.encounters.count() >= MOST_ENCOUNTERS:
        raise Refused(f"There can be {MOST_ENCOUNTERS} encounters here. End one first.")
    return Encounter.objects.create(name=name, system=system, owner=access.user, campaign_id=access.campaign_id)


@transaction.atomic
def bring_in(encounter: Encounter, vessels: Sequence[Vessel]) -> None:
    if len(lock(encounter.pk, *(vessel.pk for vessel in vessels))) > MOST_IN_AN_ENCOUNTER:
        raise Refused(f"An encounter holds {MOST_IN_AN_ENCOUNTER} vessels at most.")
    for vessel in vessels:
        if vessel.system != encounter.system or vessel.retired:
            raise Refused(f"“{encounter}” takes {encounter.rule_system.name} vessels that are in service.")
        change(vessel, encounter=encounter)


@transaction.atomic
def end_encounter(encounter: Encounter) -> None:
    """Its vessels stay as they are, each with its log."""
    for vessel in lock(encounter.pk):
        change(vessel, encounter=None)
    encounter.delete()
