"""What the builder's script sends after each edit."""

import re
from dataclasses import dataclass
from typing import Self
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpRequest

from designs.ship_form.appearance_fields import MAX_POSITIONS_LENGTH, POSITIONS
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.engine.values import MAX_LONG_TEXT_LENGTH, one_line
from rules.models import Edition
from rules.store.editions import edition_tables

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)
_TAB = re.compile(r"[\w-]{1,40}", re.ASCII)
_RESUMED = re.compile(r"([\w-]{1,40})(?::([0-9]{1,15}))?", re.ASCII)
_FIELD = re.compile(r"[a-z][\w.-]{0,160}", re.ASCII)
_COUNTER = re.compile(r"[0-9]{1,15}")
# Longer than any field may be, so that what is too long is still refused as such.
_MAX_VALUE_LENGTH = 2 * MAX_LONG_TEXT_LENGTH
_MAX_RESUMED = 20


@dataclass(frozen=True)
class EditRequest:
    """The whole form as one tab has it. The page's own parameters start with an underscore."""

    design_id: UUID
    # The campaign that a new ship is for.
    campaign_id: UUID | None
    edition_id: str
    offered_edition_id: str
    stock_key: str
    view: str
    # False when the page only wants another view of the sheet.
    save: bool
    tab: str
    sequence: int
    # The last version that the tab is known to have seen; 0 for a new ship.
    base_version: int
    # The tabs whose unsent edits this one took over, each with its sequence number then. 0.1.0 stored no number.
    resumed_tabs: dict[str, int | None]
    values: dict[str, str]

    @classmethod
    def from_request(cls, request: HttpRequest) -> Self:
        posted = {name: texts[-1] for name, texts in request.POST.lists()}

        def parameter(name: str, pattern: re.Pattern[str], default: str | None = None) -> str:
            text = posted.get(name, "")
            if pattern.fullmatch(text):
                return text
            if text or default is None:
                raise BadRequest(f"{name} is missing or malformed.")
            return default

        campaign = parameter("_campaign", _UUID, "")
        resumed = _RESUMED.findall(posted.get("_resumes", ""))[-_MAX_RESUMED:]
        values = {name: _field_text(name, text) for name, text in posted.items() if _FIELD.fullmatch(name)}
        return cls(
            design_id=UUID(parameter("_ship", _UUID)),
            campaign_id=UUID(campaign) if campaign else None,
            edition_id=parameter("_edition", _TOKEN),
            offered_edition_id=parameter("_offer", _TOKEN, ""),
            stock_key=parameter("_stock", _TOKEN, ""),
            view=posted.get("_view", ""),
            save=posted.get("_save") != "0",
            tab=parameter("_tab", _TAB),
            sequence=int(parameter("_sequence", _COUNTER)),
            base_version=int(parameter("_version", _COUNTER)),
            resumed_tabs={tab: int(sequence) if sequence else None for tab, sequence in resumed},
            values=values,
        )


def _field_text(name: str, text: str) -> str:
    max_length = MAX_POSITIONS_LENGTH if name == POSITIONS else _MAX_VALUE_LENGTH
    return one_line(text[:max_length])


def tables_or_400(system: AnySystem, edition_id: str) -> Tables:
    try:
        tables = edition_tables(edition_id)
    except Edition.DoesNotExist:
        raise BadRequest("There is no such edition.") from None
    if type(tables) is not system.tables_type:
        raise BadRequest("That edition is of another system.")
    return tables
