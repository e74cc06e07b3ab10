"""Rounding, which is always to the nearest, with a half going up."""

from fractions import Fraction


def share(whole: int, part: int, of: int) -> int:
    return (2 * whole * part + of) // (2 * of)


def nearest(number: Fraction) -> int:
    return share(1, number.numerator, number.denominator)
