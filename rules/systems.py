"""The rule systems that Shipyard knows."""

from rules.d6.system import D6
from rules.engine.system import AnySystem
from rules.exalted.system import EXALTED
from rules.modular.system import MODULAR

_ALL: tuple[AnySystem, ...] = (D6, MODULAR, EXALTED)
SYSTEMS = {system.key: system for system in _ALL}
