from django.urls import path

from rules.reference import views

app_name = "rules"
urlpatterns = [
    path("", views.index, name="index"),
    path("<slug:system_key>/", views.system_rules, name="system"),
]
