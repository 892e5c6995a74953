from django.contrib import admin
from django.urls import include, path

from designs.house_rules.admin_search import search_tables
from shipyard.accounts.first_admin import create_first_admin, welcome
from shipyard.api import api
from shipyard.health import healthz

urlpatterns = [
    path("", include("designs.urls")),
    path("account/", include("shipyard.accounts.urls")),
    path("rules/", include("rules.reference.urls")),
    path("api/v1/", api.urls),
    path("admin/search/", admin.site.admin_view(search_tables), name="table-search"),
    path("admin/welcome/", admin.site.admin_view(welcome), name="admin-welcome"),
    path("admin/", admin.site.urls),
    path("setup/<str:token>/", create_first_admin, name="first-admin"),
    path("healthz", healthz, name="healthz"),
]
