from django.urls import include, path

from designs.purses import entry_views, purse_views

_purse = [
    path("", entry_views.ledger_page, name="purse"),
    path("ledger.csv", purse_views.download, name="purse-download"),
    path("rename/", purse_views.rename, name="purse-rename"),
    path("delete/", purse_views.delete, name="purse-delete"),
    path("entries/<uuid:key>/approve/", entry_views.approve, name="entry-approve"),
    path("entries/<uuid:key>/decline/", entry_views.decline, name="entry-decline"),
    path("entries/<uuid:key>/reverse/", entry_views.reverse, name="entry-reverse"),
]
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/money/", purse_views.campaign_money, name="campaign-money"),
    path("campaigns/<uuid:campaign_id>/money/spending/", purse_views.set_spending, name="campaign-spending"),
    path("purses/<uuid:purse_id>/", include(_purse)),
]
