"""`cageside league import`, `export` and `undo-import`."""

import asyncio
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.common.errors import CagesideError
from bot.terminal.league import ServerId, known_league, league

if TYPE_CHECKING:
    from bot.league.spreadsheets.entries import Answers

Yes = Annotated[bool, typer.Option("--yes", help="Do it. Without this, nothing is written.")]
Reason = Annotated[str, typer.Option(help="For the league's log.")]
BY_THE_HOST = "Done by the host"


@league.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A CSV file or an xlsx workbook.")],
    server: ServerId,
    yes: Yes = False,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=ROLE", help="What a column holds, by its heading or letter: Manner=method."
        ),
    ] = None,
    likely: Annotated[bool, typer.Option("--likely", help="Also take what is only likely.")] = False,
    player: Annotated[str, typer.Option(help="Whose picks they are, if the file doesn't say.")] = "",
    reason: Reason = BY_THE_HOST,
) -> None:
    """Preview a spreadsheet of past picks or totals, and with --yes add it to the league."""
    from bot.common.clock import system_clock
    from bot.config import load_settings
    from bot.history.load import load_snapshot
    from bot.league.audit_log import Act
    from bot.league.commissioner.acts import carry_out
    from bot.league.lifecycle.settings import find_league
    from bot.league.spreadsheets.files import MAX_BYTES, check_size
    from bot.league.spreadsheets.layout.headings import Role
    from bot.league.spreadsheets.service import prepare
    from bot.league.spreadsheets.store import import_plan
    from bot.storage.connect import open_database

    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise CagesideError(f"Can't read {file} ({error.strerror}).") from None
    check_size(len(data))
    settings = load_settings()
    answers, snapshot = _answers(column or [], player, likely=likely), load_snapshot(settings)

    async def run() -> None:
        async with open_database(settings) as database:
            plan, preview = await prepare(
                database, snapshot.history, snapshot.roster, server, data, answers, system_clock()
            )
            _write(f"{preview}\n")
            if Role.UNCLEAR in preview.roles.values():
                typer.echo('\nSay what a column holds with --column "NAME=ROLE", such as E=method.', err=True)
            if preview.likely and not likely:
                typer.echo("\nAdd --likely to take the likely readings too.", err=True)
            if not (plan.picks or plan.adjustments or plan.sheet.season_rules):
                raise CagesideError("Nothing in that file can be imported.")
            async with database.read() as session:
                if await find_league(session, server) is None:
                    typer.echo(
                        f"\nServer {server} has no league here, so this starts one. Check the id.", err=True
                    )
            if plan.adds_anything and yes:
                async with database.write() as session:
                    act = Act(server, None, reason, system_clock(), yes_to_all=True)
                    logged = await carry_out(
                        session, act, partial(import_plan, plan=plan, file_name=file.name)
                    )
                if logged:
                    typer.echo("\n".join([f"\n{logged.entry.action}.", *map(str, logged.lines)]), err=True)
            elif plan.adds_anything:
                typer.echo("\nNothing was written. Add --yes to import it.", err=True)

    asyncio.run(run())


@league.command("undo-import")
def undo_latest(server: ServerId, yes: Yes = False, reason: Reason = BY_THE_HOST) -> None:
    """Say what the latest import added, and with --yes remove it."""
    from bot.common.clock import system_clock
    from bot.config import load_settings
    from bot.league.audit_log import Act
    from bot.league.commissioner.acts import Unconfirmed, carry_out
    from bot.league.spreadsheets.undo import latest_import, undo_import
    from bot.storage.connect import open_database

    async def run() -> str:
        async with open_database(load_settings()) as database:
            async with database.read() as session:
                await known_league(session, server)
                latest = await latest_import(session, server)
            act = Act(server, None, reason, system_clock(), yes_to_all=yes)
            what = f"{latest}. {latest.warning}".strip()
            try:
                async with database.write() as session:
                    await carry_out(session, act, partial(undo_import, import_id=latest.id))
            except Unconfirmed as question:
                return "\n".join([f"This would remove {what}", *question.answer, "Add --yes to do it."])
            return f"Removed {what}"

    _write(f"{asyncio.run(run())}\n")


@league.command()
def export(server: ServerId) -> None:
    """Every locked pick and adjustment as CSV, in a form that `league import` reads back."""
    from bot.config import load_settings
    from bot.league.spreadsheets import service
    from bot.storage.connect import open_database

    async def run() -> str:
        async with open_database(load_settings()) as database:
            async with database.read() as session:
                await known_league(session, server)
            return await service.export(database, server)

    _write(asyncio.run(run()))


def _answers(columns: list[str], player: str, *, likely: bool) -> "Answers":
    from bot.league.spreadsheets.entries import Answers
    from bot.league.spreadsheets.layout.headings import MEANINGS, Role

    roles = {}
    for said in columns:
        name, _, role = said.rpartition("=")
        if not name or (role := role.strip().lower()) not in MEANINGS:
            raise CagesideError(f"Write --column as NAME=ROLE, where ROLE is one of: {', '.join(MEANINGS)}.")
        roles[name] = Role(role)
    return Answers(roles, take_likely=likely, player=player)


def _write(text: str) -> None:
    """Write to standard output, as UTF-8 whatever the locale, so that no player's name is lost."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
