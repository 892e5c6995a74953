"""The log as one reader may see it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from designs.access import PlayAccess
from designs.models import UNDONE_BY_GM_TITLE, PlayAction, Vessel
from designs.play.actions import may_undo
from rules.engine.display import capitalize_first
from rules.play.action_context import LogLine, Visibility

_VESSEL_PLACEHOLDER = re.compile(r"⟦([0-9a-f]{32})⟧")
_UNSEEN = "an unseen vessel"


class VisibleLogLine(NamedTuple):
    text: str
    dice: list[tuple[int, bool]]


class VisibleAction(NamedTuple):
    deed: PlayAction
    title: str
    # Blank for the clock.
    who: str
    lines: list[VisibleLogLine]
    # Blank unless this reader can undo it now.
    undo_url: str


class LogReader:
    def __init__(self, access: PlayAccess, ids: Iterable[str]) -> None:
        self.access = access
        found = access.vessels.filter(pk__in=set(ids)).only("name", "player_controlled", "revealed")
        self._vessels: dict[str, Vessel] = {vessel.pk.hex: vessel for vessel in found}

    def sight(self, key: str) -> Visibility:
        return self.access.sight(self._vessels[key]) if key in self._vessels else Visibility.NOTHING

    def named(self, text: str) -> str:
        def name(match: re.Match[str]) -> str:
            is_first = bool(re.fullmatch(r"(\d+\. )?", text[: match.start()]))
            return str(self._vessels.get(match[1]) or (capitalize_first(_UNSEEN) if is_first else _UNSEEN))

        return _VESSEL_PLACEHOLDER.sub(name, text)

    def lines(self, deed: PlayAction) -> Iterator[VisibleLogLine]:
        actor = deed.vessel_id.hex if deed.vessel_id else ""
        for told in map(LogLine.model_validate, deed.told):
            sight = self.sight(told.about)
            if sight >= told.sight and self.sight(actor) >= told.sight_of_actor:
                yield VisibleLogLine(self.named(told.text), told.dice)
            # A hidden attacker is felt. A hidden bystander is not spoken of.
            elif told.instead and (sight or told.about == actor):
                yield VisibleLogLine(self.named(told.instead), [])


def insert_vessel_names(access: PlayAccess, message: str) -> str:
    return LogReader(access, _VESSEL_PLACEHOLDER.findall(message)).named(message)


def visible_actions(
    access: PlayAccess, play_actions: Iterable[PlayAction], *, from_the_top: bool = False
) -> list[VisibleAction]:
    """Newest first. With `from_the_top`, the newest that still stands offers its undo."""
    play_actions = list(play_actions)
    reader = LogReader(
        access, (key for deed in play_actions for key in (*deed.before, *_VESSEL_PLACEHOLDER.findall(str(deed.told))))
    )
    newest = next((deed for deed in play_actions if not deed.undone), None) if from_the_top else None
    found = []
    for deed in play_actions:
        if deed.undone and deed.by_gm and not access.is_gm:
            found.append(VisibleAction(deed, UNDONE_BY_GM_TITLE, "", [], ""))
            continue
        key = deed.vessel_id.hex if deed.vessel_id else ""
        title = deed.title
        who = reader.named(f"⟦{key}⟧") if key else ""
        if key and reader.sight(key) is not Visibility.EVERYTHING:
            title = f"{who} acts"
            who = ""
        undo_url = ""
        if deed is newest and may_undo(access, deed):
            undo_url = reverse("vessel-undo", args=[UUID(key or next(iter(deed.before))), deed.token])
        found.append(VisibleAction(deed, title, who, list(reader.lines(deed)), undo_url))
    return found
