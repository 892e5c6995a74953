"""What a weapon's heading says, as in "6 Ion Cannons (fire-linked in groups of 3)"."""

import re
from typing import NamedTuple

from rules.d6.importer import values
from rules.d6.importer.vocabulary import WEAPON_WORD, WORDS

_LEADING_COUNT = re.compile(
    r"\(?([0-9][0-9,]{0,8})\)?(?: ?[x×]\b| ?×|\.)? ?(?=[a-z“\"(])(?!mm|cm|cal\b|calib|inch|gauge)"
)
# As in "3. Laser Cannon" or "2) 4 Ion Cannons".
LIST_NUMBER = re.compile(r"[0-9]{1,2}[.)] (?=\S)")
# As in "2 Laser Cannons and 2 Ion Cannons".
_SECOND_WEAPON = re.compile(r"(?i),? (?:\(or\)|or|and|plus|&|\+) (?=[0-9]+ [a-z])|, (?=[0-9]+ [a-z])")
_TRAILING_COUNT = re.compile(r" ?(?:\(?(?<![a-z])[x×] ?([0-9][0-9,]{0,8})\)?|\(([0-9]{1,4})\))(?= ?\(|$)")
# Not "missiles" or "torpedoes", which would be the first one's rounds.
_GUN = re.compile(r"(?i)(?<!per )(?<!each )(?<!/)(?:cannon|laser|blaster|launcher|projector|batter)")
_PAIRS_OF = re.compile(r"pairs? of ", re.IGNORECASE)
_NOT_LINKED = re.compile(
    r"\b(?:not|non|un|if|when|can|may|optionally)(?: also)?(?: be)?[ -]?(?:fire)?[ -]?link"
    r"|linkable|linked or |\bor (?:fire.?)?link"
)
_LINKED = re.compile(r"(?<![a-z])(?:fire)?link")
_SEPARATE = re.compile(r" ?\((?:fire[ds]? |firing )?(?:separately|independently|individually)\)", re.IGNORECASE)
_COUNT_IN_ARC = re.compile(
    r"(?<![0-9+-])([0-9]{1,4}) (?:[a-z]+ )?(?:front|fore|left|right|back|rear|aft)", re.IGNORECASE
)
_BARRELS = {"twin": 2, "double": 2, "dual": 2, "triple": 3, "quad": 4}
_GROUP = r"(?:group|set|bank|batter|cluster|mount|turret)(?:s|y|ies)?"
_SIZES_IN_WORDS = {"pair": 2, "twos": 2, "threes": 3, "triplet": 3, "trio": 3, "fours": 4, "quads": 4, "fives": 5}
_SIZE_IN_WORDS = re.compile(rf"\b({'|'.join(_SIZES_IN_WORDS)})s?\b")
_GROUP_SIZE = re.compile(
    rf"{_GROUP} of ([0-9]{{1,6}})|\b([0-9]{{1,6}}) (?:(?:fire.?)?linked )?(?:per|to a|in each|at a time)\b"
    r"|\b[0-9]{1,6} ?(?:[x×+]|and|by) ?([0-9]{1,6})\b|\bin ([0-9]{1,2})'?s\b"
)
_GROUP_COUNT = re.compile(rf"\b([0-9]{{1,6}}) (?:(?:fire.?)?linked )?{_GROUP}\b")
_SO_MANY_LINKED = re.compile(r"\(([0-9][0-9,]{0,9}) (?:fire.?)?linked(?: in each)?\)")
_REMARK = re.compile(r" ?[(\[][^()\[\]]{0,100}[)\]]")
_LINK_WORDS = re.compile(
    rf"(?:fire)?link(?:ed)?|fire|{_GROUP}|(?:{'|'.join(_SIZES_IN_WORDS)})s?|in|into|as|of|each|per|all|together|and|by|x"
    r"|s|separately|independently|individually"
)
_AMMO_WORDS = re.compile(rf"(?:{'|'.join(WORDS['ammo'] + WORDS['ammo_remark'])})(?:e?s)?")


class Mounts(NamedTuple):
    number: int
    # Barrels in each.
    linked: int | None = None
    # What had to be assumed, if anything.
    doubt: str = ""


def first_weapon(heading: str) -> str:
    """Without a second weapon that shares the heading."""
    for joint in _SECOND_WEAPON.finditer(heading):
        first, second = heading[: joint.start()], heading[joint.end() :]
        is_in_remark = first.count("(") > first.count(")")
        if not is_in_remark and WEAPON_WORD.search(first) and _GUN.search(second.partition("(")[0]):
            return first
    return heading


def split_count(heading: str) -> tuple[int, str]:
    """How many, and the name without that."""
    count, name = _split_number(re.sub(r"(?i)^a (?=pair of )", "", heading))
    pairs = _PAIRS_OF.match(name)
    return (2 * count, name[pairs.end() :]) if pairs else (count, name)


def _split_number(name: str) -> tuple[int, str]:
    digits = values.in_digits(name)
    if match := _LEADING_COUNT.match(digits):
        # Number words may have changed the length, so count back from the end.
        words = len(digits[match.end() :].split())
        is_glued = digits[match.end() - 1].isdigit()
        return values.count(match[1]), name[match.end() :] if is_glued else " ".join(name.split()[-words:])
    if match := _TRAILING_COUNT.search(name.lower()):
        return values.count(match[1] or match[2]), name[: match.start()] + name[match.end() :]
    return 1, name


def read_mounts(heading: str, count: int, name: str) -> Mounts:
    """`count` and `name` are the heading's two halves."""
    text = values.in_digits(name)
    if _NOT_LINKED.search(text):
        return Mounts(count, doubt="they are taken to be separate mounts" if count > 1 else "")
    if not _LINKED.search(text):
        return Mounts(count)
    so_many = _SO_MANY_LINKED.search(text)
    if so_many and (count == 1 or "×" in heading):
        # Our own heading, as in "Lasers × 2 (4 fire-linked in each)", counts mounts and not barrels.
        return Mounts(count, values.count(so_many[1]))
    size = values.count(so_many[1]) if so_many else _group_size(text, count)
    if count == 1 and (barrels := _barrels(text)):
        return Mounts(1, barrels, f"it is taken to be one mount of {barrels} barrels")
    if count < 2:
        return Mounts(count, doubt="it is taken to be one weapon")
    if size < 2 or count % size:
        return Mounts(count, doubt=f"{count:,} don't make such groups, so they are taken to be separate mounts")
    is_unclear = so_many and size != count
    return Mounts(count // size, size, f"all are taken to be linked in groups of {size:,}" if is_unclear else "")


def _barrels(name: str) -> int | None:
    return next((_BARRELS[word] for word in re.split(r"\W", name.lower()) if word in _BARRELS), None)


def across_arcs(mounts: Mounts, name: str, fire_arc: str) -> Mounts:
    """Guns that face different ways, as in "10 left, 10 right", are not all one mount."""
    counts = [int(count) for count in _COUNT_IN_ARC.findall(fire_arc)]
    if mounts.number != 1 or len(counts) < 2 or not mounts.linked or mounts.linked == _barrels(name) != sum(counts):
        return mounts
    if barrels := _barrels(name):
        return Mounts(mounts.linked, barrels, f"each is taken to be a mount of {barrels} barrels")
    if len(set(counts)) == 1 and counts[0] > 1 and sum(counts) == mounts.linked:
        return Mounts(len(counts), counts[0], "those in each arc are taken to be one mount")
    return mounts._replace(doubt="all are still taken to be one mount")


def _group_size(text: str, count: int) -> int:
    """0 if the groups can't be of one size."""
    if size := _GROUP_SIZE.search(text):
        return int(size[1] or size[2] or size[3] or size[4])
    if word := _SIZE_IN_WORDS.search(text):
        return _SIZES_IN_WORDS[word[1]]
    if groups := _GROUP_COUNT.search(text):
        return count // int(groups[1]) if int(groups[1]) and count % int(groups[1]) == 0 else 0
    return count


def remarks(name: str) -> list[str]:
    """Each with its brackets."""
    return _REMARK.findall(name)


def is_about_linking(remark: str) -> bool:
    return bool(_LINKED.search(remark.lower()) or _NOT_LINKED.search(remark.lower()) or _SEPARATE.fullmatch(remark))


def says_more(remark: str) -> bool:
    """Whether it has a word that is about neither linking nor rounds, as "(6 heavy torpedoes)" has."""
    words = re.findall(r"[^\W0-9]+", values.in_digits(remark))
    return not all(_LINK_WORDS.fullmatch(word) or _AMMO_WORDS.fullmatch(word) for word in words)


def without(name: str, dropped: list[str]) -> str:
    for remark in dropped:
        name = name.replace(remark, "")
    return name.strip(" .:*,-") or "Weapon"
