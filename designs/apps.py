from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class DesignsConfig(AppConfig):
    name = "designs"

    def ready(self) -> None:
        from designs.services.guests import transfer_guest_data

        user_logged_in.connect(transfer_guest_data)
