"""A modular vessel's current figures, after damage."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from math import floor
from typing import NamedTuple

from rules.engine.arithmetic import Exact
from rules.engine.display import capitalize_first
from rules.engine.sheet import Figure
from rules.engine.tables import in_use
from rules.modular import performance
from rules.modular.play.state import ModularVessel
from rules.modular.pricing import ModularCalculation, shield_facing
from rules.modular.tables import EarlyJump
from rules.modular.weapon_stats import weapon_stats
from rules.play.row_keys import rows_by_key

_COUNTED_MODULES = (
    "boosters",
    "thrusters",
    "hyperdrives",
    "nav_computers",
    "astromech_ports",
    "cargo_bays",
    "docking_bays",
)
ORDNANCE = {"bombs": "bomb_slots", "mines": "mine_slots"}
# What a state's `damaged` allows.
_MAX_KEY_LENGTH = 64


class FittedModule(NamedTuple):
    name: str
    fitted: int
    # Standard equipment, whose count is the original and its backups.
    is_standard: bool = False
    # As effects name it, where it is a part.
    part: str = ""
    # A weapon's statistics, and a part's note.
    details: tuple[str, ...] = ()

    @property
    def standard_count(self) -> int:
        """The hull's own system has no price and no block in the drawing, and fails before its backups."""
        return 1 if self.is_standard else 0


def _equipment_key(row_key: str) -> str:
    key = f"equipment-{row_key}"
    if len(key) <= _MAX_KEY_LENGTH:
        return key
    return f"equipment-{sha256(row_key.encode()).hexdigest()}"[:_MAX_KEY_LENGTH]


def craft_mass(ship: ModularCalculation) -> Exact:
    """A ship that states no mass is taken to be the lightest of its size."""
    return ship.spec.mass_tons or ship.size.min_mass


class ModularCurrentStats:
    """A vessel's current figures. It copies the state, so make a new one after a change."""

    def __init__(self, vessel: ModularVessel) -> None:
        self.state = vessel.state.model_copy(deep=True)
        self.built = vessel.ship
        self._vessel = vessel

    @cached_property
    def modules(self) -> dict[str, FittedModule]:
        spec = self.built.spec
        tables = self.built.tables
        found = {key: FittedModule(tables.modules[key].name, getattr(spec, key)) for key in _COUNTED_MODULES}
        found |= {
            key: FittedModule(f"{kind[:-1].capitalize()} bay", min(1, getattr(spec, key)))
            for kind, key in ORDNANCE.items()
        }
        found |= {
            f"shield-{index}": FittedModule(f"Shield generator ({name.lower()})", 1)
            for index, name in enumerate(self.facings)
        }
        for key, weapon in rows_by_key("weapon", spec.weapons).items():
            name = weapon.label or tables.weapons[weapon.type].name
            stats = weapon_stats(weapon, tables)
            details = (", ".join(stats.traits()), stats.note)
            found[key] = FittedModule(name, weapon.count, part=f"weapons.{weapon.type}", details=details)
        for key, item in tables.equipment.items():
            count = spec.equipment.get(key, 0)
            found[_equipment_key(key)] = FittedModule(item.name, count, part=f"equipment.{key}", details=(item.note,))
        found |= {
            key: FittedModule(each.label or "Custom module", 1)
            for key, each in rows_by_key("custom", spec.custom).items()
        }
        for key, row in tables.backups.items():
            if spec.backups.get(key) or not row.retired:
                name = capitalize_first(row.name.removeprefix("Backup "))
                count = 1 + spec.backups.get(key, 0)
                found.setdefault(key, FittedModule(name, count, is_standard=True, part=f"backups.{key}"))
        return {key: module for key, module in found.items() if module.fitted}

    def working(self, key: str) -> int:
        module = self.modules.get(key)
        return max(0, module.fitted - self.state.damaged.get(key, 0)) if module and not self.state.destroyed else 0

    @cached_property
    def with_working_effects(self) -> ModularCalculation:
        """As built, without the effects of its damaged parts."""
        damaged: Counter[str] = Counter()
        for key, count in self.state.damaged.items():
            module = self.modules.get(key)
            if module and module.part:
                # The hull's own system fails before its backups, which are the parts.
                originals = 1 if module.is_standard else 0
                damaged[module.part] += max(0, min(count, module.fitted) - originals)
        return replace(self.built, damaged_parts=damaged)

    @cached_property
    def ship(self) -> ModularCalculation:
        """Without its damaged modules."""
        counts: dict[str, object] = {key: self.working(key) for key in _COUNTED_MODULES}
        if self.state.docked_tons is not None:
            counts["docked_tons"] = self.state.docked_tons
        return replace(self.with_working_effects, spec=self.built.spec.model_copy(update=counts))

    @property
    def full_hull(self) -> int:
        return performance.hull_hp(self.with_working_effects)

    @property
    def hull(self) -> int:
        return 0 if self.state.destroyed else max(0, self.full_hull - self.state.hull_damage)

    @cached_property
    def facings(self) -> list[str]:
        generators = len(self.built.spec.shields)
        return [shield_facing(index, generators) for index in range(generators)]

    @property
    def generators(self) -> list[int]:
        return [hp * self.working(f"shield-{index}") for index, hp in enumerate(self.built.spec.shields)]

    def max_shield(self, index: int) -> int:
        return floor(self.generators[index] * self.built.tables.numbers.angling_factor)

    @property
    def shields(self) -> list[int]:
        """HP that was angled away outlasts its generator. A refit to smaller generators costs angled HP first."""
        stored = self.state.shields or []
        built = self.built.spec.shields
        held = [
            min(stored[index] if index < len(stored) else hp, self.max_shield(index)) for index, hp in enumerate(built)
        ]
        for index, hp in enumerate(built):
            held[index] -= max(0, min(held[index] - hp, sum(held) - sum(built)))
        return held

    @property
    def angled_shield_hp(self) -> int:
        """The HP that facings hold above their own generators'."""
        return sum(max(0, held - own) for held, own in zip(self.shields, self.generators, strict=True))

    @property
    def outlasting_shield_hp(self) -> int:
        """The angled HP that came from generators that have since been damaged."""
        damaged_generators = sum(self.built.spec.shields) - sum(self.generators)
        return min(self.state.outlasting_shield_hp, self.angled_shield_hp, damaged_generators)

    @property
    def speed(self) -> Exact:
        return 0 if self.state.destroyed else performance.speed(self.ship)

    @property
    def turning(self) -> Exact:
        return 0 if self.state.destroyed else performance.turning(self.ship)

    @property
    def moves(self) -> int:
        return floor(self.state.move_carried + self.speed) if self.speed else 0

    @property
    def turns(self) -> int:
        return floor(self.state.turn_carried + self.turning) if self.turning else 0

    @cached_property
    def docked_tons(self) -> Exact:
        """The vessels in its hangar count toward the tons that its design has docked."""
        craft = self._vessel.load_craft() if self.built.spec.docking_bays else ()
        named = Fraction(sum(map(craft_mass, craft)))
        beyond_design = max(Fraction(0), named - self.built.spec.docked_tons)
        return max(named, self.ship.spec.docked_tons + beyond_design)

    @property
    def free_tons(self) -> Exact:
        ship = replace(self.ship, spec=self.ship.spec.model_copy(update={"docked_tons": self.docked_tons}))
        return performance.cargo_tons(ship) - performance.cargo_used_tons(ship) - self._vessel.cargo_tons

    def ordnance_capacity(self, kind: str) -> int:
        return performance.bay_load(self.built, getattr(self.built.spec, ORDNANCE[kind]))

    def ordnance_left(self, kind: str) -> int:
        used: int = getattr(self.state, f"{kind}_used")
        return max(0, self.ordnance_capacity(kind) - used)

    @property
    def why_no_jump(self) -> str:
        if not self.working("hyperdrives"):
            return "The ship has no working hyperdrive."
        if not (self.working("nav_computers") or self.working("astromech_ports")):
            return "The ship has no working nav computer or astromech port."
        return ""

    @property
    def early_jump(self) -> EarlyJump | None:
        """The odds of jumping now, before the plot is finished."""
        rows = [row for row in in_use(self.built.tables.early_jumps) if row.turns_left <= (self.state.jump_in or 0)]
        return max(rows, key=lambda row: row.turns_left, default=None)


def figures(vessel: ModularVessel) -> dict[str, Figure]:
    stats = ModularCurrentStats(vessel)
    return performance.figures(stats.ship) | {
        "station": performance.is_station(stats.built),
        "hull_hp": stats.hull,
        "speed": stats.speed,
        "turning": stats.turning,
        "shield_hp": sum(stats.shields),
        "moves": stats.moves,
        "turns": stats.turns,
        "jump_in": vessel.state.jump_in,
        **{kind: stats.ordnance_left(kind) for kind in ORDNANCE},
    }
