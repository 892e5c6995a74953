from django import forms

from designs.common.form_fields import SingleLineField

MAX_LABEL_LENGTH = 100


class RevisionNameForm(forms.Form):
    label = SingleLineField(max_length=MAX_LABEL_LENGTH, required=False)
    # When the revision was last edited, as the page showed it.
    seen = SingleLineField(required=False)
