from django.urls import include, path

from designs.campaigns import member_views, views

_campaign = [
    path("settings/", views.settings, name="campaign-settings"),
    path("delete/", views.delete, name="campaign-delete"),
    path("leave/", member_views.leave, name="campaign-leave"),
    path("members/", member_views.members, name="members"),
    path("members/<uuid:membership_id>/role/", member_views.set_role, name="member-role"),
    path("members/<uuid:membership_id>/remove/", member_views.remove, name="member-remove"),
    path("members/<uuid:membership_id>/hand-over/", member_views.hand_over, name="member-hand-over"),
    path("invites/", member_views.invite, name="invite"),
    path("invites/<slug:token>/revoke/", member_views.revoke, name="invite-revoke"),
]
urlpatterns = [
    path("campaigns/", views.campaigns, name="campaigns"),
    path("campaigns/<uuid:campaign_id>/", include(_campaign)),
    path("join/<slug:token>/", member_views.join, name="join"),
]
