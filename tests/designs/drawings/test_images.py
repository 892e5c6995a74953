"""Thumbnails, tokens and previews, as a browser or a chat app gets them."""

import json
import re
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template
from django.urls import reverse
from PIL import Image

from designs.drawings.png import token_png
from designs.drawings.ship_drawings import TOKEN
from rules.drawing.draw import draw_ship
from rules.drawing.options import DrawingOptions
from rules.drawing.parts import draw_count
from rules.drawing.pen import Pen
from rules.drawing.result import Drawing, Group
from rules.shipped import stock_ships
from rules.systems import SYSTEMS
from tests.builder_tab import Tab
from tests.gaming_group import stored_design
from tests.rules.shorthands import evaluated
from tests.support import ship_file

SVG = "{http://www.w3.org/2000/svg}svg"
BEAM = {"type": "essence-beam"}
pytestmark = pytest.mark.django_db


def rendered(tag, **context):
    return BeautifulSoup(Template("{% load drawings %}" + tag).render(Context(context)), "html.parser")


def thumbnail_address(tab):
    return rendered("{% ship_thumbnail design %}", design=stored_design(tab)).img["src"]


def test_a_thumbnail_costs_no_query_and_has_two_themes(group, django_assert_num_queries):
    design = stored_design(group.x_wing(group.player, name='Red "5" <b>'))
    with django_assert_num_queries(0):
        picture = rendered("{% ship_thumbnail design %}", design=design)
    assert 'Red "5" <b>' in picture.img["alt"]
    light = group.viewer.client.get(picture.img["src"])
    dark = group.viewer.client.get(picture.source["srcset"])
    assert light["Content-Type"] == "image/svg+xml"
    assert ElementTree.fromstring(light.content).tag == SVG
    assert light.content != dark.content
    assert " m</text>" not in light.text


def test_a_thumbnail_is_cached_only_under_the_address_of_its_content(group):
    tab = group.x_wing(group.player)
    client = group.player.client
    first = thumbnail_address(tab)
    assert {"private", "immutable"} <= set(client.get(first)["Cache-Control"].split(", "))
    group.describe(group.player, tab, notes="Notes are not drawn")
    assert thumbnail_address(tab) == first
    tab.edit(shields="3D")
    assert thumbnail_address(tab) != first
    assert "no-store" in client.get(first)["Cache-Control"]


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_stock_ship_has_a_thumbnail(client, system):
    for stock in stock_ships(system).values():
        picture = rendered("{% stock_thumbnail system stock %}", system=system, stock=stock)
        response = client.get(picture.img["src"])
        assert ElementTree.fromstring(response.content).tag == SVG
        assert "immutable" in response["Cache-Control"]


@pytest.mark.parametrize("parts", [("d7", "harrow", "light"), ("d6", "none", "light"), ("d6", "harrow", "blue")])
def test_an_unknown_thumbnail_is_not_found(client, parts):
    assert client.get(reverse("stock-thumbnail", args=parts)).status_code == 404


def test_a_token_is_square_and_transparent_with_the_bow_down():
    wedge = Group("hull", (), "", "armor", '<path d="M100 0L-100 50V-50Z" class="fill-dark"/>')
    drawing = Drawing((wedge,), "", None, "", "", {}, (-240, -150, 480, 300), "")
    alpha = Image.open(BytesIO(token_png(drawing))).getchannel("A")
    assert alpha.size == (512, 512)
    assert [alpha.getpixel(point) for point in ((0, 0), (160, 30), (160, 480), (256, 480))] == [0, 255, 0, 255]


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_stock_ships_token_fills_its_square_but_for_a_clear_margin(group, system):
    *_, stock = stock_ships(system).values()
    tab = Tab(group.gm.client, f"/build/{system.key}/?from={stock.key}")
    tab.edit(name="Mine")
    token = Image.open(BytesIO(group.gm.client.get(reverse("ship-token", args=[tab.ship])).content))
    left, top, right, bottom = token.getbbox()
    assert min(left, top, 512 - right, 512 - bottom) >= 8
    assert max(right - left, bottom - top) > 480


def test_a_token_has_no_blank_box_where_a_count_would_be():
    def token(count):
        pen = Pen(DrawingOptions(), "gold")
        with pen.hull([], ""):
            pen.path("M100 0L-100 50V-50Z", "dark")
            if count:
                draw_count(pen, (0, 0), count)
        return token_png(Drawing(tuple(pen.groups), "", None, "", "", {}, (-240, -150, 480, 300), ""))

    assert token(12) == token(0)


@pytest.mark.parametrize(
    ("system", "spec"),
    [
        ("d6", {"ship_class": "starfighter", "weapons": [{"type": "laser", "damage": "4D"}] * 30}),
        ("modular", {"size": "diminutive", "cargo_bays": 8}),
        ("exalted", {"frame": "large", "battery": "shuttle", "weapons": [BEAM] * 30}),
    ],
)
def test_a_token_leaves_out_what_lies_off_the_hull(system, spec):
    sheet = evaluated(ship_file(system, **spec))
    at_the_frames_edge = re.compile(r"translate\(\S+ (-141|139)\)")
    assert at_the_frames_edge.search(draw_ship(system, sheet).standalone())
    assert not at_the_frames_edge.search(draw_ship(system, sheet, TOKEN).standalone())


def test_export_gives_the_drawing_and_the_token_that_the_foundry_actor_holds(group):
    tab = group.x_wing(group.player, name="Red Five")
    page = BeautifulSoup(group.viewer.text(f"{tab.url}export/"), "html.parser")

    def download(label):
        return group.viewer.client.get(page.find("a", string=label)["href"])

    drawing = download("Drawing (SVG)")
    assert 'filename="red-five.svg"' in drawing["Content-Disposition"]
    assert "Shields" in ElementTree.fromstring(drawing.content).get("aria-label")
    token = download("Token (PNG)")
    assert 'filename="red-five-token.png"' in token["Content-Disposition"]
    actor = json.loads(download("Foundry VTT actor").content)
    for address in (actor["img"], actor["prototypeToken"]["texture"]["src"]):
        assert b64decode(address.removeprefix("data:image/png;base64,")) == token.content


def test_a_links_preview_lasts_as_long_as_the_link(group, client, rf):
    tab = group.x_wing(group.player)
    group.player.post(f"{tab.url}share/link/", on="1")
    design = stored_design(tab)
    tags = rendered("{% link_preview_meta request design %}", request=rf.get("/"), design=design)
    address = tags.find(property="og:image")["content"]
    assert address.startswith("http://testserver/")
    image = Image.open(BytesIO(client.get(address).content))
    assert (image.format, image.mode, image.size) == ("PNG", "RGB", (1200, 630))
    assert design.link_token not in group.ally.text(f"{tab.url}export/")
    group.player.post(f"{tab.url}share/link/")
    assert client.get(address).status_code == 404
