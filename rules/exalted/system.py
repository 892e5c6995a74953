"""Joins the parts of the Exalted system. Its prices come from pricing.py."""

from rules.engine.reports import ImportExport
from rules.engine.system import System
from rules.engine.tables import in_use
from rules.exalted import performance, reports
from rules.exalted.key_figures import LABELS, key_figures
from rules.exalted.limits import problems
from rules.exalted.moves import MOVES
from rules.exalted.play.panels import PLAY
from rules.exalted.pricing import calculate
from rules.exalted.record_sheet import checkbox_rows
from rules.exalted.spec import ExaltedShip
from rules.exalted.stat_block import stat_block
from rules.exalted.stats import stats
from rules.exalted.tables import ExaltedTables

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
    blank_spec=lambda tables: {"frame": in_use(tables.frames)[0].key, "artifact": 1},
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
    exchange=ImportExport(checkbox_rows),
    moves=MOVES,
)
