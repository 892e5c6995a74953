"""A stored ship, laid out for reading."""

from typing import Any

from django.urls import reverse

from designs.models import PricedFile
from designs.sheets.builder_state import BuilderState
from designs.sheets.panel import BREAKDOWN, panel_context, stat_block_lines
from rules.engine.display import number
from rules.store.editions import edition_tables


def stored_ship_state(stored: PricedFile, waivers: list[dict[str, Any]]) -> BuilderState:
    return BuilderState.for_stored_ship(stored.rule_system, edition_tables(stored.edition_id), stored.ship, waivers)


def sheet_context(builder_state: BuilderState, edition_id: str) -> dict[str, Any]:
    """For ships/parts/sheet.html."""
    system = builder_state.system
    market_price = builder_state.ship.market_price
    return {
        **panel_context(builder_state, BREAKDOWN),
        "stats": stat_block_lines(builder_state),
        "reports": {title: list(report(builder_state.sheet.calculation)) for title, report in system.reports.items()},
        "market_price": "" if market_price is None else number(market_price),
        "system_key": system.key,
        "rules_edition_id": edition_id,
        "rules_url": reverse("rules:system", args=[system.key], query={"edition": edition_id}),
    }


def key_figures(builder_state: BuilderState) -> list[str]:
    """Such as "Hull 4D", without the asides that a stat block adds in brackets."""
    values = {stat.label: stat.value for stat in stat_block_lines(builder_state) if not stat.depth}
    figures = []
    for label in builder_state.system.headline:
        if value := values.get(label):
            figure, _, _ = value.partition(" (")
            # "No warp drive" needs no label.
            figures.append(figure if figure.startswith("No ") else f"{label} {figure}")
    return figures
