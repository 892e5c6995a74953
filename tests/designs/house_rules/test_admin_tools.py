"""The admin's search, its order of tables, its history of rules, and its offer to a GM."""

import re

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from designs.models import Membership
from designs.services.campaigns import create_campaign
from rules.shipped import shipped_tables
from rules.store.editions import core_edition_id, store_edition
from rules.store.history import restore_edition
from rules.systems import SYSTEMS
from tests.html_forms import words
from tests.rules.store.editing import edit, row_url

pytestmark = pytest.mark.django_db
EFFECT = b"Part,Stat,Amount\nStarfighter,Hull,1D"


def upload(client, table, raw):
    url = f"/admin/tables/d6/{table}/upload/"
    preview = client.post(url, {"file": SimpleUploadedFile("table.csv", raw)})
    return client.post(url, {"previewed": preview.context["previewed"]}, follow=True).text


def test_the_search_leads_to_the_cell(admin_client):
    assert 'action="/admin/search/"' in admin_client.get("/admin/").text
    page = admin_client.get("/admin/search/", {"q": "laser price"}).text
    assert f'href="{row_url("d6", "weapons", "laser")}#id_price">Laser cannons</a>' in page
    assert "Price per die 1,000" in words(page)
    assert "Nothing matches" in admin_client.get("/admin/search/", {"q": "tribble\0"}).text


def test_the_search_leaves_out_tables_that_the_user_may_not_open(client, django_user_model):
    staff = django_user_model.objects.create_user("clerk", is_staff=True)
    staff.user_permissions.add(Permission.objects.get(content_type__app_label="d6", codename="view_weapon"))
    client.force_login(staff)
    found = client.get("/admin/search/", {"q": "price"}).context["found"]
    assert {(system.key, result.row.table) for system, results in found for result in results} == {("d6", "weapons")}


def test_tables_are_listed_with_parts_first_and_play_charts_last(admin_client):
    (app,) = admin_client.get("/admin/d6/").context["app_list"]
    tables = [entry["model"].table for entry in app["models"]]
    assert tables[:7] == ["classes", "bays", "passengers", "accessories", "weapons", "effects", "limits"]
    assert tables[-2:] == ["damage_bands", "damage_results"]


def test_the_history_reads_an_effect_as_a_sentence_and_going_back_retires_it(admin_client):
    upload(admin_client, "effects", EFFECT)
    history = admin_client.get("/admin/editions/d6/")
    assert "Starfighter: adds 1D to Hull added" in words(history.text)
    current, earlier = (publication for publication, _ in history.context["entries"][:2])
    page = admin_client.post(f"/admin/editions/d6/{earlier.pk}/", {"current": current.edition_id}, follow=True)
    assert "Starfighter: adds 1D to Hull retired" in words(page.text)


def test_a_change_is_offered_to_the_campaigns_that_the_admin_runs(admin_client, admin_user, group):
    Membership.objects.create(campaign=group.campaign, user=admin_user, role="player")
    own = create_campaign(name="<Core> Worlds", owner=admin_user).campaign
    page = upload(admin_client, "effects", EFFECT)
    offers = re.findall(r'href="([^"]+)">Take this change into (.*?)</a>', page)
    assert offers == [(f"{own.get_absolute_url()}rules/d6/#core", "&lt;Core&gt; Worlds")]
    assert "Starfighter: adds 1D to Hull" in words(admin_client.get(offers[0][0]).text)


def test_a_rows_own_form_makes_the_offer_too(admin_client, admin_user):
    create_campaign(name="Core Worlds", owner=admin_user)
    assert edit(admin_client, "d6", "weapons", "laser", price="2000") == {}
    assert "Take this change into Core Worlds" in admin_client.get("/admin/").text


def test_going_back_to_an_edition_that_lacks_a_setting_gives_it_its_default(admin_user):
    system = SYSTEMS["modular"]
    content = shipped_tables(system).model_dump(mode="json")
    for table in ("constants", "switches"):
        required = system.tables_type.row_types()[table].required_keys()
        content[table] = [row for row in content[table] if row["key"] in required]
    older = store_edition(system, system.tables_type.model_validate(content))
    current_id = core_edition_id(system)
    assert older.pk != current_id
    assert restore_edition(system, older.pk, author_id=admin_user.pk).pk == current_id
