from django import forms

from designs.models import MAX_COMMENT_LENGTH
from designs.purses.forms import CreditsField


class ApprovalForm(forms.Form):
    price = CreditsField(label="Agreed price", required=False)
    overdraw = forms.BooleanField(required=False)


class ReplyForm(forms.Form):
    reply = forms.CharField(label="Reason", max_length=MAX_COMMENT_LENGTH)
