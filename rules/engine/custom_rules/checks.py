"""Whether each effect and limit names parts and stats that exist, with an amount that fits them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules.engine import display
from rules.engine.custom_rules.rows import Effect, Limit
from rules.engine.custom_rules.stats import StatType
from rules.engine.input_errors import did_you_mean, quoted
from rules.engine.tables import CellError, Row

# For all the multipliers of one stat together. It would take 1D to 100D, the most that a ship can have.
MAX_MULTIPLIER = 100


@dataclass(frozen=True)
class RuleChecker:
    parts: Mapping[str, Row]
    stats: Mapping[str, StatType]

    def check_effects(self, effects: Iterable[Effect]) -> None:
        multipliers: defaultdict[str, Fraction] = defaultdict(lambda: Fraction(1))
        for effect in effects:
            self._require_parts(effect, "part", [effect.part])
            stat = self._stat(effect, "stat", effect.stat)
            if stat.only_in_limits:
                raise _error(effect, "stat", f"An effect can't change {stat.label}; only a limit can use it.")
            if effect.change == "add":
                _check_addition(effect, stat)
                continue
            _check_multiplier(effect)
            if not effect.retired:
                multipliers[effect.stat] *= max(effect.amount.value, Fraction(1))
            if multipliers[effect.stat] > MAX_MULTIPLIER:
                message = f"Together, effects can multiply {stat.label} by at most {MAX_MULTIPLIER}."
                raise _error(effect, "amount", message)

    def check_limits(self, limits: Iterable[Limit]) -> None:
        for limit in limits:
            subject = self._stat_or_parts(limit, "subject", limit.subject)
            per = self._stat_or_parts(limit, "per", limit.per) if limit.per else None
            self._require_parts(limit, "when", limit.when.split())
            if per and per.has_many_values:
                raise _error(limit, "per", f"{per.label} isn't one value, so a limit can't be measured by it.")
            _check_bound(limit, subject, per)

    def _stat_or_parts(self, limit: Limit, column: str, text: str) -> StatType | None:
        names = text.split()
        if not names:
            raise _error(limit, column, "Choose a stat, or some parts.")
        if all("." in name for name in names):
            self._require_parts(limit, column, names)
            return None
        if len(names) > 1:
            raise _error(limit, column, "Choose one stat, or else only parts.")
        return self._stat(limit, column, text)

    def _stat(self, row: Row, column: str, name: str) -> StatType:
        if name not in self.stats:
            raise _error(row, column, _unknown("stat", name, self.stats))
        return self.stats[name]

    def _require_parts(self, row: Row, column: str, names: list[str]) -> None:
        for name in names:
            if name not in self.parts:
                raise _error(row, column, _unknown("part", name, self.parts))


def _unknown(noun: str, name: str, known: Iterable[str]) -> str:
    if not name:
        return f"Choose a {noun}."
    return f"There is no {noun} “{quoted(name)}”.{did_you_mean(name, list(known))}"


def _error(row: Row, column: str, message: str) -> CellError:
    return CellError(column, message, "effects" if isinstance(row, Effect) else "limits", row.key)


def _check_addition(effect: Effect, stat: StatType) -> None:
    amount = effect.amount
    if not amount.value:
        raise _error(effect, "amount", "Adding 0 changes nothing. Give another amount, or remove the effect.")
    if amount.is_dice and not stat.is_dice:
        raise _error(effect, "amount", f"{stat.label} is a number, not dice.")
    if abs(amount.value) > stat.maximum_in_units:
        most = "100D" if stat.is_dice else display.number(stat.maximum)
        raise _error(effect, "amount", f"An effect can change {stat.label} by at most {most}.")


def _check_multiplier(effect: Effect) -> None:
    if effect.amount.is_dice:
        raise _error(effect, "amount", "Multiply by a number, such as 2 or 1/2, not by dice.")
    if effect.amount.value == 1:
        raise _error(effect, "amount", "Multiplying by 1 changes nothing. Give another amount, or remove the effect.")
    if not 0 <= effect.amount.value <= MAX_MULTIPLIER:
        raise _error(effect, "amount", f"A multiplier must be from 0 to {MAX_MULTIPLIER}.")


def _check_bound(limit: Limit, subject: StatType | None, per: StatType | None) -> None:
    amount = limit.amount
    subject_is_dice = bool(subject and subject.is_dice)
    is_ratio_of_dice = subject_is_dice and bool(per and per.is_dice)
    if amount.value < 0 and not (subject and subject.can_be_negative):
        raise _error(limit, "amount", "This can't be negative.")
    if amount.is_dice and is_ratio_of_dice:
        raise _error(limit, "amount", "Both stats are dice, so give a number of times, such as 2.")
    if amount.is_dice and not subject_is_dice:
        counted = subject.label if subject else "A count of parts"
        raise _error(limit, "amount", f"{counted} is a number, not dice.")
    if subject and subject_is_dice and not is_ratio_of_dice and not amount.is_dice and amount.value:
        raise _error(limit, "amount", f"{subject.label} is in dice, so write the amount like 4D or 4D+1.")
