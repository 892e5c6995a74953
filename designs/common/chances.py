"""Chances, from 0 to 1, as pages show them."""

# What floats lose in a long sum.
_TOLERANCE = 1e-9


def format_chance(chance: float) -> str:
    """A whole percentage, but never 0% for what may happen or 100% for what may not."""
    percent = round(chance * 100)
    if percent == 0 and chance > _TOLERANCE:
        return "<1%"
    if percent == 100 and chance < 1 - _TOLERANCE:
        return ">99%"
    return f"{percent}%"
