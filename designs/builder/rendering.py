"""The builder's page, and the context of the panel that is redrawn after each edit."""

from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from designs.builder.form import ShipForm
from designs.builder.form_annotations import error_marks, form_annotations
from designs.builder.live_drawing import drawing_context
from designs.models import Design
from designs.sheets.builder_state import BuilderState
from designs.sheets.edit_context import EditContext
from designs.sheets.panel import BREAKDOWN, panel_context
from designs.sheets.rules_update import RulesUpdate
from designs.sheets.summary import sheet_summary
from designs.ship_form.appearance_fields import APPEARANCE_FIELDS
from designs.ship_form.parsing import form_values
from designs.ship_form.systems import layout_for
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.store.editions import edition_tables
from shipyard.accounts.guests import set_guest_cookie


class PageParameters(NamedTuple):
    """What the page's script sends back with every edit."""

    design_id: UUID
    edition_id: str
    offered_edition_id: str = ""
    stock_key: str = ""
    # 0 until the ship is saved.
    version: int = 0


def render_builder(
    request: HttpRequest, system: AnySystem, ship: Ship, edit_context: EditContext, parameters: PageParameters
) -> HttpResponse:
    tables = edition_tables(parameters.edition_id)
    design = edit_context.design
    locked_fields = {"budget"} if edit_context.budget_is_locked else set()
    values = form_values(ship, layout_for(system, tables))
    if design and design.draft:
        values = dict(design.draft) | {name: values[name] for name in locked_fields}
    builder_state = BuilderState.from_form(system, tables, values, edit_context, last_valid_ship=lambda: ship)
    design_or_member = design or edit_context.member
    campaign = design_or_member.campaign if design_or_member else None
    if campaign:
        new_ship_url = reverse("campaign-build", args=[campaign.pk, system.key])
    else:
        new_ship_url = reverse("build", args=[system.key])
    context = builder_panel_context(
        builder_state,
        edit_context,
        design,
        view=BREAKDOWN,
        edition_id=parameters.edition_id,
        offered_edition_id=parameters.offered_edition_id,
    )
    context |= drawing_context(builder_state)
    context |= {
        "system": system,
        "parameters": parameters,
        "campaign": campaign,
        "new_ship_url": new_ship_url,
        "form": ShipForm(builder_state.form_layout, values, locked_fields),
        "hidden_fields": [(field.path, values.get(field.path, "")) for field in APPEARANCE_FIELDS],
        "sections": builder_state.form_layout.sections,
    }
    return set_guest_cookie(request, render(request, "builder/page.html", context))


def builder_panel_context(
    builder_state: BuilderState,
    edit_context: EditContext,
    design: Design | None,
    *,
    view: str,
    edition_id: str,
    offered_edition_id: str,
) -> dict[str, Any]:
    system = builder_state.system
    is_on_core_rules = not (offered_edition_id or edit_context.campaign_id)
    script_state = form_annotations(builder_state, edit_context) | {
        "total": str(builder_state.sheet.total),
        "summary": sheet_summary(builder_state),
        "stale": builder_state.stale,
        "errors": error_marks(builder_state),
        "kind": system.kind(builder_state.sheet.calculation),
    }
    rules_update = RulesUpdate.of(builder_state, edition_tables(offered_edition_id)) if offered_edition_id else None
    return {
        **panel_context(builder_state, view),
        "rules_url": _rules_url(system.key, "" if is_on_core_rules else edition_id),
        "state": script_state,
        "offer": rules_update,
        "offered_edition_id": offered_edition_id,
        "edit_context": edit_context,
        "design": design,
    }


@lru_cache(maxsize=64)
def _rules_url(system_key: str, edition_id: str) -> str:
    return reverse("rules:system", args=[system_key], query={"edition": edition_id} if edition_id else None)
