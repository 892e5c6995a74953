from django import forms

from designs.common.form_fields import LineField

LONGEST_LABEL = 100


class NameForm(forms.Form):
    label = LineField(max_length=LONGEST_LABEL, required=False)
    # When the revision was last edited, as the page showed it.
    seen = LineField(required=False)
