"""`cageside rankings` and `cageside export rankings`."""

from datetime import datetime
from typing import Annotated

import typer

from bot.terminal.history import export, write_csv
from bot.terminal.printer import AsJson, PngFile, ReportPrinter, parse_division

app = typer.Typer()


def _parse_list(text: str) -> str:
    from analytics.rankings.model import POUND_FOR_POUND

    is_everyone = text.lower().replace("-", " ") in ("p4p", POUND_FOR_POUND.lower())
    return POUND_FOR_POUND if is_everyone else parse_division(text)


@app.command()
def rankings(
    division: Annotated[
        str | None,
        typer.Argument(
            parser=_parse_list, metavar="DIVISION", help="Or p4p. Leave it out for every champion."
        ),
    ] = None,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """A division's champion and top 15, on results."""
    from bot.reports.rankings.report import RankingsOf

    ReportPrinter(as_json, png, with_cards=True).show(RankingsOf(division))


@export.command("rankings")
def export_rankings(
    on: Annotated[
        list[datetime] | None,
        typer.Option(
            formats=["%Y-%m-%d"],
            metavar="YYYY-MM-DD",
            help="Use the bouts up to this day; repeat it for more. The default is the latest card's.",
        ),
    ] = None,
) -> None:
    """Every fighter's score and place in the rankings, best first."""
    from bot.common.errors import CagesideError
    from bot.config import load_settings
    from bot.history.load import load_snapshot

    snapshot = load_snapshot(load_settings())
    days = sorted({moment.date() for moment in on or ()}) or [snapshot.rankings.as_of]
    if days[0] < (began := snapshot.history.bouts["date"].min().date()):
        raise CagesideError(
            f"The history begins on {began}, so nobody was ranked on {days[0]}. Give a later date."
        )
    table = snapshot.rankings.export(days)
    write_csv(table.assign(name=table["fighter_id"].map(snapshot.history.fighters["name"])))
