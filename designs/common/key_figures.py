"""A ship's key figures as they are stored, so that a list shows and sorts them without pricing any ship."""

from typing import Any

from rules.engine.key_figures import KeyFigure, KeyFigures


def pack_key_figures(figures: KeyFigures[KeyFigure]) -> dict[str, dict[str, Any]]:
    packed: dict[str, dict[str, Any]] = {}
    for name, figure in figures._asdict().items():
        packed[name] = {"text": figure.text, "detail": figure.detail}
        # Left out, because databases disagree on how a JSON null sorts.
        if figure.rank is not None:
            packed[name]["rank"] = float(figure.rank)
    return packed


def label_key_figures(packed: dict[str, dict[str, Any]], labels: KeyFigures[str]) -> list[dict[str, Any]]:
    """For a template: each figure's name, label, text and detail."""
    unknown = {"text": "–", "detail": ""}
    return [{"name": name, "label": label} | packed.get(name, unknown) for name, label in labels._asdict().items()]
