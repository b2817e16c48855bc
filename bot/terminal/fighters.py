"""The terminal twins of /matchup, /fighter and /xr."""

from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.terminal.printer import AsJson, Division, FighterName, PngFile, ReportPrinter

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncSession

app = typer.Typer()
xr = typer.Typer(help="Expected Rounds: who won the rounds, on the statistics.", no_args_is_help=True)
app.add_typer(xr, name="xr")

Window = Annotated[Literal["career", "last10", "last5"], typer.Option(help="For pages of styles or stats.")]


def _note_unused(window: str, page: str) -> None:
    if window != "career" and page not in ("styles", "stats"):
        typer.echo(f"The {page} page has no --window. Add --page stats for one that does.", err=True)


@app.command()
def matchup(
    a: FighterName,
    b: FighterName,
    rounds: Annotated[
        Literal["3", "5"] | None, typer.Option(help="Three, unless they are booked for five.")
    ] = None,
    page: Literal["overview", "finish", "styles", "form", "stats"] = "overview",
    window: Window = "career",
    primes: Annotated[
        bool | None, typer.Option(help="Take both at their best. By default, only if one has retired.")
    ] = None,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """Who wins, how, and the pick worth the most points."""
    from bot.reports.matchup.report import Matchup

    _note_unused(window, page)
    printer = ReportPrinter(as_json, png, with_cards=True)
    first, second = printer.fighter(a, b), printer.fighter(b, a)
    printer.show(Matchup(first.id, second.id, int(rounds) if rounds else None, page, window, primes))


@app.command()
def fighter(
    name: FighterName,
    page: Literal["profile", "stats", "how", "splits"] = "profile",
    window: Window = "career",
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """A fighter's build, record, style and ratings; their statistics; how and when they finish; or splits."""
    from bot.reports.fighter.report import Profile

    _note_unused(window, page)
    printer = ReportPrinter(as_json, png, with_cards=True)
    printer.show(Profile(printer.fighter(name).id, page, window))


@xr.command("fighter")
def xr_fighter(
    name: FighterName,
    versus: Annotated[
        list[str] | None, typer.Option(help="Another fighter to compare with; repeat it for up to four.")
    ] = None,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """A career in expected rounds, fight by fight."""
    from bot.reports.xr.career import XrCareer

    printer = ReportPrinter(as_json, png)
    first = printer.fighter(name, versus[0] if versus else None)
    printer.show(XrCareer.of([first.id, *(printer.fighter(each, name).id for each in versus or ())]))


@xr.command()
def fight(
    a: FighterName,
    b: Annotated[str | None, typer.Argument(help="The opponent; leave it out for the latest fight.")] = None,
    meeting: Annotated[int | None, typer.Option(min=1, help="Which meeting, if not the latest.")] = None,
    box_score: Annotated[
        int | None, typer.Option(min=0, metavar="ROUND", help="Make --png this round's box score; 0 is all.")
    ] = None,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """One fight round by round, and who deserved the decision."""
    from bot.reports.parts.updates import NO_UPDATES, Updates
    from bot.reports.xr.fight import XrFight

    printer = ReportPrinter(as_json, png, with_cards=True)
    own = printer.fighter(a, b, fought=True)

    async def load(session: "AsyncSession", now: datetime) -> Updates:
        from bot.reports.parts.updates_query import load_updates

        return await load_updates(session, None, [own.id], now)

    updates = printer.ask_cards(load, NO_UPDATES)
    fight_ids = {*printer.snapshot.history.bouts.index, *(bout.id for bout in updates.bouts)}
    opponent_id = printer.fighter(b, a, fought=True).id if b and b not in fight_ids else b
    printer.show(
        replace(XrFight.of(printer.snapshot, own, opponent_id, meeting, updates), box_score=box_score)
    )


@xr.command()
def leaders(
    division: Division = None,
    all_time: Annotated[bool, typer.Option("--all-time", help="Include those no longer active.")] = False,
    min_rounds: Annotated[int | None, typer.Option(min=1, help="The fewest rounds that qualify.")] = None,
    adjusted: Annotated[
        bool, typer.Option("--adjusted", help="Allow for the strength of opponents.")
    ] = False,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """Who wins the greatest share of their rounds."""
    from bot.reports.xr.lists import USUAL_MINIMUM_ROUNDS, XrLeaders

    ReportPrinter(as_json, png).show(
        XrLeaders(division, not all_time, min_rounds or USUAL_MINIMUM_ROUNDS, adjusted)
    )


@xr.command()
def robberies(
    division: Division = None,
    year: Annotated[int | None, typer.Option(min=1993, help="One year.")] = None,
    name: Annotated[str | None, typer.Option("--fighter", help="One fighter's decisions.")] = None,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """The decisions that the round model most disagrees with."""
    from bot.reports.xr.lists import Robberies

    printer = ReportPrinter(as_json, png)
    printer.show(Robberies(division, year, printer.fighter(name).id if name else None))


@xr.command()
def judges(
    order: Literal["cards", "dissents", "with_xr", "against_xr"] = "cards",
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """How often each judge dissents, and how often they side with xR."""
    from bot.reports.xr.judges import Judges

    ReportPrinter(as_json, png).show(Judges(order))
