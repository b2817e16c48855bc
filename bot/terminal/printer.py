"""Shows a look-up's report in the terminal: as tables or JSON, and as a picture on request."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.common.errors import CagesideError

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncSession

    from analytics.names.naming import Naming
    from analytics.names.roster import Fighter
    from analytics.snapshot import Snapshot
    from bot.config import Settings
    from bot.reports.base import Lookup, Report

T = TypeVar("T")

NO_CARDS = "The database can't be read, so this knows no card or career. `cageside doctor` says why."


def parse_division(text: str, choices: Sequence[str] = ()) -> str:
    """One of `choices`, which are by default the weight divisions."""
    from analytics.history import DIVISIONS
    from analytics.text import fold

    def spelling(name: str) -> str:
        return fold(name).replace(" ", "").replace("womensstraw", "straw")

    choices = choices or DIVISIONS
    for division in choices:
        if spelling(text) == spelling(division):
            return division
    raise typer.BadParameter(f"“{text}” is not a division. Choose from {', '.join(choices)}.")


Division = Annotated[
    str | None, typer.Option(parser=parse_division, metavar="NAME", help="One division, not all.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")]
PngFile = Annotated[Path | None, typer.Option("--png", metavar="FILE", help="Also save the picture.")]
FighterName = Annotated[str, typer.Argument(help="A fighter's name, nickname or id.")]


class ReportPrinter:
    """The synced data, and where answers go. `with_cards` adds what a running bot has had from ESPN."""

    def __init__(self, as_json: bool, png: Path | None, *, with_cards: bool = False) -> None:
        self._as_json, self._png, self._with_cards = as_json, png, with_cards

    @cached_property
    def _settings(self) -> "Settings":
        from bot.config import load_settings

        return load_settings()

    @cached_property
    def snapshot(self) -> "Snapshot":
        from bot.history.load import load_snapshot

        return load_snapshot(self._settings)

    @cached_property
    def _naming(self) -> "Naming":
        from analytics.names.naming import Booked, Naming

        async def booked(session: "AsyncSession", now: datetime) -> list[Booked]:
            from bot.league.booked import booked_bouts

            return await booked_bouts(session, 0, now)

        return Naming(self.snapshot.roster, self.ask_cards(booked, []))

    def ask_cards(self, question: "Callable[[AsyncSession, datetime], Awaitable[T]]", otherwise: T) -> T:
        """The database's answer, or `otherwise` if it has no cards or can't be read."""
        from bot.common import clock
        from bot.storage.read_only import Unreadable, may_hold_cards, read

        if self._with_cards and may_hold_cards(self._settings):
            try:
                return read(self._settings, lambda session: question(session, clock.system_clock()))
            except Unreadable:
                self._with_cards = False
                typer.echo(NO_CARDS, err=True)
        return otherwise

    def fighter(self, name: str, against: str | None = None, *, fought: bool = False) -> "Fighter":
        """Whom a name means, as `Naming.read` has it. A guess is told on standard error."""
        from analytics.names.reading import SUGGESTIONS

        reading = self._naming.read(name, against, fought=fought)
        fighter = reading.likeliest()
        if others := reading.plausible[1:]:
            listed = "".join(f"\n• {other.label}" for other in others[:SUGGESTIONS])
            note = f"“{reading.text}” is taken to be {fighter.name}. It could also be:{listed}\n"
            typer.secho(note, err=True, dim=True)
        return fighter

    def show(self, lookup: "Lookup") -> None:
        from bot.reports.base import data_date

        async def up_to_date(session: "AsyncSession", now: datetime) -> "Lookup":
            from bot.reports.current import current

            return await current(session, lookup, None, now)

        report, source = self.ask_cards(up_to_date, lookup).report(self.snapshot), data_date(self.snapshot)
        data = {**report.data, "data_through": source.through, "fictional": source.fictional}
        self.present(replace(report, data=data))
        if not self._as_json:
            typer.secho(
                f"\n{'Fictional data' if source.fictional else 'Data'} to {source.through}.", dim=True
            )

    def present(self, report: "Report") -> None:
        if self._png:
            from bot.charts.png import side_by_side

            _save(side_by_side([picture.png for picture in report.draw()]), self._png)
        if self._as_json:
            _print_json(report.data)
        else:
            _print_tables(report)


def _save(png: bytes, path: Path) -> None:
    try:
        path.expanduser().write_bytes(png)
    except OSError as error:
        raise CagesideError(f"Couldn't save the picture as {path} ({error.strerror}).") from None


def _print_json(data: object) -> None:
    from pydantic_core import to_json

    encoded = to_json(data, inf_nan_mode="null", fallback=lambda numpy_value: numpy_value.tolist())
    typer.echo(json.dumps(json.loads(encoded), indent=2))


def _print_tables(report: "Report") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    console = Console(markup=False, emoji=False, highlight=False)
    console.print(report.headline)
    for line in filter(None, report.small_print):
        console.print(line, style="dim")
    for table in (table for table in report.tables if table.rows):
        grid = Table(*table.columns, box=box.SIMPLE_HEAD, show_header=any(table.columns), show_edge=False)
        for row in table.rows:
            grid.add_row(*row)
        console.print(f"\n{table.title}", style="bold")
        console.print(grid)
