from django.urls import path

from designs.odds import views

urlpatterns = [
    path("build/<slug:system_key>/odds/", views.odds, name="odds"),
]
