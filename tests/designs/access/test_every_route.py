import re
from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from tests.designs.access.groups import GROUPS
from tests.designs.access.routes import SIGN_IN
from tests.designs.access.scene import EVERYONE, Scene


@pytest.fixture(scope="module")
def scene(django_db_setup, django_db_blocker):
    """Built once, since each request of the walk is rolled back."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield Scene()
        transaction.set_rollback(True)


def site_routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from site_routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern).removeprefix("^")


def route_of(call):
    return resolve(urlsplit(call.url).path).route


def status_of(response):
    return (
        SIGN_IN if re.match("/account/sign-in/|/admin/login/", response.get("Location", "")) else response.status_code
    )


@pytest.mark.slow
@pytest.mark.parametrize("group", GROUPS)
def test_each_person_gets_what_is_theirs_and_no_more(scene, group):
    wrong = []
    for call in group(scene):
        for who in sorted(EVERYONE):
            response, text, wrote = scene.send(who, call.method, call.url, call.data, call.headers)
            status = status_of(response)
            case = f"{who}: {call.method} {call.url}"
            if status != call.statuses[who]:
                wrong.append(f"{case} gave {status}, not {call.statuses[who]}")
            if wrote and status in (SIGN_IN, 401, 403, 404):
                wrong.append(f"{case} was refused, but wrote")
            kept = (
                secret for secret, knowers in scene.secrets.items() if who not in knowers and secret not in call.url
            )
            wrong += [f"{case} told of {secret}" for secret in kept if secret in text and secret not in call.reveals]
    assert not wrong, "\n".join(wrong)


@pytest.mark.slow
def test_the_walk_would_notice_each_secret(scene):
    calls = [call for group in GROUPS for call in group(scene) if call.method == "GET" and not call.reveals]
    seen = " ".join(scene.send(who, "GET", call.url, call.data)[1] for call in calls for who in ("gm", "player"))
    assert [secret for secret in scene.secrets if secret not in seen] == []


def test_the_walk_knows_every_route(scene):
    walked = {route_of(call) for group in GROUPS for call in group(scene)}
    assert walked == {route for route in site_routes() if not route.startswith("admin/")}


def test_no_route_takes_a_method_that_the_walk_leaves_out(scene):
    methods = defaultdict(set)
    addresses = {}
    for call in (call for group in GROUPS for call in group(scene)):
        methods[route_of(call)].add(call.method)
        addresses.setdefault(route_of(call), call.url)
    for route, address in addresses.items():
        if resolve(urlsplit(address).path).url_name in ("openapi-json", "openapi-view"):
            continue
        # Django's form views take a PUT as a POST, so only the API gives the other methods a meaning.
        possible = {"GET", "POST", "PUT", "PATCH", "DELETE"} if route.startswith("api/") else {"GET", "POST"}
        for method in sorted(possible - methods[route]):
            assert scene.send("gm", method, address)[0].status_code in (404, 405), (method, route)


@pytest.mark.slow
def test_the_admin_is_shut_to_them_all(scene):
    routes = [route for route in site_routes() if route.startswith("admin/") and "(?P<" not in route]
    assert "admin/editions/<slug:system_key>/<int:number>/" in routes
    for route in sorted(set(routes) - {"admin/login/", "admin/logout/"}):
        address = "/" + re.sub("<.*?>", "1", route.replace("<slug:system_key>", "d6"))
        for who in sorted(EVERYONE):
            response, _, wrote = scene.send(who, "POST" if who == "gm" else "GET", address)
            assert (status_of(response), wrote) == (SIGN_IN, False), (who, address)
