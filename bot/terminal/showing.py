"""Shows a look-up's report in the terminal: as tables or JSON, and as a picture on request."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.errors import CagesideError

if TYPE_CHECKING:
    from bot.lookups.report import Lookup, Report
    from bot.lookups.roster import Fighter


def _division(text: str) -> str:
    from analytics.history import DIVISIONS
    from bot.feeds.names import fold

    def spelling(name: str) -> str:
        return fold(name).replace(" ", "").replace("womensstraw", "straw")

    for division in DIVISIONS:
        if spelling(text) == spelling(division):
            return division
    raise typer.BadParameter(f"“{text}” is not a division. Choose from {', '.join(DIVISIONS)}.")


Division = Annotated[
    str | None, typer.Option(parser=_division, metavar="NAME", help="One division, not all.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")]
PngFile = Annotated[Path | None, typer.Option("--png", metavar="FILE", help="Also save the picture.")]
FighterName = Annotated[str, typer.Argument(help="A fighter's name, nickname or id.")]


class Desk:
    """The synced data, and where answers go."""

    def __init__(self, as_json: bool, png: Path | None) -> None:
        from bot.config import load_settings
        from bot.history.cache import load_snapshot

        self.snapshot = load_snapshot(load_settings())
        self._as_json, self._png = as_json, png

    def fighter(self, name: str) -> "Fighter":
        from bot.lookups.roster import roster

        return roster(self.snapshot).find(name)

    def show(self, lookup: "Lookup") -> None:
        from bot.lookups.report import stamp

        report = lookup.report(self.snapshot)
        if self._png:
            _save(report.draw(), self._png)
        source = stamp(self.snapshot)
        if self._as_json:
            _print_json({**report.data, "data_through": source.through, "fictional": source.fictional})
        else:
            _print_tables(report, f"{'Fictional data' if source.fictional else 'Data'} to {source.through}.")


def _save(png: bytes, path: Path) -> None:
    try:
        path.expanduser().write_bytes(png)
    except OSError as error:
        raise CagesideError(f"Couldn't save the picture as {path} ({error.strerror}).") from None


def _print_json(data: object) -> None:
    from pydantic_core import to_json

    encoded = to_json(data, inf_nan_mode="null", fallback=lambda numpy_value: numpy_value.tolist())
    typer.echo(json.dumps(json.loads(encoded), indent=2))


def _print_tables(report: "Report", footer: str) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    console = Console(markup=False, emoji=False, highlight=False)
    console.print(report.headline)
    for table in (table for table in report.tables if table.rows):
        grid = Table(*table.columns, box=box.SIMPLE_HEAD, show_header=any(table.columns), show_edge=False)
        for row in table.rows:
            grid.add_row(*row)
        console.print(f"\n{table.title}", style="bold")
        console.print(grid)
    console.print(f"\n{footer}", style="dim")
