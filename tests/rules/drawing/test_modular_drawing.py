from xml.etree import ElementTree

from hypothesis import given, settings

from rules.drawing.draw import draw_ship, hull_styles
from rules.drawing.options import DrawingOptions
from rules.engine.ship import Appearance
from tests.rules.random_ships import SHIPS
from tests.rules.shorthands import evaluated


@settings(max_examples=20, derandomize=True, deadline=None)
@given(SHIPS.filter(lambda document: document["system"] == "modular"))
def test_any_ship_is_well_formed_with_unique_ids_and_positions_that_can_be_saved(document):
    sheet = evaluated(document)
    for style in hull_styles("modular"):
        drawing = draw_ship("modular", sheet, DrawingOptions(hull_style=style, show_errors=True))
        page = ElementTree.fromstring(f"<p>{drawing.inline('a')}{drawing.inline('b')}</p>")
        ids = [element.get("id") for element in page.iter() if element.get("id")]
        assert len(ids) == len(set(ids))
        assert not any(element.get("style") for element in page.iter())
        assert not any(element.get("class") for element in ElementTree.fromstring(drawing.standalone("dark")).iter())
        assert Appearance(positions=drawing.positions).positions == drawing.positions
