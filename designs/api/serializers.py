"""Ships and campaigns as the API's JSON."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from ninja import Schema
from pydantic import Field

from designs.access import ShipAccess
from designs.api.services import notes_version
from designs.models import Design, Membership
from designs.services.waivers import match_waivers
from rules.engine.input_errors import InputError
from rules.engine.values import json_number
from rules.store.editions import edition_content, edition_tables

Json = dict[str, Any]
RowT = TypeVar("RowT", bound=Model)

# Read-only properties that a client might try to set, and how to set each instead.
_READ_ONLY_ADVICE = {
    "name": "Set file.name instead.",
    "edition_id": "Outside a campaign, put the tables in file.edition instead.",
    "campaign": "Move a ship on its page.",
    "hidden": "Hide or reveal a ship on its page.",
    "party": "Make a ship the party's on its page.",
    "review": "Submit or approve a ship on its page.",
    "owner": "A ship belongs to whoever made it.",
}


class Paging(Schema):
    page: int = Field(1, ge=1, le=1_000_000)
    page_size: int = Field(50, ge=1, le=200)


def paginate(request: HttpRequest, rows: QuerySet[RowT], paging: Paging, serialize: Callable[[RowT], Json]) -> Json:
    count = rows.count()
    end = paging.page * paging.page_size
    next_url = request.build_absolute_uri(f"{request.path}?page={paging.page + 1}&page_size={paging.page_size}")
    results = [serialize(row) for row in rows[end - paging.page_size : end]]
    return {"count": count, "next": next_url if end < count else None, "results": results}


def for_listing(designs: QuerySet[Design]) -> QuerySet[Design]:
    """Oldest first, so that editing ships while paging through them skips none."""
    return designs.select_related("owner").defer("file", "draft", "notes", "search_text").order_by("created", "id")


def ship_summary(request: HttpRequest, access: ShipAccess) -> Json:
    design = access.design
    return {
        "id": str(design.id),
        "version": design.version,
        "url": request.build_absolute_uri(design.get_absolute_url()),
        "name": design.name,
        "system": design.system,
        "kind": design.kind,
        "total": int(design.total),
        "legal": not design.error_count,
        "tags": design.tags,
        "owner": str(design.owner),
        "campaign": str(design.campaign_id) if design.campaign_id else None,
        "hidden": design.hidden,
        "party": design.party,
        "review": design.review or None,
        "editable": access.can_edit,
        "edition_id": design.edition_id,
        "created": design.created,
        "updated": design.updated,
    }


def ship_detail(
    request: HttpRequest, access: ShipAccess, *, edition: bool, set_aside: Iterable[InputError] = ()
) -> Json:
    design = access.design
    ship = design.ship
    sheet = design.rule_system.evaluate(ship, edition_tables(design.edition_id))
    tables = {"edition": edition_content(design.edition_id)} if edition else {}
    return {
        **ship_summary(request, access),
        "notes": design.notes,
        "notes_version": notes_version(design),
        "set_aside": [error._asdict() for error in set_aside],
        "waived": [
            {"code": error.problem.code, "field": error.problem.field, "reason": error.reason}
            for error in match_waivers(ship, sheet, design.waivers)
            if error.waived
        ],
        "sheet": sheet.as_json(),
        "file": design.file | tables,
    }


def read_only_errors(sent: Json, *states: Json) -> Iterator[InputError]:
    """Read-only properties that were sent with a value that the ship had neither before nor after."""
    for name, advice in _READ_ONLY_ADVICE.items():
        if name in sent and all(sent[name] != state[name] for state in states):
            yield InputError(name, f"This is read-only. {advice}")


def campaign_summary(request: HttpRequest, member: Membership) -> Json:
    campaign = member.campaign
    return {
        "id": campaign.id,
        "url": request.build_absolute_uri(campaign.get_absolute_url()),
        "name": campaign.name,
        "description": campaign.description,
        "role": member.role,
        "systems": [
            {
                "system": ruleset.system,
                "budget": None if ruleset.default_budget is None else json_number(ruleset.default_budget),
                "edition_id": ruleset.edition_id,
            }
            for ruleset in campaign.rulesets.all()
            if ruleset.enabled
        ],
    }
