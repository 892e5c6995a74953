"""A decorator for the commands that need Django."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import DatabaseError

P = ParamSpec("P")


def with_django(command: Callable[P, None]) -> Callable[P, int]:
    """Starts Django, and turns errors that the host can fix into a message and an exit status."""

    @wraps(command)
    def run(*arguments: P.args, **options: P.kwargs) -> int:
        try:
            django.setup()
            command(*arguments, **options)
        except (CommandError, ImproperlyConfigured, OSError) as failure:
            print(failure, file=sys.stderr)
        except DatabaseError as failure:
            print(f"Can't use the database: {failure}", file=sys.stderr)
        else:
            return 0
        return 1

    return run
