import pytest
from django.contrib.auth.models import Permission

from rules.models import Publication
from rules.store.editions import core_edition_ids
from tests.builder_tab import X_WING, Tab
from tests.designs.house_rules.prices import BOTH_DEAR, CORE, DEAR_HULL, DEAR_LASER
from tests.gaming_group import stored_design
from tests.html_forms import words
from tests.rules.store.editing import add, edit, history_of, rows


def page_of(edition_id):
    return f"/admin/editions/d6/{Publication.objects.filter(edition_id=edition_id).last().pk}/"


def go_back(client, edition_id, current=None):
    return client.post(page_of(edition_id), {"current": current or core_edition_ids()["d6"]}, follow=True)


def private_total(group):
    return Tab(group.player.client, "/build/d6/").edit(X_WING).total


def test_core_changes_reach_untouched_cells_once_the_gm_accepts(group, editor, admin_client):
    editor.change("weapons", "laser", price="2000")
    editor.apply()
    edit(admin_client, "d6", "weapons", "laser", price="7000")
    edit(admin_client, "d6", "classes", "starfighter", hull_price="5000")
    tab = group.x_wing(group.player)
    assert int(stored_design(tab).total) == DEAR_LASER
    assert "core tables have changed" in group.gm.text(f"{group.url}rules/")
    editor.draft("core")
    editor.apply()
    assert int(stored_design(tab).total) == BOTH_DEAR
    assert "core tables have changed" not in group.gm.text(f"{group.url}rules/")


def test_a_core_change_that_clashes_with_a_house_value_is_fixed_before_it_applies(editor, admin_client):
    editor.change("weapons", "laser", max_damage="2D")
    editor.apply()
    edit(admin_client, "d6", "weapons", "laser", min_damage="3D")
    assert "Fix Laser cannons" in editor.draft("core")
    editor.change("weapons", "laser", max_damage="4D")
    editor.apply()
    assert editor.ruleset.base_id == core_edition_ids()["d6"]


def test_the_admin_sees_each_edition_and_the_ships_that_it_would_change(group, editor, admin_client):
    editor.change("weapons", "laser", price="2000")
    editor.apply()
    group.x_wing(group.player, name="Housed")
    assert private_total(group) == CORE
    edit(admin_client, "d6", "classes", "starfighter", hull_price="5000")
    assert private_total(group) == DEAR_HULL
    assert "4,000 5,000" in words(admin_client.get("/admin/editions/d6/").text)
    page = words(admin_client.get(page_of(core_edition_ids()["d6"])).text)
    assert "2 change price" in page
    assert f"Red Five player {CORE:,} cr Legal {DEAR_HULL:,} cr" in page
    assert f"Housed player {DEAR_LASER:,} cr Legal {BOTH_DEAR:,} cr" in page


def test_going_back_gives_the_same_edition_again(group, admin_client):
    first = core_edition_ids()["d6"]
    edit(admin_client, "d6", "classes", "starfighter", hull_price="5000")
    edit(admin_client, "d6", "weapons", "ion", retired="on", position="1")
    go_back(admin_client, first)
    assert (core_edition_ids()["d6"], private_total(group)) == (first, CORE)


def test_going_back_retires_the_rows_that_were_added_since(admin_client):
    first = core_edition_ids()["d6"]
    assert not add(admin_client, "d6", "accessories", name="Cloak", price="5")
    go_back(admin_client, first)
    assert rows("d6", "accessories").get(key="house-cloak").retired


def test_going_back_does_not_undo_an_edit_that_the_admin_has_not_seen(group, admin_client):
    first = core_edition_ids()["d6"]
    edit(admin_client, "d6", "classes", "starfighter", hull_price="5000")
    assert "nothing was done" in go_back(admin_client, first, current=first).text
    assert private_total(group) == DEAR_HULL


@pytest.mark.parametrize(("codes", "status"), [((), 403), (("view_publication",), 200)])
def test_other_staff_need_permission_to_read_the_history_and_more_to_see_ships_or_go_back(group, codes, status):
    staff = group.stranger
    first = core_edition_ids()["d6"]
    staff.user.is_staff = True
    staff.user.save()
    staff.user.user_permissions.set(Permission.objects.filter(codename__in=codes))
    group.x_wing(group.player)
    page = staff.client.get(page_of(first))
    assert page.status_code == status
    assert "Saved ships" not in page.text
    assert go_back(staff.client, first).status_code == 403


def test_a_double_click_goes_back_once_and_the_rows_history_has_it(admin_client):
    first = core_edition_ids()["d6"]
    add(admin_client, "d6", "accessories", name="Cloak", price="5")
    edit(admin_client, "d6", "weapons", "laser", price="7000")
    current = core_edition_ids()["d6"]
    for _ in range(2):
        assert f"use the tables of edition {first[:8]} again" in go_back(admin_client, first, current).text
    went_back = f"Went back to edition {first[:8]}. Changed"
    assert history_of(admin_client, "d6", "weapons", "laser")[1:] == [f"{went_back} Price per die."]
    assert history_of(admin_client, "d6", "accessories", "house-cloak")[1:] == [f"{went_back} Retired."]
    assert history_of(admin_client, "d6", "weapons", "ion") == []
