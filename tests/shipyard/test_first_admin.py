import time
from datetime import timedelta

import pytest
from django.test import Client

from shipyard.accounts.first_admin import first_admin_path
from shipyard.accounts.models import User

pytestmark = pytest.mark.django_db


def form(username, password="a long walk to orbit"):
    return {"username": username, "password1": password, "password2": password}


def test_the_link_creates_an_admin_and_signs_them_in(client):
    link = first_admin_path()
    assert client.get(link).status_code == 200
    welcome = client.post(link, form("gm"), follow=True).text
    for url, offer in (("/campaigns/", "Start a campaign"), ("/", "Build a ship"), ("/admin/", "Edit the tables")):
        assert f'href="{url}">{offer}</a>' in welcome
        assert client.get(url).status_code == 200
    assert User.objects.get(is_staff=True, is_superuser=True).username == "gm"
    assert first_admin_path() is None


def test_the_link_works_once(client):
    link = first_admin_path()
    client.post(link, form("gm"))
    assert Client().post(link, form("second")).status_code == 404
    assert User.objects.count() == 1


def test_deactivating_the_admin_takes_a_new_link(client):
    used = first_admin_path()
    client.post(used, form("gm"))
    User.objects.update(is_active=False)
    assert client.get(used).status_code == 404
    assert client.get(first_admin_path()).status_code == 200


def test_a_weak_password_is_refused_and_the_link_lives_on(client):
    link = first_admin_path()
    assert "too common" in client.post(link, form("gm", "password")).text
    assert not User.objects.exists()
    assert client.post(link, form("gm")).status_code == 302


def test_a_guest_or_a_player_who_comes_first_does_not_spoil_the_link(client):
    link = first_admin_path()
    User.objects.create(username="guest", guest_key="0" * 64)
    assert Client().post("/account/sign-up/", form("early")).status_code == 302
    assert client.get(link).status_code == 200


@pytest.mark.parametrize("token", ["0", "0.1.forged", "..", "é.é.é", "%00"])
def test_a_bad_token_creates_nobody(client, token):
    assert client.post(f"/setup/{token}/", form("gm")).status_code == 404
    assert not User.objects.exists()


def test_the_link_of_another_site_is_refused(client, settings):
    link = first_admin_path()
    settings.SECRET_KEY = "the key of another site"
    assert client.get(link).status_code == 404


@pytest.mark.parametrize(("days", "status"), [(6, 200), (8, 404)])
def test_the_link_lasts_a_week(client, monkeypatch, days, status):
    link = first_admin_path()
    later = time.time() + timedelta(days=days).total_seconds()
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.get(link).status_code == status
