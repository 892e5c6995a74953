from typing import Any

from django import forms
from django.conf import settings

from designs.common.form_fields import MoneyField, ParagraphField, SingleLineField
from designs.common.merging_form import MergingForm
from designs.common.tags import parse_tags
from designs.models import MAX_COMMENT_LENGTH, Design
from designs.ships.portrait_images import PortraitImages, UnusablePicture, make_portrait_images
from rules.engine.ship import MAX_NOTES_LENGTH
from shipyard.limits.uploads import PORTRAIT_TOO_LARGE


class ReviewForm(forms.Form):
    """What each of the review's buttons sends."""

    version = forms.IntegerField(required=False)
    comment = SingleLineField(required=False, max_length=MAX_COMMENT_LENGTH)
    error = SingleLineField(required=False, max_length=300)


class DetailsForm(MergingForm):
    notes = ParagraphField(
        required=False,
        max_length=MAX_NOTES_LENGTH,
        widget=forms.Textarea({"rows": 8}),
        help_text="Everyone who can read the ship reads these, through its link too.",
    )
    tags = forms.CharField(required=False, max_length=1000, help_text="With commas between: smuggler, act 2")
    market_price = MoneyField(help_text="What it sells for. Not part of the total.")

    def __init__(self, data: Any, design: Design) -> None:
        super().__init__(data, {"notes": design.notes, "tags": design.tags, "market_price": design.ship.market_price})
        self.initial["tags"] = ", ".join(design.tags)

    def clean_tags(self) -> list[str]:
        try:
            return parse_tags([self.cleaned_data["tags"]])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class PortraitForm(forms.Form):
    picture = forms.FileField(
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
        help_text="PNG, JPEG or WebP, up to 10 MB and 50 megapixels. Its location and camera details are removed.",
        error_messages={"required": "Choose a picture to upload.", "empty": "That file is empty."},
    )

    def clean_picture(self) -> PortraitImages:
        upload = self.cleaned_data["picture"]
        if upload.size > settings.MAX_PORTRAIT_BYTES:
            raise forms.ValidationError(PORTRAIT_TOO_LARGE)
        try:
            return make_portrait_images(upload.read())
        except UnusablePicture as error:
            raise forms.ValidationError(str(error)) from None
