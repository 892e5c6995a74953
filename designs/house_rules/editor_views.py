"""The GM's editor page, and actions on the whole draft. Nothing here changes the applied rules."""

from itertools import islice
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designs.access import is_campaign_gm, member_or_404, ruleset_or_404
from designs.common.refusals import Refused
from designs.house_rules import services
from designs.house_rules.draft import HouseRules
from designs.house_rules.search import find_rows
from designs.models import Ruleset
from rules.engine.input_errors import InvalidInput
from rules.engine.values import MAX_BYTES, MAX_ROWS, one_line
from rules.house.changes import content_of
from rules.house.differences import RowDifference, differences
from rules.house.stored_rules import StoredRules
from rules.store.editions import core_edition_id, edition_tables

_MAX_SKIPPED_LISTED = 20


def editor_url(ruleset: Ruleset, **query: str) -> str:
    return reverse("house-rules", args=[ruleset.campaign_id, ruleset.system], query=query)


def _describe_errors(rules: HouseRules) -> list[dict[str, Any]]:
    """Each error in the draft, with the table and the row to fix it in."""
    stored_rules = StoredRules(rules.system, rules.content)
    return [
        {
            "message": error.message,
            "table": error.table,
            "table_title": rules.core.row_types()[error.table].plural,
            "row": rules.content[error.table].get(error.key),
            "label": error.key and stored_rules.label(error.table, rules.content[error.table][error.key]),
        }
        for error in rules.errors
    ]


def _overridden_core_changes(rules: HouseRules, core_changes: list[RowDifference]) -> list[str]:
    """Describes each change to the core tables that a house value overrides."""
    house_values = {
        (row.table, row.key, cell.title): cell.new for row in rules.differences_from_core for cell in row.cells
    }
    return [
        f"{row.name}: {cell.title or 'the value'} stays {house_values[cell_id]}"
        for row in core_changes
        for cell in row.cells
        if (cell_id := (row.table, row.key, cell.title)) in house_values
    ]


@require_safe
@never_cache
def editor(request: HttpRequest, campaign_id: UUID, system_key: str) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    ruleset = ruleset_or_404(member, system_key)
    rules = HouseRules.drafted(ruleset)
    query = one_line(request.GET.get("q", ""))[:200]
    row_types = rules.core.row_types()
    core_id = core_edition_id(rules.system)
    table = request.GET.get("table", "")
    if query or table not in row_types:
        table = ""
    core_changes = differences(rules.system, content_of(rules.core), content_of(edition_tables(core_id)))
    context = {
        "member": member,
        "tab": "rules",
        "ruleset": ruleset,
        "query": query,
        "table": table,
        "row_type": {"title": row_types[table].title, "can_add": not row_types[table].fixed_keys} if table else None,
        "tables": [(name, row_type.plural) for name, row_type in row_types.items()],
        "results": list(islice(find_rows(rules, query, table), MAX_ROWS)) if query or table else None,
        "house_rules": rules.differences_from_core,
        "pending": rules.differences_from(ruleset.edition_id) if ruleset.draft else [],
        "table_errors": _describe_errors(rules),
        "core_changed": core_id != rules.base_id,
        "core_changes": core_changes,
        "overridden": _overridden_core_changes(rules, core_changes),
    }
    return render(request, "house_rules/editor.html", context)


@require_POST
def change_draft(request: HttpRequest, campaign_id: UUID, system_key: str) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    ruleset = ruleset_or_404(member, system_key)
    action = request.POST.get("action")
    version = request.POST.get("version", "")
    if action == "discard":
        services.discard_draft(ruleset, version)
        messages.success(request, "The draft is discarded.")
        return redirect(editor_url(ruleset))
    if action == "clear":
        services.clear_draft(ruleset, version)
    elif action == "previous":
        services.draft_previous(ruleset, version)
    elif action == "core":
        services.draft_core_update(ruleset)
    else:
        raise Refused("That isn't something that can be done to a draft.")
    return redirect("house-rules-preview", campaign_id, system_key)


@require_POST
def load_file(request: HttpRequest, campaign_id: UUID, system_key: str) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    ruleset = ruleset_or_404(member, system_key)
    if "file" not in request.FILES:
        messages.error(request, "Choose a file to load.")
        return redirect(editor_url(ruleset))
    try:
        raw = request.FILES["file"].read(MAX_BYTES + 1)  # type: ignore[union-attr]
        loaded = services.load_file(ruleset, raw)
    except InvalidInput as invalid:
        messages.error(request, f"Nothing was loaded. {' '.join(map(str, invalid.faults[:3]))}")
        return redirect(editor_url(ruleset))
    if skipped := loaded.skipped:
        more = f"; and {len(skipped) - _MAX_SKIPPED_LISTED:,} more" if len(skipped) > _MAX_SKIPPED_LISTED else ""
        listed = "; ".join(skipped[:_MAX_SKIPPED_LISTED]) + more
        messages.error(request, f"Left out, because this campaign's core tables lack them: {listed}.")
    if ruleset.draft is None:
        messages.success(request, "The file changes nothing in this campaign's rules.")
        return redirect(editor_url(ruleset))
    return redirect("house-rules-preview", campaign_id, system_key)
