"""A ship as labelled texts, which the stat block's reader turns into a ship file."""

from dataclasses import dataclass, field

from rules.d6.importer.blocks import LabelledValues, ShipBlock, WeaponBlock
from rules.d6.importer.ships import read_block
from rules.d6.importer.tokens import Token, read_tokens
from rules.d6.importer.vocabulary import exact_label
from rules.d6.tables import D6Tables
from rules.engine.reports import ImportResult
from rules.engine.values import MAX_ROWS, MAX_TEXT_LENGTH

_PARTS_OF_CREW = ("crew", "gunners", "skeleton")


@dataclass
class LabelledWeapon:
    name: str
    values: dict[str, str]


@dataclass
class LabelledShip:
    """Values are keyed by the labels that a stat block prints, such as "Hull". A blank one is not given."""

    name: str
    values: dict[str, str]
    weapons: list[LabelledWeapon] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def read_labelled_ship(ship: LabelledShip, tables: D6Tables) -> ImportResult:
    block = ShipBlock()
    _add_values(block, block, ship.values)
    for weapon in ship.weapons[:MAX_ROWS]:
        block.weapons.append(WeaponBlock(name=weapon.name))
        _add_values(block, block.weapons[-1], weapon.values)
    name = ship.name or ship.values.get("Craft", "")
    if not ship.values.get("Craft"):
        _add_values(block, block, {"Craft": name})
    result = read_block(block, tables)
    assumed = [*ship.assumed, *result.assumed]
    if len(name) > MAX_TEXT_LENGTH:
        assumed.append(f"Its name is cut to {MAX_TEXT_LENGTH} characters.")
    unread = [*result.unread, *ship.unread]
    unread += [f"A weapon past the first {MAX_ROWS}: {weapon.name}" for weapon in ship.weapons[MAX_ROWS:]]
    # The file says which is the name and which the model, so neither is left to the stat block's guesses.
    file = result.ship.as_file()
    file["name"] = name[:MAX_TEXT_LENGTH] or result.ship.name
    model = ship.values.get("Craft", "")
    file["spec"].setdefault("printed", {})["model"] = "" if model == name else model[:MAX_TEXT_LENGTH]
    return ImportResult(result.ship.model_validate(file), assumed, unread)


def _add_values(block: ShipBlock, part: LabelledValues, values: dict[str, str]) -> None:
    for label, value in values.items():
        for token in _tokens(label, value) if value else ():
            part.values[token.label or "other"].append(token)
            block.tokens.append(token)


def _tokens(label: str, value: str) -> list[Token]:
    """A value stays whole whatever it holds, except a crew like "4, gunners: 2, skeleton: 1/+10"."""
    text = f"{label}: {value}"
    if label == "Crew" and ":" in value:
        parts = list(read_tokens(text))
        if all(part.label in _PARTS_OF_CREW for part in parts):
            return parts
    return [Token(exact_label(label), value, text)]
