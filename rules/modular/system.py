"""Joins the parts of the modular system. Its prices come from pricing.py."""

from rules.engine.reports import ImportExport
from rules.engine.system import System
from rules.engine.tables import in_use
from rules.modular import performance, reports
from rules.modular.glossary import glossary
from rules.modular.key_figures import LABELS, key_figures
from rules.modular.limits import problems
from rules.modular.moves import MOVES
from rules.modular.odds import ODDS
from rules.modular.play.hold import HOLD
from rules.modular.play.panels import PLAY
from rules.modular.pricing import calculate
from rules.modular.record_sheet import checkbox_rows, vessel_checkbox_rows
from rules.modular.spec import ModularShip
from rules.modular.stat_block import stat_block
from rules.modular.stats import stats
from rules.modular.tables import ModularTables

MODULAR = System(
    key="modular",
    name="Modular slots",
    summary="Pick a hull size and fill its slots with engines, shields, weapons and bays.",
    unit="credits",
    short_unit="cr",
    ship_type=ModularShip,
    tables_type=ModularTables,
    sections={
        "Hull": "Hull",
        "Engines": "Engines and navigation",
        "Weapons": "Weapons",
        "Defenses": "Shields and armor",
        "Bays": "Bays",
        "Other": "Equipment and backups",
    },
    blank_spec=lambda tables: {"size": in_use(tables.sizes)[0].key},
    calculate=calculate,
    kind=lambda calculation: calculation.size.name,
    figures=performance.figures,
    stats=stats,
    problems=problems,
    unmarked_stat_block=stat_block,
    headline=("Hull", "Speed", "Turning", "Hyperdrive", "Crew"),
    key_figures=key_figures,
    key_figure_labels=LABELS,
    unmarked_reports={"Figures": reports.figures},
    play=PLAY,
    hold=HOLD,
    odds=ODDS,
    exchange=ImportExport(checkbox_rows, vessel_boxes=vessel_checkbox_rows),
    moves=MOVES,
    glossary=glossary,
)
