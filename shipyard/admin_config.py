from django.contrib.admin import apps


class ShipyardAdminConfig(apps.AdminConfig):
    default_site = "shipyard.admin_site.ShipyardAdminSite"
