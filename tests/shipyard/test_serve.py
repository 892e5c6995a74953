"""The real command, with its real server."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.support import EXAMPLES

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to stop the server with")
X_WING = json.dumps(EXAMPLES["d6-x-wing"]["ship"]).encode()


class Visitor:
    def __init__(self):
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def fetch(self, url, body=None):
        try:
            response = self.opener.open(url, body, timeout=60)
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.read().decode()


def wait_until_ready(server, output):
    for _ in range(1200):
        assert server.poll() is None, output.read_text()
        if site := re.search(r"(http://\S+)/ ", output.read_text()):
            try:
                assert Visitor().fetch(f"{site[1]}/healthz") == (200, "ok\n")
                return site[1]
            except URLError:
                pass
        time.sleep(0.1)
    pytest.fail(f"The server never answered: {output.read_text()}")


@contextmanager
def serving(environment, output):
    command = [sys.executable, "-m", "shipyard", "serve", "--port", "0", "--workers", "2"]
    with output.open("w") as log:
        server = subprocess.Popen(command, env=environment, cwd=output.parent, stdout=log, stderr=log)
    try:
        yield wait_until_ready(server, output)
    finally:
        server.terminate()
        status = server.wait(timeout=60)
    assert status == 0


def check_static_files(visitor, site):
    stylesheet = re.search(r'"(/static/css/site\.[0-9a-f]{12}\.css)"', visitor.fetch(f"{site}/")[1])[1]
    assert visitor.fetch(site + stylesheet)[0] == 200
    script = re.search(r'"(/static/js/builder/main\.\w{12}\.js)"', visitor.fetch(f"{site}/build/d6/")[1])[1]
    imported = re.findall(r'from "\./(\S+)";', visitor.fetch(site + script)[1])
    assert imported
    assert all(re.fullmatch(r"[a-z-]+\.[0-9a-f]{12}\.js", name) for name in imported)


def check_request_bodies(visitor, api):
    # An iterator is sent in chunks, with no stated length.
    for body in (X_WING, iter([X_WING[:50], X_WING[50:]])):
        assert json.loads(visitor.fetch(api, body)[1])["total"] == 193_957
    for body in (b" " * 30 * 2**20, iter([b" " * 2**20] * 30)):
        status, text = visitor.fetch(api, body)
        assert (status, "at most 1 MB" in text) == (413, True)


def create_admin(visitor, link):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', visitor.fetch(link)[1])[1]
    password = "a long walk to orbit"
    form = {"csrfmiddlewaretoken": token, "username": "gm", "password1": password, "password2": password}
    assert "Log out" in visitor.fetch(link, urlencode(form).encode())[1]


def test_a_new_site_serves_gets_its_admin_and_keeps_them_signed_in_after_a_restart(site_environment, tmp_path):
    visitor, output = Visitor(), tmp_path / "output"

    with serving(site_environment, output) as site:
        check_static_files(visitor, site)
        check_request_bodies(visitor, f"{site}/api/v1/evaluate")
        link = re.search(r"http://\S+/setup/\S+", output.read_text())[0]
        create_admin(visitor, link)
        assert Visitor().fetch(link)[0] == 404

    with serving(site_environment, output) as site:
        assert "Log out" in visitor.fetch(f"{site}/admin/")[1]

    assert [line.split()[0] for line in output.read_text().splitlines()] == ["Shipyard", "Its"]
