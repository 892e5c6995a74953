"""Finds the ships in an import that their importer already has."""

import json
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from designs.access import own_designs, visible_designs
from designs.models import Design, Membership
from shipyard.accounts.models import User


class ExistingShips:
    """The ships with these names in My ships, or in a campaign: all of them for a GM, and a player's own."""

    def __init__(self, user: User | None, member: Membership | None, names: Iterable[str]) -> None:
        designs = visible_designs(member) if member else own_designs(user).filter(trashed=None)
        if member and not member.is_gm:
            designs = designs.filter(owner_id=member.user_id)
        self._by_digest: dict[bytes, list[Design]] = defaultdict(list)
        self.names: set[str] = set()
        namesakes = designs.filter(name__in=set(names)).only("name", "file", "total", "notes", "packed_tags")
        for design in namesakes.iterator(chunk_size=100):
            self._by_digest[_digest(design.file)].append(design)
            self.names.add(design.name)
            # Thousands of ships may share a name, and their files are large.
            del design.file

    def with_file(self, file: dict[str, Any]) -> list[Design]:
        return self._by_digest.get(_digest(file), [])

    def covers(self, new: Design) -> bool:
        """Whether skipping it would lose nothing: no part, price, note or tag."""
        return any(
            old.total == new.total and _words(new.notes) in _words(old.notes) and set(new.tags) <= set(old.tags)
            for old in self.with_file(new.file)
        )


def _words(notes: str) -> str:
    return " ".join(notes.split())


def _digest(file: dict[str, Any]) -> bytes:
    """Leaves out what Shipyard or a campaign fills in: rows' ids, parts' places in the drawing, and the budget."""
    spec = {
        name: [_without_id(row) for row in value] if isinstance(value, list) else value
        for name, value in file["spec"].items()
    }
    appearance = {**(file.get("appearance") or {}), "positions": None}
    compared = file | {"spec": spec, "appearance": appearance, "budget": None}
    return sha256(json.dumps(compared, sort_keys=True).encode()).digest()


def _without_id(row: Any) -> Any:
    return row | {"id": None} if isinstance(row, dict) else row
