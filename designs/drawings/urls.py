from django.urls import path

from designs.drawings import views

urlpatterns = [
    path("ships/<uuid:design_id>/thumbnail-<slug:theme>.svg", views.thumbnail, name="ship-thumbnail"),
    path(
        "stock/<slug:system_key>/<slug:stock_key>/thumbnail-<slug:theme>.svg",
        views.stock_thumbnail,
        name="stock-thumbnail",
    ),
    path("s/<str:token>/preview.png", views.link_preview, name="linked-ship-preview"),
]
