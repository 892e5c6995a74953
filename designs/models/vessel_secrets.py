"""The GM's secrets. They have no reverse accessor, and only designs.services.vessel_secrets may import them."""

from django.db import models

from designs.models.vessels import Vessel


class HiddenFlaws(models.Model):
    """As the vessel was built. One that has been triggered is in its state too, for all to see."""

    vessel = models.OneToOneField(Vessel, models.CASCADE, primary_key=True, related_name="+")
    flaws = models.JSONField()

    def __str__(self) -> str:
        return "Hidden flaws"
