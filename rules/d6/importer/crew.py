"""A block's crew: its people, gunners, droids and skeleton crew, on one line or several."""

import re
from dataclasses import dataclass

from rules.d6.importer import values
from rules.d6.importer.blocks import ShipBlock
from rules.d6.importer.groups import Group, read_groups
from rules.d6.importer.tracker import ImportTracker
from rules.engine.display import counted
from rules.engine.values import MAX_TEXT_LENGTH

_DROID = re.compile(r"droid|astromech|\br[0-9]\b|\br-series")
# These fly the ship, but take no place aboard.
_BUILT_IN = re.compile("brain|automat|computer|slave")
_POST = re.compile(
    r"(?:an? |the )?(?:(?:co-? ?)?pilot|navigator|engineer|captain|commander|bombardier"
    r"|(?:[a-z]+ )?(?:gunner|officer|operator))\W*"
)
_WITH_A_DROID = re.compile(r"\bwith (?=(?:an? |[0-9]+ )?(?:astromech|droid|r[0-9]\b))")
# A count after its label, with any punctuation between, as in "4, gunners; 3" but not "2 gunners, 1 pilot".
_LABEL_THEN_COUNT = re.compile(r"\b(gunners?|droids)[ ;:.,=–—-]*([0-9](?:[,.]?[0-9])*)(?![0-9]|[,.][0-9]| [a-z])")
# A remark that says who a bare number counts, as in "200 (droids)".
_WHO = re.compile(r"(?!no |or )(?:[a-z]+ )?(?:droids?(?: brains?)?|gunners?)")
_SKELETON = re.compile(
    r"(?i)[ ,;(-]*\bskeleton(?: crew)?(?: of)?[ ;:.,=–—-]*([0-9](?:[,.]?[0-9])*(?: ?/ ?\+? ?[0-9]+| ?\(\+[0-9]+\))?)\)?"
)
# Those listed after the skeleton crew, as in "1/+5, droids: 3", are not part of it.
_AFTER_SKELETON = re.compile(r"(?i)[,;.] ?((?:[0-9][0-9,]* )?(?:gunner|droid|astromech)s?\b.*)")


@dataclass
class PrintedCrew:
    people: int = 0
    gunners: int = 0
    droids: int = 0
    skeleton: str = ""

    @property
    def living(self) -> int:
        return self.people + self.gunners

    def __str__(self) -> str:
        parts = [f"{self.people:,} crew"]
        if self.gunners:
            parts.append(counted(self.gunners, "gunner"))
        if self.droids:
            parts.append(counted(self.droids, "droid"))
        return " + ".join(parts)


def read_crew(block: ShipBlock, tracker: ImportTracker, *, is_ours: bool) -> PrintedCrew:
    """The three labels are read as one line, since each may hold the others' figures."""
    found = (tracker.take_token(block, label, _checked) for label in ("crew", "gunners"))
    tokens = [each[0] for each in found if each]
    line = ", ".join(token.value if token.label == "crew" else f"gunners {token.value}" for token in tokens)[:600]
    skeleton = ""
    if labelled := tracker.take_token(block, "skeleton", _short_text):
        skeleton = labelled[1]
        if not is_ours and (others := _AFTER_SKELETON.search(skeleton)):
            skeleton = skeleton[: others.start()]
            line += f", {others[1]}"
            tokens.append(labelled[0])
    elif inline := _SKELETON.search(line):
        skeleton = inline[1]
        line = line[: inline.start()] + line[inline.end() :]
    crew = _count(line.lstrip("-−– "))
    # The bracket of "4 (skeleton: 1/+5)".
    crew.skeleton = skeleton.removesuffix(")") if skeleton.count(")") > skeleton.count("(") else skeleton
    if not is_ours and not re.fullmatch(rf"{values.PLAIN_COUNT}\W*", line):
        tracker.assumed.append(f"Read “{', '.join(token.text for token in tokens)}” as {crew}.")
    return crew


def _short_text(text: str) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        raise ValueError
    return text


def _checked(text: str) -> str:
    groups = read_groups(text)
    if values.means_none(text) or any(group.size is not None or _is_one(group) for group in groups):
        return text
    raise ValueError


def _is_one(group: Group) -> bool:
    """Whether it names one post or droid."""
    return bool(_POST.fullmatch(group.words) or _DROID.search(group.words))


def _count(line: str) -> PrintedCrew:
    plain = _WITH_A_DROID.sub("+ ", values.in_digits(line))
    # Undoes the comma put between the labels of "4, including gunners: 3".
    plain = re.sub(r"(including|incl\.?), gunners", r"\1 gunners", plain)
    # In "4 (gunners 3)" and "4 gunners 3", they are on top of the 4.
    plain = re.sub(r"\((?=gunners?\W*[0-9])", "(+ ", plain)
    plain = re.sub(r"^([0-9,]+) (?=gunners?\W*[0-9]+$)", r"\1, ", plain)
    crew = PrintedCrew()
    for group in read_groups(_LABEL_THEN_COUNT.sub(r"\2 \1", plain)):
        if values.means_none(group.words) or (crew.living and group.is_alternative):
            continue
        for part in _parts(group):
            _add(crew, part)
    return crew


def _parts(group: Group) -> list[Group]:
    """A remark may say who they are, as in "2 (pilot, astromech)", or add to them, as in "1 (3 gunners)"."""
    if not group.remarks or values.is_negative(group.remarks):
        return [group]
    parts = [part for part in read_groups(group.remarks) if not part.is_alternative]
    sizes = [part.size or _is_one(part) for part in parts]
    if len(parts) > 1 and all(sizes) and sum(sizes) == group.size:
        return parts
    # More gunners than crew can't be among them.
    extra = [part for part in parts if "gunner" in part.words and (part.size or 0) > (group.size or 0)]
    return [group, *extra]


def _add(crew: PrintedCrew, group: Group) -> None:
    size = int(_is_one(group)) if group.size is None else group.size
    is_bare_number = not re.search("[a-z]", group.words)
    who = group.remarks if is_bare_number and _WHO.fullmatch(group.remarks) else group.noun
    if _BUILT_IN.search(who) or re.search(r"\b(?:no|passengers?|troops?|skeleton)\b", who):
        return
    if _DROID.search(who):
        crew.droids += size
    elif "gunner" in who and "pilot" not in who:
        crew.gunners += size
    elif not (crew.people and _is_another_size_of_crew(group)):
        crew.people += size


def _is_another_size_of_crew(group: Group) -> bool:
    """The second figure of "4, 2 in an emergency" or "4, 1/+5", but not of "1 (pilot), 1 (navigator)"."""
    is_post = _POST.search(group.text)
    return not is_post and (group.has_condition or not re.search("[a-z]", group.text))
