from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class DesignsConfig(AppConfig):
    name = "designs"

    def ready(self) -> None:
        from designs.house_rules.campaign_offer import offer_change_to_campaigns
        from designs.services.guests import transfer_guest_data
        from rules.store.signals import core_tables_changed

        user_logged_in.connect(transfer_guest_data)
        core_tables_changed.connect(offer_change_to_campaigns)
