from django.contrib import admin
from django.urls import include, path

from designs.house_rules import admin_views, editor_views, row_views, spreadsheet_views, views

_system_patterns = [
    path("", editor_views.editor, name="house-rules"),
    path("tables/<slug:table>/new/", row_views.edit_row, name="house-rules-add"),
    path("tables/<slug:table>/rows/<slug:key>/", row_views.edit_row, name="house-rules-row"),
    path("tables/<slug:table>/download.<slug:kind>", spreadsheet_views.house_download, name="house-table-download"),
    path("tables/<slug:table>/upload/", spreadsheet_views.house_upload, name="house-table-upload"),
    path("draft/", editor_views.change_draft, name="house-rules-draft"),
    path("load/", editor_views.load_file, name="house-rules-load"),
    path("download/", views.download, name="house-rules-download"),
    path("preview/", views.preview, name="house-rules-preview"),
    path("ships/", views.outdated_ships, name="house-rules-ships"),
]
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/rules/", views.campaign_rules, name="campaign-rules"),
    path("campaigns/<uuid:campaign_id>/rules/<slug:system_key>/", include(_system_patterns)),
    path(
        "admin/tables/<slug:system_key>/<slug:table>/download.<slug:kind>",
        admin.site.admin_view(spreadsheet_views.core_download),
        name="core-table-download",
    ),
    path(
        "admin/tables/<slug:system_key>/<slug:table>/upload/",
        admin.site.admin_view(spreadsheet_views.core_upload),
        name="core-table-upload",
    ),
    path("admin/editions/<slug:system_key>/", admin.site.admin_view(admin_views.history), name="edition-history"),
    path("admin/editions/<slug:system_key>/<int:number>/", admin.site.admin_view(admin_views.edition), name="edition"),
]
