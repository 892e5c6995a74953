"""The real command with its real server, and a browser's worth of HTTP to use it with."""

import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.cookiejar import CookieJar
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psycopg
from django.http import HttpResponse

PASSWORD = "a long walk to orbit"


class Visitor:
    """Enough like Django's test client for a builder's `Tab`."""

    def __init__(self, site=""):
        self.site = site
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def fetch(self, url, body=None, headers=None):
        try:
            response = self.opener.open(Request(self.site + url, body, headers or {}), timeout=60)
        except HTTPError as refusal:
            response = refusal
        with response:
            return HttpResponse(
                response.read(), status=response.status, headers=dict(response.headers), charset="utf-8"
            )

    def get(self, url, follow=True):
        return self.fetch(url)

    def post(self, url, fields):
        if not any(cookie.name == "csrftoken" for cookie in self.cookies):
            self.fetch(url)
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        return self.fetch(url, urlencode(fields).encode(), {"X-CSRFToken": token})

    def sign_up(self, name, url="/account/sign-up/"):
        return self.post(url, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def bare_environment(data_folder):
    """For a subprocess on a machine that has no site yet."""
    ours = ("SHIPYARD_", "DATABASE_URL", "DJANGO_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"SHIPYARD_DATA_DIR": str(data_folder)}


@contextmanager
def empty_database(url):
    """The variables for a database of its own on that PostgreSQL server, or none for SQLite."""
    if not url:
        yield {}
        return
    name = f"test_site_{secrets.token_hex(4)}"
    with psycopg.connect(url, dbname="postgres", autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    try:
        yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
    finally:
        with psycopg.connect(url, dbname="postgres", autocommit=True) as server:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Server:
    def __init__(self, environment, output, *options):
        self.output = output
        command = [sys.executable, "-m", "shipyard", "serve", "--port", "0", *options]
        with output.open("w") as log:
            self.process = subprocess.Popen(
                command, env=environment, cwd=output.parent, stdout=log, stderr=log, start_new_session=True
            )

    def wait_until_ready(self):
        for _ in range(1200):
            assert self.process.poll() is None, self.output.read_text()
            if site := re.search(r"(http://\S+)/ ", self.output.read_text()):
                with suppress(URLError):
                    assert Visitor(site[1]).get("/healthz").text == "ok\n"
                    return site[1]
            time.sleep(0.1)
        raise TimeoutError(f"The server never answered: {self.output.read_text()}")

    @property
    def setup_path(self):
        return re.search(r"/setup/\S+", self.output.read_text())[0]

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.terminate()
        self.process.wait(timeout=60)
