"""Groups each ship's tokens into its own values and its weapons."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.d6.importer.sections import (
    MAX_TITLE_LENGTH,
    SHIP_OR_WEAPON_LABELS,
    WEAPON_LABELS,
    is_ship,
    is_title,
    names_a_weapon,
    split_into_sections,
)
from rules.d6.importer.tokens import Token, is_weapon_name
from rules.d6.importer.vocabulary import NAME_LABELS, weapon_type

# A weapon has each of these once, so a second one means another weapon.
_ONCE_PER_WEAPON_LABELS = ("fire_arc", "fire_control", "damage", "crew", "scale", "skill")
_FIRST_WEAPON_LABELS = ("fire_arc", "weapon_detail", "crew", "scale", "skill")
# These may stand between a weapon's name and its figures.
_NOTE_LABELS = ("other", "source", "carried_craft")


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
    # The line above its first label. It is in `unplaced` too.
    title: Token | None = None
    weapons: list[WeaponBlock] = field(default_factory=list)
    # Tokens that set nothing in a ship. They go to its notes.
    unplaced: list[Token] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    # The names of blocks beside it that have too few figures to be ships.
    incomplete_neighbours: list[str] = field(default_factory=list)


def read_blocks(tokens: list[Token]) -> Iterator[ShipBlock]:
    """A section that is no ship is left unread, with the ship before it or else with the first."""
    block = None
    above: list[list[Token]] = []
    for section in split_into_sections(tokens):
        if not is_ship(section):
            if block:
                block.tokens += _set_aside(section, block)
            else:
                above.append(section)
            continue
        if block:
            yield block
        block = _build_block(section)
        block.tokens[:0] = [token for each in above for token in _set_aside(each, block)]
        above = []
    if block:
        yield block


def _set_aside(section: list[Token], block: ShipBlock) -> list[Token]:
    block.incomplete_neighbours += [token.value for token in section if token.label == "craft" and token.value][:1]
    unread = [Token(None, token.text, token.text) for token in section]
    block.unplaced += unread
    return unread


def _title(tokens: list[Token]) -> Token | None:
    """With no name to go by, a title may be a few lines above the first label."""
    first_label = next(index for index, token in enumerate(tokens) if token.label)
    reach = 1 if any(token.label in NAME_LABELS for token in tokens[: first_label + 4]) else 3
    return next(filter(is_title, reversed(tokens[max(0, first_label - reach) : first_label])), None)


def _build_block(tokens: list[Token]) -> ShipBlock:
    block = ShipBlock(tokens=tokens, title=_title(tokens))
    previous = None
    in_weapons = False
    # Lines with no label since the last that had one. One of them may name a weapon.
    pending: list[Token] = []
    for index, token in enumerate(tokens):
        label = token.label
        if label is None or (label == "name" and previous and names_a_weapon(tokens, index)):
            pending.append(token)
            continue
        if label == "model" and previous and names_a_weapon(tokens, index):
            label = "other"
        if label == "backup":
            label = "backup_hyperdrive" if previous == "hyperdrive" or token.value[:1] in ("x", "X", "×") else "other"
        has_name = any(is_weapon_name(each.value) for each in pending[-3:] if each.value) and "hull" in block.values
        is_weapon_value = label in WEAPON_LABELS or (label in SHIP_OR_WEAPON_LABELS and (in_weapons or has_name))
        if is_weapon_value and (in_weapons or pending or label in ("fire_arc", "fire_control", "damage")):
            in_weapons = True
            _weapon_for(block, label, pending).values[label].append(token)
        elif label == "other" or is_weapon_value:
            block.unplaced.append(token)
        else:
            block.values[label].append(token)
            in_weapons = label == "weapons" or (in_weapons and label not in ("hull", "length", "consumables", "cargo"))
        if not (label in _NOTE_LABELS and has_name):
            block.unplaced += pending
            pending = []
        previous = label
    block.unplaced += pending
    return block


def _continues_weapon_name(before: str, line: str) -> bool:
    """Whether a line is the end of a weapon's name, as in "10 Turbolaser" over "Batteries"."""
    if line[0] == "(" or before.count("(") > before.count(")"):
        return True
    if not line[0].isalpha() or not before[-1].isalpha() or len(before) > MAX_TITLE_LENGTH or before.endswith("s"):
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
