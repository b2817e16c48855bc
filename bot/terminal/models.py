"""`cageside model`, `backtest`, `validate` and `export rounds`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.common.errors import CagesideError
from bot.terminal.history import export, write_csv
from bot.terminal.printer import AsJson, PngFile, ReportPrinter

app = typer.Typer()


@app.command()
def model(as_json: AsJson = False, png: PngFile = None) -> None:
    """How good the forecast is: its backtest beside the baselines, and its calibration."""
    from bot.reports.model.report import ModelRecord

    ReportPrinter(as_json, png).show(ModelRecord())


@app.command()
def backtest(
    since: Annotated[
        datetime, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The first day to forecast.")
    ],
    odds: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Lines to use in place of the synced ones: fight_id, decimal_first, decimal_second.",
        ),
    ] = None,
    between_rounds: Annotated[
        bool, typer.Option("--between-rounds", help="Forecast at each break, not before the bout.")
    ] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print every forecast, not the summary.")] = False,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """Forecast every bout since a date, each from earlier bouts alone."""
    from analytics.forecast.track_record import break_records, track_record
    from bot.reports.base import data_date
    from bot.reports.model.between_rounds import between_rounds_report
    from bot.reports.model.report import model_report
    from bot.terminal.odds_file import read_market

    if as_csv and (as_json or png):
        raise CagesideError("--json and --png are for the summary. Leave them out, or leave out --csv.")
    market = read_market(odds) if odds else None
    printer = ReportPrinter(as_json, png)
    history, source = printer.snapshot.history, data_date(printer.snapshot)
    if since.date() > source.through:
        raise CagesideError(
            f"The history ends on {source.through}. Give an earlier date, or run `cageside sync`."
        )
    past = printer.snapshot.past_forecasts
    forecasts = (past.backtest_between_rounds if between_rounds else past.backtest)(since.date(), market)
    if odds and market is not None:
        bouts = forecasts.index.unique()
        priced = bouts.isin(list(market)).sum()
        typer.echo(f"{odds.name} has odds for {priced:,} of the {len(bouts):,} bouts.", err=True)
    if as_csv:
        write_csv(forecasts.reset_index())
    elif between_rounds:
        printer.present(between_rounds_report(break_records(history, forecasts), source))
    else:
        printer.present(model_report(track_record(history, forecasts), source))


@app.command()
def validate(as_json: AsJson = False, png: PngFile = None) -> None:
    """Measure the published claims behind xR, the six-stat regression and the styles again."""
    from bot.reports.model.validation import validation_report

    printer = ReportPrinter(as_json, png)
    printer.present(validation_report(printer.snapshot))


@export.command()
def rounds() -> None:
    """Every scored round, with the chance of each score and the first fighter's xR."""
    from analytics.xr.round_model import SCORES
    from bot.config import load_settings
    from bot.history.load import load_snapshot

    write_csv(load_snapshot(load_settings()).xr.rounds[["fight_id", "round", *SCORES, "xr_first", "finish"]])
