from django.urls import include, path

from designs.fleets import list_views, views

_fleet = [
    path("", views.fleet, name="fleet"),
    path("settings/", views.settings, name="fleet-settings"),
    path("hide/", views.hide, name="fleet-hide"),
    path("delete/", views.delete, name="fleet-delete"),
    path("ships/<uuid:design_id>/add/", views.add_ship, name="fleet-ship-add"),
    path("ships/<uuid:design_id>/quantity/", views.set_quantity, name="fleet-ship-quantity"),
    path("ships/<uuid:design_id>/remove/", views.remove_ship, name="fleet-ship-remove"),
]
urlpatterns = [
    path("fleets/", list_views.my_fleets, name="my-fleets"),
    path("fleets/<uuid:fleet_id>/", include(_fleet)),
    path("campaigns/<uuid:campaign_id>/fleets/", list_views.campaign_fleet_list, name="campaign-fleets"),
]
