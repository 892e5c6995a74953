"""The dice of a nameless crew, read from a stat block's Crew Skill line."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from rules.d6.pricing import D6Calculation
from rules.dice import MAX_DICE, PIPS_PER_DIE, Dice

Skill = Literal["piloting", "gunnery", "shields", "sensors", "astrogation", "repair"]
SKILLS: tuple[Skill, ...] = get_args(Skill)

_DICE = re.compile(r"(?<![\w+])([0-9]{1,3}) ?d6?(?: ?\+ ?([0-9]{1,2})(?! ?d\b))?\b")
_CRAFT = r"capital(?: ?ships?)?|cap ships?|star ?fighters?|star ?ships?|space transports?"
# Earlier choices win, so "space transports repair" is not piloting and "droid repair" is no skill of a ship's.
_SKILL_NAME = re.compile(
    rf"""\b(?:
        (?:droid|programming|blaster|armou?r|repulsorlift|walker|vehicle|speeder|swoop)[ ]\w+
        | (?:(?P<craft>{_CRAFT.replace(" ", "[ ]")})[ ])?(?:
            (?P<weapon_repair>weapons?[ ]repair)
            | (?P<repair>repairs?)
            | (?P<piloting>pilot(?:ing)?)
            | (?P<gunnery>gunnery)
            | (?P<shields>shields?)
            | (?P<sensors>sensors?)
            | (?P<astrogation>astrogation|astronavigation|navigation)
        )
        | (?P<transports>space[ ]transports?)
    )\b""",
    re.VERBOSE,
)
# "All appropriate skills at 4D" has only these words, and "blaster 4D" has another.
_WORDS_FOR_ALL = frozenset(("all", "every", "everything", "other", "others", "rest"))
_FILLER_WORDS = frozenset(
    """a about and applicable appropriate are around at average but crew else for generally in is necessary of
    relevant ship skill skills the typical typically usually varies""".split()  # noqa: SIM905
)


class _Rating(NamedTuple):
    skill: Skill
    dice: Dice
    # "capital", "starfighter" or "transport", or blank if the text doesn't say.
    craft: str = ""


def crew_dice(calculation: D6Calculation, weapon_scale: str = "") -> dict[Skill, Dice]:
    """The ship's printed crew skills. Gunnery is for a weapon of `weapon_scale`, by default the ship's own."""
    ship_class = calculation.ship_class
    text = calculation.spec.printed.crew_skills
    dice = dict(read_crew_skills(text, _craft_named(ship_class.skill.casefold()), ship_class.scale))
    if weapon_scale and "gunnery" in dice:
        dice["gunnery"] = read_crew_skills(text, weapon_scale)["gunnery"]
    return dice


# A play sheet asks once for each station and weapon.
@lru_cache(maxsize=256)
def read_crew_skills(text: str, *crafts: str) -> Mapping[Skill, Dice]:
    """Dice for each skill that the text rates. Of two ratings, the one for the earliest of `crafts` is taken."""
    ratings = list[_Rating]()
    for_the_rest = None
    for index, (words, dice) in enumerate(_rated_phrases(text)):
        ratings += _ratings(words, dice)
        if for_the_rest is None and _means_every_skill(words, is_first=not index):
            for_the_rest = dice
    preferred = [*crafts, ""]
    ratings.sort(key=lambda rating: preferred.index(rating.craft) if rating.craft in preferred else len(preferred))
    found = {}
    for skill in SKILLS:
        skill_dice = next((rating.dice for rating in ratings if rating.skill == skill), for_the_rest)
        if skill_dice is not None:
            found[skill] = skill_dice
    return found


def _rated_phrases(text: str) -> Iterator[tuple[str, Dice]]:
    """Each dice code with the words that it rates. They come before it, except as in "4D piloting, 3D gunnery"."""
    text = re.sub("\u00ad ?", "", unicodedata.normalize("NFKC", text).casefold())
    pieces = _DICE.split(text)
    phrases = [" ".join(re.findall(r"[^\W\d_]+|[,;]", piece)) for piece in pieces[::3]]
    if _SKILL_NAME.search(phrases[-1]) and not _SKILL_NAME.search(phrases[0]):
        del phrases[0]
    for words, dice, pips in zip(phrases, pieces[1::3], pieces[2::3], strict=False):
        if int(dice) <= MAX_DICE:
            yield words, Dice(int(dice) * PIPS_PER_DIE + int(pips or 0))


def _ratings(words: str, dice: Dice) -> Iterator[_Rating]:
    for name in _SKILL_NAME.finditer(words):
        if name["transports"]:
            yield _Rating("piloting", dice, "transport")
        elif name["weapon_repair"]:
            # It stands for repair only when the text gives no other.
            yield _Rating("repair", dice, "weapon")
        else:
            yield from (_Rating(skill, dice, _craft_named(name["craft"] or "")) for skill in SKILLS if name[skill])


def _craft_named(words: str) -> str:
    if words.startswith("cap"):
        return "capital"
    if "transport" in words:
        return "transport"
    return "starfighter" if words.startswith("star") else ""


def _means_every_skill(words: str, *, is_first: bool) -> bool:
    telling = set(re.findall(r"\w+", words)) - _FILLER_WORDS
    return telling <= _WORDS_FOR_ALL and (is_first or bool(telling))
