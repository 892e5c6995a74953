"""Groups tokens into ships, and each ship's tokens into its own values and its weapons."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.d6.importer.tokens import Token, is_weapon_name
from rules.d6.importer.vocabulary import weapon_type

_WEAPON_LABELS = ("fire_arc", "fire_control", "range", "air_range", "damage", "ammo", "weapon_detail")
# These are a weapon's once the weapons have begun, and before that the ship's.
_SHIP_OR_WEAPON_LABELS = ("crew", "scale", "skill", "space", "atmosphere", "type", "gunners", "crew_skill")
_KEY_STAT_LABELS = {
    "hull",
    "space",
    "maneuverability",
    "hyperdrive",
    "shields",
    "cargo",
    "consumables",
    "passive",
    "damage",
}
# A weapon has each of these once, so a second one means another weapon.
_ONCE_PER_WEAPON_LABELS = ("fire_arc", "fire_control", "damage", "crew", "scale", "skill")
_FIRST_WEAPON_LABELS = ("fire_arc", "weapon_detail", "crew", "scale", "skill")
_MAX_TITLE_LENGTH = 100


@dataclass
class LabelledValues:
    values: defaultdict[str, list[Token]] = field(default_factory=lambda: defaultdict(list))

    def text(self, label: str) -> str:
        return next((token.value for token in self.values.get(label, ()) if token.value), "")


@dataclass
class WeaponBlock(LabelledValues):
    name: str = ""


@dataclass
class ShipBlock(LabelledValues):
    title: str = ""
    weapons: list[WeaponBlock] = field(default_factory=list)
    # Tokens that set nothing in a ship. They go to its notes.
    unplaced: list[Token] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)


def _name_is_for_weapon(tokens: list[Token], index: int) -> bool:
    """Whether a "Name:" is a weapon's, by the labels that follow it."""
    ahead = (token.label for token in tokens[index + 1 : index + 8])
    deciding = (label for label in ahead if label in (*_WEAPON_LABELS, *_KEY_STAT_LABELS, "craft", "length", "name"))
    return next(deciding, None) in _WEAPON_LABELS


def _ship_starts(tokens: list[Token]) -> Iterator[int]:
    """A ship starts at a name, or at a type or length, that comes after the previous ship's key stats."""
    last_start = 0
    key_stats: set[str | None] = set()
    # Where a type or length came after a hull. It starts a new ship if another hull or a name follows.
    possible_start = None
    for index, token in enumerate(tokens):
        is_named = token.label == "craft" or (token.label == "name" and not _name_is_for_weapon(tokens, index))
        if token.label in ("type", "length") and "hull" in key_stats and possible_start is None:
            possible_start = index - 1 if tokens[index - 1].label == "scale" else index
        elif token.label == "damage":
            possible_start = None
        start = None
        if is_named and len(key_stats) > 1:
            start = possible_start if possible_start is not None and index - possible_start <= 2 else index
        elif token.label == "hull":
            start = possible_start
        if start is not None:
            above = tokens[start - 1]
            has_title = start - 1 > last_start and above.label is None and _is_title(above.text)
            last_start = start - 1 if has_title else start
            key_stats = set()
            possible_start = None
            yield last_start
        if token.label in _KEY_STAT_LABELS:
            key_stats.add(token.label)


def _is_title(text: str) -> bool:
    return len(text) <= _MAX_TITLE_LENGTH and not text.endswith(".") and ":" not in text.rstrip(":")


def read_blocks(tokens: list[Token]) -> Iterator[ShipBlock]:
    """A section with too few figures to be a ship goes with its neighbour."""
    starts = [0, *_ship_starts(tokens)]
    sections: list[list[Token]] = []
    for start, end in zip(starts, (*starts[1:], len(tokens)), strict=True):
        if len({token.label for token in tokens[start:end]} & _KEY_STAT_LABELS) > 1:
            sections.append(tokens[start:end])
        elif sections:
            sections[-1] += [Token(None, token.text, token.text) for token in tokens[start:end]]
    return map(_build_block, sections)


def _build_block(tokens: list[Token]) -> ShipBlock:
    block = ShipBlock(tokens=tokens)
    previous = None
    in_weapons = False
    # Lines with no label since the last that had one. One of them may name a weapon.
    pending: list[Token] = []
    for index, token in enumerate(tokens):
        label = token.label
        if label is None or (label == "name" and _name_is_for_weapon(tokens, index) and previous):
            pending.append(token)
            continue
        is_skill = previous == "crew_skill" and label == "shields" and "hull" not in block.values
        if is_skill and any(each.label == label for each in tokens[index + 1 : index + 40]):
            label = "other"
        if label == "backup":
            label = "backup_hyperdrive" if previous == "hyperdrive" or token.value[:1] in ("x", "X", "×") else "other"
        if previous is None and pending and _is_title(pending[-1].text):
            block.title = pending[-1].text.rstrip(":")
            pending = pending if any(each.label in ("craft", "name") for each in tokens) else pending[:-1]
        has_name = any(is_weapon_name(each.value) for each in pending[-3:] if each.value) and "hull" in block.values
        is_weapon_value = label in _WEAPON_LABELS or (label in _SHIP_OR_WEAPON_LABELS and (in_weapons or has_name))
        if is_weapon_value and (in_weapons or pending or label in ("fire_arc", "fire_control", "damage")):
            in_weapons = True
            _weapon_for(block, label, pending).values[label].append(token)
        elif label == "other" or is_weapon_value:
            block.unplaced.append(token)
        else:
            block.values[label].append(token)
            in_weapons = label == "weapons" or (in_weapons and label not in ("hull", "length", "consumables", "cargo"))
        # A note may stand between a weapon's name and its figures.
        if not (label == "other" and has_name):
            block.unplaced += pending
            pending = []
        previous = label
    block.unplaced += pending
    return block


def _continues_weapon_name(before: str, line: str) -> bool:
    """Whether a line is the end of a weapon's name, as in "10 Turbolaser" over "Batteries"."""
    if line[0] == "(" or before.count("(") > before.count(")"):
        return True
    if not line[0].isalpha() or not before[-1].isalpha() or len(before) > _MAX_TITLE_LENGTH or before.endswith("s"):
        return False
    return before[0].isdigit() or (is_weapon_name(before) and not weapon_type(line, is_capital=False))


def _starts_new_weapon(current: WeaponBlock, label: str, pending: list[Token], *, has_name: bool) -> bool:
    if any(token.label == "name" for token in pending):
        return True
    is_repeat = label in current.values and label in _ONCE_PER_WEAPON_LABELS
    if is_repeat and (pending or label == "fire_arc"):
        return True
    is_finished = "damage" in current.values and label != "ammo"
    return bool(pending) and is_finished and (has_name or label in _FIRST_WEAPON_LABELS)


def _take_weapon_name(pending: list[Token], name_indexes: list[int]) -> str:
    """Removes the name's lines from `pending`. A name may wrap, or have a remark in brackets on the next line."""
    is_near = name_indexes and name_indexes[-1] >= len(pending) - 3
    start = name_indexes[-1] if is_near else len(pending) - 1
    end = start + 1
    if end < len(pending) and (pending[end].text[0] == "(" or pending[end].text.endswith(")")):
        end += 1
    if start > 0 and _continues_weapon_name(pending[start - 1].text, pending[start].text):
        start -= 1
    name = " ".join(token.value for token in pending[start:end])
    del pending[start:end]
    return name


def _weapon_for(block: ShipBlock, label: str, pending: list[Token]) -> WeaponBlock:
    """The weapon being read, or a new one, whose name is taken out of `pending`."""
    name_indexes = [
        index
        for index, token in enumerate(pending)
        if token.label == "name" or (token.value and is_weapon_name(token.value))
    ]
    if block.weapons and not _starts_new_weapon(block.weapons[-1], label, pending, has_name=bool(name_indexes)):
        return block.weapons[-1]
    weapon = WeaponBlock(name=_take_weapon_name(pending, name_indexes) if pending else "")
    block.weapons.append(weapon)
    return weapon
