"""One vessel under the rules of play, with no database and with loaded dice."""

from copy import deepcopy
from uuid import uuid4

import pytest

from rules.engine.rolling import NotAllowed
from rules.play.action_context import ActionContext, VesselState
from rules.reader import read_ship
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS


class VesselInPlay:
    def __init__(self, file, **state):
        self.system = SYSTEMS[file["system"]]
        self.play, calculation = self.system.play, self.system.calculate(read_ship(file), shipped_tables(self.system))
        self.craft = VesselState(uuid4().hex, calculation, self.play.state_type(**state))
        self.others = []

    @property
    def state(self):
        return self.craft.state

    @property
    def controls(self):
        found = [control for panel in self.play.sheet(self.craft) for control in panel.controls]
        return {control.key: control for control in (*found, *self.play.clock)}

    def __getitem__(self, names):
        figures = self.play.figures(self.craft)
        return figures[names] if isinstance(names, str) else tuple(figures[name] for name in names)

    def meet(self, other):
        self.others.append(other)
        other.others.append(self)
        return other

    def do(self, control, /, faces=(), **typed):
        """Gives what was told. `faces` are the dice that the app throws, and answers are typed as on the page."""
        control = self.controls[control]
        faces = iter(faces)
        given = {}
        for ask in control.asks:
            answer = typed.pop(ask.name, None)
            if ask.kind == "vessels":
                given[ask.name] = tuple(each.craft for each in answer or ())
            elif ask.kind == "vessel":
                given[ask.name] = answer and answer.craft
            else:
                usual = ask.shown or (next(iter(ask.options), "") if ask.kind == "choice" else "")
                given[ask.name] = ask.answer(usual if answer is None else str(answer))
        assert not typed
        scene = ActionContext(
            self.craft, [self.craft, *(other.craft for other in self.others)], lambda sides: next(faces, 1)
        )
        control.act(scene, **given)
        self.sensed = scene.sensed
        return " ".join(told.text for told in scene.told)

    def refuses(self, control, message, /, **typed):
        with pytest.raises(NotAllowed, match=message):
            _twin_of(self).do(control, **typed)


def _twin_of(bridge):
    twin = object.__new__(VesselInPlay)
    vars(twin).update(vars(bridge), craft=VesselState(bridge.craft.id, bridge.craft.ship, deepcopy(bridge.state)))
    return twin
