"""Lists what a ship has fitted, with the block that each part is drawn as."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from rules.drawing.geometry import Point
from rules.drawing.palette import Category
from rules.drawing.positions import row_key
from rules.modular.pricing import ModularCalculation
from rules.modular.tables import Module

# So that a long row of light guns leaves room for other parts.
MAX_HARDPOINTS_PER_PART = 4


@dataclass(frozen=True)
class Block:
    """One of blocks.toml, which says what the keys mean."""

    category: Category
    home: Point
    layers: list[list[str]]
    lines: str = ""


_BLOCKS = tomllib.loads(Path(__file__).with_name("blocks.toml").read_text(encoding="utf-8"))
BLOCKS = {name: Block(**values) for name, values in _BLOCKS.items()}


@dataclass(frozen=True)
class FittedPart:
    # Its group's id, and its key in `appearance.positions`.
    key: str
    field: str
    label: str
    count: int
    # A part that fills no slot has a block for each item, on the hull's hardpoints.
    fills_slots: bool
    blocks: int

    @property
    def kind(self) -> str:
        return self.field.partition(".")[0]

    @property
    def row(self) -> int:
        """Of a weapon, a shield or a custom module."""
        return int(self.field.partition(".")[2])

    @property
    def block(self) -> Block:
        return BLOCKS.get(self.field) or BLOCKS[self.kind]

    @property
    def blocks_each(self) -> int:
        return max(1, self.blocks // self.count) if self.count else 1


def fitted_parts(calculation: ModularCalculation, slots_per_block: int) -> list[FittedPart]:
    """In the order that they are drawn. An absent module is listed too, with no blocks."""
    lines = {line.field: (line.label, slots) for line, slots in calculation.modules}
    parts = []
    for key, field, count in _counts(calculation):
        label, slots = lines.get(field, ("", 0))
        if field == "armor":
            # Its blocks need not lie together.
            count = slots or count
        blocks = ceil(slots / slots_per_block) if slots else min(count, MAX_HARDPOINTS_PER_PART)
        parts.append(FittedPart(key, field, label, count, slots > 0, blocks))
    return parts


def _counts(calculation: ModularCalculation) -> Iterator[tuple[str, str, int]]:
    """Each part's key, field and count."""
    spec = calculation.spec
    for field in (*Module.fixed_keys, "armor"):
        yield field, field, getattr(spec, field)
    for index in range(len(spec.shields)):
        yield f"shields-{index}", f"shields.{index}", 1
    for table, counts in (("backups", spec.backups), ("equipment", spec.equipment)):
        for key, count in sorted(counts.items()):
            if count:
                yield f"{table}-{key}", f"{table}.{key}", count
    for index, module in enumerate(spec.custom):
        yield row_key("custom", index, module), f"custom.{index}", 1
    for index, weapon in enumerate(spec.weapons):
        yield row_key("weapons", index, weapon), f"weapons.{index}", weapon.count
