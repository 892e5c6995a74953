"""Effects and limits, read back as sentences."""

from rules.engine import display
from rules.engine.custom_rules.cells import RuleAmount
from rules.engine.custom_rules.rows import Effect, Limit
from rules.engine.custom_rules.stats import StatType
from rules.engine.custom_rules.tables import TablesWithRules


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
    if effect.amount.value < 0:
        return f"Each takes {amount} from {stat.label}."
    return f"Each adds {amount} to {stat.label}."


def limit_sentence(limit: Limit, tables: TablesWithRules) -> str:
    """Such as "At most 2 × Proton torpedoes on a ship with Transport." """
    sentence = _requirement(limit, tables)
    if limit.when:
        sentence += f" on a ship with {_part_names(limit.when, tables)}"
    return f"Advised: {sentence}." if limit.level == "advice" else f"{sentence}."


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
        return f"{stat.label} {test} {amount}{per}"
    parts = _part_names(limit.subject, tables)
    if limit.test == "at-most" and not limit.amount.value:
        return f"No {parts}"
    return f"{test.capitalize()} {amount} × {parts}{per}"


def _amount_and_per(limit: Limit, tables: TablesWithRules) -> tuple[str, str]:
    """A sixth for each reads better as 1 for every 6."""
    stat = tables.stat_types.get(limit.per)
    subject = tables.stat_types.get(limit.subject)
    value = limit.amount.value
    if stat and stat.is_dice and subject and subject.is_dice:
        return str(limit.amount), f" × {stat.label}"
    amount = str(limit.amount) if limit.amount.is_dice else display.number(value.numerator)
    every = display.number(value.denominator)
    if stat and stat.is_dice:
        return amount, f" for every {every}D of {stat.label}"
    if stat:
        return amount, f" for every {every} {stat.unit or f'of {stat.label}'}"
    return amount, f" for every {every} × {_part_names(limit.per, tables)}"


def _part_names(names: str, tables: TablesWithRules) -> str:
    return display.join_with_or([tables.parts[name].name for name in names.split()])
