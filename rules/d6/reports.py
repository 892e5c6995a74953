"""The D6 crew roster and engineering figures, each with its working."""

from collections.abc import Iterable, Iterator

from rules.d6 import engineering, roster
from rules.d6.pricing import D6Calculation
from rules.d6.tables import CrewPost
from rules.engine.arithmetic import divide_up
from rules.engine.display import counted, fraction, number, percent
from rules.engine.reports import Fact, ReportSection, Suggestion, fact
from rules.engine.sheet import ROUNDING
from rules.engine.tables import in_use, origin_of


def mass_working(calculation: D6Calculation) -> str:
    basis = "Independent systems" if calculation.switches.mass_from == "class-price" else "list prices"
    working = f"{number(calculation.mass_basis, 2)} ({basis}) ÷ {number(calculation.tables.numbers.mass_divisor)}"
    floor = calculation.switches.mass_floor
    return f"{working}, and at least {number(floor)}" if floor else working


def crew(calculation: D6Calculation) -> Iterator[ReportSection]:
    numbers = calculation.tables.numbers
    minimum = roster.advised_roster(calculation, "minimum")
    usual = roster.advised_roster(calculation, "usual")
    facts = [
        Fact(
            post.name,
            (number(minimum.posts[post.key]), number(usual.posts[post.key])),
            _ratio(post),
            post.origin,
        )
        for post in in_use(calculation.tables.posts)
    ]
    carried = f"{numbers.hangar_crew_factor} × the {roster.carried_crew(calculation):,} crew of carried craft"
    per_engineer = f"one per {number(numbers.credits_per_engineer)} credits of Dependent systems"
    specialists = (
        ("Gunners", roster.gunners(calculation), "by each mount's type"),
        ("Engineers", roster.engineers(calculation), per_engineer),
        ("Hangar crew and pilots", roster.hangar_crew(calculation), carried),
        ("Passenger service", roster.stewards(calculation), "by grade, each rounded up"),
    )
    facts += [Fact(name, (number(count),) * 2, working) for name, count, working in specialists if count]
    facts.append(
        Fact("Total", (number(minimum.total), number(usual.total)), f"this ship has {calculation.spec.crew.total:,}")
    )
    note = "The roster is advice. Only the crew that you enter is charged."
    if calculation.ship_class.scale != "capital":
        note = "This roster is meant for large ships. On a hull this small, one person fills several posts."
    suggestions = [
        Suggestion(f"Berth the {name} ({version.total:,})", "crew.berthed", number(version.total))
        for name, version in (("minimum", minimum), ("usual", usual))
    ]
    yield ReportSection("Advised roster", "roster", facts, ("Minimum", "Usual"), note, suggestions)


def _ratio(post: CrewPost) -> str:
    if not post.one_per:
        return ""
    fixed = f"{post.usual:,}" if post.minimum == post.usual else f"{post.minimum:,} or {post.usual:,}"
    base = f"{fixed}, plus " if post.usual else ""
    return f"{base}one per {post.one_per:,} {post.of}"


def engineering_plan(calculation: D6Calculation) -> Iterator[ReportSection]:
    yield _tasks(calculation)
    yield _production(calculation)
    yield _factory(calculation)


def _by_column(headings: Iterable[str], workings: Iterable[str]) -> str:
    return ", ".join(f"{heading.lower()} {working}" for heading, working in zip(headings, workings, strict=True))


def _tasks(calculation: D6Calculation) -> ReportSection:
    tables = calculation.tables
    numbers = calculation.tables.numbers
    tasks = [engineering.task(step, calculation.total, tables) for step in ("design", "prototype")]
    steps = ("Design", "Prototype")
    factors = (numbers.design_hours_factor, numbers.prototype_hours_factor)
    hours = _by_column(steps, (f"{fraction(factor)} × √{calculation.total:,}" for factor in factors))
    levels = _by_column(steps, (task.level.name + (f" +{task.beyond}" if task.beyond else "") for task in tasks))
    facts = [
        Fact(
            "Hours of work",
            tuple(number(task.hours) for task in tasks),
            f"{hours}; each rounded up",
        ),
        Fact(
            "Largest team",
            tuple(number(task.team) for task in tasks),
            "the cube root of the hours, rounded down",
        ),
        Fact(
            "Days for that team",
            tuple(number(divide_up(task.hours, task.team * numbers.workday_hours)) for task in tasks),
            f"at {numbers.workday_hours} hours a day",
        ),
        Fact(
            "Difficulty",
            tuple(number(task.difficulty) for task in tasks),
            levels,
            origin_of(*(task.level for task in tasks)),
        ),
    ]
    needs = calculation.ship_class.prerequisites
    return ReportSection(
        "Design and prototype",
        "engineering",
        facts,
        steps,
        needs and f"Engineers need {needs}.",
    )


def _production(calculation: D6Calculation) -> ReportSection:
    numbers = calculation.tables.numbers
    costs = engineering.production(calculation.total, calculation.tables).values()
    runs = ("Prototype", "Limited", "Mass")
    parts = _by_column(runs, map(percent, (numbers.prototype_materials, numbers.limited_parts, numbers.mass_parts)))
    labour = _by_column(runs, map(percent, (numbers.prototype_labour, numbers.limited_labour, numbers.mass_labour)))
    time = f"limited {numbers.limited_time}, mass {numbers.mass_time} of the prototype's hours; each rounded up"
    facts = [
        Fact("Hours", tuple(number(run.hours) for run in costs), time),
        Fact("Parts", tuple(number(run.parts) for run in costs), f"{parts} of Base Cost"),
        Fact("Hired labour", tuple(number(run.labour) for run in costs), f"{labour} of Base Cost"),
    ]
    if any(gaps := [run.total - run.parts - run.labour for run in costs]):
        facts.append(Fact(ROUNDING, tuple(map(number, gaps))))
    facts.append(Fact("Total", tuple(number(run.total) for run in costs)))
    return ReportSection("Making one ship", "production", facts, runs)


def _factory(calculation: D6Calculation) -> ReportSection:
    tables = calculation.tables
    price = number(engineering.factory_cost(calculation.total, tables))
    facts = [fact("Factory", price, f"{fraction(tables.numbers.factory_factor)} × Base Cost")]
    for label, paid in (("with hired labour", True), ("with unpaid labour", False)):
        ships = engineering.break_even(tables, paid_labour=paid)
        facts.append(
            fact(f"Breaks even {label}", "never" if ships is None else counted(ships, "ship"), "sold at Base Cost")
        )
    return ReportSection("Mass production", "production", facts)
