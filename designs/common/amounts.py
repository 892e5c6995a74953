from rules.engine.arithmetic import Exact
from rules.engine.display import number
from rules.engine.system import AnySystem


def format_price(amount: Exact, system: AnySystem) -> str:
    """For example "18,000 cr" or "1 pt"."""
    unit = system.short_unit.removesuffix("s") if amount == 1 else system.short_unit
    return f"{number(amount)} {unit}"


def format_credits(amount: int) -> str:
    """For example "18,000 cr" or "−250 cr"."""
    return f"{amount:,} cr".replace("-", "−")
