"""shipyard serve"""

import os
import socket
import sys

import django
from django.core.management import call_command
from django.db import OperationalError, connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from shipyard.data_folder import data_folder

_EVERY_ADDRESS = ("0.0.0.0", "::")
_THREADS = 4


def serve(host: str, port: int, workers: int) -> int:
    try:
        address = _free_address(host, port)
    except (OSError, OverflowError) as failure:
        print(f"Can't listen on {host}:{port}: {failure}. Try another --host or --port.", file=sys.stderr)
        return 1
    name = f"[{host}]" if ":" in host else host
    os.environ.setdefault("SHIPYARD_ALLOWED_HOSTS", "*" if host in _EVERY_ADDRESS else name)
    os.environ["SHIPYARD_COLLECTED_STATIC"] = "1"
    django.setup()
    try:
        _prepare(f"http://{'localhost' if host in _EVERY_ADDRESS else name}:{port}")
    except OperationalError as failure:
        print(f"Can't open the database: {failure}", file=sys.stderr)
        return 1
    Granian(
        "shipyard.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=max(1, workers),
        blocking_threads=_THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        websockets=False,
        log_level=LogLevels.error,
    ).serve()
    return 0


def _free_address(host: str, port: int) -> str:
    """Granian shares a port that is in use instead of failing, and takes no host names."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as probe:
        return str(probe.getsockname()[0])


def _prepare(site: str) -> None:
    from shipyard.accounts.first_admin import first_admin_path

    call_command("migrate", verbosity=0, interactive=False)
    call_command("collectstatic", verbosity=0, interactive=False)
    print(f"Shipyard is at {site}/ (Ctrl+C stops it)")
    print(f"Its data folder is {data_folder()}")
    if path := first_admin_path():
        print(f"There is no admin yet. This link creates one, and works once:\n  {site}{path}")
    sys.stdout.flush()
    # Workers must not inherit this process's connections.
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
