"""The GM's editor. Everything here changes the draft alone."""

from itertools import islice
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designs.access import is_campaign_gm, member_or_404, ruleset_or_404
from designs.common.refusals import Refused
from designs.house_rules import services
from designs.house_rules.draft import HouseRules, lock_ruleset, save_draft
from designs.house_rules.forms import RESET_ALL, HouseRowForm
from designs.house_rules.search import find_rows
from designs.models import Ruleset
from rules.engine.input_errors import InvalidInput
from rules.engine.values import MAX_BYTES, MAX_ROWS, one_line
from rules.house.changes import content_of
from rules.house.differences import RowDifference, differences
from rules.store.editions import core_edition_id, edition_tables

_MAX_NAMED = 20


def editor_url(ruleset: Ruleset, **query: str) -> str:
    return reverse("house-rules", args=[ruleset.campaign_id, ruleset.system], query=query)


def _describe_errors(rules: HouseRules) -> list[dict[str, Any]]:
    """Each clash, with the table and the row to mend it in."""
    return [
        {
            "message": clash.message,
            "table": clash.table,
            "table_title": rules.core.row_types()[clash.table].plural,
            "row": rules.content[clash.table].get(clash.key),
        }
        for clash in rules.clashes
    ]


def _overridden_core_changes(rules: HouseRules, core_changes: list[RowDifference]) -> list[str]:
    """The house values that stand in the way of a change to core."""
    held = {(row.table, row.key, cell.title): cell.new for row in rules.listed for cell in row.cells}
    return [
        f"{row.name}: {cell.title or 'the value'} stays {held[place]}"
        for row in core_changes
        for cell in row.cells
        if (place := (row.table, row.key, cell.title)) in held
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
    table = "" if query or request.GET.get("table") not in row_types else request.GET["table"]
    core_changes = differences(rules.system, content_of(rules.core), content_of(edition_tables(core_id)))
    context = {
        "member": member,
        "tab": "rules",
        "ruleset": ruleset,
        "query": query,
        "table": table,
        "row_type": {"title": row_types[table].title, "open": not row_types[table].fixed_keys} if table else None,
        "tables": [(name, row_type.plural) for name, row_type in row_types.items()],
        "found": list(islice(find_rows(rules, query, table), MAX_ROWS)) if query or table else None,
        "house_rules": rules.listed,
        "pending": rules.against(ruleset.edition_id) if ruleset.draft else [],
        "clashes": _describe_errors(rules),
        "core_moved": core_id != rules.base_id,
        "core_changes": core_changes,
        "overridden": _overridden_core_changes(rules, core_changes),
    }
    return render(request, "house_rules/editor.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit_row(request: HttpRequest, campaign_id: UUID, system_key: str, table: str, key: str = "") -> HttpResponse:
    """With no key, a new row."""
    member = member_or_404(request, campaign_id, is_campaign_gm)
    ruleset = ruleset_or_404(member, system_key)
    if request.method != "POST":
        form = _row_form(request, ruleset, table, key)
    else:
        with transaction.atomic():
            form = _row_form(request, lock_ruleset(ruleset), table, key)
            if form.is_valid():
                save_draft(ruleset, form.changed_rules)
                stays = form.resets and request.POST["reset"] != RESET_ALL
                if stays:
                    label = form[form.resets[0]].label
                    messages.success(request, f"Saved the row to the draft, with “{label}” back at core.")
                return redirect(request.path if stays else editor_url(ruleset, table=table))
    context = {
        "member": member,
        "tab": "rules",
        "ruleset": ruleset,
        "form": form,
        "table_title": form.row_type.plural,
        "row_title": form.row_type.title,
        "is_part": form.row_type.is_part,
        "is_open": not form.row_type.fixed_keys,
        "patterns": [] if key else [row for row in form.rules.content[table].values() if not row["retired"]],
    }
    return render(request, "house_rules/row.html", context)


def _row_form(request: HttpRequest, ruleset: Ruleset, table: str, key: str) -> HouseRowForm:
    rules = HouseRules.drafted(ruleset)
    if table not in rules.content:
        raise Http404
    if key not in rules.content[table] if key else rules.core.row_types()[table].fixed_keys:
        raise Http404
    form = HouseRowForm(
        request.POST if request.method == "POST" else None, rules, table, key, request.GET.get("like", "")
    )
    if (column := request.GET.get("column", "")) in form.names and not form.is_bound:
        form.fields[column].widget.attrs["autofocus"] = True
    return form


@require_POST
def change_draft(request: HttpRequest, campaign_id: UUID, system_key: str) -> HttpResponse:
    ruleset = ruleset_or_404(member_or_404(request, campaign_id, is_campaign_gm), system_key)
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
    ruleset = ruleset_or_404(member_or_404(request, campaign_id, is_campaign_gm), system_key)
    if "file" not in request.FILES:
        messages.error(request, "Choose a file to load.")
        return redirect(editor_url(ruleset))
    try:
        loaded = services.load_file(ruleset, request.FILES["file"].read(MAX_BYTES + 1))  # type: ignore[union-attr]
    except InvalidInput as unreadable:
        messages.error(request, f"Nothing was loaded. {' '.join(map(str, unreadable.faults[:3]))}")
        return redirect(editor_url(ruleset))
    if lacking := loaded.lacking:
        more = f"; and {len(lacking) - _MAX_NAMED:,} more" if len(lacking) > _MAX_NAMED else ""
        named = "; ".join(lacking[:_MAX_NAMED]) + more
        messages.error(request, f"Left out, because this campaign's core tables lack them: {named}.")
    if ruleset.draft is None:
        messages.success(request, "The file changes nothing in this campaign's rules.")
        return redirect(editor_url(ruleset))
    return redirect("house-rules-preview", campaign_id, system_key)
