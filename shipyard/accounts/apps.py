from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "shipyard.accounts"

    def ready(self) -> None:
        from shipyard.accounts import sessions  # noqa: F401  It listens for sign-ins.
