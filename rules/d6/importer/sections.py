"""Finds where each ship begins: at its name, or where the labels that a ship has once begin to repeat."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.d6.importer.tokens import Token
from rules.d6.importer.vocabulary import NAME_LABELS

WEAPON_LABELS = ("fire_arc", "fire_control", "range", "air_range", "damage", "ammo", "weapon_detail")
# These are a weapon's once the weapons have begun, and before that the ship's.
SHIP_OR_WEAPON_LABELS = ("crew", "scale", "skill", "space", "atmosphere", "type", "gunners", "crew_skill")
MAX_TITLE_LENGTH = 100
_SHIP_ONLY_LABELS = {
    *("hull", "shields", "maneuverability", "hyperdrive", "cargo", "consumables"),
    *("passive", "passengers", "length"),
}
_STAT_LABELS = {*_SHIP_ONLY_LABELS, *SHIP_OR_WEAPON_LABELS}
_KEY_STAT_LABELS = _SHIP_ONLY_LABELS - {"passengers", "length"} | {"space", "damage"}
# These may stand above a ship's name.
_OPENING_LABELS = ("type", "scale", "length")
_LOOK_AHEAD = 12
# One or two labels repeat within many a ship, as in a note on a variant.
_REPEATS_IN_A_NEW_SHIP = 3
_MAX_REPEAT_GAP = 8
# A page number, dice, a count of things, or a list of figures in brackets.
_NOT_A_TITLE = re.compile(r"^[\W\d]*$|\b[0-9]+D\b|^[0-9]{1,3} |^\(|\([0-9][^()]*,")


def is_ship(tokens: list[Token]) -> bool:
    return len({token.label for token in tokens} & _KEY_STAT_LABELS) > 1


def is_title(token: Token) -> bool:
    text = token.text
    is_short_phrase = len(text) <= MAX_TITLE_LENGTH and not text.endswith(".") and ":" not in text.rstrip(":")
    return token.label is None and is_short_phrase and not _NOT_A_TITLE.search(text)


def names_a_weapon(tokens: list[Token], index: int) -> bool:
    """Whether a "Name:" or "Model:" is a weapon's, by the labels that follow it."""
    if tokens[index].label not in ("name", "model"):
        return False
    ahead = (token.label for token in tokens[index + 1 : index + 8])
    deciding = (label for label in ahead if label in (*WEAPON_LABELS, *_SHIP_ONLY_LABELS, "craft", "name", "weapons"))
    return next(deciding, None) in WEAPON_LABELS


def _written_label(token: Token) -> str:
    return token.text.partition(":")[0].strip().lower()


def _stats_ahead(tokens: list[Token], index: int) -> set[str]:
    """The labels of the ship's first stats after a name."""
    labels: set[str] = set()
    for token in tokens[index + 1 : index + 1 + _LOOK_AHEAD]:
        if token.label in (*WEAPON_LABELS, "weapons") or (labels and token.label in NAME_LABELS):
            break
        if token.label in _STAT_LABELS:
            labels.add(token.label)
    return labels


def _has_title_above(tokens: list[Token], index: int) -> bool:
    """A line that is joined to the text above it, and set off from the block, is the end of that text."""
    above = tokens[index - 1]
    return index > 0 and is_title(above) and (above.starts_paragraph or not tokens[index].starts_paragraph)


@dataclass
class _Section:
    """What has been seen since the last ship began."""

    start: int
    # As written, since one ship may have a "Ship:" and a "Craft:".
    name_labels: set[str] = field(default_factory=set)
    # Where each label first came.
    stats: dict[str, int] = field(default_factory=dict)
    # Where labels came again, one soon after another.
    repeats: dict[str, int] = field(default_factory=dict)
    # The last stat with a title or a name above it, since any weapon.
    last_opening: int | None = None
    has_weapons: bool = False

    def start_at_name(self, tokens: list[Token], index: int) -> int | None:
        written = _written_label(tokens[index])
        ahead = _stats_ahead(tokens, index)
        has_body = self.has_weapons or bool(self.stats.keys() - _OPENING_LABELS)
        if self.name_labels:
            is_set_off = tokens[index].starts_paragraph and not any(
                each.starts_paragraph for each in tokens[index + 1 : index + 2]
            )
            is_second_block = has_body if written == "craft" else is_set_off and tokens[index].label == "name"
            # "Vehicle: landspeeder" in the middle of a block is no new ship.
            is_new = written in self.name_labels or ahead & self.stats.keys() or is_second_block
        else:
            is_new = written in ("craft", "name") or ahead & self.stats.keys() or "type" not in self.stats
        if not is_new:
            return None
        start = index
        while start > self.start and tokens[start - 1].label in set(_OPENING_LABELS) - ahead:
            start -= 1
        is_in_use = start > 0 and tokens[start - 1].label in (*NAME_LABELS, *WEAPON_LABELS, *SHIP_OR_WEAPON_LABELS)
        return index if is_in_use and not tokens[start].starts_paragraph else start

    def start_at_repeat(self, label: str, index: int) -> int | None:
        if self.repeats and index - max(self.repeats.values()) > _MAX_REPEAT_GAP:
            self.repeats = {}
        # Of a label that comes a third time, the second was still the last ship's.
        earlier = self.repeats.get(label, -1)
        self.repeats = {each: at for each, at in self.repeats.items() if at > earlier} | {label: index}
        if not self._has_enough_repeats():
            return None
        first_repeat = min(self.repeats.values())
        last_original = max(self.stats[each] for each in self.repeats)
        if self.last_opening is not None and last_original < self.last_opening <= first_repeat:
            return self.last_opening
        return first_repeat

    def _has_enough_repeats(self) -> bool:
        if not self.stats.keys() & _KEY_STAT_LABELS:
            return len(self.repeats) > 1 and not self.has_weapons
        may_be_a_weapons = self.has_weapons and self.last_opening is None
        counted = self.repeats.keys() & {*_SHIP_ONLY_LABELS, "type"} if may_be_a_weapons else self.repeats.keys()
        weight = len(counted) + ("hull" in counted)
        return bool(counted & _SHIP_ONLY_LABELS) and weight >= _REPEATS_IN_A_NEW_SHIP

    def _is_scrap_above_ship(self, tokens: list[Token], index: int) -> bool:
        """Whether all so far is a stray weapon or line, with no name or key stat of its own."""
        is_scrap = not self.name_labels and not self.stats.keys() & {*_KEY_STAT_LABELS, "type"}
        is_set_off = self.has_weapons or (bool(self.stats) and tokens[index - 1].starts_paragraph)
        return is_scrap and is_set_off and bool(_stats_ahead(tokens, index - 1) & _SHIP_ONLY_LABELS)

    def next_start(self, tokens: list[Token], index: int) -> int | None:
        """Takes in one token. If that shows that another ship has begun, says where."""
        label = tokens[index].label
        if label in NAME_LABELS and not names_a_weapon(tokens, index):
            start = self.start_at_name(tokens, index)
            if start is not None and start > self.start and (self.stats or self.has_weapons or self.name_labels):
                return start
            self.name_labels.add(_written_label(tokens[index]))
            self.last_opening = index
        elif label in (*WEAPON_LABELS, "weapons"):
            self.has_weapons = True
            self.repeats = {}
            self.last_opening = None
        elif label in _STAT_LABELS:
            if _has_title_above(tokens, index) and not self.repeats.keys() & _SHIP_ONLY_LABELS:
                if self._is_scrap_above_ship(tokens, index):
                    return index
                self.repeats = {}
                self.last_opening = index
            if label in self.stats:
                return self.start_at_repeat(label, index)
            self.stats[label] = index
        return None


def _ship_starts(tokens: list[Token]) -> Iterator[int]:
    section = _Section(start=0)
    index = 0
    while index < len(tokens):
        start = section.next_start(tokens, index)
        if start is None:
            index += 1
        else:
            yield start - 1 if _has_title_above(tokens, start) else start
            section = _Section(start)
            index = start


def split_into_sections(tokens: list[Token]) -> list[list[Token]]:
    """Every token is in exactly one."""
    first = next((index for index, token in enumerate(tokens) if token.label in NAME_LABELS), 0)
    has_only_notes_above = not any(token.label in (*_STAT_LABELS, *WEAPON_LABELS) for token in tokens[:first])
    starts = {0, *_ship_starts(tokens)}
    if has_only_notes_above and first:
        starts.add(first - 1 if _has_title_above(tokens, first) else first)
    ordered = sorted(starts)
    return [tokens[start:end] for start, end in zip(ordered, (*ordered[1:], len(tokens)), strict=True)]
