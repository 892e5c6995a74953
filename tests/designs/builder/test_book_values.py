"""The builder says where a book's values differ from the rules' own."""

import pytest

from designs.models import Design, Fleet
from tests.builder_tab import X_WING, Tab


@pytest.fixture
def tab(client):
    tab = Tab(client, "/build/d6/")
    tab.edit(X_WING)
    return tab


@pytest.mark.parametrize(
    ("name", "text", "hint"),
    [
        ("printed.atmosphere", "350; 1,000 kmh", "The rules give 365; 1,050 kmh at Space 8"),
        ("printed.atmosphere", "365;1050 km/h", "The same as the rules give"),
        ("printed.crew_skills", "Starfighter piloting 5D, gunnery 4d+2", "Read as piloting 5D, gunnery 4D+2"),
        ("printed.crew_skills", "Varies", "Shown as it is: it gives no skill's dice"),
        ("weapons.guns.space_range", "1-2/8/15", "The rules give 1-3/12/25"),
        ("weapons.guns.crew", "2", "The rules give 1 gunner a mount"),
    ],
)
def test_a_field_says_what_the_rules_give(tab, name, text, hint):
    answer = tab.edit({name: text})
    assert (answer.mark(name)["hint"], answer.total) == (hint, 193_957)


def test_a_difference_shows_outside_the_folds(tab):
    answer = tab.edit({"printed.atmosphere": "350; 1,000 kmh", "weapons.guns.space_range": "1/2/3"})
    assert answer.mark("atmospheric")["hint"] == "1,000 km/h as printed; the rules give 1,050"
    assert answer.mark("weapons.guns.type")["hint"].endswith("range as printed, not the type's")


def test_clearing_a_value_leaves_nothing_in_the_file(tab):
    tab.edit({"printed.model": "T-65"})
    tab.edit({"printed.model": " "})
    assert "printed" not in Design.objects.get().file["spec"]


def test_text_past_the_limit_is_refused_at_its_field(tab):
    mark = tab.edit({"printed.crew_skills": "x" * 1001}).mark("printed.crew_skills")
    assert mark["level"] == "error"
    assert "at most 1000 characters" in mark["hint"]


def test_the_record_sheet_gives_the_model_under_the_ships_own_name(tab, client):
    tab.edit({"printed.model": "Incom T-65", "weapons.guns.atmosphere_range": "100-300/1.2/2.5 km"})
    page = client.get(f"{tab.url}print/").content.decode()
    assert "<h1>Red Five</h1>" in page
    assert "<dt>Name</dt>" not in page
    assert "Incom T-65" in page
    assert "100-300/1.2/2.5 km" in page


def test_a_ship_is_found_by_its_model(tab, client):
    tab.edit({"printed.model": "Incom T-65"})
    assert "Red Five" in client.get("/ships/?q=incom").content.decode()
    assert "Red Five" not in client.get("/ships/?q=sienar").content.decode()


def test_a_fleet_card_gives_the_crews_skill(group):
    group.x_wing(group.gm, {"printed.crew_skills": "Starfighter piloting 5D"})
    fleet = Fleet.objects.create(owner=group.gm.user, name="Red", system="d6")
    fleet.ships.create(design=Design.objects.get(), quantity=1)
    assert "Crew skill: Starfighter piloting 5D" in group.gm.text(f"/fleets/{fleet.pk}/print/")
