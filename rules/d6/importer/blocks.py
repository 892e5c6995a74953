"""Gathering labelled values into ships, and their weapons."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.d6.importer.items import Item, is_weapon_name
from rules.d6.importer.vocabulary import weapon_type

_WEAPONS_OWN = ("fire_arc", "fire_control", "range", "air_range", "damage", "ammo", "weapon_detail")
# These are a weapon's once the weapons have begun, and before that the ship's.
_SHARED = ("crew", "scale", "skill", "space", "atmosphere", "type", "gunners", "crew_skill")
_TELLING = {"hull", "space", "maneuverability", "hyperdrive", "shields", "cargo", "consumables", "passive", "damage"}
_MAX_TITLE_LENGTH = 100


@dataclass
class Fields:
    values: defaultdict[str, list[Item]] = field(default_factory=lambda: defaultdict(list))

    def text(self, label: str) -> str:
        return next((item.value for item in self.values.get(label, ()) if item.value), "")


@dataclass
class WeaponBlock(Fields):
    name: str = ""


@dataclass
class Block(Fields):
    title: str = ""
    weapons: list[WeaponBlock] = field(default_factory=list)
    # With no place in a ship.
    loose: list[Item] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)


def _is_weapons_name(items: list[Item], at: int) -> bool:
    """Whether a "Name:" is a weapon's, by the labels that follow it."""
    ahead = (item.label for item in items[at + 1 : at + 8])
    telling = (label for label in ahead if label in (*_WEAPONS_OWN, *_TELLING, "craft", "length", "name"))
    return next(telling, None) in _WEAPONS_OWN


def _starts(items: list[Item]) -> Iterator[int]:
    """A ship starts where one is named, or described, after the last has had its figures."""
    last, figures, opening, has_hull = 0, set[str | None](), None, False
    for at, item in enumerate(items):
        is_named = item.label == "craft" or (item.label == "name" and not _is_weapons_name(items, at))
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
            figures, opening, has_hull = set(), None, False
            yield last
        figures |= {item.label} & _TELLING
        has_hull |= item.label == "hull"


def _is_title(text: str) -> bool:
    return len(text) <= _MAX_TITLE_LENGTH and not text.endswith(".") and ":" not in text.rstrip(":")


def read_blocks(items: list[Item]) -> Iterator[Block]:
    """A stretch with too few figures to be a ship goes with its neighbour."""
    starts = [0, *_starts(items)]
    stretches: list[list[Item]] = []
    for begins, ends in zip(starts, (*starts[1:], len(items)), strict=True):
        if len({item.label for item in items[begins:ends]} & _TELLING) > 1:
            stretches.append(items[begins:ends])
        elif stretches:
            stretches[-1] += [Item(None, item.text, item.text) for item in items[begins:ends]]
    return map(_block, stretches)


def _block(items: list[Item]) -> Block:
    block, previous, is_armed = Block(items=items), None, False
    # Lines with no label since the last that had one. One of them may name a weapon.
    pending: list[Item] = []
    for at, item in enumerate(items):
        label = item.label
        if label is None or (label == "name" and _is_weapons_name(items, at) and previous):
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
        is_weapons = label in _WEAPONS_OWN or (label in _SHARED and (is_armed or has_name))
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


def _carries_on(before: str, line: str) -> bool:
    """Whether a line is the end of a weapon's name, as in "10 Turbolaser" over "Batteries"."""
    if line[0] == "(" or before.count("(") > before.count(")"):
        return True
    if not line[0].isalpha() or not before[-1].isalpha() or len(before) > _MAX_TITLE_LENGTH or before.endswith("s"):
        return False
    return before[0].isdigit() or (is_weapon_name(before) and not weapon_type(line, is_capital=False))


def _weapon_for(block: Block, label: str, pending: list[Item]) -> WeaponBlock:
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
        at -= at > 0 and _carries_on(pending[at - 1].text, pending[at].text)
        weapon.name = " ".join(each.value for each in pending[at:ends])
        del pending[at:ends]
    block.weapons.append(weapon)
    return weapon
