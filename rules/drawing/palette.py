"""The colours of palette.toml, by the names that a Pen takes.

Hulls use "light", "mid" and "dark". A part uses "tint", the paler "wash" and the darker "deep",
which follow its category. "livery" is the colour that the user picked.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

Theme = Literal["light", "dark"]
# "jump" covers sensors too. A part is given "error" or "line" when it is in error or damaged.
Category = Literal["drive", "jump", "hold", "weapon", "cabin", "armor", "gold", "error", "line"]

_PALETTE = tomllib.loads(Path(__file__).with_name("palette.toml").read_text(encoding="utf-8"))
FINISHES = tuple(_PALETTE["finishes"])
# Names, by key.
LIVERIES: dict[str, str] = {key: livery["name"] for key, livery in _PALETTE["liveries"].items()}
DEFAULT_LIVERY = "gold"


@cache
def theme_colours(theme: Theme, finish: str = "") -> dict[str, str]:
    colours = dict(_PALETTE["themes"][theme])
    for key, livery in _PALETTE["liveries"].items():
        colours[f"livery-{key}"] = livery[theme]
    if finish:
        colours |= _PALETTE["finishes"][finish][theme]
    return colours


@cache
def category_colours(theme: Theme, category: Category) -> dict[str, str]:
    colours = theme_colours(theme)
    tint = _mix(colours[category], colours["text"], 0.9)
    wash = _mix(tint, colours["pale"], 0.7 if category == "error" else 0.38)
    return {"tint": tint, "wash": wash, "deep": _mix(tint, colours["void"], 0.5)}


def _mix(first: str, second: str, share: float) -> str:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in channels).hex()
