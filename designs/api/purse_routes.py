"""The API's routes for purses and their ledgers."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, Literal
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, JsonResponse
from ninja import Query, Router
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StrictBool

from designs.access import is_campaign_gm, member_or_404
from designs.access.ledger_lines import ledger_lines
from designs.access.purses import campaign_purses, can_spend, purse_or_404
from designs.api.auth import PersonalToken
from designs.api.request_bodies import read_fields
from designs.api.responses import error_schemas, json_response
from designs.api.schemas import Page
from designs.api.serializers import Json, Paging, paginate
from designs.models import MAX_NAME_LENGTH, Purse
from designs.purses.export import entry_json
from designs.services import ledger, purses
from rules.engine.ship import StrictModel
from rules.engine.values import MAX_CREDITS, Text

router = Router(auth=PersonalToken(), tags=["Purses"])


def _require_name(name: str) -> str:
    if not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
        raise ValueError(f"This must be from 1 to {MAX_NAME_LENGTH} characters long.")
    return name.strip()


def _whole_credits(value: object) -> int:
    """3.0 counts; "3" and true don't."""
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise ValueError("This must be a whole number, with no quotes.")
    if not Decimal(value).is_finite() or not -MAX_CREDITS <= value <= MAX_CREDITS:
        raise ValueError(f"This can be at most {MAX_CREDITS:,} either side of zero.")
    if -1 < value < 1 or value != int(value):
        raise ValueError("This must be a whole number other than zero.")
    return int(value)


class NewPurse(StrictModel):
    name: Annotated[Text, AfterValidator(_require_name)]


class NewEntry(StrictModel):
    id: UUID = Field(description="Your own choice. The same id sent to this purse again counts once.")
    amount: Annotated[int, BeforeValidator(_whole_credits)] = Field(description="In credits. Negative for an expense.")
    note: Text = ""
    overdraw: StrictBool = Field(True, description="False stops a GM's expense from taking the balance below zero.")


class PurseSummary(BaseModel):
    id: UUID
    name: str
    balance: int


class PursePage(Page):
    results: list[PurseSummary]


class Entry(BaseModel):
    id: UUID
    status: Literal["posted", "waiting", "declined", "withdrawn"]
    number: int | None = Field(description="Its place in the ledger, once posted.")
    amount: int
    balance: int | None = Field(description="The purse's balance after it, once posted.")
    note: str
    description: str = Field(description="As the ledger shows it, naming any transfer or reversal.")
    cause: str | None = Field(description="The name of the ship, vessel or project that it is for.")
    by: str | None
    time: datetime


class EntryPage(Page):
    results: list[Entry]


def _request_body(model: type[BaseModel], **example: Any) -> dict[str, Any]:
    content = {"schema": model.model_json_schema(), "example": example}
    return {"requestBody": {"required": True, "content": {"application/json": content}}}


def _purse_json(purse: Purse) -> Json:
    return {"id": purse.id, "name": purse.name, "balance": purse.balance}


@router.get(
    "/campaigns/{campaign_id}/purses",
    response={200: PursePage, **error_schemas(404)},
    url_name="campaign-purses",
    operation_id="list_purses",
)
def list_purses(request: HttpRequest, campaign_id: UUID, paging: Query[Paging]) -> JsonResponse:
    """A campaign's purses, oldest first."""
    member = member_or_404(request, campaign_id)
    return json_response(paginate(request, campaign_purses(member), paging, _purse_json))


@router.post(
    "/campaigns/{campaign_id}/purses",
    response={201: PurseSummary, **error_schemas(403, 404, 409, 413)},
    url_name="campaign-purses",
    operation_id="create_purse",
    openapi_extra=_request_body(NewPurse, name="Party purse"),
)
def create_purse(request: HttpRequest, campaign_id: UUID) -> JsonResponse:
    """Only a GM may. A name that the campaign already uses is a 409."""
    member = member_or_404(request, campaign_id, is_campaign_gm)
    purse = purses.create_purse(member, read_fields(request, NewPurse).name)
    return json_response(_purse_json(purse), 201)


@router.get(
    "/purses/{purse_id}/entries",
    response={200: EntryPage, **error_schemas(404)},
    url_name="purse-entries",
    operation_id="list_entries",
)
def list_entries(request: HttpRequest, purse_id: UUID, paging: Query[Paging]) -> JsonResponse:
    """The posted entries, oldest first. Their amounts add up to the balance."""
    member, purse = purse_or_404(request, purse_id)
    page = paginate(
        request, purse.entries.posted().order_by("number").only("purse"), paging, lambda row: {"pk": row.pk}
    )
    entries = purse.entries.filter(pk__in=[row["pk"] for row in page["results"]]).order_by("number")
    return json_response(page | {"results": [entry_json(line) for line in ledger_lines(member, entries)]})


@router.post(
    "/purses/{purse_id}/entries",
    response={200: Entry, 201: Entry, 202: Entry, **error_schemas(403, 404, 409, 413)},
    url_name="purse-entries",
    operation_id="create_entry",
    openapi_extra=_request_body(NewEntry, id="0b0e7c1e-6f0a-4c56-9d53-3d1f6a2b8c47", amount=-500, note="Docking"),
)
def create_entry(request: HttpRequest, purse_id: UUID) -> JsonResponse:
    """201 if posted, 202 if it waits for a GM, and 200 for an id already sent. Only a GM sends a positive amount."""
    member, purse = purse_or_404(request, purse_id, can_spend)
    new = read_fields(request, NewEntry)
    if new.amount > 0 and not member.is_gm:
        raise PermissionDenied
    with transaction.atomic():
        ledger.lock_purses(member.campaign_id)
        is_repeat = purse.entries.filter(key=new.id).exists()
        entry = ledger.post(member, purse, new.amount, new.note, key=new.id, overdraw=new.overdraw)
        [line] = ledger_lines(member, purse.entries.filter(pk=entry.pk))
    status = 201 if entry.is_posted else 202
    return json_response(entry_json(line), 200 if is_repeat else status)
