"""Reads uploaded ship files and zips of them, one ship at a time, so that a bad one stops the work at once."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath
from typing import Annotated, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pydantic import Field, TypeAdapter

from designs.common.tags import parse_tags
from designs.exchange.export_files import MANIFEST, MAX_FILES
from designs.services.uploaded_ships import notes_and_tags_in
from rules.engine.file_formats import is_zip
from rules.engine.input_errors import InputError, InvalidInput, quoted
from rules.engine.ship import MAX_NOTES_LENGTH, Ship
from rules.engine.values import MAX_BYTES
from rules.reader import UNKNOWN_JSON, looks_like_ship_file, read_json, read_ship

_MAX_UNPACKED_BYTES = 150 * MAX_BYTES
_MAX_ZIP_ENTRIES = 70_000
_MAX_MANIFEST_BYTES = 20 * MAX_BYTES
_MAX_MANIFEST_TOKENS = 200_000
_ZIP_ENTRY_SIGNATURE = b"PK\x01\x02"
_STRING_OR_COMMA = re.compile(rb',|"(?:[^"\\]++|\\.)*+"?')
# What else an account's download, or a Mac's zip, holds, in any folder.
_NOT_SHIPS = re.compile(r"(?:^|[/\\])(?:__macosx[/\\]|(?:\.|revisions[/\\]|editions[/\\])[^/\\]*+$)")
_ACCOUNT = "account.json"
_DAMAGED = InputError("", "This zip is damaged, or has a password.")
_BAD_MANIFEST = InputError(MANIFEST, "Its notes or tags can't be read. Take it out of the zip.")

_ShortText = Annotated[str, Field(max_length=1000)]


@dataclass(frozen=True, slots=True)
class _ManifestEntry:
    notes: Annotated[str, Field(max_length=MAX_NOTES_LENGTH)] = ""
    tags: Annotated[tuple[_ShortText, ...], Field(fail_fast=True)] = ()


@dataclass(frozen=True, slots=True)
class _AccountShip(_ManifestEntry):
    file: _ShortText = ""


@dataclass(frozen=True, slots=True)
class _Account:
    ships: Annotated[tuple[_AccountShip, ...], Field(fail_fast=True)] = ()


_ACCOUNT_FILE = TypeAdapter(_Account)
_MANIFEST_ENTRIES = TypeAdapter(dict[_ShortText, _ManifestEntry])


class IncomingShip(NamedTuple):
    source: str
    ship: Ship
    notes: str = ""
    tags: tuple[str, ...] = ()


def errors_in_file(name: str, invalid: InvalidInput) -> InvalidInput:
    return InvalidInput(*(InputError(quoted(name), str(fault)) for fault in invalid.faults[:3]))


def read_files(files: list[tuple[str, bytes]]) -> Iterator[IncomingShip]:
    """Takes names and contents. Raises InvalidInput."""
    # Counted in the bytes, because ZipFile builds an object for every entry as it opens.
    if sum(raw.count(_ZIP_ENTRY_SIGNATURE) for _, raw in files) > _MAX_ZIP_ENTRIES:
        raise InvalidInput(InputError("", f"Zips can hold {_MAX_ZIP_ENTRIES:,} files of any kind at once."))
    zips = [_ShipZip(raw) for _, raw in files if is_zip(raw)]
    loose = [(name, raw) for name, raw in files if not is_zip(raw)]
    if sum(each.unpacked_bytes for each in zips) > _MAX_UNPACKED_BYTES:
        raise InvalidInput(InputError("", f"Zips can unpack to at most {_MAX_UNPACKED_BYTES // MAX_BYTES} MB at once."))
    if len(loose) + sum(len(each.ships) for each in zips) > MAX_FILES:
        raise InvalidInput(InputError("", f"There are over {MAX_FILES:,} ship files here. Load them in parts."))
    for name, raw in loose:
        yield _read_file(name, raw)
    for each in zips:
        yield from each.incoming_ships()


def _read_file(name: str, raw: bytes) -> IncomingShip:
    try:
        document = read_json(raw)
        if isinstance(document, dict) and not looks_like_ship_file(document):
            raise InvalidInput(UNKNOWN_JSON)
        ship = read_ship(document)
        notes, tags = notes_and_tags_in(ship)
        return IncomingShip(name, ship, notes, tuple(tags))
    except InvalidInput as invalid:
        raise errors_in_file(name, invalid) from None


def _path(member: ZipInfo) -> PurePosixPath:
    # Windows PowerShell writes backslashes.
    return PurePosixPath(member.filename.replace("\\", "/"))


def _is_ship_or_manifest(member: ZipInfo) -> bool:
    name = member.filename.lower()
    return name.endswith((".json", ".json.txt")) and not _NOT_SHIPS.search(name)


def _count_tokens(raw: bytes) -> int:
    """Up to just past the limit, and without parsing, which takes many times the size of a file of tiny values."""
    return sum(1 for _ in islice(_STRING_OR_COMMA.finditer(raw), _MAX_MANIFEST_TOKENS + 1))


class _ShipZip:
    def __init__(self, raw: bytes) -> None:
        try:
            self.archive = ZipFile(io.BytesIO(raw))
        except Exception as fault:  # Each way of being damaged has an error of its own.
            raise InvalidInput(_DAMAGED) from fault
        members = list(filter(_is_ship_or_manifest, self.archive.infolist()))
        # zipfile unpacks the other methods whole, however little is asked for.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise InvalidInput(
                InputError("", "This zip has an unusual kind of compression. Pack it again with Deflate.")
            )
        # A ship called Account has that file's name too, but lies in a library's zip.
        libraries = {_path(member).parent for member in members if _path(member).name == MANIFEST}
        self.manifests: list[ZipInfo] = []
        self.accounts: list[ZipInfo] = []
        self.ships: list[ZipInfo] = []
        for member in members:
            path = _path(member)
            if path.name == MANIFEST:
                self.manifests.append(member)
            elif path.name == _ACCOUNT and path.parent not in libraries:
                self.accounts.append(member)
            else:
                self.ships.append(member)
        self.unpacked_bytes = sum(member.file_size for member in members)

    def incoming_ships(self) -> Iterator[IncomingShip]:
        entries = self._account_entries() | self._manifest_entries()
        for member in self.ships:
            incoming = _read_file(member.filename, self._unpack(member, MAX_BYTES + 1))
            entry = entries.get(_path(member).name, _ManifestEntry())
            try:
                tags = parse_tags(entry.tags)
            except ValueError:
                raise InvalidInput(_BAD_MANIFEST) from None
            yield incoming._replace(notes=incoming.notes or entry.notes, tags=incoming.tags or tuple(tags))

    def _unpack(self, member: ZipInfo, max_bytes: int) -> bytes:
        try:
            with self.archive.open(member) as file:
                return file.read(max_bytes)
        except Exception as fault:
            raise InvalidInput(_DAMAGED) from fault

    def _account_entries(self) -> dict[str, _ManifestEntry]:
        """Only a download from 0.1.0 needs these, so an account with a long history is not refused for them."""
        if not self.accounts:
            return {}
        raw = self._unpack(self.accounts[0], _MAX_MANIFEST_BYTES)
        if _count_tokens(raw) > _MAX_MANIFEST_TOKENS:
            return {}
        try:
            ships = _ACCOUNT_FILE.validate_json(raw).ships
        except ValueError:
            return {}
        return {PurePosixPath(ship.file).name: ship for ship in ships}

    def _manifest_entries(self) -> dict[str, _ManifestEntry]:
        if sum(member.file_size for member in self.manifests) > _MAX_MANIFEST_BYTES:
            raise InvalidInput(_BAD_MANIFEST)
        entries: dict[str, _ManifestEntry] = {}
        tokens = 0
        for member in self.manifests:
            raw = self._unpack(member, _MAX_MANIFEST_BYTES)
            tokens += _count_tokens(raw)
            if tokens > _MAX_MANIFEST_TOKENS:
                raise InvalidInput(_BAD_MANIFEST)
            try:
                entries |= _MANIFEST_ENTRIES.validate_json(raw)
            except ValueError:
                raise InvalidInput(_BAD_MANIFEST) from None
        return entries
