"""Splits a line that holds several stats but has at most one colon."""

import re
from collections.abc import Iterator

from rules.d6.importer.vocabulary import MAX_LABEL_LENGTH, exact_label

_BETWEEN_LABELS = re.compile(r" ?[/&,] ?| and ")
_BETWEEN_VALUES = (" / ", "/", "; ", ", ", " & ", " and ")
# A stat's name before its figure, after a separator or another figure.
_INNER_LABEL = re.compile(
    r"(?:[,;|/] ?| and |(?<=[0-9D]) (?=[A-Z]))((?i:[a-z]{4,16}(?: capacity| multiplier)?)) (?=[+xX×-]?[0-9])"
)
_INNER_LABELS = (
    *("hull", "shields", "maneuverability", "space", "hyperdrive"),
    *("length", "crew", "passengers", "cargo", "consumables"),
)
_MAX_LENGTH = 300


def joint_labels(line: str) -> list[str]:
    """The labels of a line such as "Hull/Shields: 4D/2D", as they are written."""
    head, colon, _ = line[:MAX_LABEL_LENGTH].partition(":")
    names = _BETWEEN_LABELS.split(head.strip())
    labels = {exact_label(name) for name in names}
    is_joint = colon and len(labels) == len(names) > 1 and None not in labels and not exact_label(head)
    return names if is_joint else []


def joint_values(names: list[str], text: str) -> list[str] | None:
    """A value for each label: by name where the values are named, and otherwise in order."""
    labels = [exact_label(name) for name in names]
    for separator in _BETWEEN_VALUES:
        parts = [part.strip() for part in text.split(separator)]
        if len(parts) != len(names) or not all(parts):
            continue
        named = dict(map(_named_value, parts))
        if named.keys() == set(labels):
            return [named[label] for label in labels]
        if not named.keys() & set(labels):
            return parts
    return None


def _named_value(part: str) -> tuple[str | None, str]:
    """Reads "hull 4D", "hull: 4D", "4D hull" or "4D (hull)"."""
    first, _, rest = part.partition(" ")
    if label := exact_label(first.rstrip(":")):
        return label, rest
    rest, _, last = part.rpartition(" ")
    return exact_label(last), rest


def inner_stats(label: str | None, value: str) -> Iterator[re.Match[str]]:
    """Where other stats begin in a value such as "4D, shields 2D". What is in brackets is only a remark."""
    if label in _INNER_LABELS and len(value) <= _MAX_LENGTH:
        for match in _INNER_LABEL.finditer(value):
            before = value[: match.start()]
            is_in_brackets = any(before.count(left) > before.count(right) for left, right in ("()", "[]"))
            if (inner := exact_label(match[1])) in _INNER_LABELS and inner != label and not is_in_brackets:
                yield match
