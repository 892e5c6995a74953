from datetime import timedelta
from itertools import count

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from designs.models import Design
from shipyard.accounts.models import User
from shipyard.limits import middleware
from shipyard.limits.models import RateCounter
from tests.builder_tab import Tab
from tests.designs.access.routes import BLOCK
from tests.gaming_group import Person
from tests.play_pages import commission
from tests.support import ship_file

pytestmark = pytest.mark.django_db


def sign_in(name, password, url="/account/sign-in/", **options):
    return Client().post(url, {"username": name, "password": password}, **options)


def optimize(client, **options):
    body = {"ship": ship_file("exalted", frame="small"), "goals": {"total": 1}, "free": []}
    return client.post("/api/v1/optimize", body, content_type="application/json", **options)


def test_guessing_one_name_locks_out_neither_the_network_nor_its_owner_elsewhere():
    Person("han"), Person("leia")
    assert {sign_in(name, "guess").status_code for name in ("han", "HAN") * 5} == {200}
    for url in ("/account/sign-in/", "/admin/login/"):
        refused = sign_in("han", "a long pass phrase", url)
        assert (refused.status_code, "Try again in 10 minutes" in refused.text) == (429, True)
    assert sign_in("leia", "a long pass phrase").status_code == 302
    assert sign_in("han", "a long pass phrase", REMOTE_ADDR="192.0.2.7").status_code == 302
    RateCounter.objects.update(expires=timezone.now())
    assert sign_in("han", "a long pass phrase").status_code == 302


def test_the_right_password_never_counts():
    Person("han")
    assert {sign_in("han", "a long pass phrase").status_code for _ in range(12)} == {302}


@pytest.mark.parametrize(("behind_proxy", "status"), [(False, 429), (True, 200)])
def test_a_forwarded_address_is_trusted_only_from_our_proxy(settings, behind_proxy, status):
    settings.BEHIND_PROXY = behind_proxy
    for number in range(10):
        sign_in("han", "guess", headers={"X-Forwarded-For": f"10.0.0.{number}, 2001:db8::{number}"})
    assert sign_in("han", "guess", headers={"X-Forwarded-For": "2001:db8::99"}).status_code == 429
    assert sign_in("han", "guess", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == status


def test_the_optimiser_is_limited_for_each_person(client):
    assert {optimize(client).status_code for _ in range(60)} == {200}
    refused = optimize(client)
    assert (refused.status_code, 0 < int(refused["Retry-After"]) <= 60) == (429, True)
    assert "too many searches" in refused.json()["detail"]
    assert optimize(Person("han").client).status_code == 200


def test_slow_requests_are_limited_by_their_seconds(client, monkeypatch):
    def statuses(seconds_each):
        monkeypatch.setattr(middleware, "thread_time", count(step=seconds_each).__next__)
        return [client.post("/api/v1/import", BLOCK, "text/plain").status_code for _ in range(3)]

    assert (statuses(0.2), statuses(20)) == ([200, 200, 200], [200, 200, 429])


def test_sign_ups_from_one_address_are_limited_and_an_invalid_form_does_not_count():
    def sign_up(name):
        fields = {"username": name, "password1": "a long pass phrase", "password2": "a long pass phrase"}
        return Client().post("/account/sign-up/", fields).status_code

    sign_up("han")
    RateCounter.objects.update(spent=119)
    assert [sign_up(name) for name in ("", "han", "leia", "luke")] == [200, 200, 302, 429]


def test_a_new_password_ends_a_lockout():
    han = Person("han").user
    assert [sign_in("han", "guess").status_code for _ in range(11)][-1] == 429
    han.set_password("a new pass phrase")
    han.save()
    assert sign_in("han", "a new pass phrase").status_code == 302


def test_new_guests_from_one_address_are_limited_and_old_ones_carry_on():
    first = Tab(Client(), "/build/d6/")
    first.edit(name="First")
    RateCounter.objects.update(spent=300)
    assert Tab(Client(), "/build/d6/").edit(name="Second").status == 429
    assert Tab(first.client, "/build/d6/").edit(name="Third").outcome == "saved"


def test_an_account_at_its_limit_refuses_new_ships_until_one_is_deleted(settings):
    settings.MOST_SHIPS = 1
    han = Person("han")
    kept = Tab(han.client, "/build/d6/")
    extra = Tab(han.client, "/build/d6/")
    assert (kept.edit(name="Kept").outcome, extra.edit(name="Extra").outcome) == ("saved", "full")
    assert kept.edit(name="Still edited").outcome == "saved"
    assert "at most 1 ship" in han.post(f"{kept.url}copy/")
    assert "was not deleted" in han.post(f"{kept.url}delete/")
    [vessel] = commission(han, kept, "Afloat")
    han.post(f"{kept.url}trash/")
    assert "is deleted" in han.post(f"{kept.url}delete/")
    assert extra.edit(name="Extra").outcome == "saved"
    assert "Afloat" in han.text(vessel.vessel.get_absolute_url())


def test_only_guests_away_for_over_a_year_are_cleared():
    tabs = {name: Tab(Client(), "/build/d6/") for name in ("Gone", "Came back", "Recent")}
    tabs["Account"] = Tab(Person("han").client, "/build/d6/")
    for name, tab in tabs.items():
        assert "kept a year" in tab.opened.text or name == "Account"
        tab.edit(name=name)
        since = timezone.now() - timedelta(days=365 if name == "Recent" else 380)
        User.objects.filter(designs__name=name).update(date_joined=since, last_login=None)
    assert "shipyard_guest" in tabs["Came back"].client.get(f"{tabs['Came back'].url}history/").cookies
    call_command("clearexpired")
    assert sorted(Design.objects.values_list("name", flat=True)) == ["Account", "Came back", "Recent"]


@pytest.mark.parametrize(
    ("url", "field", "mistake"),
    [
        ("/account/password/", "old_password", {"new_password1": "short", "new_password2": "short"}),
        ("/admin/password_change/", "old_password", {"new_password1": "short", "new_password2": "short"}),
        ("/account/email/", "password", {"email": "not an address"}),
    ],
)
def test_only_a_wrong_password_counts_against_an_account_form(url, field, mistake):
    han = Person("han")
    User.objects.update(is_staff=True)

    def statuses(password):
        return [han.client.post(url, mistake | {field: password}).status_code for _ in range(11)]

    assert statuses("a long pass phrase") == [200] * 11
    assert statuses("a guess") == [200] * 10 + [429]
