"""The Export tab, and the downloads of a ship or a library."""

import json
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
    context = {
        "access": access,
        "design": access.design,
        "tab": "export",
        "text": plain_text(builder_state),
        "chat": chat_messages(builder_state),
        "has_foundry_actor": builder_state.system.exchange.foundry_actor is not None,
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
def download_foundry_actor(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = ship_or_404(request, design_id).design
    if (actor := design.rule_system.exchange.foundry_actor) is None:
        raise Http404
    content = json.dumps(actor(stored_ship_state(design, []).sheet.calculation), indent=1)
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
