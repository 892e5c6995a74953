"""Joins the parts of the Exalted system. Its prices come from pricing.py."""

from typing import Any

from rules.engine.reports import ImportExport
from rules.engine.system import System
from rules.engine.tables import in_use
from rules.exalted import performance, reports
from rules.exalted.glossary import glossary
from rules.exalted.key_figures import LABELS, key_figures
from rules.exalted.limits import problems
from rules.exalted.moves import MOVES
from rules.exalted.odds.attack_odds import ODDS
from rules.exalted.play.hold import HOLD
from rules.exalted.play.panels import PLAY
from rules.exalted.pricing import calculate
from rules.exalted.record_sheet import checkbox_rows, vessel_checkbox_rows
from rules.exalted.spec import ExaltedShip
from rules.exalted.stat_block import stat_block
from rules.exalted.stats import stats
from rules.exalted.tables import ExaltedTables


def _blank_spec(tables: ExaltedTables) -> dict[str, Any]:
    # A ship with no battery is illegal, and nobody should start with an error.
    allowed = [row for row in in_use(tables.batteries) if not row.banned]
    battery = min(allowed, key=lambda row: row.points, default=None)
    return {"frame": in_use(tables.frames)[0].key, "artifact": 1, "battery": battery.key if battery else None}


EXALTED = System(
    key="exalted",
    name="Exalted",
    summary="Spend an Artifact's points on a magitech frame, drives and weapons, and keep its motes flowing.",
    unit="points",
    short_unit="pts",
    ship_type=ExaltedShip,
    tables_type=ExaltedTables,
    sections={
        "Frame": "Frame",
        "Drives": "Drives",
        "Shields": "Shields",
        "Battery": "Battery",
        "Weapons": "Weapons",
        "Systems": "Other systems",
    },
    blank_spec=_blank_spec,
    calculate=calculate,
    kind=lambda calculation: calculation.frame.name,
    figures=performance.figures,
    stats=stats,
    problems=problems,
    unmarked_stat_block=stat_block,
    headline=("Artifact", "Speed", "Armor", "Dodge DV", "Battery"),
    key_figures=key_figures,
    key_figure_labels=LABELS,
    unmarked_reports={"Combat": reports.combat, "Travel": reports.travel, "Upkeep": reports.upkeep},
    play=PLAY,
    hold=HOLD,
    odds=ODDS,
    exchange=ImportExport(checkbox_rows, vessel_boxes=vessel_checkbox_rows),
    moves=MOVES,
    glossary=glossary,
)
