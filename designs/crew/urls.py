from django.urls import path

from designs.crew import views

urlpatterns = [
    path("crew/", views.roster_page, name="my-crew"),
    path("crew/new/<slug:system_key>/", views.new_member, name="my-crew-new"),
    path("crew/<uuid:person_id>/", views.edit_member, name="crew-member"),
    path("crew/<uuid:person_id>/delete/", views.delete_member, name="crew-member-delete"),
    path("campaigns/<uuid:campaign_id>/crew/", views.roster_page, name="campaign-crew"),
    path("campaigns/<uuid:campaign_id>/crew/new/<slug:system_key>/", views.new_member, name="campaign-crew-new"),
    path("vessels/<uuid:vessel_id>/crew/", views.stations, name="vessel-crew"),
]
