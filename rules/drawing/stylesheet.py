"""Writes the palette as CSS: python -m rules.drawing.stylesheet > static/css/drawing.css"""

from textwrap import indent
from typing import get_args

from rules.drawing.palette import FINISHES, Category, Theme, category_colours, theme_colours

HEADER = "/* Made from rules/drawing/palette.toml by `python -m rules.drawing.stylesheet`. Don't edit. */\n"


def stylesheet() -> str:
    rules = [HEADER, _variables("light")]
    rules.append(f"@media screen and (prefers-color-scheme: dark) {{\n{indent(_variables('dark'), '  ')}}}\n")
    for name in theme_colours("light") | category_colours("light", "drive"):
        for css_property in ("fill", "stroke"):
            rules.append(f".{css_property}-{name} {{ {css_property}: var(--drawing-{name}); }}\n")
        rules.append(f".stop-color-{name} {{ stop-color: var(--drawing-{name}); }}\n")
    return "".join(rules)


def _variables(theme: Theme) -> str:
    base = theme_colours(theme)
    rules = [_rule(".ship-drawing", base)]
    for finish in FINISHES:
        changed = {name: value for name, value in theme_colours(theme, finish).items() if value != base[name]}
        rules.append(_rule(f".ship-drawing.finish-{finish}", changed))
    for category in get_args(Category):
        rules.append(_rule(f".ship-drawing .category-{category}", category_colours(theme, category)))
    return "".join(rules)


def _rule(selector: str, colours: dict[str, str]) -> str:
    declarations = "".join(f"  --drawing-{name}: {value};\n" for name, value in colours.items())
    return f"{selector} {{\n{declarations}}}\n"


if __name__ == "__main__":
    print(stylesheet(), end="")
