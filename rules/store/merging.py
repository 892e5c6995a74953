"""Saving a form that was opened before someone else's change, without undoing theirs."""

import json
from collections.abc import Callable
from typing import Any

from django import forms


class MergingForm(forms.Form):
    # The values that the page opened with, which tell this person's edits from another's.
    seen = forms.JSONField(widget=forms.HiddenInput, required=False)

    def merged(self, current: dict[str, Any], in_words: Callable[[str], str]) -> dict[str, Any]:
        """This person's changes over `current`. A field that both changed gets an error, the first time."""
        seen = self.cleaned_data["seen"]
        seen = current | (seen if isinstance(seen, dict) else {})
        changes = {name: self.cleaned_data[name] for name in current if self.cleaned_data[name] != seen[name]}
        for name, typed in changes.items():
            if current[name] not in (seen[name], typed):
                message = f"Someone has just set this to {in_words(name)}. Save again to put yours in its place."
                self.add_error(name, message)
                seen[name] = current[name]
                self._show_again_with(seen)
        return current | changes

    def _show_again_with(self, seen: dict[str, Any]) -> None:
        data = self.data.copy()  # type: ignore[attr-defined]
        data["seen"] = json.dumps(seen)
        self.data = data
