"""The GM's page for adding or editing one row of the draft."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designs.access import is_campaign_gm, member_or_404, ruleset_or_404
from designs.house_rules.draft import HouseRules, lock_ruleset, save_draft
from designs.house_rules.editor_views import editor_url
from designs.house_rules.forms import RESET_ALL, HouseRowForm
from designs.models import Membership, Ruleset
from rules.house.related_rows import rows_in_use
from rules.house.stored_rules import StoredRules


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit_row(request: HttpRequest, campaign_id: UUID, system_key: str, table: str, key: str = "") -> HttpResponse:
    """With no key, adds a row."""
    member = member_or_404(request, campaign_id, is_campaign_gm)
    ruleset = ruleset_or_404(member, system_key)
    if request.method == "POST":
        return _save_row(request, member, ruleset, table, key)
    form = _form_or_404(request, ruleset, HouseRules.drafted(ruleset), table, key)
    column = request.GET.get("column", "")
    if column in form.names:
        form.fields[column].widget.attrs["autofocus"] = True
    return _render_form(request, member, ruleset, form)


@transaction.atomic
def _save_row(request: HttpRequest, member: Membership, ruleset: Ruleset, table: str, key: str) -> HttpResponse:
    rules = HouseRules.drafted(lock_ruleset(ruleset))
    if key and key not in rules.content.get(table, ()):
        # The row left the draft after its page was opened, so what was typed is offered as a new row.
        form = _form_or_404(request, ruleset, rules, table, key="")
        if request.POST.get("use") == "removed":
            return redirect(editor_url(ruleset, table=table))
        return _render_form(request, member, ruleset, form, was_discarded=True)
    form = _form_or_404(request, ruleset, rules, table, key)
    if not form.is_valid():
        return _render_form(request, member, ruleset, form)
    save_draft(ruleset, form.changed_rules)
    if form.resets and request.POST["reset"] != RESET_ALL:
        label = form[form.resets[0]].label
        messages.success(request, f"Saved the row to the draft, with “{label}” back at core.")
        return redirect(request.path)
    return redirect(editor_url(ruleset, table=table))


def _form_or_404(request: HttpRequest, ruleset: Ruleset, rules: HouseRules, table: str, key: str) -> HouseRowForm:
    if table not in rules.content:
        raise Http404
    if key and key not in rules.content[table]:
        raise Http404
    if not key and rules.core.row_types()[table].fixed_keys:
        raise Http404
    data = request.POST if request.method == "POST" else None
    applied = HouseRules.applied(ruleset).changes
    return HouseRowForm(data, rules, table, key, like=request.GET.get("like", ""), applied=applied)


def _heading(form: HouseRowForm) -> str:
    if not form.key:
        return f"New {form.row_type.title.lower()}"
    return StoredRules(form.rules.system, form.rules.content).label(form.table, form.row)


def _render_form(
    request: HttpRequest, member: Membership, ruleset: Ruleset, form: HouseRowForm, *, was_discarded: bool = False
) -> HttpResponse:
    offers_copies = form.row_type.needs_a_name and not (form.key or was_discarded)
    context = {
        "member": member,
        "tab": "rules",
        "ruleset": ruleset,
        "form": form,
        "table_title": form.row_type.plural,
        "heading": _heading(form),
        "is_part": form.row_type.is_part,
        "can_add": not form.row_type.fixed_keys,
        "rows_to_copy": rows_in_use(form.rules.content, form.table) if offers_copies else [],
        "was_discarded": was_discarded,
    }
    return render(request, "house_rules/row.html", context)
