from django.urls import path

from designs.account_data import views
from designs.account_data.sign_up import sign_up

urlpatterns = [
    path("account/sign-up/", sign_up, name="sign-up"),
    path("account/download/", views.download, name="account-download"),
    path("account/delete/", views.delete, name="account-delete"),
]
