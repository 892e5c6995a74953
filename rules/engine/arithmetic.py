"""Exact rounding and roots. Floats are never used: a float cube root of 1,000 floors to 9."""

from fractions import Fraction
from math import ceil, isqrt

Exact = int | Fraction


def round_half_up(value: Exact) -> int:
    return divide_half_up(value.numerator, value.denominator)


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
