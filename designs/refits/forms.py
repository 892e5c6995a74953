from typing import Any

from django import forms

from designs.models import MAX_COMMENT_LENGTH
from designs.purses.forms import CreditsField


class OptionalCreditsField(CreditsField):
    def clean(self, value: Any) -> Any:
        return super().clean(value) if value and value.strip() else None


class ApprovalForm(forms.Form):
    price = OptionalCreditsField(label="Agreed price")
    overdraw = forms.BooleanField(required=False)


class ReplyForm(forms.Form):
    reply = forms.CharField(label="Reason", max_length=MAX_COMMENT_LENGTH)
