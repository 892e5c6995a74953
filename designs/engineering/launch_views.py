"""Commissioning vessels from a production run. They get the flaws that the design had at the time."""

from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from designs.access import PlayAccess, find_membership, project_or_404, project_worker
from designs.common.form_fields import cleaned_data_or_refuse
from designs.engineering import gm_secrets
from designs.engineering.production_runs import require_stock
from designs.engineering.saving import lock_project
from designs.models import ENGINEERED_SYSTEM
from designs.play import services
from designs.play.forms import NewVesselsForm
from designs.services import vessel_secrets
from rules.d6.play.state import D6State, VesselFlaw
from rules.d6.project.flaws import plain_flaws


@require_POST
def launch(request: HttpRequest, project_id: UUID, number: int) -> HttpResponse:
    access = project_or_404(request, project_id, project_worker)
    cleaned = cleaned_data_or_refuse(NewVesselsForm(request.POST))
    project = access.project
    play_access = PlayAccess(access.user, find_membership(access.user, project.campaign_id))
    with transaction.atomic():
        entry = get_object_or_404(lock_project(project).entries, number=number)
        require_stock(project, number, cleaned["count"], "commission")
        state = D6State(flaws=[VesselFlaw.model_validate(flaw.base_fields) for flaw in entry.report.flaws])
        vessels = services.create_vessels(
            play_access,
            name=cleaned["name"] or project.name,
            count=cleaned["count"],
            player_controlled=not project.hidden,
            system=ENGINEERED_SYSTEM,
            design_id=project.design_id,
            revision=project.revision,
            file=project.file,
            edition_id=project.ship_edition_id,
            entry=entry,
            state=state.model_dump(mode="json", exclude_defaults=True),
        )
        hidden = plain_flaws(gm_secrets.secrets_at(entry).flaws)
        vessel_secrets.save_hidden_flaws(vessels, [flaw.model_dump(mode="json") for flaw in hidden])
    if len(vessels) == 1:
        return redirect(vessels[0])
    return redirect("campaign-play", project.campaign_id) if project.campaign_id else redirect("my-play")
