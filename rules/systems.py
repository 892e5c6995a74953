"""The rule systems that Shipyard knows."""

from rules.d6.system import D6
from rules.exalted.system import EXALTED
from rules.modular.system import MODULAR
from rules.system import AnySystem

_ALL: tuple[AnySystem, ...] = (D6, MODULAR, EXALTED)
SYSTEMS = {system.key: system for system in _ALL}
