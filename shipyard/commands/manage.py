"""shipyard manage: manage.py for an installation that has no checkout."""

from django.core.management import execute_from_command_line

from shipyard.commands.django_setup import with_django


@with_django
def manage(arguments: list[str]) -> None:
    execute_from_command_line(["shipyard manage", *arguments])
