"""The shipped tables have no effects or limits, so tests that cover every table add one of each."""

from rules.shipped import shipped_tables


def tables_with_rules(system):
    shipped = shipped_tables(system)
    part = next(iter(shipped.parts))
    stat = next(iter(shipped.stat_types))
    row = {"key": "house-sample", "origin": "house"}
    rules = {
        "effects": [row | {"part": part, "stat": stat, "change": "multiply", "amount": "1/2"}],
        "limits": [row | {"subject": part, "test": "at-least", "amount": "1/6", "per": "people"}],
    }
    return system.tables_type.model_validate(shipped.model_dump(mode="json") | rules)
