"""The terminal twins of /style and /rating, and `cageside export styles`."""

from collections.abc import Mapping
from typing import Annotated, Literal

import typer

from bot.terminal.history import export, write_csv
from bot.terminal.printer import AsJson, Division, FighterName, PngFile, ReportPrinter

app = typer.Typer()
style = typer.Typer(help="Ten ways to fight, and which beats which.", no_args_is_help=True)
rating = typer.Typer(help="STeloR: Elo ratings, round by round.", no_args_is_help=True)
app.add_typer(style, name="style")
app.add_typer(rating, name="rating")


def _one_of(kind: str, text: str, labels: Mapping[str, str]) -> str:
    """The key whose own spelling, or label, is `text`, in any case and with any punctuation."""
    from analytics.text import fold

    for key, label in labels.items():
        if fold(text).replace(" ", "") in {fold(name).replace(" ", "") for name in (key, label)}:
            return key
    raise typer.BadParameter(f"“{text}” is not a {kind}. Choose from {', '.join(labels)}.")


def _style(text: str) -> str:
    from analytics.styles.model import SHORT_NAMES

    return _one_of("style", text, {name: " ".join(short.split()) for name, short in SHORT_NAMES.items()})


def _metric(text: str) -> str:
    from analytics.styles.metrics import METRICS

    return _one_of("metric", text, {key: metric.label for key, metric in METRICS.items()})


def _score(text: str) -> str:
    from analytics.stelor.scores import LABELS

    return _one_of("score", text, LABELS)


@style.command("fighter")
def style_fighter(
    name: FighterName,
    window: Annotated[Literal["career", "last10", "last5"], typer.Option(help="Which fights.")] = "career",
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """A fighter's traits, their mix of styles, and who fights alike."""
    from bot.reports.style.fighter import StyleOf

    printer = ReportPrinter(as_json, png)
    printer.show(StyleOf(printer.fighter(name).id, window))


@style.command()
def guide(
    name: Annotated[
        str | None, typer.Argument(parser=_style, metavar="STYLE", help="One style, not all ten.")
    ] = None,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """What defines a style, and its most typical fighters."""
    from bot.reports.style.guide import StyleGuide

    ReportPrinter(as_json, png).show(StyleGuide(name))


@style.command()
def matrix(
    hindsight: Annotated[
        bool, typer.Option("--hindsight", help="By whole careers' styles, not those going into each bout.")
    ] = False,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """Every style's win rate against every other."""
    from bot.reports.style.guide import StyleMatrix

    ReportPrinter(as_json, png).show(StyleMatrix(hindsight))


@style.command()
def explore(
    x: Annotated[str, typer.Argument(parser=_metric, help="Across: volume, accuracy, power, control…")],
    y: Annotated[str, typer.Argument(parser=_metric, help="Up. An unknown name lists them all.")],
    highlight: Annotated[
        str | None, typer.Option("--style", parser=_style, metavar="NAME", help="A style to highlight.")
    ] = None,
    name: Annotated[str | None, typer.Option("--fighter", help="A fighter to mark.")] = None,
    division: Division = None,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """Every fighter on any two metrics."""
    from bot.reports.style.explore import Explore

    printer = ReportPrinter(as_json, png)
    printer.show(Explore(x, y, highlight, printer.fighter(name).id if name else None, division))


@rating.command("fighter")
def rating_fighter(
    name: FighterName,
    versus: Annotated[str | None, typer.Option(help="Another fighter to compare with.")] = None,
    page: Annotated[
        Literal["scores", "contexts"], typer.Option(help="Which picture --png saves.")
    ] = "scores",
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """A fighter's five scores, contexts, rank and rating history."""
    from bot.reports.rating.fighter import RatingOf

    printer = ReportPrinter(as_json, png)
    first = printer.fighter(name, versus)
    printer.show(RatingOf(first.id, printer.fighter(versus, name).id if versus else None, page))


@rating.command()
def leaders(
    division: Division = None,
    peak: Annotated[
        bool, typer.Option("--peak", help="Everyone at their best, retired fighters too.")
    ] = False,
    score: Annotated[
        str,
        typer.Option(
            parser=_score, metavar="NAME", help="rounds, ko_power, chin, sub_threat or sub_defence."
        ),
    ] = "overall",
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """The best fighters, today or at their peak."""
    from bot.reports.rating.leaders import RatingLeaders

    ReportPrinter(as_json, png).show(RatingLeaders(division, peak, score))


@export.command("styles")
def export_styles() -> None:
    """Each fighter's share of each style, over the career and the last ten and five fights."""
    from bot.config import load_settings
    from bot.history.load import load_snapshot

    write_csv(load_snapshot(load_settings()).styles.export())
