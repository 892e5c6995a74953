"""A row's form in the admin, sent after someone else's change or sent twice."""

import pytest

from tests.rules.store.editing import admin_url, edit, history_of, open_form, row_url, rows


def open_laser(client):
    return open_form(client, row_url("d6", "weapons", "laser"))


def laser():
    return rows("d6", "weapons").get(key="laser")


@pytest.mark.parametrize(
    ("typed", "stored", "title"),
    [
        ({"price": "2,000"}, ("price", "2000"), "Price per die"),
        ({"name": "Lasers"}, ("name", "Lasers"), "Name"),
        ({"retired": "on"}, ("retired", True), "Retired"),
        ({"max_total": ""}, ("max_total", None), "Max total dice"),
        ({"position": "999"}, ("position", 999), "Order"),
    ],
)
def test_two_admins_keep_each_others_cells(admin_client, typed, stored, title):
    stale = open_laser(admin_client)
    assert edit(admin_client, "d6", "weapons", "laser", **typed) == {}
    assert stale(max_damage="6D") == {}
    name, value = stored
    assert (getattr(laser(), name), laser().max_damage) == (value, "6D")
    assert history_of(admin_client, "d6", "weapons", "laser") == [f"Changed {title}.", "Changed Max damage."]


def test_an_admin_is_told_before_replacing_anothers_value(admin_client):
    stale = open_laser(admin_client)
    edit(admin_client, "d6", "weapons", "laser", price="2000", gunners="2")
    assert "Someone has just set this to 2,000" in stale(price="3000")["price"][0]
    assert laser().price == "2000"
    assert stale(price="3000") == {}
    assert (laser().price, laser().gunners) == ("3000", 2)


def test_two_changes_that_cannot_both_hold_are_refused(admin_client):
    stale = open_laser(admin_client)
    edit(admin_client, "d6", "weapons", "laser", min_damage="5D")
    assert "can't be below" in stale(max_damage="4D")["max_damage"][0]


def test_a_double_click_changes_a_row_once(admin_client):
    send = open_laser(admin_client)
    assert send(price="2000") == send(price="2000") == {}
    assert history_of(admin_client, "d6", "weapons", "laser") == ["Changed Price per die."]


@pytest.mark.parametrize("typed", [{}, {"key": "cloak"}, {"retired": "on"}, {"_saveasnew": "1"}])
def test_a_double_click_adds_one_row_and_says_so(admin_client, typed):
    is_copy = "_saveasnew" in typed
    url = row_url("d6", "accessories", "comm") if is_copy else admin_url("d6", "accessories", "add")
    send = open_form(admin_client, url)
    for _ in range(2):
        assert send(name="Cloak", price="5", **typed) == {}
    assert rows("d6", "accessories").filter(name="Cloak").count() == 1
    assert history_of(admin_client, "d6", "accessories", "house-cloak") == ["Added."]


def test_another_row_of_the_same_name_is_not_taken_for_a_double_click(admin_client):
    send = open_form(admin_client, admin_url("d6", "accessories", "add"))
    send(name="Cloak", price="5")
    assert "name" in send(name="Cloak", price="6")
