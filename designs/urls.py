from django.urls import include, path

from designs.builder import views as builder
from designs.library import home
from designs.library import views as library

urlpatterns = [
    path("", home.home, name="home"),
    path("build/<slug:system_key>/", builder.new_ship, name="build"),
    path("build/<slug:system_key>/edit/", builder.edit, name="edit"),
    path("build/<slug:system_key>/drawing/", builder.drawing, name="live-drawing"),
    path("ships/", library.my_ships, name="my-ships"),
    path("ships/trash/", library.trashed_ships, name="trash"),
    path("ships/<uuid:design_id>/", builder.saved_ship, name="ship"),
    path("ships/<uuid:design_id>/edition/", builder.accept_edition, name="ship-edition"),
    path("ships/<uuid:design_id>/copy/", library.copy, name="ship-copy"),
    path("ships/<uuid:design_id>/rename/", library.rename, name="ship-rename"),
    path("ships/<uuid:design_id>/trash/", library.trash, name="ship-trash"),
    path("ships/<uuid:design_id>/restore/", library.restore, name="ship-restore"),
    path("ships/<uuid:design_id>/delete/", library.delete, name="ship-delete"),
    path("campaigns/<uuid:campaign_id>/", library.campaign_ships, name="campaign"),
    path("campaigns/<uuid:campaign_id>/build/", home.new_campaign_ship, name="campaign-yards"),
    path("campaigns/<uuid:campaign_id>/build/<slug:system_key>/", builder.new_ship, name="campaign-build"),
    path("", include("designs.account_data.urls")),
    path("", include("designs.advisor.urls")),
    path("", include("designs.bulk_actions.urls")),
    path("", include("designs.campaigns.urls")),
    path("", include("designs.crew.urls")),
    path("", include("designs.drawings.urls")),
    path("", include("designs.engineering.urls")),
    path("", include("designs.exchange.urls")),
    path("", include("designs.fleets.urls")),
    path("", include("designs.history.urls")),
    path("", include("designs.hold.urls")),
    path("", include("designs.house_rules.urls")),
    path("", include("designs.odds.urls")),
    path("", include("designs.play.urls")),
    path("", include("designs.purses.urls")),
    path("", include("designs.refits.urls")),
    path("", include("designs.ships.urls")),
]
