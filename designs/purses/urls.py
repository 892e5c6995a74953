from django.urls import include, path

from designs.purses import entry_views, purse_views, recurring_views

_purse = [
    path("", entry_views.ledger_page, name="purse"),
    path("ledger.csv", purse_views.download, name="purse-download"),
    path("rename/", purse_views.rename, name="purse-rename"),
    path("delete/", purse_views.delete, name="purse-delete"),
    path("entries/<uuid:key>/approve/", entry_views.approve, name="entry-approve"),
    path("entries/<uuid:key>/decline/", entry_views.decline, name="entry-decline"),
    path("entries/<uuid:key>/reverse/", entry_views.reverse, name="entry-reverse"),
]
_money = [
    path("", purse_views.campaign_money, name="campaign-money"),
    path("spending/", purse_views.set_spending, name="campaign-spending"),
    path("charges/", recurring_views.add_charge, name="charge-add"),
    path("charges/<uuid:charge_id>/remove/", recurring_views.remove_charge, name="charge-remove"),
    path("days/", recurring_views.pass_days, name="days-pass"),
    path("days/<uuid:advance_id>/undo/", recurring_views.undo_days, name="days-undo"),
]
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/money/", include(_money)),
    path("purses/<uuid:purse_id>/", include(_purse)),
]
