"""All that an account holds, as a zip. Fields are named one by one, so that no secret slips in."""

import json
from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Prefetch
from django.utils import timezone
from django.utils.text import slugify

from designs.access import FleetAccess, memberships_of, own_designs, own_fleets, visible_events
from designs.crew.roster import export_crew
from designs.engineering.archive import projects_of
from designs.models import Design, Membership, Portrait, Revision
from designs.play.account_export import export_vessels
from designs.purses.export import export_purses
from designs.services.ship_saving import unsaved_revision
from rules.store.editions import edition_content
from shipyard.accounts.models import User

Json = dict[str, Any]


def write_archive(user: User, target: IO[bytes]) -> None:
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for name, content in _files(user):
            if isinstance(content, bytes):
                archive.writestr(name, content, ZIP_STORED)
            else:
                archive.writestr(name, json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1))


def _files(user: User) -> Iterator[tuple[str, Any]]:
    editions: dict[str, Json] = {}

    def include_edition(edition_id: str) -> Json:
        if edition_id not in editions:
            editions[edition_id] = edition_content(edition_id)
        return editions[edition_id]

    ships = []
    history = Prefetch("revisions", Revision.objects.select_related("editor").order_by("number"))
    designs = own_designs(user).select_related("editor").prefetch_related(history)
    for design in designs.iterator(chunk_size=100):
        stem = f"{slugify(design.name)[:60] or 'ship'}-{design.id}"
        name = f"{stem}.json"
        revisions = list(design.revisions.all())
        if newest := unsaved_revision(design):
            newest.editor = design.editor
            revisions.append(newest)
        for revision in revisions:
            include_edition(revision.edition_id)
        paths: Json = {"file": f"ships/{name}", "revisions": f"revisions/{name}", "portrait": None}
        if portrait := _portrait_image(design):
            paths["portrait"] = f"portraits/{stem}.webp"
            yield paths["portrait"], portrait
        ships.append(_ship_json(design) | paths)
        yield f"ships/{name}", {**design.file_with_notes, "edition": include_edition(design.edition_id)}
        yield f"revisions/{name}", [_revision_json(revision) for revision in revisions]
    yield from ((f"editions/{edition_id}.json", content) for edition_id, content in editions.items())

    yield "account.json", _account_json(user, ships)


def _portrait_image(design: Design) -> bytes | None:
    """Fetched for one ship at a time, so that only one image is ever in memory."""
    if not design.portrait_digest:
        return None
    image = Portrait.objects.filter(design=design).values_list("sheet_image", flat=True).first()
    return bytes(image) if image else None


def _account_json(user: User, ships: list[Json]) -> Json:
    members = {member.campaign_id: member for member in memberships_of(user)}
    fleets = []
    for fleet in own_fleets(user):
        member = members.get(fleet.campaign_id) if fleet.campaign_id else None
        fleets.append(_fleet_json(FleetAccess(user, fleet, member)))
    return {
        "format": 1,
        "downloaded": timezone.now(),
        "profile": {"name": user.username, "email": user.email, "joined": user.date_joined},
        "api_tokens": list(user.api_tokens.values("name", "created")),
        "ships": ships,
        "fleets": fleets,
        "projects": list(projects_of(user, members.values())),
        "vessels": list(export_vessels(user, members.values())),
        "purses": list(export_purses(members.values())),
        "crew": list(export_crew(user, members.values())),
        "campaigns": [_campaign_json(member) for member in members.values()],
    }


def _ship_json(design: Design) -> Json:
    return {
        "id": design.id,
        "name": design.name,
        "system": design.system,
        "total": int(design.total),
        "edition": design.edition_id,
        "notes": design.notes,
        "tags": design.tags,
        "unreadable_typing": dict(design.draft) if design.draft else None,
        "copied_from": design.parent_name,
        "campaign": design.campaign_id,
        "review": design.review,
        "review_comment": design.review_comment,
        "waivers": [{"code": waiver["breach"]["code"], "reason": waiver["reason"]} for waiver in design.waivers],
        "created": design.created,
        "updated": design.updated,
        "trashed": design.trashed,
    }


def _revision_json(revision: Revision) -> Json:
    return {
        "number": revision.number,
        "label": revision.label,
        "cause": revision.cause,
        "editor": str(revision.editor) if revision.editor else None,
        "updated": revision.updated,
        "total": int(revision.total),
        "edition": revision.edition_id,
        "file": revision.file,
    }


def _fleet_json(access: FleetAccess) -> Json:
    fleet = access.fleet
    rows = fleet.ships.filter(design__in=access.ships).values_list("design_id", "design__name", "quantity")
    return {
        "id": fleet.id,
        "name": fleet.name,
        "system": fleet.system,
        "budget": fleet.budget or None,
        "campaign": fleet.campaign_id,
        "ships": [{"id": design_id, "name": name, "quantity": quantity} for design_id, name, quantity in rows],
    }


def _campaign_json(member: Membership) -> Json:
    campaign = member.campaign
    own_events = visible_events(member).filter(actor_id=member.user_id)
    lines = own_events.values_list("created", "verb", "design__name", "detail")
    # The owner gets the house rules, because deleting the account also deletes a campaign with no other members.
    rulesets = campaign.rulesets.all() if member.is_owner else ()
    return {
        "id": campaign.id,
        "name": campaign.name,
        "description": campaign.description,
        "role": member.role,
        "owner": member.is_owner,
        "joined": member.joined,
        "rules": {rules.system: {"budget": rules.budget or None, "house_rules": rules.changes} for rules in rulesets},
        "feed": [dict(zip(("time", "did", "ship", "detail"), line, strict=True)) for line in lines],
    }
