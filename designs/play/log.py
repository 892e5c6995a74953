"""The log as one reader may see it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from designs.access import PlayAccess
from designs.models import UNDONE_BY_GM_TITLE, Encounter, PlayAction, Vessel
from designs.play.actions import may_undo
from rules.engine.display import capitalize_first
from rules.play.action_context import LogLine, Visibility

ACTIONS_PER_PAGE = 50
_VESSEL_PLACEHOLDER = re.compile(r"⟦([0-9a-f]{32})⟧")
LAUNCH_TITLE = "Launch"
DOCK_TITLE = "Dock"
_UNSEEN = "an unseen vessel"


class VisibleLogLine(NamedTuple):
    text: str
    dice: list[tuple[int, bool]]


class VisibleAction(NamedTuple):
    action: PlayAction
    title: str
    # Blank for the clock.
    who: str
    lines: list[VisibleLogLine]
    # Blank unless this reader can undo it now.
    undo_url: str


class LogReader:
    """Filters log lines, and fills in vessels' names, for one user."""

    def __init__(self, access: PlayAccess, ids: Iterable[str]) -> None:
        self.access = access
        found = access.vessels.filter(pk__in=set(ids)).only("name", "player_controlled", "revealed")
        self._vessels: dict[str, Vessel] = {vessel.pk.hex: vessel for vessel in found}

    def visibility(self, key: str) -> Visibility:
        return self.access.visibility(self._vessels[key]) if key in self._vessels else Visibility.NOTHING

    def insert_names(self, text: str) -> str:
        def name(match: re.Match[str]) -> str:
            is_first = bool(re.fullmatch(r"(\d+\. )?", text[: match.start()]))
            return str(self._vessels.get(match[1]) or (capitalize_first(_UNSEEN) if is_first else _UNSEEN))

        return _VESSEL_PLACEHOLDER.sub(name, text)

    def lines(self, action: PlayAction) -> Iterator[VisibleLogLine]:
        actor = action.vessel_id.hex if action.vessel_id else ""
        for line in map(LogLine.model_validate, action.log_lines):
            visibility = self.visibility(line.about)
            if visibility >= line.visibility and self.visibility(actor) >= line.actor_visibility:
                yield VisibleLogLine(self.insert_names(line.text), line.dice)
            # A hidden attacker gets the fallback line. A hidden bystander isn't mentioned at all.
            elif line.fallback and (visibility or line.about == actor):
                yield VisibleLogLine(self.insert_names(line.fallback), [])


def insert_vessel_names(access: PlayAccess, message: str) -> str:
    return LogReader(access, _VESSEL_PLACEHOLDER.findall(message)).insert_names(message)


def _without_hidden_craft(access: PlayAccess, play_actions: QuerySet[PlayAction]) -> QuerySet[PlayAction]:
    """A launch or a docking is in its carrier's log too, where it would give away a hidden craft."""
    if access.is_gm:
        return play_actions
    return play_actions.filter(~Q(title__in=(LAUNCH_TITLE, DOCK_TITLE)) | Q(vessel__in=access.vessels))


def vessel_actions(access: PlayAccess, vessel: Vessel) -> QuerySet[PlayAction]:
    """Newest first. The reader must see the whole vessel."""
    return _without_hidden_craft(access, vessel.play_actions.select_related("actor", "vessel"))


def encounter_actions(access: PlayAccess, encounter: Encounter) -> QuerySet[PlayAction]:
    """Those that touched a vessel that the reader sees all of, and those done in the open. Newest first."""
    play_actions = encounter.play_actions.select_related("actor", "vessel")
    if access.is_gm:
        return play_actions
    fully_visible = access.vessels.filter(Q(player_controlled=True) | Q(revealed=Visibility.EVERYTHING))
    touches_one = Exists(fully_visible.filter(play_actions=OuterRef("pk")))
    play_actions = _without_hidden_craft(access, play_actions)
    return play_actions.filter(touches_one | Q(is_public=True, vessel__in=access.vessels))


def visible_actions(
    access: PlayAccess, play_actions: Iterable[PlayAction], *, offer_undo: bool = False
) -> list[VisibleAction]:
    """With `offer_undo`, the actions must come newest first, and the newest not yet undone gets an undo URL."""
    play_actions = list(play_actions)
    vessel_ids: set[str] = set()
    for action in play_actions:
        vessel_ids.update(action.before, _VESSEL_PLACEHOLDER.findall(str(action.log_lines)))
    reader = LogReader(access, vessel_ids)
    newest = next((action for action in play_actions if not action.undone), None) if offer_undo else None
    found = []
    for action in play_actions:
        if action.undone and action.by_gm and not access.is_gm:
            found.append(VisibleAction(action, UNDONE_BY_GM_TITLE, "", [], ""))
            continue
        key = action.vessel_id.hex if action.vessel_id else ""
        title = action.title
        who = reader.insert_names(f"⟦{key}⟧") if key else ""
        if key and reader.visibility(key) is not Visibility.EVERYTHING:
            title = f"{who} acts"
            who = ""
        undo_url = ""
        if action is newest and may_undo(access, action):
            undo_url = reverse("vessel-undo", args=[UUID(key or next(iter(action.before))), action.token])
        found.append(VisibleAction(action, title, who, list(reader.lines(action)), undo_url))
    return found
