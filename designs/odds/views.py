"""The odds of the builder's form as it stands. Nothing here saves."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter, ValidationError

from designs.access import current_user_or_guest
from designs.advisor.compared_ships import ComparedShip, addable_ships, find_compared_ship
from designs.advisor.unsaved_ship import UnsavedShip
from designs.odds.matchup_display import Figure, MatchupDisplay
from rules.engine.rolling import NotAllowed
from rules.engine.system import AnySystem
from rules.play.action_fields import ActionField
from rules.shipped import stock_ships
from shipyard.accounts.models import User

_SETTINGS = TypeAdapter(dict[str, str])
_FIGURES = TypeAdapter(dict[str, Figure])
_CREW_TITLES = {"own": "Your crew", "opponent": "Its crew"}


@require_POST
def odds(request: HttpRequest, system_key: str) -> HttpResponse:
    """`_settings` holds the tab's own fields, and `_before` the figures that it showed before the last edit."""
    unsaved = UnsavedShip.from_request(request, system_key)
    system = unsaved.system
    user = current_user_or_guest(request)
    try:
        typed = _SETTINGS.validate_json(request.POST.get("_settings", "{}"))
        before = _FIGURES.validate_json(request.POST.get("_before", "{}"))
    except ValidationError:
        raise BadRequest("_settings or _before is malformed.") from None
    opponent_key = typed.get("opponent") or _default_opponent_key(system)
    opponent = find_compared_ship(user, system, opponent_key, stock_tables=unsaved.tables)
    values, errors = system.odds.read(typed)
    answer = {"errors": errors, **_results(unsaved, opponent, values, before)}
    if "_with_form" in request.POST:
        answer["form"] = render_to_string("odds/form.html", _form_context(user, system, opponent, typed))
    return JsonResponse(answer)


def _default_opponent_key(system: AnySystem) -> str:
    """The first armed stock ship. Every system's spec lists its weapons."""
    ships: dict[str, Any] = {key: stock.ship for key, stock in stock_ships(system).items()}
    return next(f"stock:{key}" for key, ship in ships.items() if ship.spec.weapons)


def _results(
    unsaved: UnsavedShip, opponent: ComparedShip | None, values: Mapping[str, Any], before: Mapping[str, Figure]
) -> dict[str, Any]:
    if opponent is None:
        return _refusal("That opponent is gone, or is no longer shared with you. Choose another.")
    if (ship := unsaved.ship()) is None:
        return _refusal("The odds wait for a field that can't be read.") | {"isStale": True}
    system = unsaved.system
    own = system.evaluate(ship, unsaved.tables).calculation
    try:
        matchup = system.odds.matchup(own, opponent.builder_state.sheet.calculation, values)
    except NotAllowed as error:
        return _refusal(str(error))
    display = MatchupDisplay(matchup, system.odds.round_name)
    context = {"odds": display, "opponent": opponent, "was_edited": bool(before), "changes": display.changes(before)}
    return {"results": render_to_string("odds/results.html", context), "figures": display.figures}


def _refusal(message: str) -> dict[str, Any]:
    return {"results": render_to_string("odds/refusal.html", {"message": message}), "figures": {}}


def _form_context(
    user: User | None, system: AnySystem, opponent: ComparedShip | None, typed: Mapping[str, str]
) -> dict[str, Any]:
    def with_texts(fields: Sequence[ActionField]) -> list[tuple[ActionField, str]]:
        return [(field, typed.get(field.name) or field.initial) for field in fields]

    rules = system.odds
    ship_groups = [(title, ships) for title, ships in addable_ships(user, system) if ships]
    return {
        "opponent": opponent,
        "ship_groups": ship_groups,
        "is_listed": opponent and any(key == opponent.key for _, ships in ship_groups for key, _ in ships),
        "shared_fields": with_texts(rules.shared_fields),
        "crews": [
            (title, with_texts(rules.side_fields(side))) for side, title in _CREW_TITLES.items() if rules.crew_fields
        ],
        "help_texts": list(dict.fromkeys(field.help for field in rules.fields if field.help)),
    }
