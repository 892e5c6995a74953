"""Editing the rule tables through the admin's pages, as a browser would."""

from html.parser import HTMLParser

from django.urls import reverse

from rules.store.rows import table_models
from rules.systems import SYSTEMS

TABLES = [(key, table) for key, system in SYSTEMS.items() for table in system.tables_type.row_types()]


class FormValues(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.values = {}
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and attrs.get("type") in ("text", "number"):
            self.values[attrs["name"]] = attrs.get("value", "")
        elif tag == "input" and "checked" in attrs:
            self.values[attrs["name"]] = "on"
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self.select] = attrs["value"]


def rows(system, table):
    return table_models(SYSTEMS[system])[table].objects


def admin_url(system, table, page, *args):
    return reverse(f"admin:{system}_{rows(system, table).model._meta.model_name}_{page}", args=args)


def row_url(system, table, key):
    return admin_url(system, table, "change", rows(system, table).get(key=key).pk)


def submit(client, url, **typed):
    """Sends the page's form back with `typed` entered, and gives the errors by field."""
    response = client.post(url, FormValues(client.get(url).text).values | typed)
    return {} if response.status_code == 302 else dict(response.context["adminform"].form.errors)


def edit(client, system, table, key, /, **typed):
    return submit(client, row_url(system, table, key), **typed)


def add(client, system, table, /, **typed):
    return submit(client, admin_url(system, table, "add"), **typed)
