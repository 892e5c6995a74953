"""Editing the rule tables through the admin's pages, as a browser would."""

import re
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
        if tag in ("input", "select") and "name" not in attrs:
            return
        if tag == "input" and attrs.get("type") in ("text", "number", "hidden"):
            self.values[attrs["name"]] = attrs.get("value", "")
        elif tag == "input" and "checked" in attrs:
            self.values[attrs["name"]] = "on"
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and (self.select not in self.values or "selected" in attrs):
            self.values[self.select] = attrs["value"]


def rows(system, table):
    return table_models(SYSTEMS[system])[table].objects


def admin_url(system, table, page, *args):
    return reverse(f"admin:{system}_{rows(system, table).model._meta.model_name}_{page}", args=args)


def row_url(system, table, key):
    return admin_url(system, table, "change", rows(system, table).get(key=key).pk)


def open_form(client, url):
    """A function that sends the page's form back with `typed` entered, and gives the errors by field."""
    values = FormValues(client.get(url).text).values

    def send(**typed):
        response = client.post(url, values | typed)
        if response.status_code == 302:
            return {}
        values["seen"] = FormValues(response.text).values["seen"]
        return dict(response.context["adminform"].form.errors)

    return send


def submit(client, url, **typed):
    return open_form(client, url)(**typed)


def edit(client, system, table, key, /, **typed):
    return submit(client, row_url(system, table, key), **typed)


def add(client, system, table, /, **typed):
    return submit(client, admin_url(system, table, "add"), **typed)


def history_of(client, system, table, key):
    page = client.get(admin_url(system, table, "history", rows(system, table).get(key=key).pk)).text
    return re.findall(r"<td>(.*?)</td>\s*</tr>", page.partition("change-history")[2])
