import re
from html import unescape

import pytest
from django.utils import timezone

from designs.models import Design, Invite
from designs.services import campaigns
from shipyard.accounts.models import SiteSettings, User

SIGN_UP = "/account/sign-up/"


def form(username="Hera", password="a long walk to orbit", **more):
    return {"username": username, "password1": password, "password2": password, **more}


@pytest.fixture
def invite(group):
    return campaigns.create_invite(group.gm.member, role="viewer", days=1)


@pytest.fixture
def closed():
    SiteSettings.objects.create(pk=1, open_sign_up=False)


def test_signing_up_signs_in_and_brings_the_guests_ships(client, x_wing):
    page = client.post(SIGN_UP, form(" Hera "), follow=True)
    assert page.redirect_chain == [("/ships/", 302)]
    assert "Red Five" in page.text
    assert Design.objects.get().owner.username == "Hera"


@pytest.mark.parametrize(("taken", "wanted"), [("Hera", "hERA"), ("Éowyn", "éOWYN"), ("Straße", "STRASSE")])
def test_a_name_is_taken_in_any_case(client, taken, wanted):
    User.objects.create_user(taken)
    page = client.post(SIGN_UP, form(wanted)).text
    assert "Someone already has that name" in page
    assert page.count('value="a long walk to orbit"') == 2
    assert User.objects.count() == 1


def test_a_name_taken_between_the_check_and_the_save_is_refused_with_a_message(client, monkeypatch):
    User.objects.create_user("Hera")
    monkeypatch.setattr(User, "clean", lambda user: None)
    assert "Someone already has that name" in client.post(SIGN_UP, form("hera")).text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (form("Han Solo"), "have spaces"),
        (form("a\0b"), "Null characters"),
        (form("x" * 151), "at most 150"),
        (form(""), "required"),
        (form(password="password"), "too common"),
        (form(password2="another"), "match"),
    ],
)
def test_a_bad_form_says_why(client, fields, words):
    assert words in client.post(SIGN_UP, fields).text
    assert not User.objects.exists()


def test_an_address_is_asked_for_only_where_mail_is_sent(client, settings):
    settings.SENDS_MAIL = False
    assert 'name="email"' not in client.get(SIGN_UP).text
    settings.SENDS_MAIL = True
    client.post(SIGN_UP, form(email="hera@example.com"))
    assert User.objects.get().email == "hera@example.com"


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/campaigns/?a=1", "/campaigns/?a=1"),
        *((bad, "/ships/") for bad in ("https://a.example", "//a.example", "javascript:1", "home", "//[", SIGN_UP)),
    ],
)
def test_next_is_followed_only_on_this_site(client, wanted, reached):
    assert client.post(SIGN_UP, form(next=wanted)).url == reached


@pytest.mark.usefixtures("closed")
def test_an_invite_opens_a_closed_site_joins_and_lands_in_the_library(client, group, invite):
    address = f"{SIGN_UP}?invite={invite.token}"
    assert "Outer Rim" in client.get(address).text
    assert client.post(address, form()).url == group.url
    assert group.campaign.memberships.get(user__username="Hera").role == "viewer"


@pytest.mark.usefixtures("closed")
def test_the_invite_survives_a_detour_through_the_sign_in_page(client, group, invite):
    def link(page, words):
        return unescape(re.search(rf'href="([^"]+\?next=[^"]+)">{words}<', page.text)[1])

    sign_in = client.get(link(client.get(f"{SIGN_UP}?invite={invite.token}"), "Sign in"))
    assert client.post(link(sign_in, "Make an account"), form()).url == group.url


@pytest.mark.usefixtures("closed")
@pytest.mark.parametrize("query", ["", "?invite=nonsense", "?invite=%00", "?invite={}", "?next=/join/{}/"])
def test_a_closed_site_refuses_everyone_without_a_valid_invite(client, invite, query):
    Invite.objects.update(expires=timezone.now())
    response = client.post(SIGN_UP + query.format(invite.token), form())
    assert (response.status_code, "by invitation" in response.text) == (403, True)
    assert not User.objects.filter(username="Hera").exists()


def test_on_an_open_site_an_invalid_invite_still_makes_the_account_and_says_so(client):
    assert "no longer works" in client.post(f"{SIGN_UP}?next=/join/gone/", form(), follow=True).text
    assert not User.objects.get().memberships.exists()


def test_someone_signed_in_is_sent_to_the_invite_and_joins_nothing_by_a_get(group, invite):
    assert group.stranger.client.get(f"{SIGN_UP}?invite={invite.token}").url == f"/join/{invite.token}/"
    assert not group.stranger.user.memberships.exists()
