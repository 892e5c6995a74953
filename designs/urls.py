from django.urls import path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("", page, name="home"),
    path("ships/", page, name="my-ships"),
    path("build/<slug:system_key>/", page, name="build"),
]
