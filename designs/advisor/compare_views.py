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
from designs.common.amounts import format_price
from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.goals import advisor_config
from rules.advisor.price_curve import price_curve
from rules.engine.display import counted, number
from rules.engine.system import AnySystem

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

    def address(keys: list[str]) -> str:
        return f"{request.path}?{urlencode({'ship': keys}, doseq=True)}"

    context = {
        "system": system,
        "ships": [(ship, address([key for key in shown if key != ship.key])) for ship in ships],
        "unseen": min(len(keys), MAX_SHIPS) - len(ships),
        "is_too_many": len(keys) > MAX_SHIPS,
        "most": MAX_SHIPS,
        "shelves": [
            (title, [each for each in offered if each[0] not in shown])
            for title, offered in addable_ships(user, system)
        ],
        "groups": [("Key figures", list(_key_figure_rows(system, ships))), ("Stat block", list(_stat_rows(ships)))],
        "link": request.build_absolute_uri(address([ship.public_key or ship.key for ship in ships])),
        "private": [ship.name for ship in ships if not ship.public_key],
        "plot": _plot_context(ships, request.GET.get("of", ""), request.GET.get("stat", "")) if ships else None,
    }
    return render(request, "advisor/compare.html", context)


def _row(label: str, texts: list[str], merits: list[Any] | None = None) -> dict[str, Any]:
    differs = len(set(texts)) > 1
    bests = [differs and merit == max(merits) > min(merits) for merit in merits] if merits else [False] * len(texts)
    return {"label": label, "differs": differs, "cells": list(zip(texts, bests, strict=True))}


def _key_figure_rows(system: AnySystem, ships: list[ComparedShip]) -> Iterator[dict[str, Any]]:
    trials = [Candidate(system, ship.tables, ship.builder_state.ship) for ship in ships]
    yield _row("Total", [format_price(each.total, system) for each in trials], [-each.total for each in trials])
    broken = [len(ship.builder_state.errors) for ship in ships]
    yield _row("Limits", [f"{counted(count, 'limit')} broken" if count else "Legal" for count in broken])
    for aim in advisor_config(system).ranked:
        facts = [aim.fact(each) for each in trials]
        texts = [fact.text for fact in facts]
        amounts = [fact.amount for fact in facts]
        if set(texts) == {"none"}:
            continue
        if None in amounts:
            yield _row(aim.label, texts)
        elif aim.scaled_by and len({each.measure(aim.scaled_by) for each in trials}) > 1:
            yield _row(f"{aim.label}, at each one's own scale", texts)
        else:
            yield _row(aim.label, texts, amounts)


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
    for label, cells in rows.items():
        if label not in _NAME_LABELS:
            yield _row(label, ["\n".join(filter(None, cell)) or "–" for cell in cells])


def _plot_context(ships: list[ComparedShip], key: str, path: str) -> dict[str, Any]:
    ship = next((each for each in ships if each.key == key), ships[0])
    trials = Evaluator(ship.builder_state.system, ship.tables, ship.builder_state.ship, allowance=0)
    dials = list(trials.dials(ship.builder_state.ship))
    dial = next((each for each in dials if each.path == path), dials[1])
    points = price_curve(trials, dial)
    budget = ship.builder_state.ship.budget
    scale = max(budget or 0, *(point.total for point in points), 1)
    rows = [
        {
            "point": point,
            "total": number(point.total),
            "width": f"{float(point.total * 100 / scale):.2f}%",
            "is_over": budget is not None and point.total > budget,
            "is_limit": bool(point.breaks) and not (at and points[at - 1].breaks),
        }
        for at, point in enumerate(points)
    ]
    line = None if budget is None else {"amount": number(budget), "x": f"{float(budget * 100 / scale):.2f}%"}
    return {"ship": ship, "dials": dials, "dial": dial, "rows": rows, "budget": line}
