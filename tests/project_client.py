"""An engineering project, worked through its own forms."""

import re

from designs.models import Project
from tests.gaming_group import stored_design
from tests.html_forms import fields_of, words


class ProjectClient:
    def __init__(self, person, tab, **fields):
        design = stored_design(tab)
        start = {"name": "Project Red", "revision": design.revision, "total": design.total} | fields
        self.url = person.client.post(f"{tab.url}engineering/", start)["Location"]
        self.id = self.url.split("/")[2]

    @property
    def project(self):
        return Project.objects.get(pk=self.id)

    @property
    def progress(self):
        return self.project.progress

    def read(self, person, path=""):
        return words(person.text(self.url + path))

    def open(self, person, step):
        """A function that sends the step's form as it was opened, with these fields typed over."""
        url = f"{self.url}steps/{step}/"
        opened = fields_of(person.text(url), "plan")
        return lambda fields=(), **more: words(person.post(url, **opened | dict(fields) | more))

    def take(self, person, step, fields=(), **more):
        return self.open(person, step)(fields, take="", **more)

    def rule(self, gm, ruling, **more):
        seen = dict(re.findall(r'name="(version|step)" value="(\w+)"', gm.text(self.url))[:2])
        return words(gm.post(f"{self.url}ruling/", ruling=ruling, **seen, **more))

    def undo(self, gm):
        return words(gm.post(f"{self.url}undo/", version=self.project.version))

    def write_flaw(self, gm, name, severity="minor"):
        return words(gm.post(f"{self.url}flaws/", name=name, severity=severity, effect="Hull −1D"))

    def hidden(self, gm):
        return re.findall(r'name="hidden_flaw" value="(.*?)"', gm.text(self.url))

    def set_flaws(self, gm, **severities):
        for name in self.hidden(gm):
            gm.post(f"{self.url}flaws/", remove=name)
        for name, severity in severities.items():
            self.write_flaw(gm, name, severity)
