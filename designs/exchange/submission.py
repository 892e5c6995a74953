"""Sorts what the Import page was sent into ship files and text, by content rather than by a file's name."""

import re
from dataclasses import dataclass, field

from designs.exchange.uploads import errors_in_file
from rules.engine.file_formats import decode_text, is_zip, refuse_unread_format
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.json_in_text import without_embedded_images
from rules.engine.text_import import MAX_TEXT_BYTES, TOO_LONG, is_other_tools_file

_PASTED = "Pasted text"
# "{{" and "{|" are wiki markup.
_JSON_OBJECT = re.compile(r"\s*+\{(?![{|])")
_FENCE = re.compile(r"(?:```|~~~)[`~]*+[A-Za-z0-9]*+")
_SPEC_KEY = re.compile(r'"spec"\s*+:')
_STAT_LINE = re.compile(r"\b(?:craft|hull|space)[*_ ]*+:", re.IGNORECASE)
_MAX_FENCES = 4000
_BOTH = InputError("", "Choose stat blocks or ship files, not both at once.")


@dataclass
class Submission:
    """Holds ship files (names and contents) or texts, and never both."""

    ship_files: list[tuple[str, bytes]] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    remarks: set[str] = field(default_factory=set)

    def add_upload(self, name: str, raw: bytes) -> None:
        try:
            refuse_unread_format(raw)
            if is_zip(raw):
                self.ship_files.append((name, raw))
            else:
                self.add_text(name, decode_text(raw))
        except InvalidInput as invalid:
            raise errors_in_file(name, invalid) from None

    def add_text(self, name: str, text: str) -> None:
        if _JSON_OBJECT.match(text) and not is_other_tools_file(text):
            self.ship_files.append((name, text.encode()))
        elif not self._add_fenced_ship_files(name, text):
            self.texts.append(without_embedded_images(text))

    def _add_fenced_ship_files(self, name: str, text: str) -> bool:
        """As a chat message or a forum post holds them. Returns whether there were any."""
        pieces = _FENCE.split(text, maxsplit=_MAX_FENCES)
        files = [piece for piece in pieces[1::2] if _JSON_OBJECT.match(piece) and _SPEC_KEY.search(piece)]
        if not files:
            return False
        self.ship_files += [(name, file.encode()) for file in files]
        taken = set(files)
        rest = "".join(piece for piece in pieces if piece not in taken)
        if _STAT_LINE.search(rest) or "{" in rest:
            self.texts.append(rest)
        elif rest.strip():
            self.remarks.add("The text outside the code fence was left out.")
        return True


def sort_submission(pasted: str, uploads: list[tuple[str, bytes]]) -> Submission:
    """Raises InvalidInput."""
    submission = Submission()
    if pasted.strip():
        refuse_unread_format(pasted.encode())
        submission.add_text(_PASTED, pasted.removeprefix("\ufeff"))
    for name, raw in uploads:
        submission.add_upload(name, raw)
    if submission.ship_files and submission.texts:
        raise InvalidInput(_BOTH)
    if sum(map(len, submission.texts)) > MAX_TEXT_BYTES:
        raise InvalidInput(TOO_LONG)
    return submission
