"""The best legal ships that changing only some keys can give."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import islice
from math import inf
from typing import Any

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.moves import ChoiceOption, Move, Option, RangeOption, path_within, value_at
from rules.engine.arithmetic import Exact
from rules.engine.ship import Ship

MAX_SHIPS = 3
MAX_EVALUATIONS = 1400
# The share of the allowance kept back to finish each of the best ships with.
_FINISHING_SHARE = 0.18
_MIN_COST = 1e-40


class Optimiser:
    """Ranks by fewest breaches, then by score, then by price."""

    def __init__(self, trials: Evaluator, score: Callable[[Candidate], Exact | float], free: Collection[str]) -> None:
        self.trials = trials
        self.score = cache(score)
        self.free = free
        # Each stage stops when the allowance is down to this.
        self._reserve = 0

    def best(self, ship: Ship, most: int = MAX_SHIPS) -> list[Candidate]:
        """Best first. If none is legal, the one that comes closest."""
        start = self.trials.completed(ship)
        found = self._ranked(self._exhaust(start) or self._search(start, most))
        return [trial for trial in found if not trial.errors][:most] or found[:1]

    def improved(self, trial: Candidate) -> Candidate:
        """By single moves only, with no fresh start."""
        return self._climb(trial)

    def _rank(self, trial: Candidate) -> tuple[Any, ...]:
        return -trial.breach, self.score(trial), -trial.total

    def _ranked(self, trials: list[Candidate]) -> list[Candidate]:
        return sorted(dict.fromkeys(trials), key=self._rank, reverse=True)

    @property
    def _may_go_on(self) -> bool:
        return self.trials.left > self._reserve

    def _dials(self, ship: Ship) -> list[Option]:
        return [dial for dial in self.trials.dials(ship) if path_within(dial.path, self.free)]

    def _leaps(self, ship: Ship) -> list[Move]:
        return [leap for leap in self.trials.leaps(ship) if all(path_within(path, self.free) for path in leap.changes)]

    def _exhaust(self, start: Candidate) -> list[Candidate]:
        if set(self.free) & set(self.trials.system.moves.lists):
            return []
        room = max(self.trials.left, 0)
        ships = list(islice(self._combinations(start.ship, self._dials(start.ship), 0), room + 1))
        return [start, *map(self.trials.of, ships)] if len(ships) <= room else []

    def _combinations(self, ship: Ship, dials: list[Option], index: int) -> Iterator[Ship]:
        if index >= len(dials):
            yield ship
            return
        for move in dials[index].settings(ship):
            moved = move.apply(ship)
            # A class or a weapon type sets the range of the dials after it.
            reshapes = isinstance(dials[index], ChoiceOption) and index + 1 < len(dials)
            yield from self._combinations(moved, self._dials(moved) if reshapes else dials, index + 1)

    def _search(self, start: Candidate, most: int) -> list[Candidate]:
        kind = next(self.trials.dials(start.ship))
        bare = self.trials.stripped(start.ship, self.free)
        hulls = [move.apply(bare) for move in kind.settings(bare)] if path_within(kind.path, self.free) else [bare]
        budget = start.ship.budget
        kept = int(self.trials.left * _FINISHING_SHARE * most)
        seeds = [self.trials.of(hull) for hull in hulls]
        seeds = [seed for seed in seeds if budget is None or seed.total <= budget] or seeds
        drafts = [start]
        for index, seed in enumerate(seeds):
            self._reserve = self.trials.left - (self.trials.left - kept) // (len(seeds) - index)
            drafts.append(self._grow(self._climb(seed, until_legal=True)))
        self._reserve = 0
        finished: list[Candidate] = []
        for draft in self._ranked(drafts)[:most]:
            trial = self._climb(draft)
            if self._may_go_on or not finished:
                finished.append(trial)
        return [self._trade(self._ranked(finished)[0]), *finished]

    def _gains(self, ship: Ship) -> dict[Any, Move]:
        moves: dict[Any, Move] = {leap.label: leap for leap in self._leaps(ship) if not leap.removes}
        kind = next(self.trials.dials(ship)).path
        for dial in self._dials(ship):
            if isinstance(dial, RangeOption):
                rung = int(dial.rung(ship))
                if move := dial.step(ship, rung // 2 if rung > 20 else 1 + rung // 12):
                    moves[dial.path] = move
            elif dial.path != kind:
                held = value_at(ship, dial.path)
                moves |= {(dial.path, value): dial.to(ship, value) for value in dial.options if value != held}
        return moves

    def _worth(self, now: Candidate, then: Candidate) -> float:
        """The score gained for the share of the budget, and of the room, that it takes."""
        if then.errors or (gain := self.score(then) - self.score(now)) <= 0:
            return 0
        cost = float((then.total - now.total) / (now.ship.budget or 10**30))
        if room := self.trials.system.moves.room:
            cost += float((then.measure(room[0]) - now.measure(room[0])) / max(1, now.measure(room[1])))
        return float(gain) / max(cost, _MIN_COST)

    def _grow(self, now: Candidate) -> Candidate:
        """Buys the best value first. A move is tried again only when its last worth would make it the best."""
        worths: dict[Any, float] = {}
        moves = self._gains(now.ship)
        is_fresh = True
        while moves and not now.errors and self._may_go_on:
            key = max(moves, key=lambda key: worths.get(key, inf))
            if not worths.get(key, inf):
                if is_fresh:
                    break
                worths = {}
                is_fresh = True
                continue
            then = self.trials.after(now, moves[key])
            worth = worths[key] = self._worth(now, then)
            if worth and all(worths.get(other, inf) <= worth for other in moves):
                now = then
                moves = self._gains(then.ship)
                is_fresh = False
        return now

    def _climb(self, now: Candidate, *, until_legal: bool = False, frozen: str = "") -> Candidate:
        """Takes any move that improves the ship, until none does."""
        rank = (lambda trial: (-trial.breach, -trial.total)) if until_legal else self._rank
        while self._may_go_on and (now.errors or not until_legal):
            before = now
            index = 0
            dials = self._dials(now.ship)
            while index < len(dials):
                if dials[index].path != frozen and (turned := self._turn(now, dials[index], rank)) is not now:
                    now = turned
                    dials = self._dials(turned.ship)
                index += 1
            now = self._best_of(now, self._leaps(now.ship), rank)
            if now is before:
                break
        return now

    def _best_of(self, now: Candidate, moves: list[Move], rank: Callable[[Candidate], Any]) -> Candidate:
        return max((now, *(self.trials.after(now, move) for move in moves if self._may_go_on)), key=rank)

    def _turn(self, now: Candidate, dial: Option, rank: Callable[[Candidate], Any]) -> Candidate:
        if isinstance(dial, ChoiceOption):
            return self._best_of(now, list(dial.settings(now.ship)), rank)
        for way in (1, -1):
            stride = 1
            while stride and (move := dial.step(now.ship, way * stride)):
                then = self._best_of(now, [move], rank)
                stride = stride // 4 if then is now else stride * 4
                now = then
        return now

    def _trade(self, now: Candidate) -> Candidate:
        """Gives up a step of one part if what that frees buys more elsewhere, while the allowance lasts."""
        for path in [dial.path for dial in self._dials(now.ship) if isinstance(dial, RangeOption)]:
            dial = next((dial for dial in self._dials(now.ship) if dial.path == path), None)
            if self._may_go_on and isinstance(dial, RangeOption) and (move := dial.step(now.ship, -1)):
                traded = self._climb(self.trials.after(now, move), frozen=path)
                # Only a finished climb is known to have no better move left.
                if self._rank(traded) > self._rank(now) and (traded := self._climb(traded)) and self._may_go_on:
                    now = traded
        return now
