"""Tabs edit one ship through outages, late requests, reloads and closings. No edit may vanish unless it is dropped.

The script's own saving modules run in Node, against the real views. Each edit adds a word to the ship's name, so a
name tells which edits it holds.
"""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from uuid import uuid4

import pytest
from django.test import Client
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from designs.models import Design
from tests.builder_tab import Tab

SLOTS = st.sampled_from("ABC")
NETWORK = st.sampled_from(["down", "up", "answer lost", "late"])


@dataclass
class OpenTab:
    ship: str
    name: str
    refused: bool = False


class Tabs(RuleBasedStateMachine):
    def __init__(self, node, blank):
        super().__init__()
        self.node = node
        self.blank = blank
        self.ship = str(uuid4())
        self.tabs = {}
        self.late_requests = []
        self.words = (f"w{number}" for number in count())
        self.owed = set()
        self.stored_before = {}
        Design.objects.all().delete()
        self.script("reset")

    def script(self, command, **details):
        print(json.dumps({"command": command, **details}), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def post(self, body):
        return self.blank.client.post(self.blank.edit_url, dict(body))

    def load(self, slot, ship, wanted_tab=None):
        name, version = Design.objects.filter(pk=ship).values_list("name", "version").first() or ("", 0)
        page = {"ship": ship, "version": version, "edition": self.blank.parameters["_edition"]}
        self.tabs[slot] = OpenTab(ship, name)
        if fields := self.script("load", slot=slot, page=page, wantedTab=wanted_tab):
            self.type_name(slot, dict(fields)["name"])

    def tab(self, slot):
        if slot not in self.tabs:
            self.load(slot, self.ship)
        return self.tabs[slot]

    def type_name(self, slot, name):
        self.tabs[slot].name = name
        self.script("edited", slot=slot, fields=[["name", name], ["frame", "small"]])

    def send(self, slot, network):
        body = self.script("request", slot=slot)
        if not body:
            return
        headers = {}
        if network == "late":
            self.late_requests.append(body)
        elif network == "answer lost":
            self.post(body)
        elif network == "up":
            headers = dict(self.post(body).headers)
            assert headers["Shipyard-Outcome"] in ("saved", "conflict")
            self.tabs[slot].refused = headers["Shipyard-Outcome"] == "conflict"
        self.script("answered", slot=slot, sequence=dict(body)["_sequence"], headers=headers)

    def leave(self, slot, beacon):
        self.script("keep", slot=slot)
        self.send(slot, "answer lost" if beacon == "up" else beacon)
        return self.tabs.pop(slot)

    def keep_both(self, slot):
        self.script("fork", slot=slot)
        tab = self.tabs[slot]
        self.type_name(slot, tab.name)
        tab.ship = dict(self.script("request", slot=slot))["_ship"]
        tab.refused = False

    def stored(self):
        return {pk: set(name.split()) for pk, name in Design.objects.values_list("pk", "name")}

    @initialize(network=NETWORK)
    def start_a_ship(self, network):
        self.edit("A", network)

    @rule(slot=SLOTS, network=NETWORK)
    def edit(self, slot, network):
        word = next(self.words)
        self.owed.add(word)
        self.type_name(slot, f"{self.tab(slot).name} {word}".strip())
        self.send(slot, network)

    @rule(slot=SLOTS, network=NETWORK)
    def retry(self, slot, network):
        self.tab(slot)
        self.send(slot, network)

    @rule(slots=st.permutations("ABC"), network=NETWORK)
    def open_another_tab_between_two_edits(self, slots, network):
        editing, opening, _ = slots
        self.crash(opening)
        self.edit(editing, "down")
        self.tab(opening)
        self.edit(editing, network)

    @rule(slot=SLOTS, beacon=NETWORK)
    def reload(self, slot, beacon):
        self.tab(slot)
        had_unsaved_edits = self.script("request", slot=slot)
        before = self.leave(slot, beacon)
        self.load(slot, before.ship)
        assert not had_unsaved_edits or self.tabs[slot].name == before.name

    @rule(slot=SLOTS, beacon=NETWORK)
    def close(self, slot, beacon):
        self.tab(slot)
        self.leave(slot, beacon)
        self.script("close", slot=slot)

    @rule(slot=SLOTS)
    def crash(self, slot):
        self.tabs.pop(slot, None)
        self.script("close", slot=slot)

    @rule(newest=st.booleans())
    def a_late_request_arrives(self, newest):
        if self.late_requests:
            self.post(self.late_requests.pop(-1 if newest else 0))

    @rule(slot=SLOTS, keeps=st.booleans())
    def settle_a_conflict(self, slot, keeps):
        tab = self.tab(slot)
        self.send(slot, "up")
        if tab.refused and keeps:
            self.keep_both(slot)
        elif tab.refused:
            self.owed -= set(tab.name.split())
            self.script("discard", slot=slot)
            self.load(slot, tab.ship)

    @rule()
    def visit_my_ships(self):
        for record in self.script("records"):
            if not record["refused"] and self.post(self.script("body", record=record)).status_code == 200:
                self.script("drop", record=record)

    @invariant()
    def nothing_saved_is_overwritten(self):
        stored = self.stored()
        assert all(words <= stored[pk] for pk, words in self.stored_before.items())
        self.stored_before = stored

    @invariant()
    def every_edit_is_on_the_server_or_in_storage(self):
        waiting = [dict(record["fields"])["name"].split() for record in self.script("records")]
        assert self.owed <= set().union(*self.stored().values(), *waiting)

    def teardown(self):
        """Opening whatever waits, and keeping both, brings every edit to the server."""
        for record in self.script("records"):
            self.load("Z", record["ship"], record["tab"])
            self.send("Z", "up")
            if self.tabs["Z"].refused:
                self.keep_both("Z")
                self.send("Z", "up")
        assert self.script("records") == []
        assert self.owed <= set().union(*self.stored().values())


@pytest.fixture
def node():
    if not (shutil.which("node") or os.environ.get("CI")):
        pytest.skip("This test runs the builder's script, and needs Node 20.19 or later.")
    command = ["node", Path(__file__).with_name("autosave_tabs.mjs")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield process


def test_no_edit_is_lost(node):
    blank = Tab(Client(), "/build/exalted/")
    run_state_machine_as_test(lambda: Tabs(node, blank), settings=settings(max_examples=25, stateful_step_count=15))
