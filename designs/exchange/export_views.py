"""The Export tab, and the downloads of a ship or a library."""

import json
from base64 import b64encode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designs.access import (
    current_user_or_guest,
    linked_ship_or_404,
    member_or_404,
    own_designs,
    ship_or_404,
    visible_designs,
)
from designs.common.downloads import download_response, file_stem
from designs.common.refusals import Refused
from designs.drawings.png import token_png
from designs.drawings.ship_drawings import TOKEN, link_preview_url, stored_ship_drawing
from designs.exchange.export_files import MAX_FILES, library_csv, library_zip, ship_file
from designs.exchange.export_text import chat_messages, plain_text
from designs.library.filters import LibraryFilter
from designs.sheets.stored_ships import stored_ship_state

_MAX_CSV_ROWS = 10_000


@require_safe
@never_cache
def export(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id)
    builder_state = stored_ship_state(access.design, access.design.waivers)
    has_link = access.can_share and access.design.link_token and not access.design.trashed
    context = {
        "access": access,
        "design": access.design,
        "tab": "export",
        "text": plain_text(builder_state),
        "chat": chat_messages(builder_state),
        "has_foundry_actor": builder_state.system.exchange.foundry_actor is not None,
        "link_preview_url": link_preview_url(access.design) if has_link else "",
    }
    return render(request, "exchange/export.html", context)


@require_safe
@never_cache
def download_ship_file(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = ship_or_404(request, design_id).design
    return download_response(ship_file(design), file_stem(design.name), "json")


@require_safe
@never_cache
def download_linked_ship_file(request: HttpRequest, token: str) -> HttpResponse:
    design = linked_ship_or_404(token)
    return download_response(ship_file(design), file_stem(design.name), "json")


@require_safe
@never_cache
def download_drawing(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = ship_or_404(request, design_id).design
    return download_response(stored_ship_drawing(design).standalone(), file_stem(design.name), "svg")


@require_safe
@never_cache
def download_token(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = ship_or_404(request, design_id).design
    token = token_png(stored_ship_drawing(design, TOKEN))
    return download_response(token, f"{file_stem(design.name)}-token", "png")


@require_safe
@never_cache
def download_foundry_actor(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = ship_or_404(request, design_id).design
    if (actor := design.rule_system.exchange.foundry_actor) is None:
        raise Http404
    # The token goes inside the file, since Foundry can't sign in to fetch it.
    token = token_png(stored_ship_drawing(design, TOKEN))
    token_url = f"data:image/png;base64,{b64encode(token).decode()}"
    foundry_actor = actor(stored_ship_state(design, []).sheet.calculation)
    foundry_actor["img"] = token_url
    foundry_actor["prototypeToken"]["texture"] = {"src": token_url}
    content = json.dumps(foundry_actor, indent=1)
    return download_response(content, f"{file_stem(design.name)}-foundry", "json")


@require_safe
@never_cache
def download_library(request: HttpRequest, kind: str, campaign_id: UUID | None = None) -> HttpResponse:
    """The ships that the library's filters find."""
    member = member_or_404(request, campaign_id) if campaign_id else None
    if kind not in ("csv", "zip"):
        raise Http404
    designs = visible_designs(member) if member else own_designs(current_user_or_guest(request)).filter(trashed=None)
    designs = LibraryFilter(request.GET, in_campaign=bool(member)).apply(designs).select_related("owner")
    max_ships = MAX_FILES if kind == "zip" else _MAX_CSV_ROWS
    if designs.count() > max_ships:
        raise Refused(f"That download holds {max_ships:,} ships at most. Narrow the list with a filter first.")
    write = library_zip if kind == "zip" else library_csv
    stem = file_stem(member.campaign.name if member else "", "ships")
    return download_response(write(designs.iterator()), stem, kind)
