"""shipyard manage: manage.py for an installation that has no checkout."""

from django.core.management import execute_from_command_line

from shipyard.commands.site import on_the_site


@on_the_site
def manage(arguments: list[str]) -> None:
    execute_from_command_line(["shipyard manage", *arguments])
