"""Advice on the builder's form as it stands. Nothing here saves."""

import json
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter, ValidationError

from designs.advisor.forms import BuildItForMeForm
from designs.advisor.hints import hints_for_choices
from designs.advisor.unsaved_ship import UnsavedShip
from designs.common.amounts import format_price
from rules.advisor.candidates import Candidate
from rules.advisor.fixes import find_fixes
from rules.advisor.goals import Goal, advisor_config
from rules.advisor.locks import blocking_locks, has_parts, is_too_expensive_to_keep
from rules.advisor.proposals import Proposal, propose
from rules.engine.display import signed
from rules.engine.ship import Ship

_CHOICES = TypeAdapter(list[dict[str, str]])


@require_POST
def price_hints(request: HttpRequest, system_key: str) -> HttpResponse:
    draft = UnsavedShip.from_request(request, system_key)
    try:
        choices = _CHOICES.validate_json(request.POST.get("_choices", "[]"))
    except ValidationError:
        raise BadRequest("_choices is malformed.") from None
    ship = draft.ship()
    return JsonResponse({"hints": hints_for_choices(draft, ship, choices) if ship else []})


@require_POST
def fixes(request: HttpRequest, system_key: str) -> HttpResponse:
    """A list of fixes for each error on the sheet, in its order."""
    draft = UnsavedShip.from_request(request, system_key)
    if (ship := draft.ship()) is None:
        return JsonResponse({"errors": []})
    standing = draft.errors(ship)
    # A fix must not stretch a breach past what the GM waived, either.
    found = [fix for fix in find_fixes(draft.system, draft.tables, ship) if len(draft.errors(fix.ship)) < len(standing)]
    errors = [
        [
            {"label": fix.label, "change": signed(fix.delta), "fields": draft.fields_of(fix.ship)}
            for fix in found
            if (fix.problem.code, fix.problem.field) == (error.code, error.field)
        ]
        for error in standing
    ]
    return JsonResponse({"errors": errors})


@require_POST
def build_it_for_me(request: HttpRequest, system_key: str) -> HttpResponse:
    draft = UnsavedShip.from_request(request, system_key)
    if (ship := draft.ship()) is None:
        return render(request, "advisor/build_it_for_me.html", {"is_unreadable": True})
    form = BuildItForMeForm(draft, ship, request.POST if "_brief-kind" in request.POST else None)
    context: dict[str, Any] = {
        "form": form,
        "presets": [(name, json.dumps(values)) for name, values in form.presets()],
        "role": request.POST.get("_role", ""),
    }
    if form.is_valid():
        context |= _proposals_context(draft, ship, form)
    return render(request, "advisor/build_it_for_me.html", context)


def _proposals_context(draft: UnsavedShip, ship: Ship, form: BuildItForMeForm) -> dict[str, Any]:
    budget = form.cleaned_data["budget"]
    found, dropped = _search(draft, ship.model_copy(update={"budget": budget}), form)
    first = found[0]
    context: dict[str, Any] = {"locks": []}
    if first.falls_short:
        context["locks"] = [
            aim.label for aim in blocking_locks(draft.tables, first.trial, [*form.priorities, *form.kept_if_they_fit])
        ]
    if first.trial.errors:
        return context | {"obstacles": [error.message for error in first.trial.errors]}
    notices = [f"{form.roles.aims[key].label} didn't fit, so only those that are needed stay." for key in dropped]
    if form.cap_notice:
        notices.append(form.cap_notice)
    elif budget and not first.falls_short and 2 * first.trial.total < budget:
        notices.append("These priorities are met for under half the budget. Raise one to spend more.")
    budget = ship.budget if draft.edit_context.budget_is_locked else budget
    return context | {
        "proposals": [_proposal_card(draft, each, first.trial, budget) for each in found],
        "lacks": [aim.name for aim in first.lacks],
        "notices": notices,
    }


def _search(draft: UnsavedShip, ship: Ship, form: BuildItForMeForm) -> tuple[list[Proposal], list[str]]:
    """The proposals, and the aims that were to be kept if they fit and did not."""
    system = draft.system
    tables = draft.tables
    held = [key for key in form.kept_if_they_fit if has_parts(system, tables, ship, key)]
    if not any(is_too_expensive_to_keep(system, tables, ship, key) for key in held):
        found = propose(system, tables, ship, form.priorities, form.chosen_kind, form.role)
        if not (held and found[0].falls_short):
            return found, []
    priorities = form.priorities | dict.fromkeys(form.kept_if_they_fit, 0)
    return propose(system, tables, ship, priorities, form.chosen_kind, form.role), held


def _proposal_card(draft: UnsavedShip, proposal: Proposal, first: Candidate, budget: Any) -> dict[str, Any]:
    trial = proposal.trial
    system = draft.system
    aims = advisor_config(system).ranked
    return {
        "title": proposal.title,
        "kind": system.kind(trial.calculation),
        "price": format_price(trial.total, system),
        "figures": [(aim.label, aim.shown(trial)) for aim in aims if aim.is_met(trial)],
        "trade_offs": _trade_offs(aims, trial, first),
        "advice": [problem.message for problem in trial.advice],
        "stats": list(system.stat_block(trial.calculation)),
        "fields": json.dumps(draft.fields_of(trial.ship.model_copy(update={"budget": budget}))),
    }


def _trade_offs(aims: list[Goal], trial: Candidate, first: Candidate) -> list[str]:
    if trial is first:
        lacks = [aim.name for aim in aims if not aim.is_met(trial)]
        return [f"Goes without {', '.join(lacks)}."] if lacks else []
    changed = [aim for aim in aims if aim.shown(trial) != aim.shown(first)]
    words = []
    for verb, is_gain in (("Gains", True), ("Gives up", False)):
        if those := [aim for aim in changed if (aim.merit(trial) > aim.merit(first)) is is_gain]:
            listed = ", ".join(f"{aim.label.lower()} ({aim.shown(first)} → {aim.shown(trial)})" for aim in those)
            words.append(f"{verb} {listed}.")
    if saving := first.total - trial.total:
        words.append(f"Costs {format_price(abs(saving), trial.system)} {'less' if saving > 0 else 'more'}.")
    return words
