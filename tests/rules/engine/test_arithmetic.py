from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from rules.engine.arithmetic import cube_root_down, product, square_root_up


@given(st.integers(2, 10**40))
def test_roots_are_exact_on_both_sides_of_a_power(root):
    assert [cube_root_down(root**3 + step) for step in (-1, 0, 1)] == [root - 1, root, root]
    assert [square_root_up(root**2 + step) for step in (-1, 0, 1)] == [root, root, root + 1]


def test_a_product_is_exact():
    assert product(Fraction(2, 3), 9, Fraction(-1, 4), over=[Fraction(3, 5), 2]) == Fraction(-5, 4)
    assert product(0, Fraction(1, 3)) == 0
