"""`cageside sync`, and the `export` group with `export bouts`."""

import asyncio
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.common.formulas import guard_formula

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()
export = typer.Typer(help="Write history and model output as CSV.", no_args_is_help=True)
app.add_typer(export, name="export")

NOTES_SHOWN = 40
STEPS_BESIDE_FITTING = 2


@app.command()
def sync(
    folder: Annotated[
        Path | None,
        typer.Option("--from", metavar="DIR", help="Read the mirror's six files from here; don't download."),
    ] = None,
    odds: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Read past closing lines from this copy of ufc-master.csv."),
    ] = None,
) -> None:
    """Load the fight history and past closing lines, and fit every model."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    from bot.common.clock import system_clock
    from bot.config import load_settings
    from bot.history.sync import CHECKING, sync

    settings = load_settings()
    if folder:
        settings = settings.model_copy(update={"history_dir": folder.absolute()})
    if odds:
        settings = settings.model_copy(update={"odds_file": odds.expanduser().absolute()})
    console = Console(stderr=True)
    columns = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Looking for new history", total=None)

        def step(name: str) -> None:
            if name != CHECKING:
                from analytics.fitting import STEPS  # Slow to import, and not needed if nothing is new.

                bar.update(task, total=len(STEPS) + STEPS_BESIDE_FITTING + 1, advance=1)
            bar.update(task, description=name)
            if bar.disable:
                typer.echo(f"{name}...", err=True)

        synced = asyncio.run(sync(settings, system_clock(), step))
    for note in synced.notes[:NOTES_SHOWN]:
        typer.echo(f"Note: {note}", err=True)
    if len(synced.notes) > NOTES_SHOWN:
        typer.echo(f"...and {len(synced.notes) - NOTES_SHOWN:,} more notes.", err=True)
    typer.echo(synced, err=True)
    if synced.lines_problem:
        typer.echo(synced.lines_problem, err=True)


def write_csv(table: "pd.DataFrame") -> None:
    """To standard output as UTF-8, without the index. Text that looks like a formula stays text."""
    texts = table.select_dtypes(["str", "object"]).columns
    safe = table.assign(**{name: table[name].map(guard_formula, na_action="ignore") for name in texts})
    safe.to_csv(sys.stdout.buffer, index=False, lineterminator="\n", encoding="utf-8")


@export.command()
def bouts() -> None:
    """Every bout with its two fighters and its result, oldest first."""
    from bot.config import load_settings
    from bot.history.load import load_snapshot

    history = load_snapshot(load_settings()).history
    table, names = history.bouts.reset_index(), history.fighters["name"]
    table = table.assign(first=table["first_id"].map(names), second=table["second_id"].map(names))
    who = ["fight_id", "first_id", "second_id", "first", "second"]
    write_csv(table[[*who, "date", "event", "division", "outcome", "method", "end_round", "end_seconds"]])
