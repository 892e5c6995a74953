import re

import pytest
from django.contrib.auth.models import Permission

from shipyard.accounts.first_admin import first_admin_path
from shipyard.accounts.models import SiteSettings, User

USERS = "/admin/accounts/user/"


def test_the_admin_makes_a_reset_link_from_the_users_page(admin_client, client, hera):
    action = f"{USERS}{hera.user.pk}/reset-link/"
    assert action in admin_client.get(f"{USERS}{hera.user.pk}/change/").text
    assert admin_client.get(action).status_code == 405
    link = re.search(r'value="http://testserver([^"]+)"', admin_client.post(action).text)[1]
    assert "Set a new password" in client.get(link, follow=True).text


def test_only_those_who_may_change_users_make_one(admin_user, hera):
    action = f"{USERS}{admin_user.pk}/reset-link/"
    assert hera.client.post(action).url.startswith("/admin/login/")
    User.objects.filter(pk=hera.user.pk).update(is_staff=True)
    hera.user.user_permissions.add(Permission.objects.get(codename="view_user"))
    assert hera.client.post(action).status_code == 403


def test_a_guest_gets_none(admin_client):
    guest = User.objects.create(username="guest-1", guest_key="0" * 64)
    assert admin_client.post(f"{USERS}{guest.pk}/reset-link/").status_code == 404


def test_the_admin_cannot_delete_a_user(admin_client, hera):
    assert admin_client.post(f"{USERS}{hera.user.pk}/delete/", {"post": "yes"}).status_code == 403
    admin_client.post(USERS, {"action": "delete_selected", "_selected_action": hera.user.pk, "post": "yes"})
    assert User.objects.filter(pk=hera.user.pk).exists()


def test_the_admin_cannot_give_out_a_name_that_is_taken_in_another_case(admin_client, admin_user, hera):
    added = {"username": "HÉRA", "usable_password": "false"}
    assert "already" in admin_client.post(f"{USERS}add/", added).text
    assert "already" in admin_client.post(f"{USERS}{admin_user.pk}/change/", {"username": "HÉRA"}).text


def test_the_admin_closes_and_opens_sign_up(admin_client, client):
    page = admin_client.get("/admin/accounts/sitesettings/", follow=True)
    assert not SiteSettings.objects.exists()
    for fields, status in (({}, 403), ({"open_sign_up": "on"}, 200)):
        assert admin_client.post(page.request["PATH_INFO"], fields, follow=True).status_code == 200
        assert client.get("/account/sign-up/").status_code == status


@pytest.mark.parametrize("unticked", ["is_active", "is_staff", "is_superuser"])
def test_the_only_admin_cannot_step_down_until_there_is_another(admin_client, admin_user, hera, unticked):
    fields = {"username": "admin", "is_active": "on", "is_staff": "on", "is_superuser": "on"}
    del fields[unticked]
    # A superuser who isn't staff can't open the admin, and so is no stand-in.
    User.objects.filter(pk=hera.user.pk).update(is_superuser=True)
    assert "only admin" in admin_client.post(f"{USERS}{admin_user.pk}/change/", fields).text
    assert list(User.objects.admins()) == [admin_user]
    User.objects.filter(pk=hera.user.pk).update(is_staff=True)
    admin_client.post(f"{USERS}{admin_user.pk}/change/", fields)
    assert list(User.objects.admins()) == [hera.user]


def test_a_site_whose_admin_is_already_locked_out_offers_the_setup_link(admin_user):
    User.objects.update(is_staff=False)
    assert first_admin_path()
