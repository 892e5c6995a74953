import re
from html import unescape

import pytest
from django.contrib.auth.models import Permission
from django.utils.html import strip_tags

from rules.store.editions import core_edition_id
from rules.systems import SYSTEMS
from tests.rules.store.editing import TABLES, add, admin_url, edit, rows

pytestmark = pytest.mark.django_db
D6 = SYSTEMS["d6"]


def words(html):
    return " ".join(unescape(strip_tags(html.replace("<td", " <td"))).split())


def section(page, anchor):
    return words(re.search(rf'id="{anchor}">(.*?)</section>', page, re.DOTALL)[1])


def row_text(page, key):
    return words(re.search(rf'<tr data-row="{key}"[^>]*>(.*?)</tr>', page, re.DOTALL)[1])


def test_the_index_credits_the_three_systems_as_unofficial(client):
    credits = section(client.get("/rules/").text, "credits")
    assert [name for name in ("unofficial", "rancorpit.com", "oneweirdday", "White Wolf") if name not in credits] == []


def test_the_index_explains_the_four_origins(client):
    origins = section(client.get("/rules/").text, "origins")
    assert [name for name in ("source", "reconstructed", "placeholder", "house") if name not in origins] == []


def test_rows_read_as_the_rule_texts_have_them(client):
    assert row_text(client.get("/rules/d6/").text, "laser") == "Laser cannons source 1,000 0D–3D 1D–7D 9D"
    assert "10,000 or more 12,000 or more" in section(client.get("/rules/modular/").text, "sizes")
    assert "Intrepid engine source Kept for the Academy 6 9½ 8" in words(client.get("/rules/exalted/").text)


def test_the_prose_follows_an_edit_and_marks_it(admin_client):
    assert "costs 75 credits" in section(admin_client.get("/rules/d6/").text, "cargo")
    edit(admin_client, "d6", "constants", "cargo_price", value="1,250")
    cargo = section(admin_client.get("/rules/d6/").text, "cargo")
    assert "costs 1,250 house credits" in cargo
    assert "75" not in cargo


def test_retired_and_house_rows_are_marked(admin_client):
    edit(admin_client, "d6", "bays", "walker", retired="on")
    add(admin_client, "d6", "bays", name="<b>Stable</b>", key="stable", price="300")
    page = admin_client.get("/rules/d6/").text
    assert "retired" in row_text(page, "walker")
    assert row_text(page, "house-stable") == "<b>Stable</b> house 300"


def test_the_list_of_placeholders_follows_the_live_rows(admin_client):
    assert "Weapons (every row)" in section(admin_client.get("/rules/exalted/").text, "placeholders")
    assert "Armor: credits per HP gained" in words(admin_client.get("/rules/").text)
    edit(admin_client, "modular", "constants", "armor_price", value="60")
    edit(admin_client, "exalted", "weapons", "mass-driver", points="2")
    assert "Armor: credits per HP gained" not in words(admin_client.get("/rules/").text)
    assert "Weapons (Essence beam, " in section(admin_client.get("/rules/exalted/").text, "placeholders")


def test_an_older_edition_is_shown_with_a_notice(admin_client):
    old = core_edition_id(D6)
    assert "edition-notice" not in admin_client.get("/rules/d6/", {"edition": old}).text
    edit(admin_client, "d6", "constants", "cargo_price", value="80")
    page = admin_client.get("/rules/d6/", {"edition": old}).text
    assert "differ from the site's" in page
    assert "costs 75 credits" in section(page, "cargo")


@pytest.mark.parametrize("edition", ["0" * 64, "latest", "\0", "é" * 500])
def test_an_unknown_edition_is_not_found(client, edition):
    assert client.get("/rules/d6/", {"edition": edition}).status_code == 404


def test_another_systems_edition_is_not_found(client):
    assert client.get("/rules/exalted/", {"edition": core_edition_id(D6)}).status_code == 404


def test_an_unknown_system_is_not_found(client):
    assert client.get("/rules/gurps/").status_code == 404


def test_an_admin_gets_an_edit_link_for_every_table(admin_client):
    pages = {key: admin_client.get(f"/rules/{key}/").text for key in SYSTEMS}
    assert [pair for pair in TABLES if admin_url(*pair, "changelist") not in pages[pair[0]]] == []


def test_others_get_links_only_to_the_tables_they_may_open(client, django_user_model):
    assert "/admin/d6/" not in client.get("/rules/d6/").text
    user = django_user_model.objects.create_user("editor", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename=f"change_{rows('d6', 'bays').model._meta.model_name}"))
    client.force_login(user)
    links = re.findall(r'"(/admin/d6/[^"]*)"', client.get("/rules/d6/").text)
    assert links == [admin_url("d6", "bays", "changelist")]
