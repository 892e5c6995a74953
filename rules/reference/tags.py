"""The tags that the chapters in templates/rules/chapters/ are written with."""

from django.template import Context, Library
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.engine.custom_rules.sentences import rule_sentence
from rules.engine.tables import Origin, column_of
from rules.reference.chapter import Chapter, Heading
from rules.reference.grids import build_grid, cell_text

register = Library()


@register.simple_tag(takes_context=True)
def part(context: Context, title: str) -> SafeString:
    """Starts a group of rules."""
    context["chapter"].contents.append((title, []))
    return format_html('<h2 class="rule-part">{}</h2>', title)


@register.simple_block_tag(takes_context=True)
def rule(context: Context, content: str, anchor: str, title: str) -> SafeString:
    """One rule, followed by the constants that its text quotes."""
    chapter: Chapter = context["chapter"]
    chapter.contents[-1][1].append(Heading(anchor, title))
    rows = [chapter.tables.table("constants")[key] for key in dict.fromkeys(chapter.quoted_constants)]
    chapter.quoted_constants.clear()
    constants = [(row, cell_text(chapter.tables, row, "value")) for row in rows]
    return chapter.include("parts/rule.html", anchor=anchor, title=title, content=content, constants=constants)


@register.simple_block_tag
def ruling(content: str) -> SafeString:
    """What Shipyard decided where the text is silent or unclear."""
    return format_html('<p class="ruling"><strong>Ruling</strong> {}</p>', content)


@register.simple_tag(takes_context=True, name="n")
def constant(context: Context, key: str) -> SafeString:
    """A constant's live value."""
    chapter: Chapter = context["chapter"]
    chapter.quoted_constants.append(key)
    row = chapter.tables.table("constants")[key]
    value = format_html("<b>{}</b>", cell_text(chapter.tables, row, "value"))
    if row.origin == Origin.SOURCE:
        return value
    # The template's final newline would put a space before any punctuation that follows.
    marks = chapter.include("parts/marks.html", row=row).strip()
    return format_html("{} {}", value, SafeString(marks))


@register.simple_tag(takes_context=True)
def table(context: Context, name: str, columns: str = "", title: str = "") -> SafeString:
    """A table, or the chosen columns of it. Its first appearance has the anchor and the rows' notes."""
    chapter: Chapter = context["chapter"]
    is_first = name not in chapter.anchored_tables
    chapter.anchored_tables.add(name)
    grid = build_grid(chapter.tables, name, columns.split())
    return chapter.include(
        "parts/table.html",
        name=name,
        title=title or chapter.tables.row_types()[name].plural,
        grid=grid if is_first else grid.without_blank_rows(),
        is_first=is_first,
        edit_link=chapter.edit_links.get(name),
    )


@register.simple_tag(takes_context=True)
def rule_list(context: Context, name: str) -> SafeString:
    """The effects or the limits, each as a sentence."""
    chapter: Chapter = context["chapter"]
    rows = getattr(chapter.tables, name).values()
    return chapter.include(
        "parts/rule_list.html",
        name=name,
        title=chapter.tables.row_types()[name].plural,
        rules=[(row, rule_sentence(row, chapter.tables)) for row in rows],
        edit_link=chapter.edit_links.get(name),
    )


@register.simple_tag(takes_context=True)
def switches(context: Context) -> SafeString:
    """Each switch with its setting, and the others that it could have."""
    chapter: Chapter = context["chapter"]
    settings = [
        (row, cell_text(chapter.tables, row, "value"), column_of(type(row), "value", row.key).choices)
        for row in chapter.tables.table("switches").values()
    ]
    return chapter.include("parts/switches.html", switches=settings, edit_link=chapter.edit_links.get("switches"))
