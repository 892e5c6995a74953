from django.apps import AppConfig


class ModularConfig(AppConfig):
    name = "rules.modular"
    verbose_name = "Modular slots rule tables"
