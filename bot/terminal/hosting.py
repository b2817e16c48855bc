"""`cageside run`, `autostart`, `doctor`, `backup` and `restore`."""

import asyncio
import logging
from pathlib import Path
from typing import Annotated

import typer

from bot.common.clock import system_clock
from bot.common.errors import CagesideError

app = typer.Typer()
log = logging.getLogger(__name__)


@app.command()
def run() -> None:
    """Run the bot until Ctrl+C or SIGTERM. In a terminal, it asks for the token if it has none."""
    from bot.terminal.logs import start_logging
    from bot.terminal.token import settings_with_token

    settings = settings_with_token()
    start_logging(settings)

    from bot.terminal.run import run

    try:
        asyncio.run(run(settings))
    except CagesideError:
        raise
    except Exception:
        # Through the log, which hides the token.
        log.exception("Cageside stopped on an error.")
        raise typer.Exit(1) from None


@app.command()
def autostart(off: Annotated[bool, typer.Option("--off", help="Stop doing so.")] = False) -> None:
    """Start the bot whenever you log in to this computer, with this folder's settings."""
    from bot.terminal import at_login

    if off:
        at_login.disable()
        typer.echo("Cageside no longer starts when you log in. A copy that is running now carries on.")
    else:
        typer.echo(f"Cageside starts whenever you log in, by {at_login.enable()}.")
        typer.echo("To start it now, use `cageside run`.")


@app.command()
def doctor(
    channel: Annotated[
        int | None,
        typer.Option(
            metavar="ID",
            min=1,
            help="Also post one of every kind of message in this channel, remove them, and read every feed.",
        ),
    ] = None,
) -> None:
    """Check the database, history, backups, token, permissions and feeds."""
    from bot.config import load_settings
    from bot.doctor.examine import examine, versions
    from bot.health.checks import Check
    from bot.terminal.logs import hide_secrets, start_logging

    settings = load_settings()
    start_logging(settings)
    checks = []

    def show(check: Check) -> None:
        checks.append(check)
        mark = typer.style("ok ", fg="green") if check.ok else typer.style("FIX", fg="red", bold=True)
        remedy = "" if check.ok else f"\n     {check.remedy}"
        typer.echo(hide_secrets(settings, f"{mark}  {check.name}: {check.finding}{remedy}"))

    typer.echo(versions())
    asyncio.run(examine(settings, system_clock, show, channel))
    typer.echo(f"{sum(check.ok for check in checks)} of {len(checks)} checks passed.")
    if not all(check.ok for check in checks):
        raise typer.Exit(1)


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new file. By default it goes in the backups folder.")
    ] = None,
) -> None:
    """Back the database up and print the file's path. The bot may keep running."""
    from bot.config import load_settings
    from bot.storage.backups import Occasion, back_up, write_backup
    from bot.storage.connect import connect, require_known_schema

    settings = load_settings()
    if file and file.exists():
        raise CagesideError(f"{file} already exists; give the name of a new file.")

    async def write() -> Path:
        async with connect(settings) as database:
            if not await require_known_schema(database):
                raise CagesideError("The database is empty, so there is nothing to back up; check data_dir.")
            if not file:
                return await back_up(settings, database, system_clock(), Occasion.MANUAL)
            await write_backup(database, file)
            return file

    typer.echo(asyncio.run(write()))


@app.command()
def restore(
    file: Annotated[
        Path | None,
        typer.Argument(
            exists=True, dir_okay=False, help="A backup. By default the newest that holds a league."
        ),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
) -> None:
    """Replace the database with a backup, keeping a copy of what is replaced. Stop the bot first."""
    from bot.config import load_settings
    from bot.storage.backups import Occasion, backup_folder, list_backups, newest_with_leagues
    from bot.storage.restore import restore

    settings = load_settings()
    backups = [
        each for each in list_backups(settings, system_clock()) if each.occasion is not Occasion.RESTORE
    ]
    newest = newest_with_leagues(settings, system_clock()) or next(iter(backups), None)
    chosen = file or (newest and newest.path)
    if not chosen:
        raise CagesideError(f"There is no backup in {backup_folder(settings)}; name a backup file.")
    if not yes:
        typer.confirm(f"Replace every league with those in {chosen}?", abort=True, err=True)
    replaced = asyncio.run(restore(settings, chosen, system_clock()))
    typer.echo(f"Restored {chosen}." + (f" What it replaced is in {replaced}." if replaced else ""))
