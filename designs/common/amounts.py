from rules.engine.arithmetic import Exact
from rules.engine.display import number
from rules.engine.system import AnySystem


def format_price(amount: Exact, system: AnySystem) -> str:
    """'18,000 cr', '1 pt'"""
    return f"{number(amount)} {system.short_unit.removesuffix('s') if amount == 1 else system.short_unit}"
