"""A block's passengers and troops, by the grade of berth that each group gets."""

import re
from collections import Counter

from rules.d6.importer import values
from rules.d6.importer.blocks import ShipBlock
from rules.d6.importer.extra_lines import is_shipyard_text, named_counts, note_missing_parts
from rules.d6.importer.groups import Group, read_groups
from rules.d6.importer.tracker import ImportTracker
from rules.d6.tables import D6Tables
from rules.engine.display import counted, with_article
from rules.engine.tables import in_use

_IN_STEERAGE = re.compile(r"troop|prisoner|marine|soldier|infantry|slave|steerage|droid|commando|cells?|brig\b")
_NOT_PEOPLE = re.compile(
    r"\b(?:tons?|kg|kilo\w*|\w*speeders?|walkers?|vehicles?|bikes?|tanks?|at-\w+|\w*fighters?|shuttles?)\b"
)


def read_passengers(block: ShipBlock, tables: D6Tables, tracker: ImportTracker, *, is_seated: bool) -> dict[str, int]:
    named = named_counts(block.text("passengers").partition(" (")[2].removesuffix(")"), tables.passengers)
    is_graded = not named.unknown and block.text("passengers").startswith(f"{sum(named.counts.values()):,} (")
    if is_graded or (is_shipyard_text(block) and any(named.unknown)):
        tracker.take_token(block, "passengers", str)
        note_missing_parts(named, "passenger grade", tracker)
        return named.counts
    berths = Counter[str]()
    for label in ("passengers", "troops"):
        if not (found := tracker.take_token(block, label, _groups)):
            continue
        token, groups = found
        for group in groups:
            key = "seat" if is_seated else "steerage" if _IN_STEERAGE.search(f"{label} {group.text}") else "standard"
            if row := tables.passengers.get(key) or next(iter(in_use(tables.passengers)), None):
                berths[row.key] += group.size or 0
        if not re.fullmatch(rf"(?i){values.PLAIN_COUNT}\W*|none\W*|n/a", token.value):
            total = sum(group.size or 0 for group in groups)
            tracker.assumed.append(f"Read “{token.text}” as {counted(total, 'passenger')}.")
    for key, count in (+berths).items():
        berth = with_article(tables.passengers[key].name)
        tracker.assumed.append(f"{counted(count, 'passenger')}, each with {berth}.")
    return dict(+berths)


def _groups(text: str) -> list[Group]:
    """The groups that are all aboard at once."""
    if values.means_none(text):
        return []
    groups = [group for group in read_groups(text) if group.size is not None and not _NOT_PEOPLE.search(group.noun)]
    if not groups:
        raise ValueError
    aboard = groups[:1]
    for group in groups[1:]:
        if group.is_alternative or group.has_condition:
            break
        aboard.append(group)
    return [part for group in aboard for part in _parts(group)]


def _parts(group: Group) -> list[Group]:
    """The groups within "20 (8 troops, 12 guests)", if they add up."""
    parts = [] if values.is_negative(group.remarks) else read_groups(group.remarks)
    if parts and sum(part.size or 0 for part in parts) == group.size:
        return parts
    # In "8 (or 20 troops)" and "8 or 20 troops", the troops are not the 8.
    words = re.split(r"\bor\b", group.words)[0]
    return [Group(group.size, words, re.split("[0-9]", group.remarks)[0])]
