"""What only a browser's layout can show about the drawings on a page."""

import pytest

pytestmark = pytest.mark.slow


def test_compare_keeps_one_scale_and_says_when_it_scrolls(new_page):
    page = new_page()
    page.goto("/compare/d6/?ship=stock:harrow&ship=stock:kestrel&ship=stock:bulwark")
    for width, scrolls in ((1440, False), (390, True)):
        page.set_viewport_size({"width": width, "height": 800})
        widths = page.locator(".scale-frame").evaluate_all("frames => frames.map(frame => frame.clientWidth)")
        assert len(widths) == 3
        assert max(widths) - min(widths) <= 1
        assert page.locator(".table-scroll").last.evaluate("box => box.scrollWidth > box.clientWidth") == scrolls
        assert page.locator(".scroll-hint").last.is_visible() == scrolls
