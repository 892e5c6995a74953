import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from shipyard.accounts.models import User
from tests.builder_tab import X_WING, Tab

SIGN_IN = "/account/sign-in/"


def sign_in(client, username="Héra", password="a long pass phrase", **more):
    return client.post(SIGN_IN, {"username": username, "password": password, **more})


@pytest.mark.parametrize("name", ["Héra", "HÉRA", " héra ", "He\u0301ra"])
def test_a_name_signs_in_however_it_is_typed(client, hera, name):
    assert sign_in(client, name).url == "/ships/"


def test_a_renamed_user_signs_in_by_the_new_name(client, hera):
    hera.user.username = "Syndulla"
    hera.user.save(update_fields=["username"])
    assert (sign_in(client).status_code, sign_in(client, "syndulla").status_code) == (200, 302)


def test_a_wrong_password_keeps_the_name_and_the_destination(client, hera):
    page = sign_in(client, password="A LONG PASS PHRASE", next="/campaigns/").text
    assert all(words in page for words in ("match an active account", 'value="Héra"', 'value="/campaigns/"'))


def test_a_guest_never_signs_in_even_with_a_password(client):
    guest = User.objects.create_user("guest-1", password="a long pass phrase", guest_key="0" * 64)
    assert sign_in(client, "guest-1").status_code == 200
    assert str(guest) == "A guest"


def test_a_guests_ships_follow_them_in_and_do_not_stay_behind_after_signing_out(client, hera):
    tab = Tab(client, "/build/d6/")
    tab.edit(X_WING)
    assert sign_in(client, next=tab.url).url == tab.url
    assert "Red Five" in hera.text("/ships/")
    assert client.get("/account/sign-out/").status_code == 405
    client.post("/account/sign-out/")
    assert client.get(tab.url).status_code == 404


@pytest.mark.parametrize("wanted", ["https://example.com/", SIGN_IN, "/account/sign-out/", "/" + "x" * 20_000])
def test_a_next_that_leads_away_or_in_a_circle_is_dropped(hera, wanted):
    assert hera.client.get(SIGN_IN, {"next": wanted}).url == "/ships/"


@pytest.mark.parametrize(("days", "renewed"), [(6, False), (8, True)])
def test_a_session_is_renewed_only_once_it_is_a_week_old(hera, monkeypatch, days, renewed):
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    later = time.time() + timedelta(days=days).total_seconds()
    monkeypatch.setattr(time, "time", lambda: later)
    assert ("sessionid" in hera.client.get("/account/").cookies) == renewed
    assert (Session.objects.get().expire_date > timezone.now() + timedelta(days=364)) == renewed
    assert "sessionid" not in hera.client.get("/account/").cookies


def test_a_visitor_gets_no_session(client):
    for page in ("/", SIGN_IN, "/account/sign-up/", "/account/forgot/", "/account/"):
        client.get(page)
    assert not Session.objects.exists()
