from designs.models import Design
from tests.builder_tab import Tab
from tests.table_edits import change_row

# Lasers at 2,000 a die add 18,000 to Independent, making 128,449.83⅓. The X-wing's drives list at 73,250, so:
# (128,449.83⅓ × (1 + 73,250 ÷ 2 ÷ 50,000) + 1,000) × (1 + 5 ÷ 600) = 225,402.16
TOTAL_WITH_NEW_LASER_PRICE = 225_402


def test_a_new_price_reaches_the_next_new_ship_and_no_saved_one(x_wing):
    change_row("d6", "weapons", "laser", price="2000")
    assert x_wing.edit(name="Still open").total == Tab(x_wing.client, x_wing.url).opened.total == 193_957
    assert Tab(x_wing.client, "/build/d6/").edit(x_wing.fields).total == TOTAL_WITH_NEW_LASER_PRICE


def test_the_owner_is_offered_the_difference_in_price_and_legality(x_wing):
    change_row("d6", "weapons", "laser", price="2000", max_total="8D")
    reopened = Tab(x_wing.client, x_wing.url)
    assert "cost 225,402 credits (+31,445) and become illegal" in reopened.opened.text
    assert "Laser cannons: 18,000 → 36,000" in reopened.opened.text
    assert "cost the same and stay legal" in reopened.edit({"weapons.guns.type": "blaster"}).text


def test_accepting_moves_the_ship_and_its_open_tabs(x_wing):
    edition = change_row("d6", "weapons", "laser", price="2000")
    x_wing.client.post(f"{x_wing.url}edition/", {"edition": edition})
    assert Design.objects.get().total == str(TOTAL_WITH_NEW_LASER_PRICE)
    assert "Move to the new rules" not in Tab(x_wing.client, x_wing.url).opened.text
    assert x_wing.edit(name="Red Six").total == TOTAL_WITH_NEW_LASER_PRICE


def test_only_the_edition_that_was_shown_can_be_accepted(x_wing):
    shown = change_row("d6", "weapons", "laser", price="2000")
    change_row("d6", "weapons", "laser", price="9000")
    page = x_wing.client.post(f"{x_wing.url}edition/", {"edition": shown}, follow=True)
    assert "changed again" in page.content.decode()
    assert Design.objects.get().total == "193957"


def test_a_copy_keeps_its_edition(x_wing):
    change_row("d6", "weapons", "laser", price="2000")
    x_wing.client.post(f"{x_wing.url}copy/")
    assert [design.total for design in Design.objects.all()] == ["193957", "193957"]


def test_a_retired_part_stays_on_its_ships_and_is_offered_to_no_other(x_wing):
    total = x_wing.edit({"accessories.comm": "1"}).total
    change_row("d6", "accessories", "comm", retired=True)
    edition = change_row("d6", "weapons", "torpedo", retired=True)
    x_wing.client.post(f"{x_wing.url}edition/", {"edition": edition})
    assert Tab(x_wing.client, x_wing.url).edit(name="Veteran").total == total

    blank = Tab(x_wing.client, "/build/d6/")
    assert "accessories.comm" not in blank.fields
    assert 'value="torpedo"' not in blank.opened.html
    assert "from=harrow" not in x_wing.client.get("/").content.decode()


def test_an_open_tab_that_catches_up_is_offered_the_new_tables(x_wing):
    change_row("d6", "weapons", "laser", price="2000")
    assert "cost 225,402 credits" in x_wing.view("").text
