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
    def __init__(self, file, tables=None, /, **state):
        self.system = SYSTEMS[file["system"]]
        self.play = self.system.play
        calculation = self.system.calculate(read_ship(file), tables or shipped_tables(self.system))
        self.vessel = VesselState(uuid4().hex, calculation, self.play.state_type(**state))
        self.others = []

    @property
    def state(self):
        return self.vessel.state

    @property
    def controls(self):
        found = [control for panel in self.play.sheet(self.vessel) for control in panel.controls]
        return {control.key: control for control in (*found, *self.play.clock_controls)}

    def __getitem__(self, names):
        figures = self.play.figures(self.vessel)
        return figures[names] if isinstance(names, str) else tuple(figures[name] for name in names)

    def meet(self, other):
        self.others.append(other)
        other.others.append(self)
        return other

    def do(self, control, /, faces=(), **typed):
        """Returns the log's text. `faces` are the dice to be rolled, and values are typed as on the page."""
        control = self.controls[control]
        faces = iter(faces)
        values = {}
        for field in control.fields:
            answer = typed.pop(field.name, None)
            if field.kind == "vessels":
                values[field.name] = tuple(each.vessel for each in answer or ())
            elif field.kind == "vessel":
                values[field.name] = answer and answer.vessel
            else:
                usual = field.initial or (next(iter(field.options), "") if field.kind == "choice" else "")
                values[field.name] = field.clean(usual if answer is None else str(answer))
        assert not typed
        context = ActionContext(
            self.vessel, [self.vessel, *(other.vessel for other in self.others)], lambda sides: next(faces, 1)
        )
        control.act(context, **values)
        self.sensed = context.sensed
        return " ".join(line.text for line in context.log_lines)

    def refuses(self, control, message, /, **typed):
        with pytest.raises(NotAllowed, match=message):
            _copy_of(self).do(control, **typed)


def _copy_of(ship):
    copy = object.__new__(VesselInPlay)
    vars(copy).update(vars(ship), vessel=VesselState(ship.vessel.id, ship.vessel.ship, deepcopy(ship.state)))
    return copy
