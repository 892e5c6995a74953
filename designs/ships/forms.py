import hashlib
from typing import Any

from django import forms

from designs.form_fields import LineField, MoneyField, ParagraphField
from designs.models import LONGEST_COMMENT, LONGEST_NOTES, Design
from designs.tags import read_tags


class VerdictForm(forms.Form):
    """What each of the review's buttons sends."""

    version = forms.IntegerField(required=False)
    comment = LineField(required=False, max_length=LONGEST_COMMENT)
    error = LineField(required=False, max_length=300)


class DetailsForm(forms.Form):
    notes = ParagraphField(
        required=False,
        max_length=LONGEST_NOTES,
        widget=forms.Textarea({"rows": 8}),
        help_text="Everyone who can read the ship reads these, through its link too.",
    )
    tags = forms.CharField(required=False, max_length=1000, help_text="With commas between: smuggler, act 2")
    market_price = MoneyField(help_text="What it sells for. Not part of the total.")
    # What the form opened on, so that it doesn't silently overwrite someone else's change.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, design: Design) -> None:
        self.stored = {"notes": design.notes, "tags": ", ".join(design.tags), "market_price": design.ship.market_price}
        digest = hashlib.sha256(repr(self.stored).encode()).hexdigest()
        self.overtaken = data is not None and data.get("seen") != digest
        if self.overtaken:
            # Having been shown the other version, the user may save again.
            data = {**data.dict(), "seen": digest}
        super().__init__(data, initial={**self.stored, "seen": digest})

    def clean_tags(self) -> list[str]:
        try:
            return read_tags([self.cleaned_data["tags"]])
        except ValueError as fault:
            raise forms.ValidationError(str(fault)) from None

    def clean(self) -> None:
        if self.overtaken:
            raise forms.ValidationError(
                "Someone changed these while you were typing. Theirs is shown below; save again to replace it."
            )
