from django.urls import path

from designs.exchange import export_views, import_views, print_views

urlpatterns = [
    path("import/", import_views.import_ships, name="import"),
    path("campaigns/<uuid:campaign_id>/import/", import_views.import_ships, name="campaign-import"),
    path("ships/download.<slug:kind>", export_views.download_library, name="my-ships-download"),
    path("campaigns/<uuid:campaign_id>/download.<slug:kind>", export_views.download_library, name="campaign-download"),
    path("ships/<uuid:design_id>/export/", export_views.export, name="ship-export"),
    path("ships/<uuid:design_id>/export/ship.json", export_views.download_ship_file, name="ship-file"),
    path("ships/<uuid:design_id>/export/foundry.json", export_views.download_foundry_actor, name="ship-foundry"),
    path("ships/<uuid:design_id>/export/drawing.svg", export_views.download_drawing, name="ship-drawing"),
    path("ships/<uuid:design_id>/export/token.png", export_views.download_token, name="ship-token"),
    path("ships/<uuid:design_id>/print/", print_views.record_sheet, name="ship-print"),
    path("s/<str:token>/ship.json", export_views.download_linked_ship_file, name="linked-ship-file"),
    path("fleets/<uuid:fleet_id>/print/", print_views.fleet_cards, name="fleet-cards"),
    path("vessels/<uuid:vessel_id>/print/", print_views.vessel_sheet, name="vessel-print"),
]
