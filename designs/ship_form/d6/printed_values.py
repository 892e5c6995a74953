"""The fields for a book's own values, and what the rules would give in their place."""

from designs.common.builder_fields import BuilderText
from designs.ship_form.layout import FieldGroup, FormSection
from designs.ship_form.systems import FormHints
from rules.d6 import printed, stats
from rules.d6.crew_skills import SKILLS, crew_dice
from rules.d6.pricing import D6Calculation
from rules.engine.display import counted, number


def weapon_fields() -> tuple[BuilderText, ...]:
    return (
        BuilderText("crew", "Printed crew"),
        BuilderText("space_range", "Printed range"),
        BuilderText("atmosphere_range", "Atmosphere range", "Like 100-300/1.2/2.5 km"),
    )


def section() -> FormSection:
    fields = FieldGroup(
        BuilderText("printed.model", "Model", "If the ship has a name of its own", span=2),
        BuilderText("printed.source", "Source book", span=2),
        BuilderText("printed.atmosphere", "Atmosphere", span=2),
        BuilderText("printed.skeleton_crew", "Skeleton crew", "Like 1/+5", span=2),
        BuilderText("printed.crew_skills", "Crew skills", "Like piloting 4D+1, gunnery 4D", span=2),
        BuilderText("printed.carried_craft", "Carried craft", span=2),
        note="As a book prints them, for the stat block and play. They change no price. Blank follows the rules.",
        style="pairs",
    )
    summary = (
        "{printed.model}",
        "{printed.source}",
        "Atmosphere {printed.atmosphere}",
        "Skeleton crew {printed.skeleton_crew}",
        "{printed.crew_skills}",
        "{printed.carried_craft}",
    )
    return FormSection("printed", "Book values", fields, short="Book", summary=summary)


def add_hints(calculation: D6Calculation, form: FormHints) -> None:
    _atmosphere(calculation, form)
    _weapons(calculation, form)
    if calculation.spec.printed.crew_skills:
        dice = crew_dice(calculation)
        ratings = ", ".join(f"{skill} {dice[skill]}" for skill in SKILLS if skill in dice)
        form.hints["printed.crew_skills"] = f"Read as {ratings}" if dice else "Shown as it is: it gives no skill's dice"


def _atmosphere(calculation: D6Calculation, form: FormHints) -> None:
    field = "printed.atmosphere"
    line = calculation.spec.printed.atmosphere
    space = stats.space(calculation)
    from_table = printed.table_air_speed(calculation, space)
    from_book = printed.read_air_speed(line)
    form.placeholders[field] = str(from_table or "")
    if not calculation.spec.atmospheric:
        form.hints[field] = "Ignored, as the ship doesn't fly in atmosphere"
    elif not line:
        form.hints[field] = "Move; km/h"
    elif from_book and from_book == from_table:
        form.hints[field] = "The same as the rules give"
    else:
        form.hints[field] = f"The rules give {from_table or 'none'} at Space {space:,}"
        if from_book:
            # The section is folded, so this is also said beside Space, where an edit may outdate the printed speed.
            by_the_rules = f"{from_table.kmh:,}" if from_table else "none"
            form.hints["atmospheric"] = f"{from_book.kmh:,} km/h as printed; the rules give {by_the_rules}"
        else:
            form.hints[field] += ". Play uses that, as this has no speed in it"


def _weapons(calculation: D6Calculation, form: FormHints) -> None:
    for index, weapon in enumerate(calculation.spec.weapons):
        field = f"weapons.{index}"
        if not (row := calculation.tables.weapons.get(weapon.type or "")):
            continue
        form.placeholders[f"{field}.space_range"] = row.range
        form.placeholders[f"{field}.crew"] = number(row.gunners)
        differences = []
        if weapon.space_range and weapon.space_range.replace(" ", "") != row.range:
            form.hints[f"{field}.space_range"] = f"The rules give {row.range or 'none'}"
            differences.append("range")
        if weapon.crew and printed.weapon_gunners(weapon, row) != weapon.count * row.gunners:
            form.hints[f"{field}.crew"] = f"The rules give {counted(row.gunners, 'gunner')} a mount"
            differences.append("crew")
        if differences:
            form.hints[f"{field}.type"] += f" · {' and '.join(differences)} as printed, not the type's"
