"""Two revisions side by side, laid out for history/compare.html."""

from itertools import groupby
from typing import Any

from designs.history.changes import find_changes
from designs.history.effects import error_changes, stat_changes
from designs.history.pairing import FieldPairing
from designs.history.priced_ship import PricedShip
from designs.history.refit_bill import BillItem, RefitBill, refit_bill, subtotal
from rules.engine.display import number, signed
from rules.engine.sheet import PriceLine


def plus_or_minus(amount: int) -> str:
    return signed(amount) if amount else "0"


def comparison_context(old: PricedShip, new: PricedShip, waivers: list[dict[str, Any]]) -> dict[str, Any]:
    pairing = FieldPairing(old, new)
    changes = find_changes(old, new, pairing)
    bill = refit_bill(old, new, pairing, changes)
    titles = {section.key: section.title for section in new.form_layout.sections}
    totals = number(old.sheet.total), number(new.sheet.total)
    already_shown = {totals, *((change.before.strip("“”"), change.after.strip("“”")) for change in changes)}
    by_section = groupby(changes, lambda change: change.section)
    errors = error_changes(old, new, pairing, waivers)
    return {
        "sections": [(titles.get(key, ""), list(group)) for key, group in by_section],
        "stats": [stat for stat in stat_changes(old, new) if (stat.before, stat.after) not in already_shown],
        "errors": errors if any(errors) else None,
        "totals": totals,
        "change": plus_or_minus(new.sheet.total - old.sheet.total),
        "parts": plus_or_minus(bill.parts),
        "part_groups": _groups(Fitted=bill.fitted, Removed=bill.removed, Altered=bill.altered),
        "other_groups": _indirect_groups(bill),
        "rounding": signed(bill.rounding) if bill.rounding else "",
        "unit": new.system.unit,
    }


def _indirect_groups(bill: RefitBill) -> list[dict[str, Any]]:
    return _groups(**{"Knock-on from the rest of the ship": bill.knock_on, "Repriced by other rules": bill.repriced})


def _groups(**groups: list[BillItem]) -> list[dict[str, Any]]:
    return [
        {"title": title, "amount": plus_or_minus(subtotal(items)), "lines": [_item(item) for item in items]}
        for title, items in groups.items()
        if items
    ]


def _item(item: BillItem) -> dict[str, Any]:
    sides = (("Before", item.before), ("After", item.after))
    lines = {side: line for side, line in sides if line}
    return {
        "label": " → ".join(dict.fromkeys(line.label for line in lines.values())),
        "amount": plus_or_minus(item.amount),
        "workings": [f"{side}: {_working(line)}" if len(lines) > 1 else _working(line) for side, line in lines.items()],
    }


def _working(line: PriceLine) -> str:
    return line.working if line.amount is None else f"{number(line.amount)}, from {line.working}"
