"""The parts and stats in a cell of an effect or a limit, which people write by name as well as by key."""

import re
from collections import defaultdict

from rules.engine.custom_rules.cells import NamesCell
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.display import join_with_or
from rules.engine.input_errors import did_you_mean, quoted

_SEPARATOR = re.compile(r"(?:[\s,;+|/]|\b(?:or|and)\s)*")


def _folded(text: str) -> str:
    return " ".join(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").casefold().split())


class NameReader:
    """Turns "Space transport, Starfighter" into "classes.transport classes.starfighter"."""

    def __init__(self, cell: NamesCell, tables: TablesWithRules) -> None:
        parts = tables.parts if cell.parts else {}
        stats = tables.stat_types if cell.stats else {}
        self.noun = " or ".join(noun for noun, known in (("part", parts), ("stat", stats)) if known)
        names_in_use = {_folded(part.name) for part in parts.values() if not part.retired}
        self.keys_by_name: dict[str, list[str]] = defaultdict(list)
        for key, part in parts.items():
            if not part.retired or _folded(part.name) not in names_in_use:
                self.keys_by_name[_folded(part.name)].append(key)
        for key, stat in stats.items():
            self.keys_by_name[_folded(stat.label)].append(key)
        # A key means only itself, so that a download always reads back.
        self.keys_by_name |= {key: [key] for key in (*parts, *stats)}
        # Longest first, since one name may start with another, or have a comma in it.
        names = sorted(self.keys_by_name, key=len, reverse=True)
        self.any_name = re.compile(rf"(?:{'|'.join(map(re.escape, names))})(?=$|[\s,;+|/])")

    def read(self, text: str) -> str:
        """Raises ValueError."""
        keys = []
        rest = _folded(text)
        while rest:
            if not (found := self.any_name.match(rest)):
                raise ValueError(self._unknown(_folded(text), rest))
            keys.append(self._only_key(found[0]))
            rest = _SEPARATOR.sub("", rest[found.end() :], count=1)
        return " ".join(keys)

    def _only_key(self, name: str) -> str:
        keys = self.keys_by_name[name]
        if len(keys) > 1:
            raise ValueError(f"More than one {self.noun} is called “{quoted(name)}”. Write {join_with_or(keys)}.")
        return keys[0]

    def _unknown(self, text: str, rest: str) -> str:
        """Quotes from comma to comma, since the first word of "hull points" is a stat by itself."""
        start = len(text) - len(rest)
        name = re.split("[,;]", text[:start])[-1] + re.split("[,;]", rest)[0]
        name = name.strip() or text
        return f"There is no {self.noun} “{quoted(name)}”.{did_you_mean(name, self.keys_by_name)}"
