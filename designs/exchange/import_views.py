"""The Import page: stat blocks get a preview first, and ship files are saved at once."""

from hashlib import sha256
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designs.access import can_build_in_campaign, current_user_or_guest, member_or_404
from designs.common.amounts import format_price
from designs.common.refusals import Refused
from designs.exchange import saving
from designs.exchange.duplicates import ExistingShips
from designs.exchange.submission import Submission, sort_submission
from designs.exchange.uploads import read_files
from designs.models import Design, Membership
from designs.services.campaign_rules import as_new_campaign_ship, require_enabled_ruleset
from designs.sheets.builder_state import BuilderState
from designs.sheets.panel import stat_block_lines
from designs.ship_form.normalizing import normalize_for_builder
from rules.engine.display import counted
from rules.engine.input_errors import InvalidInput
from rules.engine.reports import ImportResult
from rules.engine.ship import MAX_NOTES_LENGTH, Ship
from rules.engine.tables import Tables
from rules.engine.text_import import MAX_TEXT_BYTES, STAT_BLOCK_SYSTEM, read_stat_blocks
from rules.store.editions import core_tables, edition_tables
from shipyard.accounts.guests import CookiesDisabled, get_or_create_user, set_guest_cookie

_MAX_EXPANDED_PREVIEWS = 3
_MAX_NAMED = 3
_MAX_REMARKS = 5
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
        "skip_duplicates": request.method != "POST" or "skip_duplicates" in request.POST,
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
    uploads = [(each.name or "", each.read()) for each in request.FILES.getlist("files")]
    submission = sort_submission(context["text"], uploads)
    if submission.ship_files:
        return _save_ship_files(request, member, submission, context)
    context["text"] = "\n\n".join(submission.texts)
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
        if chosen := [saving.from_stat_block(each) for index, each in enumerate(found) if str(index) in kept]:
            saved = saving.save_imported_ships(chosen, get_or_create_user(request), member)
            return _redirect_to_saved(request, member, saved.designs, sorted(saved.remarks))
        context["faults"] = ["Tick the ships to save."]
    if member and ruleset:
        found = [each._replace(ship=as_new_campaign_ship(each.ship, member, ruleset)) for each in found]
    existing = ExistingShips(current_user_or_guest(request), member, (each.ship.name for each in found))
    previews = [_preview(each, tables, existing) for each in found]
    context |= {
        "previews": previews,
        "duplicate_count": sum(preview["duplicate_of"] is not None for preview in previews),
        "are_open": len(found) <= _MAX_EXPANDED_PREVIEWS,
    }
    return None


def _preview(imported: ImportResult, tables: Tables, existing: ExistingShips) -> dict[str, Any]:
    builder_state = BuilderState.for_stored_ship(STAT_BLOCK_SYSTEM, tables, imported.ship, [])
    return {
        "imported": imported,
        "price": format_price(builder_state.sheet.total, builder_state.system),
        "errors": builder_state.errors,
        "stats": stat_block_lines(builder_state),
        "is_too_long": len(saving.import_notes(imported)) > MAX_NOTES_LENGTH,
        "duplicate_of": _duplicate_of(imported.ship, tables, existing),
        "has_namesake": bool(imported.ship.name) and imported.ship.name in existing.names,
    }


def _duplicate_of(ship: Ship, tables: Tables, existing: ExistingShips) -> Design | None:
    if ship.name not in existing.names:
        return None
    try:
        as_stored, _ = normalize_for_builder(ship, tables)
    except InvalidInput:
        return None
    return next(iter(existing.with_file(as_stored.as_file())), None)


def _save_ship_files(
    request: HttpRequest, member: Membership | None, submission: Submission, context: dict[str, Any]
) -> HttpResponse | None:
    """Redirects after saving. If every ship was skipped, adds that to `context`."""
    skips = context["skip_duplicates"]
    ships = read_files(submission.ship_files)
    saved = saving.save_imported_ships(ships, get_or_create_user(request), member, skip_duplicates=skips)
    if not saved.designs:
        context["all_skipped"] = _count_and_names(saved.duplicates)
        return None
    remarks = sorted(submission.remarks | saved.remarks)
    if saved.duplicates:
        outcome = "Skipped" if skips else "That includes"
        remarks.insert(0, f"{outcome} what you already had, {_count_and_names(saved.duplicates)}.")
    return _redirect_to_saved(request, member, saved.designs, remarks)


def _count_and_names(designs: list[Design]) -> str:
    names = ", ".join(f"“{design.short_name}”" for design in designs[:_MAX_NAMED])
    more = f" and {len(designs) - _MAX_NAMED:,} more" if len(designs) > _MAX_NAMED else ""
    return f"{counted(len(designs), 'ship')}: {names}{more}"


def _redirect_to_saved(
    request: HttpRequest, member: Membership | None, designs: list[Design], remarks: list[str]
) -> HttpResponse:
    messages.success(request, " ".join((f"Imported {counted(len(designs), 'ship')}.", *remarks[:_MAX_REMARKS])))
    if len(designs) == 1:
        return redirect(designs[0])
    return redirect(member.campaign if member else "my-ships")
