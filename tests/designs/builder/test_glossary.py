import re

import pytest

from designs.ship_form.systems import layout_for
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS


def terms_of(key):
    return SYSTEMS[key].glossary(shipped_tables(SYSTEMS[key]))


@pytest.mark.parametrize("key", SYSTEMS)
def test_terms_explain_only_fields_that_the_form_has(key):
    layout = layout_for(SYSTEMS[key], shipped_tables(SYSTEMS[key]))
    names = {re.sub(r"\.[^.]+\.", ".*.", name) for name in layout.builder_fields}
    names |= {f"{rows.name}.*.{field.path}" for rows in layout.row_lists.values() for field in rows.builder_fields}
    assert {name for term in terms_of(key) for name in term.fields} - names == set()


@pytest.mark.parametrize(
    ("key", "text", "name"),
    [
        ("exalted", "1½ Brynns", "Brynn"),
        ("exalted", "Soak 4B/6L/4A", "Soak"),
        ("exalted", "Damage 14A", "B, L and A"),
        ("d6", "4D+1", "Dice and pips"),
        ("d6", "Mass modifier", "Mass modifier"),
        ("modular", "Weapon w2", "Weapon size (w1, w2…)"),
    ],
)
def test_a_term_is_found_in_text(key, text, name):
    term = next(term for term in terms_of(key) if term.name == name)
    assert re.search(rf"\b(?:{term.pattern})(?!\w)", text, re.IGNORECASE)
