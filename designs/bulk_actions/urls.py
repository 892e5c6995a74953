from django.urls import path

from designs.bulk_actions import views

urlpatterns = [
    path("ships/selected/", views.in_my_ships, name="my-ships-selected"),
    path("ships/trash/selected/", views.in_trash, name="trash-selected"),
    path("campaigns/<uuid:campaign_id>/selected/", views.in_campaign, name="campaign-selected"),
    path("ships/undo/<uuid:undo_id>/", views.undo, name="bulk-undo"),
]
