from django.urls import path

from designs.advisor import builder_views, compare_views
from designs.advisor.option_table import views as option_views

urlpatterns = [
    path("build/<slug:system_key>/hints/", builder_views.price_hints, name="hints"),
    path("build/<slug:system_key>/fixes/", builder_views.fixes, name="fixes"),
    path("build/<slug:system_key>/options/", option_views.options, name="options"),
    path("build/<slug:system_key>/brief/", builder_views.build_it_for_me, name="brief"),
    path("compare/<slug:system_key>/", compare_views.compare, name="compare"),
]
