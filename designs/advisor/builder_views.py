"""Advice on the builder's form as it stands. Nothing here saves."""

import json
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter, ValidationError

from designs.advisor.brief import BriefForm
from designs.advisor.draft import Draft
from designs.advisor.hints import hints
from designs.wording import short_amount
from rules.advisor.aims import Aim, roles_of
from rules.advisor.fixes import find_fixes
from rules.advisor.proposals import Proposal, propose
from rules.advisor.trials import Trial
from rules.display import signed
from rules.ship import Ship

_CHOICES = TypeAdapter(list[dict[str, str]])


@require_POST
def price_hints(request: HttpRequest, system_key: str) -> HttpResponse:
    draft = Draft.from_request(request, system_key)
    try:
        choices = _CHOICES.validate_json(request.POST.get("_choices", "[]"))
    except ValidationError:
        raise BadRequest("_choices is malformed.") from None
    ship = draft.ship()
    return JsonResponse({"hints": hints(draft, ship, choices) if ship else []})


@require_POST
def fixes(request: HttpRequest, system_key: str) -> HttpResponse:
    """A list of fixes for each error on the sheet, in its order."""
    draft = Draft.from_request(request, system_key)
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
def brief(request: HttpRequest, system_key: str) -> HttpResponse:
    draft = Draft.from_request(request, system_key)
    if (ship := draft.ship()) is None:
        return render(request, "advisor/brief.html", {"is_unreadable": True})
    form = BriefForm(draft, ship, request.POST if "_brief-kind" in request.POST else None)
    context: dict[str, Any] = {
        "form": form,
        "presets": [(name, json.dumps(values)) for name, values in form.presets()],
        "role": request.POST.get("_role", ""),
    }
    if form.is_valid():
        context |= _proposals(draft, ship, form)
    return render(request, "advisor/brief.html", context)


def _proposals(draft: Draft, ship: Ship, form: BriefForm) -> dict[str, Any]:
    budget = form.cleaned_data["budget"]
    found = propose(
        draft.system, draft.tables, ship.model_copy(update={"budget": budget}), form.priorities, form.chosen_kind
    )
    if errors := found[0].trial.errors:
        return {"obstacles": [error.message for error in errors]}
    budget = ship.budget if draft.seat.budget_is_locked else budget
    cards = [_card(draft, each, found[0].trial, budget) for each in found]
    return {"proposals": cards, "lacks": [aim.name for aim in found[0].lacks]}


def _card(draft: Draft, proposal: Proposal, first: Trial, budget: Any) -> dict[str, Any]:
    trial, system = proposal.trial, draft.system
    aims = roles_of(system).ranked
    return {
        "title": proposal.title,
        "kind": system.kind(trial.workings),
        "price": short_amount(trial.total, system),
        "figures": [(aim.label, aim.shown(trial)) for aim in aims if aim.is_met(trial)],
        "trade_offs": _trade_offs(aims, trial, first),
        "advice": [problem.message for problem in trial.advice],
        "stats": list(system.stat_block(trial.workings)),
        "fields": json.dumps(draft.fields_of(trial.ship.model_copy(update={"budget": budget}))),
    }


def _trade_offs(aims: list[Aim], trial: Trial, first: Trial) -> list[str]:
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
        words.append(f"Costs {short_amount(abs(saving), trial.system)} {'less' if saving > 0 else 'more'}.")
    return words
