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
    unsaved = UnsavedShip.from_request(request, system_key)
    try:
        choices = _CHOICES.validate_json(request.POST.get("_choices", "[]"))
    except ValidationError:
        raise BadRequest("_choices is malformed.") from None
    ship = unsaved.ship()
    return JsonResponse({"hints": hints_for_choices(unsaved, ship, choices) if ship else []})


@require_POST
def fixes(request: HttpRequest, system_key: str) -> HttpResponse:
    """A list of fixes for each error on the sheet, in its order."""
    unsaved = UnsavedShip.from_request(request, system_key)
    if (ship := unsaved.ship()) is None:
        return JsonResponse({"errors": []})
    unwaived = unsaved.errors(ship)
    # A fix must not go further past a limit than the GM has waived, either.
    found = find_fixes(unsaved.system, unsaved.tables, ship)
    found = [fix for fix in found if len(unsaved.errors(fix.ship)) < len(unwaived)]
    errors = [
        [
            {
                "label": fix.label,
                "change": signed(fix.delta) if fix.delta else "",
                "fields": unsaved.fields_of(fix.ship),
            }
            for fix in found
            if (fix.problem.code, fix.problem.field) == (error.code, error.field)
        ]
        for error in unwaived
    ]
    return JsonResponse({"errors": errors})


@require_POST
def build_it_for_me(request: HttpRequest, system_key: str) -> HttpResponse:
    unsaved = UnsavedShip.from_request(request, system_key)
    if (ship := unsaved.ship()) is None:
        return render(request, "advisor/build_it_for_me.html", {"is_unreadable": True})
    form = BuildItForMeForm(unsaved, ship, request.POST if "_brief-kind" in request.POST else None)
    context: dict[str, Any] = {
        "form": form,
        "presets": [(name, json.dumps(values)) for name, values in form.presets()],
        "role": request.POST.get("_role", ""),
    }
    if form.is_valid():
        context |= _proposals_context(unsaved, ship, form)
    return render(request, "advisor/build_it_for_me.html", context)


def _proposals_context(unsaved: UnsavedShip, ship: Ship, form: BuildItForMeForm) -> dict[str, Any]:
    budget = form.cleaned_data["budget"]
    found, dropped = _search(unsaved, ship.model_copy(update={"budget": budget}), form)
    first = found[0]
    context: dict[str, Any] = {"locks": []}
    if first.falls_short:
        unlocked = [*form.priorities, *form.kept_if_they_fit]
        context["locks"] = [goal.label for goal in blocking_locks(unsaved.tables, first.candidate, unlocked)]
    if first.candidate.errors:
        return context | {"obstacles": [error.message for error in first.candidate.errors]}
    notices = [f"{form.config.goals[key].label} didn't fit, so only those that are needed stay." for key in dropped]
    if form.cap_notice:
        notices.append(form.cap_notice)
    elif budget and not first.falls_short and 2 * first.candidate.total < budget:
        notices.append("These priorities are met for under half the budget. Raise one to spend more.")
    budget = ship.budget if unsaved.edit_context.budget_is_locked else budget
    return context | {
        "proposals": [_proposal_card(unsaved, each, first.candidate, budget) for each in found],
        "missing_goals": [goal.name for goal in first.missing_goals],
        "notices": notices,
    }


def _search(unsaved: UnsavedShip, ship: Ship, form: BuildItForMeForm) -> tuple[list[Proposal], list[str]]:
    """The proposals, and the goals that were to be kept if they fit and did not."""
    system = unsaved.system
    tables = unsaved.tables
    kept = [key for key in form.kept_if_they_fit if has_parts(system, tables, ship, key)]
    if not any(is_too_expensive_to_keep(system, tables, ship, key) for key in kept):
        found = propose(system, tables, ship, form.priorities, form.chosen_kind, form.role, form.kept_if_they_fit)
        if not (kept and found[0].falls_short):
            return found, []
    priorities = form.priorities | dict.fromkeys(form.kept_if_they_fit, 0)
    return propose(system, tables, ship, priorities, form.chosen_kind, form.role), kept


def _proposal_card(unsaved: UnsavedShip, proposal: Proposal, first: Candidate, budget: Any) -> dict[str, Any]:
    candidate = proposal.candidate
    system = unsaved.system
    goals = advisor_config(system).ranked_goals
    return {
        "title": proposal.title,
        "kind": system.kind(candidate.calculation),
        "price": format_price(candidate.total, system),
        "figures": [(goal.label, goal.value_text(candidate)) for goal in goals if goal.is_met(candidate)],
        "trade_offs": _trade_offs(goals, candidate, first),
        "advice": [problem.message for problem in candidate.advice],
        "stats": list(system.stat_block(candidate.calculation)),
        "fields": json.dumps(unsaved.fields_of(candidate.ship.model_copy(update={"budget": budget}))),
    }


def _trade_offs(goals: list[Goal], candidate: Candidate, first: Candidate) -> list[str]:
    if candidate is first:
        missing = [goal.name for goal in goals if not goal.is_met(candidate)]
        return [f"Goes without {', '.join(missing)}."] if missing else []
    gains: list[str] = []
    losses: list[str] = []
    for goal in goals:
        before = goal.value_text(first)
        after = goal.value_text(candidate)
        if before != after:
            changes = gains if goal.score(candidate) > goal.score(first) else losses
            changes.append(f"{goal.label.lower()} ({before} → {after})")
    sentences = []
    if gains:
        sentences.append(f"Gains {', '.join(gains)}.")
    if losses:
        sentences.append(f"Gives up {', '.join(losses)}.")
    if saving := first.total - candidate.total:
        amount = format_price(abs(saving), candidate.system)
        sentences.append(f"Costs {amount} {'less' if saving > 0 else 'more'}.")
    return sentences
