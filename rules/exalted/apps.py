from django.apps import AppConfig


class ExaltedConfig(AppConfig):
    name = "rules.exalted"
    verbose_name = "Exalted rule tables"
