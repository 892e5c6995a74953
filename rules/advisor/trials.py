"""What each move does to one ship. The searches for its errors try the same moves, so they share the results."""

from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.moves import Move
from rules.dice import Dice
from rules.engine.sheet import Problem

_SCALAR = int | str | Fraction | Dice | None


def _field_before_removal(field: str, removed: str) -> str:
    """Removing a row renumbers the later ones. This gives a field the name that it had before."""
    key, _, index = removed.partition(".")
    steps = field.split(".")
    if removed and steps[0] == key and len(steps) > 1 and steps[1].isdecimal() and int(steps[1]) >= int(index):
        steps[1] = str(int(steps[1]) + 1)
    return ".".join(steps)


def error_keys(problems: list[Problem], move: Move | None = None) -> set[tuple[str, str]]:
    removed = move.removes if move else ""
    return {(problem.code, _field_before_removal(problem.place, removed)) for problem in problems}


class Trial(NamedTuple):
    move: Move
    result: Candidate
    error_keys: set[tuple[str, str]]


class Trials:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.options = list(evaluator.options(evaluator.start.ship))
        self.compound_moves = list(evaluator.compound_moves(evaluator.start.ship))
        self._tried: dict[Hashable, Trial] = {}

    def of(self, move: Move) -> Trial:
        # A list of rows is known by its identity, which lasts because the trial keeps its move.
        key = tuple((path, value if isinstance(value, _SCALAR) else id(value)) for path, value in move.changes.items())
        if key not in self._tried:
            result = self.evaluator.after(self.evaluator.start, move)
            self._tried[key] = Trial(move, result, error_keys(result.errors, move))
        return self._tried[key]
