from django.urls import include, path

from designs.hold import views

_vessel = [
    path("hold/", views.hold, name="vessel-hold"),
    path("cargo/", views.change_cargo, name="vessel-cargo"),
    path("hangar/add/", views.add_craft, name="hangar-add"),
    path("hangar/commission/", views.commission_craft, name="hangar-commission"),
    path("hangar/remove/", views.remove_craft, name="hangar-remove"),
    path("hangar/launch/", views.move_craft, {"launch": True}, name="hangar-launch"),
    path("hangar/dock/", views.move_craft, {"launch": False}, name="hangar-dock"),
]
urlpatterns = [path("vessels/<uuid:vessel_id>/", include(_vessel))]
