"""How long an import of 50,000 picks, and its undoing, hold up the picks that members make meanwhile."""

import asyncio
import random
from itertools import cycle
from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import select

from analytics.points import full_calls
from bot.config import Settings
from bot.history.load import load_snapshot
from bot.league.audit_log import log_length
from bot.league.locks import is_open
from bot.league.picks.store import save_picks
from bot.league.players import Member
from db.league import LeagueBout
from tests.bench.commands import last_card
from tests.support.server import answer, text_of

PLAYERS, BOUTS = 100, 500
ENDINGS = ("", "KO 1", "KO 2", "sub 1", "sub 3", "by decision")


def grid(history, prefix):
    chance, names = random.Random(prefix), history.fighters["name"]
    rows = [",".join(["Event", "Date", "Fight", *(f"{prefix} {number}" for number in range(PLAYERS))])]
    for bout in history.bouts.iloc[-BOUTS - 100 : -100].itertuples():
        pair = names[bout.first_id], names[bout.second_id]
        picks = (f"{chance.choice(pair)} {chance.choice(ENDINGS)}" for _ in range(PLAYERS))
        rows.append(",".join([f'"{bout.event}"', f"{bout.date:%F}", " vs ".join(pair), *picks]))
    return "\n".join(rows).encode()


async def measure(sheet):
    snapshot = load_snapshot(Settings())
    with TemporaryDirectory() as folder:
        async with last_card(snapshot, data_dir=folder) as week:
            server, boss = week.server, week.server.commissioner
            await server.simulation.adopt(snapshot)
            await week.commish("league setup")
            await week.later()
            async with server.bot.database.read() as session:
                bout_id = await session.scalar(select(LeagueBout.bout_id).where(is_open(week.clock.now)))

            async def acts():
                async with server.bot.database.read() as session:
                    return await log_length(session, server.guild.id)

            async def keep_picking(waits):
                """Until the act is logged. Endless picks would keep the card's post due for ever."""
                before = await acts()
                for call in cycle(full_calls(3)):
                    if await acts() > before:
                        return
                    began = perf_counter()
                    member = Member(server.guild.id, 1, "Picker")
                    assert (await save_picks(server.bot.database, week.clock, member, {bout_id: call})).saved
                    await asyncio.sleep(0)
                    waits.append(perf_counter() - began)

            async def timed(what, command, label, **options):
                waits, began = [], perf_counter()
                question = await server.slash(command, boss, **options)
                sheet.time(f"{what}: asking", perf_counter() - began)
                picking, began = asyncio.create_task(keep_picking(waits)), perf_counter()
                said = text_of(answer(await boss.click(question, label=label)))
                assert "50,000 picks" in said, text_of(question) + said
                sheet.time("  doing it, while a member picks without a pause", perf_counter() - began)
                await picking
                sheet.time("  that member's slowest pick", max(waits))

            for what, prefix in (("50,000 picks", "Player"), ("50,000 more on the same cards", "Late")):
                await timed(what, "league import", "Import", file=("a.csv", grid(snapshot.history, prefix)))
            for what in ("undoing the second", "undoing the first"):
                await timed(what, "league undo-import", "Undo the import")
