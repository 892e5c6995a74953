"""Saving the builder's edits, so that a tab never conflicts with itself or overwrites another."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self
from uuid import UUID

from django.core.exceptions import BadRequest
from django.db.models import F, Q
from django.http import HttpRequest
from django.utils import timezone

from designs.access import own_designs
from designs.models import Design
from rules.values import one_line
from shipyard.accounts.guests import writer

_TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)
_TAB = re.compile(r"[\w-]{1,40}", re.ASCII)
_FIELD = re.compile(r"[a-z][\w.-]{0,160}", re.ASCII)
_COUNTER = re.compile(r"[0-9]{1,15}")
# Longer than any field may be, so that what is too long is still refused as such.
_LONGEST_VALUE = 1000
_MOST_RESUMED = 20


class Outcome(StrEnum):
    UNTOUCHED = "untouched"
    SAVED = "saved"
    # These three leave the stored ship as it was.
    CONFLICT = "conflict"
    TRASHED = "trashed"
    GONE = "gone"

    @property
    def refused(self) -> bool:
        return self not in (Outcome.UNTOUCHED, Outcome.SAVED)


@dataclass(frozen=True)
class Edit:
    """The whole form as one tab has it. The page's own parameters start with an underscore."""

    design_id: UUID
    edition_id: str
    offered_edition_id: str
    stock_key: str
    view: str
    # False when the page only wants another view of the sheet.
    save: bool
    tab: str
    sequence: int
    # The version that the page opened on; 0 for a new ship.
    base_version: int
    # Closed tabs whose unsent edits this one took over.
    resumed_tabs: list[str]
    values: dict[str, str]

    @classmethod
    def from_request(cls, request: HttpRequest) -> Self:
        posted = {name: texts[-1] for name, texts in request.POST.lists()}

        def checked(name: str, pattern: re.Pattern[str], default: str | None = None) -> str:
            text = posted.get(name, "")
            if pattern.fullmatch(text):
                return text
            if text or default is None:
                raise BadRequest(f"{name} is missing or malformed.")
            return default

        try:
            design_id = UUID(posted.get("_ship", ""))
        except ValueError:
            raise BadRequest("_ship is missing or malformed.") from None
        return cls(
            design_id=design_id,
            edition_id=checked("_edition", _TOKEN),
            offered_edition_id=checked("_offer", _TOKEN, ""),
            stock_key=checked("_stock", _TOKEN, ""),
            view=posted.get("_view", ""),
            save=posted.get("_save") != "0",
            tab=checked("_tab", _TAB),
            sequence=int(checked("_sequence", _COUNTER)),
            base_version=int(checked("_version", _COUNTER)),
            resumed_tabs=_TAB.findall(posted.get("_resumes", ""))[-_MOST_RESUMED:],
            values={name: one_line(text[:_LONGEST_VALUE]) for name, text in posted.items() if _FIELD.fullmatch(name)},
        )


def autosave(request: HttpRequest, edit: Edit, columns: dict[str, Any]) -> Outcome:
    """A request that the browser gave up on may still arrive, late or twice. Neither does harm."""
    columns = {**columns, "last_tab": edit.tab, "last_sequence": edit.sequence, "updated": timezone.now()}
    if _update(request, edit, columns):
        return Outcome.SAVED
    if not edit.base_version:
        defaults = {**columns, "owner": writer(request), "edition_id": edit.edition_id}
        # If another of this tab's requests has just made it, this one is an ordinary edit after all.
        if Design.objects.get_or_create(pk=edit.design_id, defaults=defaults)[1] or _update(request, edit, columns):
            return Outcome.SAVED
    design = own_designs(request).filter(pk=edit.design_id).first()
    if design is None:
        return Outcome.GONE
    if design.trashed:
        return Outcome.TRASHED
    overtaken_by_itself = design.last_tab == edit.tab and design.last_sequence >= edit.sequence
    return Outcome.SAVED if overtaken_by_itself else Outcome.CONFLICT


def _update(request: HttpRequest, edit: Edit, columns: dict[str, Any]) -> bool:
    no_other_writer = Q(last_tab=edit.tab, last_sequence__lt=edit.sequence) | Q(version=edit.base_version)
    if edit.resumed_tabs:
        no_other_writer |= Q(last_tab__in=edit.resumed_tabs)
    design = own_designs(request).filter(no_other_writer, pk=edit.design_id, edition_id=edit.edition_id, trashed=None)
    return bool(design.update(**columns, version=F("version") + 1))
