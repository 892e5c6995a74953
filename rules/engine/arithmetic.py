"""Exact rounding and roots. Floats are never used: a float cube root of 1,000 floors to 9."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, isqrt

Exact = int | Fraction


def product(*factors: Exact, over: Iterable[Exact] = ()) -> Fraction:
    """The factors multiplied, and divided by each of `over`. It reduces once, so it is faster than `*` and `/`."""
    numerator = denominator = 1
    for factor in factors:
        top, bottom = factor.as_integer_ratio()
        numerator *= top
        denominator *= bottom
    for divisor in over:
        top, bottom = divisor.as_integer_ratio()
        numerator *= bottom
        denominator *= top
    return Fraction(numerator, denominator)


def round_half_up(value: Exact) -> int:
    return divide_half_up(*value.as_integer_ratio())


def divide_half_up(dividend: int, divisor: int) -> int:
    return (2 * dividend + divisor) // (2 * divisor)


def divide_up(dividend: Exact, divisor: Exact) -> int:
    return -(-dividend // divisor)


def square_root_up(value: Exact) -> int:
    whole = ceil(value)
    return isqrt(whole - 1) + 1 if whole > 0 else 0


def cube_root_down(value: int) -> int:
    root = 1 << (value.bit_length() // 3 + 1)
    while root**3 > value:
        root = (2 * root + value // (root * root)) // 3
    return root
