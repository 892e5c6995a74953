"""The best legal ships that changing only some keys can give."""

from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from itertools import islice
from math import inf
from typing import Any

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.moves import ChoiceOption, Move, Option, RangeOption, path_within, value_at
from rules.engine.arithmetic import Exact
from rules.engine.ship import Ship

MAX_SHIPS = 3
MAX_EVALUATIONS = 1400
# The share of the evaluations kept back to finish each of the best ships with.
_FINISHING_SHARE = 0.18
_MIN_COST = 1e-40


class Optimiser:
    """Ranks by least severe errors, then by score, then by price."""

    def __init__(
        self, evaluator: Evaluator, score: Callable[[Candidate], Exact | float], free: Collection[str]
    ) -> None:
        self.evaluator = evaluator
        self.score = cache(score)
        self.free = free
        self._is_free = cache(partial(path_within, keys=free))
        # Each stage stops when this many evaluations remain.
        self._reserve = 0

    def best(self, ship: Ship, count: int = MAX_SHIPS) -> list[Candidate]:
        """Best first. If none is legal, the one that comes closest."""
        start = self.evaluator.completed(ship)
        found = self._ranked(self._try_every_combination(start) or self._search(start, count))
        return [candidate for candidate in found if not candidate.errors][:count] or found[:1]

    def improved(self, candidate: Candidate) -> Candidate:
        """By single moves only, with no fresh start."""
        return self._hill_climb(candidate)

    def _rank(self, candidate: Candidate) -> tuple[Any, ...]:
        return -candidate.error_severity, self.score(candidate), -candidate.total

    def _ranked(self, candidates: list[Candidate]) -> list[Candidate]:
        return sorted(dict.fromkeys(candidates), key=self._rank, reverse=True)

    @property
    def _can_continue(self) -> bool:
        return self.evaluator.remaining > self._reserve

    def _options(self, ship: Ship) -> list[Option]:
        return [option for option in self.evaluator.options(ship) if self._is_free(option.path)]

    def _compound_moves(self, ship: Ship) -> list[Move]:
        return [move for move in self.evaluator.compound_moves(ship) if all(map(self._is_free, move.changes))]

    def _try_every_combination(self, start: Candidate) -> list[Candidate]:
        if set(self.free) & set(self.evaluator.system.moves.list_keys):
            return []
        room = max(self.evaluator.remaining, 0)
        ships = list(islice(self._combinations(start.ship, self._options(start.ship), 0), room + 1))
        return [start, *map(self._evaluated, ships)] if len(ships) <= room else []

    def _evaluated(self, ship: Ship) -> Candidate:
        return self.evaluator.with_demanded_parts(self.evaluator.evaluate(ship))

    def _combinations(self, ship: Ship, options: list[Option], index: int) -> Iterator[Ship]:
        if index >= len(options):
            yield ship
            return
        for move in options[index].all_moves(ship):
            moved = move.apply(ship)
            # A class or a weapon type sets the range of the options after it.
            reshapes = isinstance(options[index], ChoiceOption) and index + 1 < len(options)
            yield from self._combinations(moved, self._options(moved) if reshapes else options, index + 1)

    def _search(self, start: Candidate, count: int) -> list[Candidate]:
        kind = self.evaluator.kind_option(start.ship)
        bare = self.evaluator.stripped(start.ship, self.free)
        hulls = [move.apply(bare) for move in kind.all_moves(bare)] if path_within(kind.path, self.free) else [bare]
        budget = start.ship.budget
        reserved = int(self.evaluator.remaining * _FINISHING_SHARE * count)
        seeds = [self._evaluated(hull) for hull in hulls]
        seeds = [seed for seed in seeds if budget is None or seed.total <= budget] or seeds
        drafts = [start]
        for index, seed in enumerate(seeds):
            self._reserve = self.evaluator.remaining - (self.evaluator.remaining - reserved) // (len(seeds) - index)
            legal = self._hill_climb(seed, until_legal=True)
            drafts.append(self._buy_greedily(legal))
        self._reserve = 0
        finished: list[Candidate] = []
        for draft in self._ranked(drafts)[:count]:
            candidate = self._hill_climb(draft)
            if self._can_continue or not finished:
                finished.append(candidate)
        return [self._trade_parts(self._ranked(finished)[0]), *finished]

    def _upgrades(self, ship: Ship) -> dict[Any, Move]:
        moves: dict[Any, Move] = {move.label: move for move in self._compound_moves(ship) if not move.removes}
        kind = self.evaluator.kind_option(ship).path
        for option in self._options(ship):
            if isinstance(option, RangeOption):
                level = int(option.level(ship))
                stride = level // 2 if level > 20 else 1 + level // 12
                if move := option.step(ship, stride):
                    moves[option.path] = move
            elif option.path != kind:
                current = value_at(ship, option.path)
                moves |= {
                    (option.path, value): option.move_to(ship, value) for value in option.choices if value != current
                }
        return moves

    def _value_for_cost(self, best: Candidate, after: Candidate) -> float:
        """The score gained for the share of the budget, and of the room, that it takes."""
        if after.errors or (gain := self.score(after) - self.score(best)) <= 0:
            return 0
        cost = float((after.total - best.total) / (best.ship.budget or 10**30))
        if room := self.evaluator.system.moves.room:
            cost += float((after.measure(room.used) - best.measure(room.used)) / max(1, best.measure(room.total)))
        return float(gain) / max(cost, _MIN_COST)

    def _buy_greedily(self, best: Candidate) -> Candidate:
        """Buys the best value first. A move is tried again only when its last value would make it the best."""
        values: dict[Any, float] = {}
        moves = self._upgrades(best.ship)
        is_fresh = True
        while moves and not best.errors and self._can_continue:
            key = max(moves, key=lambda key: values.get(key, inf))
            if not values.get(key, inf):
                if is_fresh:
                    break
                values = {}
                is_fresh = True
                continue
            after = self.evaluator.after(best, moves[key])
            value = values[key] = self._value_for_cost(best, after)
            if value and all(values.get(other, inf) <= value for other in moves):
                best = after
                moves = self._upgrades(after.ship)
                is_fresh = False
        return best

    def _hill_climb(self, best: Candidate, *, until_legal: bool = False, frozen: str = "") -> Candidate:
        """Takes any move that improves the ship, until none does."""
        rank = (lambda candidate: (-candidate.error_severity, -candidate.total)) if until_legal else self._rank
        while self._can_continue and (best.errors or not until_legal):
            before = best
            index = 0
            options = self._options(best.ship)
            while index < len(options) and self._can_continue:
                if options[index].path != frozen:
                    tuned = self._tune_option(best, options[index], rank)
                    if tuned is not best:
                        best = tuned
                        options = self._options(tuned.ship)
                index += 1
            best = self._best_of(best, self._compound_moves(best.ship), rank)
            if best is before:
                break
        return best

    def _best_of(self, best: Candidate, moves: list[Move], rank: Callable[[Candidate], Any]) -> Candidate:
        return max((best, *(self.evaluator.after(best, move) for move in moves if self._can_continue)), key=rank)

    def _tune_option(self, best: Candidate, option: Option, rank: Callable[[Candidate], Any]) -> Candidate:
        if isinstance(option, ChoiceOption):
            return self._best_of(best, list(option.all_moves(best.ship)), rank)
        for direction in (1, -1):
            stride = 1
            while stride and (move := option.step(best.ship, direction * stride)):
                after = self._best_of(best, [move], rank)
                stride = stride // 4 if after is best else stride * 4
                best = after
        return best

    def _trade_parts(self, best: Candidate) -> Candidate:
        """Gives up a step of one part if what that frees buys more elsewhere, while evaluations remain."""
        paths = [option.path for option in self._options(best.ship) if isinstance(option, RangeOption)]
        for path in paths:
            if not self._can_continue:
                break
            option = next((option for option in self._options(best.ship) if option.path == path), None)
            if not (isinstance(option, RangeOption) and (move := option.step(best.ship, -1))):
                continue
            traded = self._hill_climb(self.evaluator.after(best, move), frozen=path)
            if self._rank(traded) > self._rank(best):
                traded = self._hill_climb(traded)
                # Only a finished climb is known to have no better move left.
                if self._can_continue:
                    best = traded
        return best
