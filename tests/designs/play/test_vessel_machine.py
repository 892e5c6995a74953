"""Play, edit the design, refit and undo in any order, against a plain record of each weapon's wear."""

from copy import deepcopy
from itertools import count

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run

from rules.d6.play.current_stats import D6CurrentStats as D6Standing
from rules.modular.play.current_stats import ModularCurrentStats as ModularStanding
from tests.builder_tab import Tab
from tests.play_pages import commission, open_imported_ship, refit
from tests.support import ship_file

FULL = 6
places = st.integers(0, 5)


class VesselMachine(RuleBasedStateMachine):
    """Each weapon has a label of its own, by which the test knows it whatever its id or place."""

    person = None

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.labels = (f"Gun {number}" for number in count())
        self.undo_stack = []

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(have_ids=st.lists(st.booleans(), min_size=2, max_size=4))
    def commission_an_import(self, have_ids):
        self.designed = [next(self.labels) for _ in have_ids]
        rows = [
            self.weapon(label) | ({"id": f"own-{index}"} if has_id else {})
            for index, (label, has_id) in enumerate(zip(self.designed, have_ids, strict=True))
        ]
        self.tab = open_imported_ship(self.person, self.file(rows))
        [self.page] = commission(self.person, self.tab, "Ours")
        self.used = dict.fromkeys(self.designed, 0)
        self.play(0)

    @precondition(lambda self: self.used)
    @rule(place=places)
    def play(self, place):
        weapons = list(self.on_the_sheet().items())
        label, (key, _) = weapons[place % len(weapons)]
        if self.used[label] < FULL:
            self.undo_stack.append(deepcopy(self.used))
            self.use(key)
            self.used[label] += 1

    def rows_in_the_builder(self):
        self.tab = Tab(self.person.client, self.tab.url)
        return list(dict.fromkeys(name.rpartition(".")[0] for name in self.tab.fields if name.startswith("weapons.")))

    @rule(edit=st.sampled_from(["rename", "add", "remove", "move"]), place=places, then_refit=st.booleans())
    def edit_the_design(self, edit, place, then_refit):
        rows = self.rows_in_the_builder()
        label = next(self.labels)
        if edit == "add":
            self.tab.fields |= {
                f"weapons.{label[4:]}x.{name}": str(value) for name, value in self.weapon(label).items()
            }
            self.designed.append(label)
        elif edit != "rename" and rows:
            index = place % len(rows)
            row = {
                name: self.tab.fields.pop(name) for name in list(self.tab.fields) if name.startswith(f"{rows[index]}.")
            }
            taken = self.designed.pop(index)
            if edit == "move":
                self.tab.fields |= row
                self.designed.append(taken)
        assert self.tab.edit(name=label).outcome == "saved"
        if then_refit:
            self.undo_stack.append(deepcopy(self.used))
            assert "Refitted. It keeps" in refit(self.person, self.page)
            self.used = {label: self.used.get(label, 0) for label in self.designed}

    @precondition(lambda self: self.undo_stack)
    @rule()
    def undo(self):
        latest = self.page.vessel.play_actions.filter(undone=False).first()
        assert "Undone" in self.person.post(f"{self.page.url}undo/{latest.token}/")
        self.used = self.undo_stack.pop()

    @invariant()
    def each_weapon_has_its_own_wear(self):
        left = {label: left for label, (_, left) in self.on_the_sheet().items()}
        assert left == {label: FULL - used for label, used in self.used.items()}


class D6Machine(VesselMachine):
    def weapon(self, label):
        return {
            "type": "torpedo",
            "count": 1,
            "label": label,
            "damage": "9D",
            "ammo_capacity": FULL,
            "ammo_loaded": FULL,
        }

    def file(self, weapons):
        return ship_file("d6", ship_class="starfighter", hull="4D", weapons=weapons)

    def use(self, key):
        self.page.do(self.person, f"spend-{key}")

    def on_the_sheet(self):
        weapons = D6Standing(self.page.vessel.load_state()).weapons
        return {weapon.spec.label: (key, weapon.rounds) for key, weapon in weapons.items()}


class ModularMachine(VesselMachine):
    def weapon(self, label):
        return {"type": "w2", "count": FULL, "label": label}

    def file(self, weapons):
        return ship_file("modular", size="large", weapons=weapons)

    def use(self, key):
        self.page.do(self.person, "break", key=key)

    def on_the_sheet(self):
        stats = ModularStanding(self.page.vessel.load_state())
        return {
            module.name: (key, stats.working(key)) for key, module in stats.modules.items() if key.startswith("weapon-")
        }


@pytest.mark.parametrize("machine", [D6Machine, ModularMachine])
def test_wear_follows_each_weapon(group, machine, monkeypatch):
    monkeypatch.setattr(machine, "person", group.player)
    run(machine, settings=settings(max_examples=8, stateful_step_count=8))
