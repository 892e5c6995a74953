from django.contrib import admin
from django.urls import include, path

from shipyard.accounts.first_admin import create_first_admin
from shipyard.api import api
from shipyard.health import healthz

admin.site.site_header = admin.site.site_title = "Shipyard admin"
admin.site.index_title = "Rule tables and users"

urlpatterns = [
    path("", include("designs.urls")),
    path("account/", include("shipyard.accounts.urls")),
    path("rules/", include("rules.reference.urls")),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    path("setup/<str:token>/", create_first_admin, name="first-admin"),
    path("healthz", healthz, name="healthz"),
]
