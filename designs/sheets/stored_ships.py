"""A stored ship, laid out for reading."""

from typing import Any

from django.urls import reverse

from designs.models import PricedFile
from designs.sheets.builder_state import Bench
from designs.sheets.panel import BREAKDOWN, panel, stats
from rules.engine.display import number
from rules.store.editions import edition_tables


def bench_of(stored: PricedFile, waivers: list[dict[str, Any]]) -> Bench:
    return Bench.showing(stored.rule_system, edition_tables(stored.edition_id), stored.ship, waivers)


def sheet_context(bench: Bench, edition_id: str) -> dict[str, Any]:
    """For ships/parts/sheet.html."""
    system, market_price = bench.system, bench.ship.market_price
    return {
        **panel(bench, BREAKDOWN),
        "stats": stats(bench),
        "reports": {title: list(report(bench.sheet.workings)) for title, report in system.reports.items()},
        "market_price": "" if market_price is None else number(market_price),
        "rules_url": reverse("rules:system", args=[system.key], query={"edition": edition_id}),
    }


def key_figures(bench: Bench) -> list[str]:
    """Such as "Hull 4D", without the asides that a stat block adds in brackets."""
    values = {stat.label: stat.value for stat in bench.system.stat_block(bench.sheet.workings) if not stat.depth}
    return [f"{label} {values[label].partition(' (')[0]}" for label in bench.system.headline if values.get(label)]
