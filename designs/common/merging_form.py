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
_MAX_QUOTED = 200


def _digest(value: Any) -> str:
    return hashlib.sha256(str(value).encode()).hexdigest()[:_DIGEST_LENGTH]


def _quoted(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int | Fraction):
        return number(value)
    text = ", ".join(value) if isinstance(value, list) else value
    return f"“{Truncator(text).chars(_MAX_QUOTED)}”" if text else "blank"


class MergingForm(forms.Form):
    """A field that the user left alone cleans to what is stored now. One that two people changed is an error, once.

    `stored` holds each field's value as `cleaned_data` would. To save, read it under the row's lock.
    """

    # A digest of each stored value as the form opened on it.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Mapping[str, Any] | None, stored: dict[str, Any]) -> None:
        self.stored = stored
        self.conflicts: list[str] = []
        self._current = {name: _digest(value) for name, value in stored.items()}
        super().__init__(data, initial={**stored, "seen": "".join(self._current.values())})

    def clean(self) -> None:
        given = self.cleaned_data
        opened = dict(zip(self.stored, wrap(given.pop("seen", ""), _DIGEST_LENGTH), strict=False))
        for name, digest in opened.items():
            if name not in given or self._current[name] in (digest, _digest(given[name])):
                continue
            if _digest(given[name]) == digest:
                given[name] = self.stored[name]
            else:
                self.conflicts.append(name)
                theirs = _quoted(self.stored[name])
                self.add_error(name, f"Someone changed this to {theirs} meanwhile. Save again to replace it.")
        if self.conflicts:
            # Having been shown the other value, the user may save over it.
            opened |= {name: self._current[name] for name in self.conflicts}
            self.data = {**dict(self.data.items()), "seen": "".join(opened.values())}
