from fractions import Fraction

import pytest

from rules.dice import Dice
from rules.engine.parsing import parse_dice, parse_multiplier, parse_number, parse_quantity, parse_whole


def tons(text):
    return parse_quantity(text, {"ton": 1, "t": 1, "kg": Fraction(1, 1000)}, "110 kg")


def days(text):
    return parse_quantity(text, {"day": 1, "week": 5, "month": 35, "year": 368}, "2 months")


@pytest.mark.parametrize(
    ("parse", "texts", "value"),
    [
        (parse_whole, ["1250", "1,250", " 1 250 ", "1\xa0250", "1'250", "1,250.0", "１２５０", "+1250"], 1250),
        (parse_whole, ["1,000,000", "1.000.000"], 10**6),
        (parse_number, ["1.5", "1,5", "1½", "1 1/2", "3/2"], Fraction(3, 2)),
        (parse_number, [".125", "0,125", "⅛"], Fraction(1, 8)),
        (parse_number, ["1,250.5", "1.250,5"], 1250 + Fraction(1, 2)),
        (parse_number, ["-2", "−2"], -2),
        (tons, ["110 kg", "110KG", "0.11", "0,11 t", "0.11 tons"], Fraction(110, 1000)),
        (tons, ["1,250 tons", "1,250"], 1250),
        (days, ["2 months", "2 Months", "70", "14 weeks"], 2 * 35),
        (days, ["1 month, 2 weeks", "1 month and 2 weeks"], 35 + 2 * 5),
        (days, ["½ year"], 368 // 2),
        (parse_multiplier, ["x2", "×2", "X 2", "2x", "Class 2", "2"], 2),
        (parse_multiplier, ["x1/2", "x0.5"], Fraction(1, 2)),
        (parse_dice, ["4d+1", "4D + 1", "3D+4", "4+1"], Dice(4 * 3 + 1)),
        (parse_dice, ["+2"], Dice(2)),
    ],
)
def test_what_people_type(parse, texts, value):
    assert [parse(text) for text in texts] == [value] * len(texts)


@pytest.mark.parametrize(
    ("parse", "texts", "words"),
    [
        (parse_number, ["", "ten", "NaN", "inf", "1e999999", "1/0", "1,2,3", "1,2345", "--1", "1,"], "Write a number"),
        (parse_number, ["9" * 5000], "too long"),
        (parse_whole, ["1.5", "1/2"], "whole number"),
        (parse_whole, ["1.250"], "Write 1250 for thousands"),
        (tons, ["", "kg", "3 stone", "1e9", "1 ton 5"], "like 110 kg"),
        (tons, ["-3 kg"], "negative"),
        (days, ["2 mon"], "like 2 months"),
        (parse_multiplier, ["x", "fast"], "like x2"),
        (parse_dice, ["4D+", "4.5"], "like 4D"),
    ],
)
def test_anything_else_is_told_what_to_type(parse, texts, words):
    for text in texts:
        with pytest.raises(ValueError, match=words):
            parse(text)
