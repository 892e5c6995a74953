import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from shipyard.accounts.models import ApiToken
from tests.gaming_group import Person

TOKENS = "/account/tokens/"


def make(person, name="Dice bot"):
    return re.search(r"shipyard_[0-9a-f]+", person.post(TOKENS, name=name))[0]


def status_with(secret):
    return Client().get("/api/v1/ships", headers={"Authorization": f"bearer  {secret} "}).status_code


def test_a_token_is_shown_once_and_stored_nowhere(hera):
    secret = make(hera, "<b>Bot</b>")
    page = hera.text(TOKENS)
    assert "&lt;b&gt;Bot" in page
    assert secret not in f"{page}{ApiToken.objects.values().get()}{Session.objects.get().get_decoded()}"
    assert status_with(secret) == 200


def test_only_its_owner_revokes_it(hera):
    secret = make(hera)
    revoke = f"{TOKENS}{ApiToken.objects.get().id}/revoke/"
    assert Person("thrawn").client.post(revoke).status_code == 404
    assert Client().post(revoke).url == "/account/sign-in/"
    assert status_with(secret) == 200
    hera.post(revoke)
    assert status_with(secret) == 401


def test_reloading_the_page_makes_no_second_token(hera):
    make(hera)
    assert "already have a token of that name" in hera.post(TOKENS, name="Dice bot")
    assert ApiToken.objects.count() == 1


def test_an_account_has_at_most_twenty_tokens(hera):
    for number in range(20):
        make(hera, f"Bot {number}")
    assert "Revoke one first" in hera.post(TOKENS, name="One more")
    assert ApiToken.objects.count() == 20


@pytest.mark.parametrize("name", [" ", "\x01", "a\0", "x" * 61])
def test_a_bad_name_makes_none(hera, name):
    assert "invalid-feedback" in hera.post(TOKENS, name=name)
    assert not ApiToken.objects.exists()
