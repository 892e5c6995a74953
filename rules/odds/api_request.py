"""POST /api/v1/odds: two D6 ship files and a weapon give the odds of one shot."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field, ValidationError

from rules.engine.input_errors import InputError, InvalidInput, input_errors_in
from rules.engine.rolling import NotAllowed
from rules.engine.ship import StrictModel
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.engine.values import Count, DiceCode
from rules.odds.odds_rules import SingleShotRule
from rules.reader import open_document, read_json

CoreTables = Callable[[AnySystem], Tables]
_DECIMALS = 9


class OddsRequest(StrictModel):
    attacker: dict[str, Any] = Field(description="A D6 ship file.")
    defender: dict[str, Any] = Field(description="A D6 ship file.")
    weapon: Count = Field(description="Its index in the attacker's `spec.weapons`, from 0.")
    gunnery: DiceCode = Field(description="The gunner's skill, without fire control.")
    range: Literal["point-blank", "short", "medium", "long"]
    dodge: DiceCode | None = Field(None, description="The piloting skill of a reaction dodge, if there is one.")


def answer_odds(raw: bytes, core_tables: CoreTables) -> dict[str, Any]:
    request = _read_request(raw)
    single_shot, attacker = _open_ship(request.attacker, "attacker", core_tables)
    _, defender = _open_ship(request.defender, "defender", core_tables)
    try:
        shot = single_shot(attacker, defender, request.weapon, request.gunnery, request.range, request.dodge)
    except NotAllowed as refusal:
        raise InvalidInput(InputError("weapon", str(refusal))) from None
    answer: dict[str, Any] = {
        "hit": round(shot.hit, _DECIMALS),
        "results": {key: round(chance, _DECIMALS) for key, chance in shot.results.items()},
    }
    if shot.captures is not None:
        answer["captures"] = round(shot.captures, _DECIMALS)
    return answer


def _read_request(raw: bytes) -> OddsRequest:
    if not isinstance(document := read_json(raw, "request"), dict):
        message = "Send a JSON object with `attacker`, `defender`, `weapon`, `gunnery` and `range`."
        raise InvalidInput(InputError("", message))
    try:
        return OddsRequest.model_validate(document)
    except ValidationError as invalid:
        raise InvalidInput(*input_errors_in(invalid, known=frozenset(OddsRequest.model_fields))) from None


def _open_ship(document: dict[str, Any], place: str, core_tables: CoreTables) -> tuple[SingleShotRule, Any]:
    """Its system's rule for one shot, and the priced ship."""
    try:
        system, tables, ship = open_document(document, core_tables)
    except InvalidInput as unreadable:
        raise unreadable.under(place) from None
    if not (system.odds and system.odds.single_shot):
        raise InvalidInput(InputError(f"{place}.system", "This route gives odds for D6 ships only."))
    return system.odds.single_shot, system.calculate(ship, tables)
