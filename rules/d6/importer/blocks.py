"""Gathering labelled values into ships, and their weapons."""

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
_MAX_TITLE_LENGTH = 100


@dataclass
class LabelledValues:
    values: defaultdict[str, list[Token]] = field(default_factory=lambda: defaultdict(list))

    def text(self, label: str) -> str:
        return next((item.value for item in self.values.get(label, ()) if item.value), "")


@dataclass
class WeaponBlock(LabelledValues):
    name: str = ""


@dataclass
class ShipBlock(LabelledValues):
    title: str = ""
    weapons: list[WeaponBlock] = field(default_factory=list)
    # With no place in a ship.
    loose: list[Token] = field(default_factory=list)
    items: list[Token] = field(default_factory=list)


def _name_is_for_weapon(items: list[Token], at: int) -> bool:
    """Whether a "Name:" is a weapon's, by the labels that follow it."""
    ahead = (item.label for item in items[at + 1 : at + 8])
    telling = (label for label in ahead if label in (*_WEAPON_LABELS, *_KEY_STAT_LABELS, "craft", "length", "name"))
    return next(telling, None) in _WEAPON_LABELS


def _ship_starts(items: list[Token]) -> Iterator[int]:
    """A ship starts where one is named, or described, after the last has had its figures."""
    last = 0
    figures = set[str | None]()
    opening = None
    has_hull = False
    for at, item in enumerate(items):
        is_named = item.label == "craft" or (item.label == "name" and not _name_is_for_weapon(items, at))
        if item.label in ("type", "length") and has_hull and opening is None:
            opening = at - (items[at - 1].label == "scale")
        elif item.label == "damage":
            opening = None
        begins = at if is_named and len(figures) > 1 else opening if item.label == "hull" else None
        if is_named and begins is not None and opening is not None and at - opening <= 2:
            begins = opening
        if begins is not None:
            title = items[begins - 1]
            last = begins - (begins - 1 > last and title.label is None and _is_title(title.text))
            figures = set()
            opening = None
            has_hull = False
            yield last
        figures |= {item.label} & _KEY_STAT_LABELS
        has_hull |= item.label == "hull"


def _is_title(text: str) -> bool:
    return len(text) <= _MAX_TITLE_LENGTH and not text.endswith(".") and ":" not in text.rstrip(":")


def read_blocks(items: list[Token]) -> Iterator[ShipBlock]:
    """A stretch with too few figures to be a ship goes with its neighbour."""
    starts = [0, *_ship_starts(items)]
    stretches: list[list[Token]] = []
    for begins, ends in zip(starts, (*starts[1:], len(items)), strict=True):
        if len({item.label for item in items[begins:ends]} & _KEY_STAT_LABELS) > 1:
            stretches.append(items[begins:ends])
        elif stretches:
            stretches[-1] += [Token(None, item.text, item.text) for item in items[begins:ends]]
    return map(_build_block, stretches)


def _build_block(items: list[Token]) -> ShipBlock:
    block = ShipBlock(items=items)
    previous = None
    is_armed = False
    # Lines with no label since the last that had one. One of them may name a weapon.
    pending: list[Token] = []
    for at, item in enumerate(items):
        label = item.label
        if label is None or (label == "name" and _name_is_for_weapon(items, at) and previous):
            pending.append(item)
            continue
        is_skill = previous == "crew_skill" and label == "shields" and "hull" not in block.values
        if is_skill and any(each.label == label for each in items[at + 1 : at + 40]):
            label = "other"
        if label == "backup":
            label = "backup_hyperdrive" if previous == "hyperdrive" or item.value[:1] in ("x", "X", "×") else "other"
        if previous is None and pending and _is_title(pending[-1].text):
            block.title = pending[-1].text.rstrip(":")
            pending = pending if any(each.label in ("craft", "name") for each in items) else pending[:-1]
        has_name = any(is_weapon_name(each.value) for each in pending[-3:] if each.value) and "hull" in block.values
        is_weapons = label in _WEAPON_LABELS or (label in _SHIP_OR_WEAPON_LABELS and (is_armed or has_name))
        if is_weapons and (is_armed or pending or label in ("fire_arc", "fire_control", "damage")):
            is_armed = True
            _weapon_for(block, label, pending).values[label].append(item)
        elif label == "other" or is_weapons:
            block.loose.append(item)
        else:
            block.values[label].append(item)
            is_armed = label == "weapons" or (is_armed and label not in ("hull", "length", "consumables", "cargo"))
        # A note may stand between a weapon's name and its figures.
        if not (label == "other" and has_name):
            block.loose += pending
            pending = []
        previous = label
    block.loose += pending
    return block


def _continues_weapon_name(before: str, line: str) -> bool:
    """Whether a line is the end of a weapon's name, as in "10 Turbolaser" over "Batteries"."""
    if line[0] == "(" or before.count("(") > before.count(")"):
        return True
    if not line[0].isalpha() or not before[-1].isalpha() or len(before) > _MAX_TITLE_LENGTH or before.endswith("s"):
        return False
    return before[0].isdigit() or (is_weapon_name(before) and not weapon_type(line, is_capital=False))


def _weapon_for(block: ShipBlock, label: str, pending: list[Token]) -> WeaponBlock:
    """The weapon being read, or a new one, whose name is taken out of `pending`."""
    current = block.weapons[-1] if block.weapons else None
    named = [
        at for at, each in enumerate(pending) if each.label == "name" or (each.value and is_weapon_name(each.value))
    ]
    if current:
        is_repeat = label in current.values and label in (
            "fire_arc",
            "fire_control",
            "damage",
            "crew",
            "scale",
            "skill",
        )
        opens = named or label in ("fire_arc", "weapon_detail", "crew", "scale", "skill")
        is_finished = "damage" in current.values and label != "ammo"
        is_listed = any(each.label == "name" for each in pending)
        if not (is_listed or (is_repeat and (pending or label == "fire_arc")) or (pending and opens and is_finished)):
            return current
    weapon = WeaponBlock()
    if pending:
        at = named[-1] if named and named[-1] >= len(pending) - 3 else len(pending) - 1
        # A name may wrap, or have its aside on the next line.
        ends = at + 1 + sum(each.text[0] == "(" or each.text.endswith(")") for each in pending[at + 1 : at + 2])
        at -= at > 0 and _continues_weapon_name(pending[at - 1].text, pending[at].text)
        weapon.name = " ".join(each.value for each in pending[at:ends])
        del pending[at:ends]
    block.weapons.append(weapon)
    return weapon
