from django.urls import include, path

from designs.play import (
    control_views,
    deployment_views,
    encounter_views,
    list_views,
    requested_actions,
    trade_views,
    vessel_views,
)

_vessel = [
    path("", vessel_views.sheet, name="vessel"),
    path("log/", vessel_views.log, name="vessel-log"),
    path("details/", vessel_views.details, name="vessel-details"),
    path("refit/", vessel_views.refit, name="vessel-refit"),
    path("settings/", vessel_views.settings, name="vessel-settings"),
    path("retire/", vessel_views.retire, name="vessel-retire"),
    path("sell/", trade_views.sell, name="vessel-sell"),
    path("reveal/", control_views.reveal, name="vessel-reveal"),
    path("controls/<slug:key>/", control_views.control, name="vessel-control"),
    path("undo/<uuid:token>/", control_views.undo, name="vessel-undo"),
]
_encounter = [
    path("", encounter_views.encounter_page, name="encounter"),
    path("vessels/", encounter_views.choose_vessels, name="encounter-vessels"),
    path("reveal/", control_views.reveal_in_encounter, name="encounter-reveal"),
    path("remove/", control_views.remove, name="encounter-remove"),
    path("deploy/", deployment_views.deploy_here, name="encounter-deploy"),
    path("log/", encounter_views.whole_log, name="encounter-log"),
    path("delete/", encounter_views.delete, name="encounter-delete"),
    path("end/", encounter_views.end, name="encounter-end"),
    path("clock/<slug:key>/", control_views.clock, name="encounter-clock"),
]
_request = [
    path("approve-action/", requested_actions.approve_control, name="entry-approve-vessel"),
    path("approve-purchase/", requested_actions.approve_purchase, name="entry-approve-design"),
]
urlpatterns = [
    path("purses/<uuid:purse_id>/entries/<uuid:key>/", include(_request)),
    path("play/", list_views.my_vessels, name="my-play"),
    path("campaigns/<uuid:campaign_id>/play/", list_views.campaign_vessels, name="campaign-play"),
    path("ships/<uuid:design_id>/vessels/", list_views.ship_vessels, name="ship-vessels"),
    path("fleets/<uuid:fleet_id>/deploy/", deployment_views.deploy_fleet, name="fleet-deploy"),
    path("vessels/<uuid:vessel_id>/", include(_vessel)),
    path("encounters/<uuid:encounter_id>/", include(_encounter)),
]
