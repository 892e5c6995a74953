"""Reads the API's fixes and optimize requests, and answers them."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field, StrictStr, ValidationError

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.fixes import find_fixes
from rules.advisor.moves import RangeOption, path_within
from rules.advisor.optimiser import MAX_EVALUATIONS, Optimiser
from rules.engine.arithmetic import Exact
from rules.engine.input_errors import InputError, InvalidInput, did_you_mean, input_errors_in, quoted
from rules.engine.ship import StrictModel
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.reader import open_document, read_json

CoreTables = Callable[[AnySystem], Tables]
_MAX_KEYS = 50
Weight = Annotated[float, Field(ge=-(10**9), le=10**9, allow_inf_nan=False)]


class OptimizeRequest(StrictModel):
    ship: dict[str, Any] = Field(description="A ship file. Its `budget` binds.")
    goals: dict[str, Weight] = Field(
        json_schema_extra={"minProperties": 1},
        max_length=_MAX_KEYS,
        description="Weights, by figure, numeric spec key or `total`. Dice count as dice. Below 0 seeks less.",
    )
    free: list[StrictStr] | None = Field(
        None, max_length=_MAX_KEYS, description="The spec keys that may change. Without it, all may."
    )


def answer_fixes(raw: bytes, core_tables: CoreTables) -> dict[str, Any]:
    fixes = find_fixes(*open_document(read_json(raw), core_tables))
    return {
        "fixes": [
            {"code": problem.code, "field": problem.field, "label": label, "delta": delta, "ship": ship.as_file()}
            for problem, label, delta, ship in fixes
        ]
    }


def answer_optimize(raw: bytes, core_tables: CoreTables) -> dict[str, Any]:
    if not isinstance(document := read_json(raw, "request"), dict):
        raise InvalidInput(InputError("", "Send a JSON object with `ship`, `goals` and `free`."))
    try:
        request = OptimizeRequest.model_validate(document)
    except ValidationError as invalid:
        raise InvalidInput(*input_errors_in(invalid, known=frozenset(OptimizeRequest.model_fields))) from None
    try:
        system, tables, ship = open_document(request.ship, core_tables)
    except InvalidInput as unreadable:
        raise unreadable.under("ship") from None
    evaluator = Evaluator(system, tables, ship, MAX_EVALUATIONS)
    spec_keys = list(dict(dict(ship)["spec"]))
    free = spec_keys if request.free is None else request.free
    _check_keys(evaluator, spec_keys, list(request.goals), free)
    goals = {key: Fraction(repr(weight)) for key, weight in request.goals.items()}

    def score(candidate: Candidate) -> Exact:
        return sum(weight * _measure(candidate, key) for key, weight in goals.items())

    found = Optimiser(evaluator, score, free).best(ship)
    return {
        "ships": [candidate.ship.as_file() for candidate in found if not candidate.errors],
        "obstacles": [problem.message for problem in found[0].errors],
    }


def _measure(candidate: Candidate, key: str) -> Exact:
    try:
        return candidate.measure(key)
    except LookupError:
        # The goal was in a row that this ship has lost.
        return 0


def _check_keys(evaluator: Evaluator, spec_keys: list[str], goals: list[str], free: list[str]) -> None:
    start = evaluator.start
    errors = []
    paths = [option.path for option in evaluator.options(start.ship)]
    numeric = [option.path for option in evaluator.options(start.ship) if isinstance(option, RangeOption)]
    if not goals:
        errors.append(InputError("goals", 'Name at least one goal, as in {"total": -1}.'))
    for key in goals:
        try:
            start.measure(key)
            is_known = "." not in key or key in paths
        except LookupError:
            is_known = False
        if not is_known:
            hint = did_you_mean(key, [*start.figures, *start.system.moves.ratings, *(p for p in numeric if p != key)])
            errors.append(
                InputError(f"goals.{quoted(key)}", f"This is not a figure or a numeric key of the spec.{hint}")
            )
    for index, key in enumerate(free):
        if key not in spec_keys and not any(path_within(path, [key]) for path in paths):
            errors.append(
                InputError(f"free.{index}", f"The spec has no “{quoted(key)}”.{did_you_mean(key, spec_keys)}")
            )
    if errors:
        raise InvalidInput(*errors)
