from django.apps import AppConfig


class D6Config(AppConfig):
    name = "rules.d6"
    verbose_name = "Star Wars D6 rule tables"
