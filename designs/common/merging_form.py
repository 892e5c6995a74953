"""A form that several people may have open at once, without one's save undoing another's."""

import hashlib
from collections.abc import Mapping
from fractions import Fraction
from textwrap import wrap
from typing import Any

from django import forms
from django.utils.text import Truncator

from rules.engine.display import number

_DIGEST_LENGTH = 16
_MAX_QUOTED_LENGTH = 200


def _digest(value: Any) -> str:
    return hashlib.sha256(str(value).encode()).hexdigest()[:_DIGEST_LENGTH]


def _quoted(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int | Fraction):
        return number(value)
    text = ", ".join(value) if isinstance(value, list) else value
    return f"“{Truncator(text).chars(_MAX_QUOTED_LENGTH)}”" if text else "blank"


class MergingForm(forms.Form):
    """A form that saves only the fields that this user changed.

    A field that the user left alone cleans to the value that is stored now. A field that someone else changed too is
    an error the first time, and saving again overwrites their value.

    `stored` holds each field's current value, in the same form as `cleaned_data`. When saving, lock the row first.
    """

    # A digest of each field's stored value at the time that the form was opened.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Mapping[str, Any] | None, stored: dict[str, Any]) -> None:
        self.stored = stored
        self.conflicts: list[str] = []
        self._stored_digests = {name: _digest(value) for name, value in stored.items()}
        super().__init__(data, initial={**stored, "seen": "".join(self._stored_digests.values())})

    def clean(self) -> None:
        cleaned = self.cleaned_data
        seen = wrap(cleaned.pop("seen", ""), _DIGEST_LENGTH)
        original_digests = dict(zip(self.stored, seen, strict=False))
        for name, original in original_digests.items():
            if name not in cleaned:
                continue
            submitted = _digest(cleaned[name])
            if self._stored_digests[name] in (original, submitted):
                continue
            if submitted == original:
                cleaned[name] = self.stored[name]
            else:
                self.conflicts.append(name)
                theirs = _quoted(self.stored[name])
                self.add_error(name, f"Someone changed this to {theirs} meanwhile. Save again to replace it.")
        if self.conflicts:
            # The user has now been shown the other value, so the next save may overwrite it.
            original_digests |= {name: self._stored_digests[name] for name in self.conflicts}
            self.data = {**dict(self.data.items()), "seen": "".join(original_digests.values())}
