"""Turns an uploaded file into text, and refuses by name the formats that hold none that we can read."""

import math
import re

from charset_normalizer import from_bytes

from rules.engine.input_errors import InputError, InvalidInput

# Left to choose among all encodings, the library takes a few accented letters in English text for Big5 or the like.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251"]
_ZIP = re.compile(rb"PK[\x01-\x08]{2}")
_COPY_TEXT = "Open it, copy its text and paste that here, or save it as plain text (.txt)."
_COPY_CELLS = "Open it, copy the ship's cells and paste them here."
# Office files are zips, so they are told by the name of an entry.
_UNREAD_FORMATS = [
    (re.compile(signature, re.DOTALL), f"This is {name}, which can't be imported. {advice}")
    for signature, name, advice in (
        (rb"(\xef\xbb\xbf)?\s*\{\\rtf", "an RTF document", _COPY_TEXT),
        (rb"\s*%PDF-", "a PDF", _COPY_TEXT),
        (rb"PK\x03\x04.*?\0word/document\.xml", "a Word document (.docx)", _COPY_TEXT),
        (rb"PK\x03\x04.*?\0xl/workbook\.xml", "an Excel workbook (.xlsx)", _COPY_CELLS),
        (rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis", "an OpenDocument file (.odt or .ods)", _COPY_TEXT),
        (rb"\xd0\xcf\x11\xe0", "a Word or Excel file (.doc or .xls)", _COPY_TEXT),
        (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP", "a picture", "Type or paste the text that it shows."),
        (rb"7z\xbc\xaf|Rar!\x1a|\x1f\x8b", "a 7z, RAR or gzip archive", "Unpack it, and choose the files inside."),
    )
]


def is_zip(raw: bytes) -> bool:
    return _ZIP.match(raw) is not None


def refuse_unread_format(raw: bytes) -> None:
    for signature, message in _UNREAD_FORMATS:
        if signature.match(raw):
            raise InvalidInput(InputError("", message))


def decode_text(raw: bytes) -> str:
    # The library takes zero-width spaces and box-drawing for a wrong decoding, and would rank valid UTF-8 last.
    matches = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = next((each for each in matches if each.encoding == "utf_8"), matches.best())
    if match is None:
        raise InvalidInput(InputError("", "This isn't text in an encoding that can be read. Save it as UTF-8."))
    return str(match)
