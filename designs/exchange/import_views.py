"""The Import page: stat blocks get a preview first, and ship files are saved at once."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designs.access import can_build_in_campaign, member_or_404
from designs.common.amounts import format_price
from designs.common.refusals import Refused
from designs.exchange import saving
from designs.exchange.uploads import IncomingShip, is_zip, read_files
from designs.models import MAX_NOTES_LENGTH, Membership
from designs.services.campaign_rules import as_new_campaign_ship, require_enabled_ruleset
from designs.sheets.builder_state import BuilderState
from designs.sheets.panel import stat_block_lines
from rules.engine.display import counted
from rules.engine.file_formats import decode_text
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.reports import ImportResult
from rules.engine.tables import Tables
from rules.engine.text_import import MAX_TEXT_BYTES, STAT_BLOCK_SYSTEM, TOO_LONG, read_stat_blocks
from rules.store.editions import core_tables, edition_tables
from shipyard.accounts.guests import CookiesDisabled, get_or_create_user, set_guest_cookie

_MAX_EXPANDED_PREVIEWS = 3
_PLACEHOLDER = """Craft: Dustwren
Scale: Starfighter
Space: 5
Hull: 4D
…

One or many, from a wiki, a PDF or your own notes."""


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def import_ships(request: HttpRequest, campaign_id: UUID | None = None) -> HttpResponse:
    member = member_or_404(request, campaign_id, can_build_in_campaign) if campaign_id else None
    context: dict[str, Any] = {
        "member": member,
        "text": request.POST.get("text", ""),
        "max_length": MAX_TEXT_BYTES,
        "placeholder": _PLACEHOLDER,
    }
    try:
        if request.method == "POST" and (done := _handle_post(request, member, context)):
            return done
    except InvalidInput as invalid:
        context["faults"] = invalid.faults
    except Refused as refusal:
        context["faults"] = [refusal]
    except CookiesDisabled:
        context["faults"] = ["Shipyard needs its cookies to save a ship."]
    return set_guest_cookie(request, render(request, "exchange/import.html", context))


def _handle_post(request: HttpRequest, member: Membership | None, context: dict[str, Any]) -> HttpResponse | None:
    uploads = request.FILES.getlist("files")
    files = [(each.name or "", each.read()) for each in uploads]
    pasted = context["text"].strip()
    if is_pasted_file := pasted.startswith("{") and not pasted.startswith("{{"):
        files.append(("pasted.json", pasted.encode()))
    ship_files = [(name, raw) for name, raw in files if is_zip(raw) or name.lower().endswith(".json")]
    if ship_files and (len(ship_files) < len(files) or (pasted and not is_pasted_file)):
        raise InvalidInput(InputError("", "Choose stat blocks or ship files, not both at once."))
    if ship_files:
        return _save_and_redirect(request, member, read_files(ship_files))
    if sum(len(raw) for _, raw in files) > MAX_TEXT_BYTES:
        raise InvalidInput(TOO_LONG)
    context["text"] = "\n\n".join(filter(None, (context["text"], *(decode_text(raw) for _, raw in files))))
    return _preview_or_save_stat_blocks(request, member, context)


def _preview_or_save_stat_blocks(
    request: HttpRequest, member: Membership | None, context: dict[str, Any]
) -> HttpResponse | None:
    """Redirects after saving. Otherwise adds the previews to `context`."""
    ruleset = require_enabled_ruleset(member, STAT_BLOCK_SYSTEM.key) if member else None
    tables = edition_tables(ruleset.edition_id) if ruleset else core_tables(STAT_BLOCK_SYSTEM)
    found = read_stat_blocks(context["text"], tables)
    # A digest of the text that the preview showed. Browsers differ in the line ends that they send.
    digest = sha256(" ".join(context["text"].split()).encode()).hexdigest()
    wants_to_save = "save" in request.POST
    has_changed = wants_to_save and request.POST.get("digest", digest) != digest
    context |= {"digest": digest, "has_changed": has_changed}
    if wants_to_save and not has_changed:
        kept = set(request.POST.getlist("keep"))
        chosen = [each for index, each in enumerate(found) if str(index) in kept]
        return _save_and_redirect(request, member, [saving.from_stat_block(each) for each in chosen])
    if member and ruleset:
        found = [each._replace(ship=as_new_campaign_ship(each.ship, member, ruleset)) for each in found]
    context |= {
        "previews": [_preview(each, tables) for each in found],
        "are_open": len(found) <= _MAX_EXPANDED_PREVIEWS,
    }
    return None


def _preview(imported: ImportResult, tables: Tables) -> dict[str, Any]:
    builder_state = BuilderState.for_stored_ship(STAT_BLOCK_SYSTEM, tables, imported.ship, [])
    return {
        "imported": imported,
        "price": format_price(builder_state.sheet.total, builder_state.system),
        "errors": builder_state.errors,
        "stats": stat_block_lines(builder_state),
        "is_too_long": len(saving.import_notes(imported)) > MAX_NOTES_LENGTH,
    }


def _save_and_redirect(
    request: HttpRequest, member: Membership | None, incoming_ships: Iterable[IncomingShip]
) -> HttpResponse:
    designs, remarks = saving.save_imported_ships(incoming_ships, get_or_create_user(request), member)
    messages.success(request, " ".join((f"Imported {counted(len(designs), 'ship')}.", *sorted(remarks)[:5])))
    if len(designs) == 1:
        return redirect(designs[0])
    return redirect(member.campaign if member else "my-ships")
