"""Changes to a saved ship from outside the builder's autosave."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from designs.models import Design, ship_columns
from rules.ship import Ship
from rules.store.editions import edition_tables
from rules.values import LONGEST_TEXT
from shipyard.accounts.guests import find_guest
from shipyard.accounts.models import User


def _locked(design: Design) -> Design:
    return Design.objects.select_for_update().get(pk=design.pk)


def _write(design: Design, ship: Ship) -> Design:
    sheet = design.rule_system.evaluate(ship, edition_tables(design.edition_id))
    for column, value in ship_columns(ship, sheet).items():
        setattr(design, column, value)
    # Open tabs see this as another writer's change.
    design.version += 1
    design.last_tab = ""
    design.save()
    return design


def _write_named(design: Design, name: str) -> Design:
    if design.draft:
        design.draft = [[field, name if field == "name" else text] for field, text in design.draft]
    return _write(design, design.ship.model_copy(update={"name": name}))


@transaction.atomic
def rename(design: Design, *, name: str) -> Design:
    return _write_named(_locked(design), name)


def copy(design: Design) -> Design:
    """The copy keeps the edition, and so the price."""
    suffix = " (copy)"
    twin = Design(
        owner_id=design.owner_id,
        edition_id=design.edition_id,
        system=design.system,
        file=design.file,
        draft=design.draft,
    )
    return _write_named(twin, str(design)[: LONGEST_TEXT - len(suffix)] + suffix)


@transaction.atomic
def move_to_edition(design: Design, *, edition_id: str) -> Design:
    design = _locked(design)
    design.edition_id = edition_id
    return _write(design, design.ship)


def trash(design: Design) -> None:
    Design.objects.filter(pk=design.pk).update(trashed=timezone.now())


def restore(design: Design) -> None:
    Design.objects.filter(pk=design.pk).update(trashed=None)


def adopt_guest_ships(request: HttpRequest | None, user: User, **signal: Any) -> None:
    """A guest's ships follow them into the account that they sign in to."""
    # The guest's row stays: deleting it would take along a ship that another tab is saving just now.
    if request and (guest := find_guest(request)):
        Design.objects.filter(owner=guest).update(owner=user)
