import re
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from ninja import P, Query, QueryEx, Router
from ninja.errors import HttpError

from designs.access import (
    ShipAccess,
    account,
    builder,
    editor,
    find_ship,
    library,
    member_or_404,
    memberships,
    own_designs,
    owner,
)
from designs.api import answers, writing
from designs.api.answers import Json, Paging
from designs.api.auth import PersonalToken
from designs.api.bodies import read_body
from designs.api.schemas import CampaignPage, Conflict, NewShip, SavedShip, ShipChange, ShipPage, request_body
from designs.services import ships
from rules.api import Refusal
from rules.engine.input_errors import InputError, InvalidInput

router = Router(auth=PersonalToken(), tags=["Saved ships"])

WithEdition = QueryEx[bool, P(description="False leaves the rule tables out of the answer's `file`.")]
_VERSION_PARAMETER = {
    "in": "query",
    "name": "version",
    "required": True,
    "schema": {"type": "integer", "minimum": 0, "maximum": 10**15},
}


def _refusals(*statuses: int) -> dict[int, Any]:
    return {status: Conflict if status == 409 else Refusal for status in (401, *statuses, 422)}


def _json(content: Json, status: int = 200) -> JsonResponse:
    # Not through Ninja's schemas, which would turn a sheet's figures into the first type that fits.
    return JsonResponse(content, status=status, json_dumps_params={"ensure_ascii": False})


def _ship(
    request: HttpRequest, ship_id: UUID, need: Callable[[ShipAccess], bool] = bool, *, lock: bool = False
) -> ShipAccess:
    access = find_ship(account(request), ship_id, lock=lock)
    if access is None:
        raise Http404
    if access.design.trashed:
        raise HttpError(404, f"This ship is in your trash. Restore it at {reverse('trash')}.")
    if not need(access):
        raise PermissionDenied
    return access


@router.get("/ships", response={200: ShipPage, **_refusals()}, url_name="ships", operation_id="list_ships")
def list_ships(request: HttpRequest, paging: Query[Paging]) -> JsonResponse:
    """Your own ships, in campaigns or not, oldest first. The trash is left out."""
    user = account(request)
    roles: dict[UUID | None, str] = {member.campaign_id: member.role for member in memberships(user)}
    designs = answers.listed(own_designs(user).filter(trashed=None))
    return _json(
        answers.page_of(
            request,
            designs,
            paging,
            lambda design: answers.summary(request, ShipAccess(user, design, roles.get(design.campaign_id))),
        )
    )


@router.post(
    "/ships",
    response={201: SavedShip, **_refusals(403, 404, 409, 413)},
    url_name="ships",
    operation_id="create_ship",
    openapi_extra=request_body(NewShip),
)
def create_ship(request: HttpRequest, edition: WithEdition = True) -> JsonResponse:
    """An illegal ship is saved too. A campaign supplies the tables, switches and budget; see `set_aside`."""
    user, body = account(request), read_body(request, NewShip)
    with transaction.atomic():
        member = member_or_404(request, body.fields.campaign, builder) if body.fields.campaign else None
        design, set_aside = writing.create_ship(body.ship, user, member, notes=body.fields.notes, tags=body.fields.tags)
    access = ShipAccess(user, design, member.role if member else None)
    set_aside += answers.not_settable(body.echoed, answers.summary(request, access))
    response = _json(answers.whole_ship(request, access, edition=edition, set_aside=set_aside), 201)
    response["Location"] = reverse("api:ship", args=[design.id])
    return response


@router.get("/ships/{ship_id}", response={200: SavedShip, **_refusals(404)}, url_name="ship", operation_id="read_ship")
def read_ship(request: HttpRequest, ship_id: UUID, edition: WithEdition = True) -> JsonResponse:
    """Any ship that you may read on the site without its link. The answer can be changed and sent back with PUT."""
    return _json(answers.whole_ship(request, _ship(request, ship_id), edition=edition))


@router.put(
    "/ships/{ship_id}",
    response={200: SavedShip, **_refusals(403, 404, 409, 413)},
    url_name="ship",
    operation_id="update_ship",
    openapi_extra=request_body(ShipChange, version=1),
)
def update_ship(request: HttpRequest, ship_id: UUID, edition: WithEdition = True) -> JsonResponse:
    """Replaces the whole file. A stale `version` is a 409, and changes nothing."""
    # Asked twice, so that no lock is held while the body uploads.
    _ship(request, ship_id, editor)
    body = read_body(request, ShipChange)
    with transaction.atomic():
        access = _ship(request, ship_id, editor, lock=True)
        before = answers.summary(request, access)
        set_aside = writing.update_ship(body, access)
    set_aside += answers.not_settable(body.echoed, before, answers.summary(request, access))
    return _json(answers.whole_ship(request, access, edition=edition, set_aside=set_aside))


@router.delete(
    "/ships/{ship_id}",
    response={204: None, **_refusals(403, 404, 409)},
    url_name="ship",
    operation_id="trash_ship",
    openapi_extra={"parameters": [_VERSION_PARAMETER]},
)
def trash_ship(request: HttpRequest, ship_id: UUID) -> HttpResponse:
    """Only its owner may. It can be restored on the site. A stale `version` is a 409, and changes nothing."""
    with transaction.atomic():
        access, version = _ship(request, ship_id, owner, lock=True), request.GET.get("version", "")
        if not re.fullmatch(r"[0-9]{1,16}", version):
            raise InvalidInput(
                InputError("version", "This is required: add ?version= and the version that you last read.")
            )
        writing.require_version(access.design, int(version))
        ships.trash(access.design, by=access.actor)
    return HttpResponse(status=204)


@router.get(
    "/campaigns",
    response={200: CampaignPage, **_refusals()},
    url_name="campaigns",
    operation_id="list_campaigns",
    tags=["Campaigns"],
)
def list_campaigns(request: HttpRequest, paging: Query[Paging]) -> JsonResponse:
    """Those that you are a member of, by name."""
    members = memberships(account(request)).prefetch_related("campaign__rulesets")
    return _json(answers.page_of(request, members, paging, lambda member: answers.campaign_summary(request, member)))


@router.get(
    "/campaigns/{campaign_id}/ships",
    response={200: ShipPage, **_refusals(404)},
    url_name="campaign-ships",
    operation_id="list_campaign_ships",
    tags=["Campaigns"],
)
def list_campaign_ships(request: HttpRequest, campaign_id: UUID, paging: Query[Paging]) -> JsonResponse:
    """The ships that you see in its library, oldest first."""
    member = member_or_404(request, campaign_id)
    return _json(
        answers.page_of(
            request,
            answers.listed(library(member)),
            paging,
            lambda design: answers.summary(request, ShipAccess(member.user, design, member.role)),
        )
    )
