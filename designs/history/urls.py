from django.urls import include, path

from designs.history import feed_views, views

_history = [
    path("", views.history, name="ship-history"),
    path("compare/", views.compare, name="ship-compare"),
    path("<int:number>/", views.revision, name="ship-revision"),
    path("<int:number>/name/", views.name_revision, name="ship-revision-name"),
    path("<int:number>/restore/", views.restore, name="ship-revision-restore"),
    path("<int:number>/copy/", views.copy, name="ship-revision-copy"),
]
urlpatterns = [
    path("ships/<uuid:design_id>/history/", include(_history)),
    path("campaigns/<uuid:campaign_id>/feed/", feed_views.campaign_feed, name="campaign-feed"),
]
