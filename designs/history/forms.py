from django import forms

from designs.common.form_fields import LineField

MAX_LABEL_LENGTH = 100


class NameForm(forms.Form):
    label = LineField(max_length=MAX_LABEL_LENGTH, required=False)
    # When the revision was last edited, as the page showed it.
    seen = LineField(required=False)
