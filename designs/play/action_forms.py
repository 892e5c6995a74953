"""A control's form: reading what was typed, and laying it out."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.http import QueryDict

from designs.models import AnyVesselState
from rules.play.action_fields import ActionField
from rules.play.controls import Control


class Unanswered(Exception):
    def __init__(self, faults: dict[str, str]) -> None:
        self.faults = faults


def _answer(ask: ActionField, sent: QueryDict, others: Mapping[str, AnyVesselState]) -> Any:
    if ask.kind not in ("vessel", "vessels"):
        return ask.answer(sent.get(ask.name, ""))
    keys = [key for key in dict.fromkeys(sent.getlist(ask.name)) if key]
    if not all(key in others for key in keys):
        raise ValueError("That vessel isn't in this encounter.")
    crafts = tuple(others[key] for key in keys)
    return crafts if ask.kind == "vessels" else next(iter(crafts), None) or ask.answer("")


def read_answers(sent: QueryDict, control: Control, others: Mapping[str, AnyVesselState]) -> dict[str, Any]:
    given = {}
    faults = {}
    for ask in control.asks:
        try:
            given[ask.name] = _answer(ask, sent, others)
        except ValueError as fault:
            faults[ask.name] = str(fault)
    if faults:
        raise Unanswered(faults)
    return given


class Shown(NamedTuple):
    ask: ActionField
    options: Mapping[str, str]
    values: list[str]
    fault: str


def laid_out(
    control: Control, names: dict[str, str], sent: QueryDict | None, faults: dict[str, str]
) -> Iterator[Shown]:
    """`names` are the other vessels', by id, with the likeliest target first."""
    for ask in control.asks:
        options = ask.options
        usual = ask.shown
        if ask.kind in ("vessel", "vessels"):
            if not (names or ask.required or ask.name in faults):
                continue
            options = names | dict(ask.options)
        yield Shown(ask, options, [usual] if sent is None else sent.getlist(ask.name), faults.get(ask.name, ""))
