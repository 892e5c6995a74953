"""The real command, with its real server."""

import json
import os
import re
import sys
import time

import pytest
import segno

from shipyard.commands.lan import qr_code
from tests.builder_tab import X_WING, Tab
from tests.live_site import Server, Visitor
from tests.rules.store.editing import FormValues
from tests.support import EXAMPLES

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to stop the server with")
X_WING_FILE = json.dumps(EXAMPLES["d6-x-wing"]["ship"]).encode()


def check_static_files(visitor):
    stylesheet = re.search(r'"(/static/css/site\.[0-9a-f]{12}\.css)"', visitor.get("/").text)[1]
    assert "immutable" in visitor.get(stylesheet)["Cache-Control"]
    script = re.search(r'"(/static/js/builder/main\.\w{12}\.js)"', visitor.get("/build/d6/").text)[1]
    imported = re.findall(r'from "\./(\S+)";', visitor.get(script).text)
    assert imported
    assert all(re.fullmatch(r"[a-z-]+\.[0-9a-f]{12}\.js", name) for name in imported)


def check_request_bodies(visitor):
    # An iterator is sent in chunks, with no stated length.
    for body in (X_WING_FILE, iter([X_WING_FILE[:50], X_WING_FILE[50:]])):
        assert json.loads(visitor.fetch("/api/v1/evaluate", body).text)["total"] == 193_957
    for body in (b" " * 30 * 2**20, iter([b" " * 2**20] * 30)):
        refusal = visitor.fetch("/api/v1/evaluate", body)
        assert (refusal.status_code, "at most 1 MB" in refusal.text) == (413, True)


def wait_until_gone(visitor):
    for _ in range(300):
        try:
            visitor.get("/healthz")
        except OSError:
            return
        time.sleep(0.1)
    pytest.fail("The workers outlived their server")


def test_a_new_site_serves_and_a_kill_loses_neither_its_admin_nor_an_edit(site_environment, tmp_path):
    output = tmp_path / "output"
    with Server(site_environment, output) as server:
        visitor = Visitor(server.wait_until_ready())
        check_static_files(visitor)
        check_request_bodies(visitor)
        assert "Your site is ready" in visitor.sign_up("gm", server.setup_path).text
        assert Visitor(visitor.site).get(server.setup_path).status_code == 404
        tab = Tab(visitor, "/build/d6/")
        assert tab.edit(X_WING).outcome == "saved"
        server.process.kill()
        wait_until_gone(visitor)

    with Server(site_environment, output) as server:
        visitor.site = server.wait_until_ready()
        assert "Log out" in visitor.get("/admin/").text
        assert Tab(visitor, tab.url).opened.total == 193_957
        assert tab.edit(space="7").outcome == "saved"
    assert server.process.returncode == 0
    assert [line.split()[0] for line in output.read_text().splitlines()] == ["Shipyard", "Its"]


@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="Two servers need PostgreSQL")
def test_two_servers_that_start_together_act_as_one(site_environment, tmp_path):
    def start(name):
        own = {"SHIPYARD_DATA_DIR": str(tmp_path / name), "SHIPYARD_SECRET_KEY": "shared by both " * 4}
        return Server(site_environment | own, tmp_path / f"{name}.log", "--workers", "1")

    with start("one") as server, start("other") as second:
        one = server.wait_until_ready()
        other = second.wait_until_ready()
        admin = Visitor(one)
        admin.sign_up("gm", server.setup_path)
        admin.site = other
        tab = Tab(admin, "/build/d6/")
        assert tab.edit(X_WING).total == 193_957

        vessel = re.search(r"/vessels/[\w-]{36}/", admin.post(f"{tab.url}vessels/", {"count": "1"}).text)[0]
        for admin.site in (one, other):
            admin.post(f"{vessel}controls/day/", {})
        assert "used, leaving 3" in admin.get(f"{vessel}log/").text

        admin.site = one
        row = re.search(r'href="(/admin/d6/\S+?/change/)">Laser cannons', admin.get("/admin/d6/weapon/").text)[1]
        admin.post(row, FormValues(admin.get(row).text).values | {"price": "2000"})
        admin.site = other
        assert "2,000 × (3D + 6D)" in Tab(admin, "/build/d6/").edit(X_WING).text

        guesser = Visitor()
        statuses = []
        for guesser.site in (one, other) * 6:
            statuses.append(guesser.post("/account/sign-in/", {"username": "gm", "password": "no"}).status_code)
        assert statuses == [200] * 10 + [429] * 2


def test_the_qr_code_is_drawn_light_on_dark_two_rows_to_a_line():
    url = "http://192.168.1.20:8000/"
    halves = {" ": (1, 1), "▀": (0, 1), "▄": (1, 0), "█": (0, 0)}
    lines = re.sub(r"\033\[[\d;]+m", "", qr_code(url)).splitlines()
    drawn = [tuple(halves[cell][half] for cell in line) for line in lines for half in (0, 1)]
    wanted = list(segno.make_qr(url).matrix_iter(border=2))
    assert drawn[: len(wanted)] == wanted
