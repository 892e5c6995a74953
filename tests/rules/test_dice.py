import pytest

from rules.dice import Dice


@pytest.mark.parametrize(
    ("text", "pips", "shown"),
    [
        ("0D", 0, "0D"),
        ("4d+1", 4 * 3 + 1, "4D+1"),
        (" 4D + 1 ", 13, "4D+1"),
        ("3D+4", 3 * 3 + 4, "4D+1"),
        ("4d6+1", 13, "4D+1"),
        ("４Ｄ＋１", 13, "4D+1"),
        ("4D−1", 4 * 3 - 1, "3D+2"),
        ("100D", 300, "100D"),
    ],
)
def test_a_code_is_its_pips(text, pips, shown):
    assert (Dice.parse(text).pips, str(Dice.parse(text))) == (pips, shown)


@pytest.mark.parametrize(
    "text", ["", "4", "D", "4D+", "4D8", "1.5D", "-1D", "0D-1", "100D+1", "4D+1+1", "9" * 99 + "D"]
)
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match=r"Write dice like|Dice run from"):
        Dice.parse(text)


def test_pips_carry_and_never_go_below_zero():
    assert str(Dice.parse("2D+2") + Dice.parse("1D+2")) == "4D+1"
    assert str(Dice.parse("1D") - Dice.parse("2D")) == "0D"
