from django.db import models

from designs.models.ships import Design


class Portrait(models.Model):
    """A ship's uploaded picture, as WebP in two sizes. It is in the database, so every server and backup has it."""

    design = models.OneToOneField(Design, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=32, help_text="Of the images. The design's portrait_digest repeats it.")
    sheet_image = models.BinaryField()
    card_image = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.design}"
