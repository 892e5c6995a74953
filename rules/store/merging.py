"""Saving a form that was opened before someone else's change, without undoing theirs."""

import json
from collections.abc import Callable
from typing import Any

from django import forms


class MergingRowForm(forms.Form):
    # The values that the page opened with, to tell this user's edits from someone else's.
    seen = forms.JSONField(widget=forms.HiddenInput, required=False)

    def merge_changes(self, current: dict[str, Any], describe_value: Callable[[str], str]) -> dict[str, Any]:
        """`current` with this user's changes. A field that both people changed gets an error on the first save."""
        seen = self.cleaned_data["seen"]
        seen = current | (seen if isinstance(seen, dict) else {})
        changes = {name: self.cleaned_data[name] for name in current if self.cleaned_data[name] != seen[name]}
        for name, typed in changes.items():
            if current[name] not in (seen[name], typed):
                message = f"Someone has just set this to {describe_value(name)}. Save again to put yours in its place."
                self.add_error(name, message)
                seen[name] = current[name]
                self.replace_sent("seen", seen)
        return current | changes

    def replace_sent(self, name: str, value: str | dict[str, Any]) -> None:
        """Changes a hidden field on the page that shows the errors, so that saving again goes through."""
        data = self.data.copy()  # type: ignore[attr-defined]
        data[self.add_prefix(name)] = value if isinstance(value, str) else json.dumps(value)
        self.data = data
