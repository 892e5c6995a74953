"""shipyard serve"""

import os
import signal
import socket
import subprocess
import sys
from threading import Thread
from time import sleep
from wsgiref.types import WSGIApplication

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from shipyard.commands.lan import lan_address, print_lan_url
from shipyard.commands.windows import on_console_interrupt
from shipyard.data_folder import data_folder

_WILDCARD_ADDRESSES = ("0.0.0.0", "::")
# As many as the PostgreSQL pool has connections. shipyard.limits.heavy_queue keeps three free of slow requests.
_THREADS = 8


def serve(host: str, port: int, workers: int, *, lan: bool = False) -> int:
    host = "0.0.0.0" if lan else host
    try:
        address, port = _free_address(host, port)
    except (OSError, OverflowError) as failure:
        return _fail(f"Can't listen on {host}:{port}: {failure}\nTry another --host or --port.")
    is_wildcard = address in _WILDCARD_ADDRESSES
    name = "localhost" if is_wildcard else _host_for_url(host)
    if lan and not (name := lan_address() or ""):
        return _fail("Can't find this machine's address. Join the table's Wi-Fi, or give the address with --host.")
    if not (allowed := os.environ.get("SHIPYARD_ALLOWED_HOSTS")):
        os.environ["SHIPYARD_ALLOWED_HOSTS"] = "*" if is_wildcard else name
    elif lan:
        os.environ["SHIPYARD_ALLOWED_HOSTS"] = f"{allowed},{name}"
    os.environ["SHIPYARD_SERVING"] = "1"
    try:
        django.setup()
        _prepare_site(f"http://{name}:{port}", lan=lan)
    except (CommandError, ImproperlyConfigured) as failure:
        return _fail(str(failure))
    except DatabaseError as failure:
        place = "that DATABASE_URL names" if connection.vendor == "postgresql" else f"in {data_folder()}"
        return _fail(f"Can't use the database {place}: {failure}")
    except OSError as failure:
        return _fail(f"Can't collect the static files: {failure}")
    _run_server(address, port, workers)
    return 0


def _host_for_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _run_server(address: str, port: int, workers: int) -> None:
    server = Granian(
        "shipyard.commands.buffered_wsgi.application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=_THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        websockets=False,
        log_level=LogLevels.error,
    )
    if sys.platform != "win32":
        # Granian reloads on a hang-up, which would leave it holding the port after its terminal is closed.
        under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    # After Granian has set its own handlers, since Windows asks the newest first.
    server.on_startup(lambda: on_console_interrupt(server.signal_handler_interrupt))
    server.serve(target_loader=_load_in_worker)


def _load_in_worker(target: str) -> WSGIApplication:
    if sys.platform != "win32":
        # Ctrl+C reaches every process. A worker that gets it as well as its parent's stop signal can hang.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        Thread(target=_stop_if_orphaned, args=[os.getppid()], daemon=True).start()
    application: WSGIApplication = import_string(target)
    return application


def _stop_if_orphaned(parent: int) -> None:
    """A killed server's workers would go on serving, and hold its port."""
    while os.getppid() == parent:
        sleep(0.5)
    os.kill(os.getpid(), signal.SIGKILL)


def _fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 1


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Granian shares a port that is in use instead of failing, and takes no host names."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as probe:
        address, port, *_ = probe.getsockname()
    return address, port


def _prepare_site(site: str, *, lan: bool) -> None:
    from shipyard.accounts.first_admin import first_admin_path
    from shipyard.limits.rates import delete_expired_counters

    # In a process of its own, or every worker would inherit the 27 MB that it leaves behind.
    command = [sys.executable, "-m", "shipyard", "manage", "collectstatic", "--no-input", "--verbosity=0"]
    collecting = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    # This process goes without the pool: it would hide why a connection failed, and workers can't inherit it.
    options = connection.settings_dict["OPTIONS"]
    connection.settings_dict["OPTIONS"] = {name: value for name, value in options.items() if name != "pool"}
    try:
        if connection.vendor == "postgresql":
            # Servers that start together take turns. Closing the connection releases the lock.
            connection.cursor().execute("SELECT pg_advisory_lock(hashtext('shipyard migrate'))")
        call_command("migrate", verbosity=0, interactive=False)
        call_command("clearsessions")
        delete_expired_counters()
        link = first_admin_path()
    finally:
        connection.close()
        connection.settings_dict["OPTIONS"] = options
        collect_errors = collecting.communicate()[1]
    if collecting.returncode:
        raise OSError(collect_errors.strip())
    print(f"Shipyard is at {site}/ (Ctrl+C stops it)")
    print(f"Its data folder is {data_folder()}")
    if link:
        print(f"There is no admin yet. This link creates one, and works once:\n  {site}{link}")
    if lan:
        print_lan_url(f"{site}/")
    sys.stdout.flush()
