"""Ship files, singly and as a zip, and a library as a spreadsheet."""

import io
import json
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import BaseModel, Field, TypeAdapter

from designs.downloads import file_stem
from designs.models import LONGEST_NOTES, Design
from designs.ships.sheet import bench_of
from designs.tags import read_tags
from rules.faults import Fault, Unreadable, quoted
from rules.reader import read_json, read_ship
from rules.ship import Ship
from rules.spreadsheets.files import write_csv
from rules.store.editions import edition_content
from rules.store.fields import free_key
from rules.values import MOST_BYTES, json_number

MOST_FILES = 1000
MOST_UNPACKED = 150 * MOST_BYTES
# Holds what a ship file has no place for.
_MANIFEST = "library.json"
# What else an account's download holds.
_NOT_SHIPS = ("__MACOSX/", "revisions/", "editions/", "account.json", _MANIFEST)


class _Described(BaseModel):
    notes: str = Field("", max_length=LONGEST_NOTES)
    tags: list[str] = []


_DESCRIPTIONS = TypeAdapter(dict[str, _Described])


class Arrival(NamedTuple):
    source: str
    ship: Ship
    notes: str = ""
    tags: tuple[str, ...] = ()


def _with_edition(design: Design, edition: dict[str, Any]) -> str:
    """The ship comes first and is laid out to read. Its tables follow on one line."""
    ship = json.dumps(design.file, indent=1, ensure_ascii=False).removesuffix("\n}")
    return f'{ship},\n "edition": {json.dumps(edition, ensure_ascii=False, separators=(",", ":"))}\n}}\n'


def ship_file(design: Design) -> str:
    return _with_edition(design, edition_content(design.edition_id))


def library_zip(designs: Iterable[Design]) -> bytes:
    out, described, edition = io.BytesIO(), dict[str, Any](), cache(edition_content)
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for design in designs:
            stem = free_key(file_stem(design.name), {"library", *(name.removesuffix(".json") for name in described)})
            archive.writestr(f"{stem}.json", _with_edition(design, edition(design.edition_id)))
            described[f"{stem}.json"] = {"notes": design.notes, "tags": design.tags}
        archive.writestr(_MANIFEST, json.dumps(described, indent=1, ensure_ascii=False))
    return out.getvalue()


def library_csv(designs: Iterable[Design]) -> bytes:
    rows, labels = [], dict[str, None]()
    for design in designs:
        bench, system = bench_of(design, design.waivers), design.rule_system
        stats = {stat.label: stat.value for stat in system.stat_block(bench.sheet.workings) if not stat.depth}
        price = bench.ship.market_price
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


def read_file(name: str, raw: bytes) -> Arrival:
    try:
        return Arrival(name, read_ship(read_json(raw)))
    except Unreadable as unreadable:
        raise in_file(name, unreadable) from None


def in_file(name: str, unreadable: Unreadable) -> Unreadable:
    return Unreadable(*(Fault(quoted(name), str(fault)) for fault in unreadable.faults[:3]))


def _members(raw: bytes) -> Iterator[tuple[str, bytes]]:
    try:
        archive = ZipFile(io.BytesIO(raw))
        members = [each for each in archive.infolist() if each.filename.lower().endswith(".json")]
        if sum(each.file_size for each in members) > MOST_UNPACKED:
            raise Unreadable(Fault("", f"A zip can unpack to at most {MOST_UNPACKED // MOST_BYTES} MB."))
        # The manifest comes first.
        for member in sorted(members, key=lambda each: not each.filename.endswith(_MANIFEST)):
            with archive.open(member) as file:
                yield member.filename, file.read((20 if member.filename.endswith(_MANIFEST) else 1) * MOST_BYTES + 1)
    except Unreadable:
        raise
    except Exception as fault:  # Each way of packing, and of being damaged, has an error of its own.
        raise Unreadable(Fault("", "This zip is damaged, or has a password.")) from fault


def read_zip(raw: bytes) -> Iterator[Arrival]:
    described: dict[str, _Described] = {}
    for path, content in _members(raw):
        name = path.rpartition("/")[2]
        try:
            described = _DESCRIPTIONS.validate_json(content) if name == _MANIFEST else described
            about = described.get(name, _Described())
            tags = tuple(read_tags(about.tags))
        except ValueError:
            raise Unreadable(Fault(_MANIFEST, "Its notes or tags can't be read. Take it out of the zip.")) from None
        if not (path.startswith(_NOT_SHIPS) or name == _MANIFEST or name.startswith(".")):
            yield read_file(path, content)._replace(notes=about.notes, tags=tags)
