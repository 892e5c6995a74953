"""Requests go straight to the WSGI application, with all its middleware and a fresh SQLite database."""

import os
import platform
from io import BytesIO
from time import perf_counter, process_time
from urllib.parse import urlencode

import django


def start_site(database=()):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(database)
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")


def signed_in(user):
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    client.get("/build/d6/")
    return client


def wsgi_caller(client, clock=perf_counter):
    from shipyard.wsgi import application

    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())

    def call(url, fields=None):
        path, _, query = url.partition("?")
        body = urlencode(fields or {}).encode()
        environ = {
            "REQUEST_METHOD": "POST" if fields else "GET",
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "HTTP_HOST": "localhost",
            "HTTP_ACCEPT_ENCODING": "gzip",
            "HTTP_COOKIE": cookies,
            "HTTP_X_CSRFTOKEN": client.cookies["csrftoken"].value,
            "CONTENT_TYPE": "application/x-www-form-urlencoded",
            "CONTENT_LENGTH": str(len(body)),
            "wsgi.input": BytesIO(body),
            "wsgi.url_scheme": "http",
        }
        started = clock()
        response = application(environ, lambda status, headers: None)
        response.close()
        elapsed = clock() - started
        assert response.status_code == 200, response.status_code
        assert response.get("Shipyard-Outcome", "saved") == "saved"
        return elapsed

    return call


def cpu_time(function, *arguments):
    started = process_time()
    function(*arguments)
    return process_time() - started


def timed(function, *arguments):
    started = perf_counter()
    function(*arguments)
    return perf_counter() - started
