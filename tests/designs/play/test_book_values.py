"""A book ship is played as it was printed."""

import pytest

from rules.play.action_context import Visibility
from tests.play_pages import commission, start_encounter

BOOK_VALUES = {
    "printed.model": "Incom T-65",
    "printed.source": "Snub Fighters",
    "printed.crew_skills": "Starfighter piloting 5D",
    "printed.carried_craft": "1 swoop",
    "printed.atmosphere": "350; 1,000 kmh",
    "weapons.guns.space_range": "1-2/8/15",
    "weapons.guns.atmosphere_range": "100-200/800 m",
}


@pytest.fixture
def raider(group):
    [vessel] = commission(group.gm, group.x_wing(group.gm, BOOK_VALUES), "Raider")
    start_encounter(group, "Ambush", vessel)
    return vessel


def test_the_play_sheet_has_the_printed_figures_and_not_the_tables(group, raider):
    sheet = raider.read(group.gm)
    assert "1-2/8/15 · 100-200/800 m in atmosphere" in sheet
    assert "350; 1,000 kmh" in sheet
    assert "Starfighter piloting 5D" in sheet
    assert "1 swoop" in sheet
    assert "1-3/12/25" not in sheet
    assert "1,050" not in sheet


def test_a_scan_tells_nothing_of_the_model_or_the_crew(group, raider):
    raider.reveal(group.gm, Visibility.SYSTEMS)
    scanned = raider.read(group.player)
    assert "350; 1,000 kmh" in scanned
    assert [text for text in ("Red Five", "Incom", "Snub Fighters", "piloting 5D", "swoop") if text in scanned] == []
