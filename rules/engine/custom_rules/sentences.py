"""Effects and limits, read back as sentences."""

import re
from collections import defaultdict

from rules.engine import display
from rules.engine.custom_rules.cells import RuleAmount
from rules.engine.custom_rules.rows import Effect, Limit
from rules.engine.custom_rules.stats import StatType
from rules.engine.custom_rules.tables import TablesWithRules

# A ship is one of these, where it has any other part. By table.
_KIND_WORDINGS = {
    "classes": "on {a} {names}",
    "sizes": "on {a} {names} ship",
    "frames": "on {a} {names}",
    "artifacts": "on {a} {names} ship",
}
_IRREGULAR_UNITS = {"people": "person", "crew": "crew member"}


def is_kind_of_ship(part: str) -> bool:
    """Whether it is a class, a size, a frame or an Artifact rating."""
    table, _, _ = part.partition(".")
    return table in _KIND_WORDINGS


def amount_text(amount: RuleAmount, stat: StatType) -> str:
    if stat.is_dice and not amount.is_dice:
        return f"{amount} {'pip' if amount.value == 1 else 'pips'}"
    return str(amount)


def effect_sentence(effect: Effect, tables: TablesWithRules) -> str:
    """To stand beside its part: "Each adds 1D to Hull." """
    stat = tables.stat_types[effect.stat]
    if effect.change == "multiply":
        return f"Multiplies {stat.label} by {effect.amount}."
    amount = amount_text(abs(effect.amount), stat)
    change = f"takes {amount} from" if effect.amount.value < 0 else f"adds {amount} to"
    each = "" if is_kind_of_ship(effect.part) else "each "
    return display.capitalize_first(f"{each}{change} {stat.label}.")


def limit_sentence(limit: Limit, tables: TablesWithRules) -> str:
    """Such as "At most 2 Proton torpedoes on a Space transport." """
    sentence = _requirement(limit, tables)
    if limit.when:
        sentence += f" {_condition(limit.when.split(), tables)}"
    if limit.level == "advice" and limit.subject not in tables.stat_types:
        return f"Advised: {sentence[0].lower()}{sentence[1:]}."
    return f"{sentence}."


def rule_sentence(row: Effect | Limit, tables: TablesWithRules) -> str:
    """To stand alone, in a list of rules."""
    if isinstance(row, Limit):
        return limit_sentence(row, tables)
    sentence = effect_sentence(row, tables)
    return f"{tables.parts[row.part].name}: {sentence[0].lower()}{sentence[1:]}"


def part_sentences(part: str, tables: TablesWithRules) -> list[str]:
    """What a part does, and who may fit it."""
    effects = [effect_sentence(effect, tables) for effect in tables.effects_by_part.get(part, ())]
    return effects + [limit_sentence(limit, tables) for limit in tables.limits_on(part)]


def _requirement(limit: Limit, tables: TablesWithRules) -> str:
    test = limit.test.replace("-", " ")
    amount = str(limit.amount).replace("-", "−")
    per = ""
    if limit.per:
        amount, per = _amount_and_per(limit, tables)
    if stat := tables.stat_types.get(limit.subject):
        verb = "can be" if limit.test == "at-most" else "must be"
        if limit.level == "advice":
            verb = "should be"
        return f"{stat.label} {verb} {test} {amount}{per}"
    names = _part_names(limit.subject.split(), tables)
    if limit.test == "at-most" and not limit.amount.value:
        return f"No {display.join_with_or(names)}"
    return f"{test.capitalize()} {_counted_parts(amount, names)}{per}"


def _counted_parts(amount: str, names: list[str]) -> str:
    """A name can't be made plural or singular, so × stands between a number and a name that disagree."""
    if len(names) > 1:
        return f"{amount} in all of {', '.join(names[:-1])} and {names[-1]}"
    is_plural = names[0].endswith("s")
    agrees = is_plural != (amount == "1")
    return f"{amount} {names[0]}" if agrees else f"{amount} × {names[0]}"


def _amount_and_per(limit: Limit, tables: TablesWithRules) -> tuple[str, str]:
    """A sixth for each reads better as 1 for every 6."""
    stat = tables.stat_types.get(limit.per)
    subject = tables.stat_types.get(limit.subject)
    if stat and stat.is_dice and subject and subject.is_dice:
        return str(limit.amount), f" × {stat.label}"
    value = limit.amount.value
    amount = str(limit.amount) if limit.amount.is_dice else display.number(value.numerator)
    every = display.number(value.denominator)
    if stat and stat.is_dice:
        return amount, f" for every {every}D of {stat.label}"
    if stat:
        unit = stat.unit or f"points of {stat.label}"
        return amount, f" for each {_singular(unit)}" if every == "1" else f" for every {every} {unit}"
    names = _part_names(limit.per.split(), tables)
    if every == "1":
        return amount, f" for each {display.join_with_or(names)}"
    return amount, f" for every {_counted_parts(every, names)}"


def _singular(unit: str) -> str:
    return _IRREGULAR_UNITS.get(unit) or re.sub(r"s\b", "", unit, count=1)


def _condition(parts: list[str], tables: TablesWithRules) -> str:
    """Such as "on a Tiny or Small ship, or on a ship with Sensor jammer"."""
    by_wording = defaultdict(list)
    for part in parts:
        table, _, _ = part.partition(".")
        by_wording[_KIND_WORDINGS.get(table, "on a ship with {names}")].append(part)
    phrases = []
    for wording, group in by_wording.items():
        names = display.join_with_or(_part_names(group, tables))
        article = "an" if names[0] in "aeiouAEIOU" else "a"
        phrases.append(wording.format(a=article, names=names))
    return ", or ".join(phrases)


def _part_names(parts: list[str], tables: TablesWithRules) -> list[str]:
    return [tables.parts[part].name for part in parts]
