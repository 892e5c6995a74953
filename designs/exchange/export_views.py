"""A ship, or a library, on its way out."""

import json
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designs.access import library, linked_ship_or_404, member_or_404, own_designs, ship_or_404, visitor
from designs.common.downloads import download, file_stem
from designs.common.refusals import Refused
from designs.exchange.files import MAX_FILES, library_csv, library_zip, ship_file
from designs.exchange.text import chat_messages, plain_text
from designs.library.filters import LibraryFilter
from designs.sheets.stored_ships import stored_state

_MAX_CSV_ROWS = 10_000


@require_safe
@never_cache
def export(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id)
    builder_state = stored_state(access.design, access.design.waivers)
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
def file(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = ship_or_404(request, design_id).design
    return download(ship_file(design), file_stem(design.name), "json")


@require_safe
@never_cache
def linked_file(request: HttpRequest, token: str) -> HttpResponse:
    design = linked_ship_or_404(token)
    return download(ship_file(design), file_stem(design.name), "json")


@require_safe
@never_cache
def foundry(request: HttpRequest, design_id: UUID) -> HttpResponse:
    design = ship_or_404(request, design_id).design
    if (actor := design.rule_system.exchange.foundry_actor) is None:
        raise Http404
    content = json.dumps(actor(stored_state(design, []).sheet.calculation), indent=1)
    return download(content, f"{file_stem(design.name)}-foundry", "json")


@require_safe
@never_cache
def whole_library(request: HttpRequest, kind: str, campaign_id: UUID | None = None) -> HttpResponse:
    """The ships that the library's filters find."""
    member = member_or_404(request, campaign_id) if campaign_id else None
    if kind not in ("csv", "zip"):
        raise Http404
    designs = library(member) if member else own_designs(visitor(request)).filter(trashed=None)
    designs = LibraryFilter(request.GET, in_campaign=bool(member)).apply(designs).select_related("owner")
    if designs.count() > (most := MAX_FILES if kind == "zip" else _MAX_CSV_ROWS):
        raise Refused(f"That download holds {most:,} ships at most. Narrow the list with a filter first.")
    write = library_zip if kind == "zip" else library_csv
    return download(write(designs.iterator()), file_stem(member.campaign.name if member else "", "ships"), kind)
