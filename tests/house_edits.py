"""A GM's changes to a campaign's house rules, through the editor's own forms."""

import re

from tests.html_forms import fields_of


class HouseRulesEditor:
    def __init__(self, group, system="d6", gm=None):
        self.gm = gm or group.gm
        self.campaign = group.campaign
        self.system = system
        self.url = f"{group.url}rules/{system}/"

    @property
    def ruleset(self):
        return self.campaign.rulesets.get(system=self.system)

    def open(self, table, key="", like=""):
        """A function that sends the row's form as it was opened, with these cells typed over."""
        url = f"{self.url}tables/{table}/" + (f"rows/{key}/" if key else f"new/?like={like}")
        opened = fields_of(self.gm.text(url), "row-form")
        return lambda **cells: self.gm.post(url, **opened | cells)

    def change(self, table, key, **cells):
        return self.open(table, key)(**cells)

    def add(self, table, like="", **cells):
        return self.open(table, like=like)(**cells)

    def draft(self, action):
        return self.gm.post(f"{self.url}draft/", action=action, version=self.ruleset.version)

    def preview(self):
        return self.gm.text(f"{self.url}preview/")

    def apply(self, ships="move"):
        version = re.search(r'name="version" value="(\d+)"', self.preview())[1]
        return self.gm.post(f"{self.url}preview/", version=version, ships=ships)
