"""shipyard manage: manage.py for an installation that has no checkout."""

import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def manage(arguments: list[str]) -> int:
    try:
        # Django would put off a fault in the settings, and report one of its effects instead.
        django.setup()
        execute_from_command_line(["shipyard manage", *arguments])
    except ImproperlyConfigured as failure:
        print(failure, file=sys.stderr)
        return 1
    except OperationalError as failure:
        print(f"Can't use the database: {failure}", file=sys.stderr)
        return 1
    return 0
