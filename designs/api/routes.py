import re
from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from ninja import P, Query, QueryEx, Router
from ninja.errors import HttpError

from designs.access import (
    ShipAccess,
    can_build_in_campaign,
    can_edit_ship,
    find_ship,
    member_or_404,
    memberships_of,
    own_designs,
    owns_ship,
    require_account,
    visible_designs,
)
from designs.api import serializers, services
from designs.api.auth import PersonalToken
from designs.api.request_bodies import read_body
from designs.api.responses import error_schemas, json_response
from designs.api.schemas import CampaignPage, NewShip, SavedShip, ShipChange, ShipPage, request_body
from designs.api.serializers import Json, Paging
from designs.models import Design
from designs.services import ship_actions
from rules.engine.input_errors import InputError, InvalidInput

router = Router(auth=PersonalToken(), tags=["Saved ships"])

WithEdition = QueryEx[bool, P(description="False leaves the rule tables out of the answer's `file`.")]
_VERSION_PARAMETER = {
    "in": "query",
    "name": "version",
    "required": True,
    "schema": {"type": "integer", "minimum": 0, "maximum": 10**15},
}


def _ship_or_404(
    request: HttpRequest, ship_id: UUID, need: Callable[[ShipAccess], bool] = bool, *, lock: bool = False
) -> ShipAccess:
    access = find_ship(require_account(request), ship_id, lock=lock)
    if access is None:
        raise Http404
    if access.design.trashed:
        raise HttpError(404, f"This ship is in your trash. Restore it at {reverse('trash')}.")
    if not need(access):
        raise PermissionDenied
    return access


@router.get("/ships", response={200: ShipPage, **error_schemas()}, url_name="ships", operation_id="list_ships")
def list_ships(request: HttpRequest, paging: Query[Paging]) -> JsonResponse:
    """Your own ships, in campaigns or not, oldest first. The trash is left out."""
    user = require_account(request)
    roles: dict[UUID | None, str] = {member.campaign_id: member.role for member in memberships_of(user)}
    designs = serializers.for_listing(own_designs(user).filter(trashed=None))

    def serialize(design: Design) -> Json:
        return serializers.ship_summary(request, ShipAccess(user, design, roles.get(design.campaign_id)))

    return json_response(serializers.paginate(request, designs, paging, serialize))


@router.post(
    "/ships",
    response={201: SavedShip, **error_schemas(403, 404, 409, 413)},
    url_name="ships",
    operation_id="create_ship",
    openapi_extra=request_body(NewShip),
)
def create_ship(request: HttpRequest, edition: WithEdition = True) -> JsonResponse:
    """An illegal ship is saved too. A campaign supplies the tables, switches and budget; see `set_aside`."""
    user = require_account(request)
    body = read_body(request, NewShip)
    with transaction.atomic():
        member = member_or_404(request, body.fields.campaign, can_build_in_campaign) if body.fields.campaign else None
        design, set_aside = services.create_ship(
            body.ship, user, member, notes=body.fields.notes, tags=body.fields.tags
        )
    access = ShipAccess(user, design, member.role if member else None)
    set_aside += serializers.read_only_errors(body.read_only, serializers.ship_summary(request, access))
    response = json_response(serializers.ship_detail(request, access, edition=edition, set_aside=set_aside), 201)
    response["Location"] = reverse("api:ship", args=[design.id])
    return response


@router.get(
    "/ships/{ship_id}", response={200: SavedShip, **error_schemas(404)}, url_name="ship", operation_id="read_ship"
)
def read_ship(request: HttpRequest, ship_id: UUID, edition: WithEdition = True) -> JsonResponse:
    """Any ship that you may read on the site without its link. The answer can be changed and sent back with PUT."""
    return json_response(serializers.ship_detail(request, _ship_or_404(request, ship_id), edition=edition))


@router.put(
    "/ships/{ship_id}",
    response={200: SavedShip, **error_schemas(403, 404, 409, 413)},
    url_name="ship",
    operation_id="update_ship",
    openapi_extra=request_body(ShipChange, version=1),
)
def update_ship(request: HttpRequest, ship_id: UUID, edition: WithEdition = True) -> JsonResponse:
    """Replaces the whole file. A stale `version` is a 409, and changes nothing."""
    # Permission is checked twice, so that no lock is held while the body uploads.
    _ship_or_404(request, ship_id, can_edit_ship)
    body = read_body(request, ShipChange)
    with transaction.atomic():
        access = _ship_or_404(request, ship_id, can_edit_ship, lock=True)
        before = serializers.ship_summary(request, access)
        set_aside = services.update_ship(body, access)
    set_aside += serializers.read_only_errors(body.read_only, before, serializers.ship_summary(request, access))
    return json_response(serializers.ship_detail(request, access, edition=edition, set_aside=set_aside))


@router.delete(
    "/ships/{ship_id}",
    response={204: None, **error_schemas(403, 404, 409)},
    url_name="ship",
    operation_id="trash_ship",
    openapi_extra={"parameters": [_VERSION_PARAMETER]},
)
def trash_ship(request: HttpRequest, ship_id: UUID) -> HttpResponse:
    """Only its owner may. It can be restored on the site. A stale `version` is a 409, and changes nothing."""
    with transaction.atomic():
        access = _ship_or_404(request, ship_id, owns_ship, lock=True)
        version = request.GET.get("version", "")
        if not re.fullmatch(r"[0-9]{1,16}", version):
            raise InvalidInput(
                InputError("version", "This is required: add ?version= and the version that you last read.")
            )
        services.require_version(access.design, int(version))
        ship_actions.trash(access.design, by=access.actor)
    return HttpResponse(status=204)


@router.get(
    "/campaigns",
    response={200: CampaignPage, **error_schemas()},
    url_name="campaigns",
    operation_id="list_campaigns",
    tags=["Campaigns"],
)
def list_campaigns(request: HttpRequest, paging: Query[Paging]) -> JsonResponse:
    """Those that you are a member of, by name."""
    members = memberships_of(require_account(request)).prefetch_related("campaign__rulesets")
    serialize = partial(serializers.campaign_summary, request)
    return json_response(serializers.paginate(request, members, paging, serialize))


@router.get(
    "/campaigns/{campaign_id}/ships",
    response={200: ShipPage, **error_schemas(404)},
    url_name="campaign-ships",
    operation_id="list_campaign_ships",
    tags=["Campaigns"],
)
def list_campaign_ships(request: HttpRequest, campaign_id: UUID, paging: Query[Paging]) -> JsonResponse:
    """The ships that you see in its library, oldest first."""
    member = member_or_404(request, campaign_id)
    designs = serializers.for_listing(visible_designs(member))

    def serialize(design: Design) -> Json:
        return serializers.ship_summary(request, ShipAccess(member.user, design, member.role))

    return json_response(serializers.paginate(request, designs, paging, serialize))
