from fractions import Fraction

import pytest

from rules.engine import display


@pytest.mark.parametrize(
    ("show", "value", "text"),
    [
        (display.number, -1250, "−1,250"),
        (display.number, Fraction(2, 3), "0.666667"),
        (display.nonzero, Fraction(1, 10**9), "0.000000001"),
        (display.fraction, Fraction(9, 2), "4½"),
        (display.fraction, Fraction(19, 16), "1 3/16"),
        (display.fraction, Fraction(1, 10), "0.1"),
        (display.signed, 0, "+0"),
        (display.tons, Fraction(11, 100), "110 kg"),
        (display.tons, Fraction(1, 10**9), "0.000001 kg"),
        (display.tons, 1, "1 ton"),
        (display.join_with_or, ["1", "2", "4"], "1, 2 or 4"),
        (display.with_article, "Incredible frame", "an incredible frame"),
    ],
)
def test_values_as_people_read_them(show, value, text):
    assert show(value) == text
