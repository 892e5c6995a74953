"""Joins the parts of the D6 system. Its prices come from pricing.py."""

from itertools import chain
from typing import Any

from rules.d6 import reports
from rules.d6.advice import advise
from rules.d6.figures import figures
from rules.d6.foundry import actor
from rules.d6.glossary import glossary
from rules.d6.importer.extra_lines import write_extra_lines
from rules.d6.importer.other_tools.readers import FILE_READERS
from rules.d6.importer.ships import read_stat_blocks
from rules.d6.key_figures import LABELS, key_figures
from rules.d6.limits import errors
from rules.d6.moves import MOVES
from rules.d6.odds.attack_odds import ODDS
from rules.d6.play.hold import HOLD
from rules.d6.play.panels import PLAY
from rules.d6.pricing import calculate
from rules.d6.record_sheet import checkbox_rows, vessel_checkbox_rows
from rules.d6.spec import D6Ship
from rules.d6.stat_block import stat_block
from rules.d6.stats import stats
from rules.d6.tables import D6Tables
from rules.engine.reports import ImportExport
from rules.engine.system import System
from rules.engine.tables import in_use


def _blank_spec(tables: D6Tables) -> dict[str, Any]:
    # With no Independent system at all the mass modifier is 0, and no edit to hull or drives would show.
    sensors = {"passive": {"range": 15, "dice": "0D"}, "scan": {"range": 30, "dice": "1D"}}
    return {"ship_class": in_use(tables.classes)[0].key, "sensors": sensors}


D6 = System(
    key="d6",
    name="Star Wars D6",
    summary="Price every die of hull, drive and weapon in credits. The more you carry, the more it costs to move.",
    unit="credits",
    short_unit="cr",
    ship_type=D6Ship,
    tables_type=D6Tables,
    sections={
        "Independent": "Independent systems",
        "Dependent": "Dependent systems",
        "Crew": "Crew",
        "Consumables": "Consumables",
    },
    blank_spec=_blank_spec,
    calculate=calculate,
    kind=lambda calculation: calculation.ship_class.name,
    figures=figures,
    stats=stats,
    problems=lambda calculation: chain(errors(calculation), advise(calculation)),
    unmarked_stat_block=stat_block,
    headline=("Hull", "Shields", "Space", "Maneuverability", "Hyperdrive Multiplier"),
    key_figures=key_figures,
    key_figure_labels=LABELS,
    unmarked_reports={"Crew": reports.crew, "Engineering": reports.engineering_plan},
    play=PLAY,
    hold=HOLD,
    exchange=ImportExport(
        checkbox_rows, read_stat_blocks, write_extra_lines, actor, FILE_READERS, vessel_boxes=vessel_checkbox_rows
    ),
    moves=MOVES,
    glossary=glossary,
    odds=ODDS,
)
