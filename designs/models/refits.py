from django.conf import settings
from django.db import models


class RefitPlan(models.Model):
    """A refit that is being planned. Its parts are the design as it now stands. Lock the vessel to change it."""

    vessel = models.OneToOneField("designs.Vessel", models.CASCADE, related_name="refit_plan")
    design = models.ForeignKey("designs.Design", models.CASCADE, related_name="refit_plans")
    # Null until it is proposed. An edit starts another revision, and so takes the proposal back.
    proposed_revision = models.PositiveIntegerField(null=True)
    proposer = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # Why a GM returned it.
    reply = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Refit of {self.vessel}"

    @property
    def is_waiting(self) -> bool:
        return self.proposed_revision == self.design.revision
