"""Deploying a fleet, from its own page or from an encounter's."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from designs.access import FleetAccess, PlayAccess, encounter_or_404, fleet_or_404
from designs.common.form_fields import cleaned_data_or_refuse
from designs.common.refusals import Refused
from designs.play.deployment import ENCOUNTER_IS_OVER, deploy
from designs.play.forms import DeployFleetForm, DeployHereForm


def _runs_encounters(access: FleetAccess) -> bool:
    return PlayAccess(access.user, access.member).is_gm


@require_POST
def deploy_fleet(request: HttpRequest, fleet_id: UUID) -> HttpResponse:
    fleet_access = fleet_or_404(request, fleet_id, _runs_encounters)
    fleet = fleet_access.fleet
    access = PlayAccess(fleet_access.user, fleet_access.member)
    data = cleaned_data_or_refuse(DeployFleetForm(request.POST))
    encounter_id = data.pop("encounter")
    encounter = access.encounters.filter(pk=encounter_id, system=fleet.system).first() if encounter_id else None
    if encounter_id and encounter is None:
        raise Refused(ENCOUNTER_IS_OVER)
    return redirect(deploy(access, fleet, encounter, **data))


@require_POST
def deploy_here(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    access, encounter = encounter_or_404(request, encounter_id, as_gm=True)
    data = cleaned_data_or_refuse(DeployHereForm(request.POST))
    fleet = get_object_or_404(access.fleets, pk=data.pop("fleet"), system=encounter.system)
    return redirect(deploy(access, fleet, encounter, **data))
