import pytest
from django.contrib.auth.models import Permission

from rules.store.editions import core_edition_ids
from rules.store.loading import load_tables
from rules.systems import SYSTEMS
from tests.rules.store.editing import TABLES, admin_url, edit, row_url, rows
from tests.rules.store.sample_rules import tables_with_rules


@pytest.fixture
def viewer(client, django_user_model):
    user = django_user_model.objects.create_user("viewer", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    client.force_login(user)
    return client


def test_the_index_leads_to_every_table_before_the_accounts(admin_client):
    page = admin_client.get("/admin/").text
    places = [page.index(f'href="{admin_url(*table, "changelist")}"') for table in TABLES]
    assert max(places) < page.index('href="/admin/accounts/user/"')


@pytest.mark.parametrize(("system", "table"), TABLES)
def test_a_table_lists_every_row(admin_client, system, table):
    page = admin_client.get(admin_url(system, table, "changelist")).text
    assert SYSTEMS[system].name in page
    assert [row.key for row in rows(system, table).all() if row_url(system, table, row.key) not in page] == []


def test_headings_keep_their_case(admin_client):
    assert "Hull HP" in admin_client.get(admin_url("modular", "sizes", "changelist")).text
    assert "km/h" in admin_client.get(admin_url("d6", "atmosphere", "changelist")).text
    assert "w12<" in admin_client.get(admin_url("modular", "weapon_positions", "changelist")).text


def test_an_edited_cell_shows_what_was_shipped(admin_client):
    edit(admin_client, "d6", "weapons", "laser", price="5")
    assert "Shipped as: 1,000." in admin_client.get(row_url("d6", "weapons", "laser")).text


def test_no_row_can_be_deleted(admin_client):
    laser = rows("d6", "weapons").get(key="laser")
    assert admin_client.post(admin_url("d6", "weapons", "delete", laser.pk), {"post": "yes"}).status_code == 403


def test_a_table_that_the_formulas_name_takes_no_new_rows(admin_client):
    assert admin_client.get(admin_url("d6", "constants", "add")).status_code == 403


@pytest.mark.parametrize(("system", "table"), TABLES)
def test_view_only_staff_can_read_a_row_but_not_change_it(viewer, system, table):
    load_tables(SYSTEMS[system], tables_with_rules(SYSTEMS[system]))
    before = core_edition_ids()
    url = row_url(system, table, rows(system, table).first().key)
    page = viewer.get(url)
    assert page.status_code == 200
    assert 'name="_save"' not in page.text
    assert viewer.post(url, {"name": "Mine"}).status_code == 403
    assert core_edition_ids() == before


def test_view_only_staff_see_titles_and_figures_as_editors_do(viewer):
    page = viewer.get(row_url("modular", "sizes", "small")).text
    assert [text for text in ("Hull HP", "40,000", "1½") if text not in page] == []
