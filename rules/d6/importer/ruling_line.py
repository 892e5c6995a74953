"""The line of our own text that holds a ship's rulings, which change its price."""

from typing import Any

from rules.d6.spec import D6Rulings
from rules.engine.display import number


def rulings_text(rulings: D6Rulings | None) -> str:
    """Such as "sensor dice = highest; mass floor = 0.5". Empty if there are none."""
    chosen = {name: value for name, value in (rulings or ()) if value is not None}
    return "; ".join(
        f"{name.replace('_', ' ')} = {value if isinstance(value, str) else number(value)}"
        for name, value in chosen.items()
    )


def read_rulings(text: str) -> dict[str, Any]:
    chosen: dict[str, Any] = {}
    for entry in text.split("; "):
        name, _, value = entry.partition(" = ")
        chosen[name.replace(" ", "_")] = float(value.replace(",", "")) if value[:1].isdigit() else value
    # A ValidationError is a ValueError, so a line that was mistyped is left unread.
    return D6Rulings.model_validate(chosen).model_dump(mode="json", exclude_none=True)
