"""What a browser would read from a page, and send from its forms."""

import re
from html import unescape
from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields = {}
        self._select = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            self.fields[attrs["name"]] = attrs.get("value") or ("on" if "checked" in attrs else "")
        elif tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and (self._select not in self.fields or "selected" in attrs):
            self.fields[self._select] = attrs["value"] or ""


def fields_of(html, css_class):
    parser = _Fields()
    parser.feed(re.search(rf'<form class="[^"]*{css_class}.*?</form>', html, re.S)[0])
    return parser.fields


def words(html):
    return " ".join(unescape(re.sub(r"<script.*?</script>|<[^>]+>", " ", html, flags=re.S)).split())
