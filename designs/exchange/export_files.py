"""Writes ship files, singly and as a zip, and a library as a spreadsheet."""

import io
import json
from collections.abc import Iterable
from functools import cache
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from designs.common.downloads import file_stem
from designs.models import Design
from designs.sheets.stored_ships import stored_ship_state
from rules.engine.values import json_number
from rules.spreadsheets.files import write_csv
from rules.store.editions import edition_content
from rules.store.fields import unused_key

MAX_FILES = 1000
# The file in a zip that lists each ship's notes and tags. In 0.1.0 a ship's own file had neither.
MANIFEST = "library.json"


def _with_edition(design: Design, edition: dict[str, Any]) -> str:
    """The ship comes first and is laid out to read. Its tables follow on one line."""
    ship = json.dumps(design.file_with_notes, indent=1, ensure_ascii=False).removesuffix("\n}")
    return f'{ship},\n "edition": {json.dumps(edition, ensure_ascii=False, separators=(",", ":"))}\n}}\n'


def ship_file(design: Design) -> str:
    return _with_edition(design, edition_content(design.edition_id))


def library_zip(designs: Iterable[Design]) -> bytes:
    out = io.BytesIO()
    manifest = dict[str, Any]()
    edition = cache(edition_content)
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for design in designs:
            stem = unused_key(file_stem(design.name), {"library", *(name.removesuffix(".json") for name in manifest)})
            archive.writestr(f"{stem}.json", _with_edition(design, edition(design.edition_id)))
            manifest[f"{stem}.json"] = {"notes": design.notes, "tags": design.tags}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1, ensure_ascii=False))
    return out.getvalue()


def library_csv(designs: Iterable[Design]) -> bytes:
    rows = []
    labels = dict[str, None]()
    for design in designs:
        builder_state = stored_ship_state(design, design.waivers)
        system = design.rule_system
        stats = {
            stat.label: stat.value for stat in system.stat_block(builder_state.sheet.calculation) if not stat.depth
        }
        price = builder_state.ship.market_price
        row = {
            "Name": design,
            "System": system.name,
            "Class": design.kind,
            "Total": design.total,
            "Unit": system.unit,
            "Market price": "" if price is None else json_number(price),
            "Broken limits": design.error_count,
            "Owner": design.owner if design.campaign_id else "",
            "Approval": design.get_review_display() if design.campaign_id else "",
            "Tags": ", ".join(design.tags),
            "Edited": design.updated.date(),
            "Notes": design.notes,
        } | {label: stats.get(label, "") for label in system.headline}
        rows.append(row)
        labels |= dict.fromkeys(row)
    return write_csv([list(labels), *([row.get(label, "") for label in labels] for row in rows)])
