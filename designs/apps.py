from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class DesignsConfig(AppConfig):
    name = "designs"

    def ready(self) -> None:
        from designs.services.ships import adopt_guest_ships

        user_logged_in.connect(adopt_guest_ships)
