import re
import socket
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.test import Client

from shipyard.accounts.models import User
from shipyard.accounts.passwords import reset_path

OLD = "a long pass phrase"
NEW = "twin suns at dusk"
TWICE = {"new_password1": NEW, "new_password2": NEW}


def password_is(password):
    return User.objects.get(username="Héra").check_password(password)


def reset(link):
    browser = Client()
    form = browser.get(link, follow=True)
    return browser.post(form.request["PATH_INFO"], TWICE, follow=True)


@pytest.fixture
def mail_site(settings, hera):
    settings.SENDS_MAIL = True
    hera.post("/account/email/", email=" hera@EXAMPLE.com ", password=OLD)


def test_changing_the_password_needs_the_old_one_and_signs_out_other_browsers(hera, client):
    client.force_login(hera.user)
    assert "t your password" in hera.post("/account/password/", old_password="a guess", **TWICE)
    assert "is changed" in hera.post("/account/password/", old_password=OLD, **TWICE)
    assert password_is(NEW)
    assert (hera.client.get("/account/").status_code, client.get("/account/").status_code) == (200, 302)


def test_the_address_needs_the_password_and_can_be_removed(hera):
    assert 'value="hera@example.com"' in hera.post("/account/email/", email="hera@example.com", password="a guess")
    assert User.objects.get().email == ""
    assert "hera@example.com" in hera.post("/account/email/", email="hera@example.com", password=OLD)
    hera.post("/account/email/", email="", password=OLD)
    assert User.objects.get().email == ""


def test_with_no_mail_server_the_page_says_to_ask_the_admin(client, settings, mail_site, mailoutbox):
    settings.SENDS_MAIL = False
    assert "ask its admin" in client.get("/account/forgot/").text
    client.post("/account/forgot/", {"email": "hera@example.com"})
    assert not mailoutbox


def test_a_mailed_link_sets_the_password_once(client, mail_site, mailoutbox):
    answers = [client.post("/account/forgot/", {"email": to}).url for to in ("Hera@example.com", "no@example.com")]
    assert answers == ["/account/forgot/sent/"] * 2
    [mail] = mailoutbox
    link = re.search(r"http://testserver(\S+)", mail.body)[1]
    assert "you are signed in" in reset(link).text
    assert password_is(NEW)
    assert reset(link).status_code == 404


def test_a_mail_server_that_is_down_is_logged_and_no_error_page(client, settings, mail_site, caplog):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        assert "ask this site" in client.post("/account/forgot/", {"email": "hera@example.com"}, follow=True).text
    assert "Failed to send" in caplog.text


@pytest.mark.parametrize(("days", "status"), [(2, 200), (4, 404)])
def test_a_link_lasts_three_days(hera, monkeypatch, days, status):
    link = reset_path(hera.user)
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self: datetime.now() + timedelta(days=days))
    assert reset(link).status_code == status


@pytest.mark.parametrize("change", [{"is_active": False}, {"guest_key": "0" * 64}])
def test_a_link_does_not_work_for_an_inactive_user_or_a_guest(hera, change):
    link = reset_path(hera.user)
    User.objects.update(**change)
    assert reset(link).status_code == 404
    assert password_is(OLD)


@pytest.mark.parametrize("link", ["MQ/x-y", "AA/x", "_-_/set-password", f"{'OTk5' * 30}/x"])
def test_a_mangled_link_is_explained(client, hera, link):
    assert "no longer works" in client.get(f"/account/reset/{link}/").text
