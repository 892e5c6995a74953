"""The printed values that no other panel of a play sheet shows."""

from collections.abc import Iterator

from rules.d6.spec import PrintedValues
from rules.engine.reports import fact
from rules.play.controls import PlayPanel


def book_panels(printed: PrintedValues) -> Iterator[PlayPanel]:
    lines = {
        "Crew skill": printed.crew_skills,
        "Skeleton crew": printed.skeleton_crew,
        "Carried craft": printed.carried_craft,
    }
    # As a working, since a line may be too long to stand beside its label.
    if facts := [fact(label, "", text) for label, text in lines.items() if text]:
        yield PlayPanel("Book values", "crew", facts)
