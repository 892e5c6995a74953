"""Ships side by side, and one ship's total against one of its values."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designs.access import current_user_or_guest, system_or_404
from designs.advisor.compared_ships import MAX_SHIPS, ComparedShip, addable_ships, find_compared_ship
from designs.advisor.matchup_grid import matchup_grid
from designs.common.amounts import format_price
from designs.drawings.one_scale import to_one_scale
from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.goals import advisor_config
from rules.advisor.price_curve import price_curve
from rules.drawing.draw import draw_ship
from rules.engine.display import counted, number
from rules.engine.system import AnySystem
from rules.shipped import stock_ships

# A stat block's own copy of what the table's first rows say.
_NAME_LABELS = {"Craft", "Name"}


@require_safe
@never_cache
def compare(request: HttpRequest, system_key: str) -> HttpResponse:
    system = system_or_404(system_key)
    user = current_user_or_guest(request)
    keys = list(dict.fromkeys(filter(None, request.GET.getlist("ship"))))
    ships = [ship for key in keys[:MAX_SHIPS] if (ship := find_compared_ship(user, system, key))]
    shown = [ship.key for ship in ships]

    def url_for(keys: list[str]) -> str:
        return f"{request.path}?{urlencode({'ship': keys}, doseq=True)}"

    context = {
        "system": system,
        "ships": [(ship, url_for([key for key in shown if key != ship.key])) for ship in ships],
        "drawings": to_one_scale([draw_ship(system, ship.builder_state.sheet) for ship in ships]),
        "stock_choices": [
            (stock, url_for([*shown, f"stock:{key}"]))
            for key, stock in stock_ships(system).items()
            if f"stock:{key}" not in shown
        ],
        "missing_count": min(len(keys), MAX_SHIPS) - len(ships),
        "is_too_many": len(keys) > MAX_SHIPS,
        "max_ships": MAX_SHIPS,
        "ship_groups": [
            (title, [each for each in offered if each[0] not in shown])
            for title, offered in addable_ships(user, system)
        ],
        "groups": [("Key figures", list(_key_figure_rows(system, ships))), ("Stat block", list(_stat_rows(ships)))],
        "grid": matchup_grid(system, ships),
        "link": request.build_absolute_uri(url_for([ship.public_key or ship.key for ship in ships])),
        "private": [ship.name for ship in ships if not ship.public_key],
        "plot": _plot_context(ships, request.GET.get("of", ""), request.GET.get("stat", "")) if ships else None,
    }
    return render(request, "advisor/compare.html", context)


def _row(label: str, texts: list[str], scores: list[Any] | None = None) -> dict[str, Any]:
    differs = len(set(texts)) > 1
    is_best = [False] * len(texts)
    if differs and scores and max(scores) > min(scores):
        is_best = [score == max(scores) for score in scores]
    return {"label": label, "differs": differs, "cells": list(zip(texts, is_best, strict=True))}


def _key_figure_rows(system: AnySystem, ships: list[ComparedShip]) -> Iterator[dict[str, Any]]:
    candidates = [Candidate(system, ship.tables, ship.builder_state.ship) for ship in ships]
    yield _row("Total", [format_price(each.total, system) for each in candidates], [-each.total for each in candidates])
    broken = [len(ship.builder_state.errors) for ship in ships]
    yield _row("Limits", [f"{counted(count, 'limit')} broken" if count else "Legal" for count in broken])
    for goal in advisor_config(system).ranked_goals:
        values = [goal.describe(each) for each in candidates]
        texts = [value.text for value in values]
        amounts = [value.amount for value in values]
        if set(texts) == {"none"}:
            continue
        if None in amounts:
            yield _row(goal.label, texts)
        elif goal.scaled_by and len({each.measure(goal.scaled_by) for each in candidates}) > 1:
            yield _row(f"{goal.label}, at each one's own scale", texts)
        else:
            yield _row(goal.label, texts, amounts)


def _stat_rows(ships: list[ComparedShip]) -> Iterator[dict[str, Any]]:
    rows: dict[str, list[list[str]]] = {}
    for place, ship in enumerate(ships):
        cell: list[str] = []
        for stat in ship.builder_state.system.stat_block(ship.builder_state.sheet.calculation):
            if not stat.depth:
                cell = rows.setdefault(stat.label, [[] for _ in ships])[place]
                cell.append(stat.value)
            elif stat.depth == 1:
                cell.append(": ".join(filter(None, (stat.label, stat.value))))
            elif stat.label in ("Damage", "Fire Control"):
                cell[-1] += f" · {stat.label.lower()} {stat.value}"
            if stat.working and stat.depth < 2:
                cell.append(f"({stat.working})")
    for label, cells in rows.items():
        if label not in _NAME_LABELS:
            yield _row(label, ["\n".join(filter(None, cell)) or "–" for cell in cells])


def _plot_context(ships: list[ComparedShip], key: str, path: str) -> dict[str, Any]:
    ship = next((each for each in ships if each.key == key), ships[0])
    state = ship.builder_state
    evaluator = Evaluator(state.system, ship.tables, state.ship, max_evaluations=0)
    options = list(evaluator.options(state.ship))
    option = next((each for each in options if each.path == path), options[1])
    points = price_curve(evaluator, option)
    budget = state.ship.budget
    scale = max(budget or 0, *(point.total for point in points), 1)
    rows = []
    previous_is_legal = True
    for point in points:
        budget_state = "over" if budget is not None and point.total > budget else ""
        rows.append(
            {
                "point": point,
                "total": number(point.total),
                "width": f"{float(point.total * 100 / scale):.2f}%",
                "state": "broken" if point.breaks else budget_state,
                "is_limit": bool(point.breaks) and previous_is_legal,
            }
        )
        previous_is_legal = not point.breaks
    budget_line = None
    if budget is not None:
        budget_line = {"amount": number(budget), "x": f"{float(budget * 100 / scale):.2f}%"}
    return {"ship": ship, "options": options, "option": option, "rows": rows, "budget": budget_line}
