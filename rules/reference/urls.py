from django.urls import path
from django.views.generic import TemplateView

app_name = "rules"
urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="index"),
    path("<slug:system_key>/", TemplateView.as_view(template_name="base.html"), name="system"),
]
