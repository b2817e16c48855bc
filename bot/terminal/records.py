"""`cageside records`."""

from typing import Annotated, Literal

import typer

from bot.terminal.printer import AsJson, PngFile, ReportPrinter, parse_division

app = typer.Typer()


@app.command()
def records(
    stat: Annotated[
        str | None,
        typer.Argument(help="A statistic's key, or words such as “fastest sub”. Leave it out to list them."),
    ] = None,
    per: Literal["career", "fight", "round"] | None = None,
    fewest: Annotated[bool | None, typer.Option("--fewest/--most", help="Which end of the list.")] = None,
    division: Annotated[str | None, typer.Option(metavar="NAME", help="One division, men or women.")] = None,
    years: Annotated[str | None, typer.Option(help="Such as 2024, 2010-2015 or “since 2020”.")] = None,
    title_fights: Annotated[bool, typer.Option("--title-fights", help="Only title fights.")] = False,
    active: Annotated[bool, typer.Option("--active", help="Only fighters who are still active.")] = False,
    on: Annotated[
        str | None, typer.Option(metavar="DATE", help="As it stood after that day's bouts.")
    ] = None,
    name: Annotated[str | None, typer.Option("--fighter", help="Add this fighter's own place.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many rows.")] = 10,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """The record book: who has the most, the fastest or the longest of anything."""
    from analytics.records.query import DIVISION_FILTERS
    from analytics.records.statistics import STATISTICS
    from bot.reports.base import Report, Table
    from bot.reports.records.options import query_of
    from bot.reports.records.report import RecordsOf

    if stat is None:
        rows = [(key, each.label, ", ".join(each.pers)) for key, each in STATISTICS.items()]
        table = Table("Statistics", ("STAT", "", "--per"), rows)
        data = {
            "statistics": {key: {"label": each.label, "per": each.pers} for key, each in STATISTICS.items()}
        }
        ReportPrinter(as_json, None).present(Report("Name one of these.", "", list, [table], data))
        return
    division = division and parse_division(division, DIVISION_FILTERS)
    query = query_of(stat, per, fewest, division, years, title_fights, active, on)
    printer = ReportPrinter(as_json, png)
    printer.show(RecordsOf.of(query, printer.fighter(name).id if name else None, top))
