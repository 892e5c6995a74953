"""A ship's own name and its model, from its title and its Name, Craft and Model lines."""

import re

from rules.d6.importer.blocks import ShipBlock
from rules.d6.importer.tracker import ImportTracker
from rules.d6.importer.vocabulary import WORDS

_WORD = re.compile(r"[^\W\d_]+|[0-9]+")
_SMALL_WORDS = {"the", "of", "a", "an", "and", "in", "s", "class"}
_MAX_NAME_WORDS = 8


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold())) - _SMALL_WORDS


def _is_own_name(title: str, craft: str) -> bool:
    """Most titles only shorten the Craft line, and some lines above a block are a heading or a greeting."""
    words = _words(title)
    is_heading = title.endswith(":") or all(word in WORDS["heading"] or word.isdigit() for word in words)
    is_chapter = title.casefold().startswith(("chapter ", "appendix ", "page "))
    long_words = [word for word in title.split() if _words(word)]
    is_sentence = len(words) > _MAX_NAME_WORDS or 2 * sum(word[0].islower() for word in long_words) > len(long_words)
    if is_heading or is_chapter or is_sentence or words == _words(craft):
        return False
    return craft.casefold().startswith("modified") or not words & _words(craft)


def read_names(block: ShipBlock, tracker: ImportTracker) -> tuple[str, str]:
    """The name, and the model if that is given too."""
    names = [name for label in ("name", "craft") if (name := tracker.take(block, label, str))]
    if len(names) < 2 and (model := tracker.take(block, "model", str)):
        names.append(model)
    title = block.title
    if title and not names:
        names = [title.text.rstrip(":")]
        tracker.use(title)
    elif title and len(names) == 1 and not block.text("name") and _is_own_name(title.text, names[0]):
        names.insert(0, title.text)
        tracker.use(title)
        tracker.assumed.append(f"The title “{title.text}” is taken for its own name.")
    name, model, *_ = *names, "", ""
    return name, "" if model == name else model
