from django.urls import include, path

from designs.ships import portrait_views, review_views, sharing_views, views

_ship = [
    path("sheet/", views.sheet, name="ship-sheet"),
    path("details/", views.details, name="ship-details"),
    path("portrait/", portrait_views.change, name="ship-portrait"),
    path("portrait/remove/", portrait_views.remove, name="ship-portrait-remove"),
    path("portrait/<slug:digest>/card.webp", portrait_views.image, {"column": "card_image"}, name="portrait-card"),
    path("portrait/<slug:digest>/sheet.webp", portrait_views.image, {"column": "sheet_image"}, name="portrait-sheet"),
    path("share/", sharing_views.share, name="ship-share"),
    path("share/link/", sharing_views.link, name="ship-link"),
    path("share/party/", sharing_views.party, name="ship-party"),
    path("share/hide/", sharing_views.hide, name="ship-hide"),
    path("share/add/<uuid:campaign_id>/", sharing_views.add_to_campaign, name="ship-add"),
    path("share/take-out/", sharing_views.take_out, name="ship-take-out"),
    path("submit/", review_views.submit, name="ship-submit"),
    path("approve/", review_views.approve, name="ship-approve"),
    path("return/", review_views.send_back, name="ship-return"),
    path("waive/", review_views.waive, name="ship-waive"),
    path("unwaive/", review_views.withdraw_waiver, name="ship-unwaive"),
]
urlpatterns = [
    path("ships/<uuid:design_id>/", include(_ship)),
    path("s/<str:token>/", views.linked, name="linked-ship"),
    path("s/<str:token>/portrait/<slug:digest>.webp", portrait_views.linked_image, name="linked-portrait"),
    path("s/<str:token>/copy/", views.copy_linked, name="linked-ship-copy"),
]
