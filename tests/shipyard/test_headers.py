import pytest
from django.urls import reverse

from designs.services import sharing
from tests.gaming_group import GamingGroup, stored_design


@pytest.mark.django_db
def test_only_pages_that_hold_no_ones_work_are_open_to_search_engines(client):
    group = GamingGroup()
    sharing.set_link(stored_design(tab := group.x_wing(group.player)), on=True)
    linked = client.get(reverse("linked-ship", args=[stored_design(tab).link_token]))
    assert (linked.status_code, linked["X-Robots-Tag"]) == (200, "noindex")
    assert not any("X-Robots-Tag" in client.get(url) for url in ("/", "/rules/d6/"))


@pytest.mark.django_db
@pytest.mark.parametrize("url", ["/", "/admin/login/", "/api/v1/docs", "/nothing/"])
def test_no_page_may_run_inline_script(client, url):
    policy = client.get(url)["Content-Security-Policy"]
    assert "script-src 'self';" in policy
    assert "unsafe" not in policy


def test_the_deployment_check_is_clean_behind_a_proxy(shipyard, bare_environment):
    behind = {"SHIPYARD_HTTPS_PROXY": "true", "SHIPYARD_ALLOWED_HOSTS": "ships.example.com"}
    done = shipyard("manage", "check", "--deploy", "--fail-level", "WARNING", env=bare_environment | behind)
    assert (done.returncode, done.stderr) == (0, "")
