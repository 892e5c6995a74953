from django.urls import include, path

from designs.refits import views

_vessel = [
    path("overview/", views.overview, name="vessel-overview"),
    path("plan/", views.start, name="refit-start"),
    path("plan/bill/", views.live_bill, name="refit-bill"),
    path("plan/propose/", views.propose, name="refit-propose"),
    path("plan/approve/", views.approve, name="refit-approve"),
    path("plan/return/", views.send_back, name="refit-return"),
    path("plan/drop/", views.drop, name="refit-drop"),
]
urlpatterns = [path("vessels/<uuid:vessel_id>/", include(_vessel))]
