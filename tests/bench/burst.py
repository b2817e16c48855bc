"""A first start, a restart and crowds of picks, in the real program and by the real clock."""

import asyncio
import random
import re
from time import perf_counter

from sqlalchemy import func, select

from bot.common.clock import system_clock
from bot.config import Settings
from bot.demo.espn.stand_in import StandInEspn
from bot.history.load import load_snapshot
from bot.storage.connect import connect
from db.league import Pick
from tests.bench.process import AT_REST_MB, REFIT_MB, WEEK, Discord, menus_of, own_copy, renew, running, texts
from tests.bench.terminal import LOOKUP_CHARTS, cageside
from tests.support.discord_stand_in import until
from tests.support.limits import components


async def measure(sheet):
    snapshot, chance = load_snapshot(Settings()), random.Random(3)
    history, fighters = snapshot.history, list(snapshot.xr.careers.index)
    data = sheet.folder / "burst"
    shift = WEEK * ((system_clock().date() - history.bouts["date"].max().date()) // WEEK + 2)
    async with Discord().serving() as discord:
        with StandInEspn(
            history, system_clock, shift=shift, only=[history.bouts["event_id"].iloc[-1]]
        ) as espn:
            async with running(sheet, discord, espn, sheet.history, data) as bot:
                peak = await bot.private_peak("The models are fitted")
                sheet.figure("a first start's peak, private, with the worker", peak, "MB", REFIT_MB)
                await until(lambda: "Connected as" in bot.output)
                await discord.set_up()

            began = perf_counter()
            async with running(sheet, discord, espn, sheet.history, data) as bot:
                await until(lambda: discord.seen["identify"] == 2)
                assert "still loading" not in str(
                    await discord.ask(1, "matchup", a=fighters[0], b=fighters[1])
                )
                sheet.time("restart to a /matchup answered", perf_counter() - began, 6)
                await until(lambda: "Nothing is new" in bot.output)
                sheet.figure("memory at rest, resident", await bot.resident_at_rest(), "MB", AT_REST_MB)

                picker, menus = await discord.menus()
                await spam(sheet, discord, picker, menus[0], [chance.sample(fighters, 2) for _ in range(200)])

            seconds, _ = cageside("matchup", *fighters[:2], data_dir=data)
            sheet.time("cageside matchup, with the bot's cards to read", seconds, LOOKUP_CHARTS)

            renew(changed := own_copy(sheet, "changed"))
            async with running(sheet, discord, espn, changed, data) as bot:
                await until(lambda: "Connected as" in bot.output)
                await burst(sheet, discord, bot, picker, menus, data)


async def spam(sheet, discord, picker, menu, pairs):
    tokens = []
    for number, pair in enumerate(pairs):
        await discord.command(2, "matchup", None, texts(dict(zip("ab", pair, strict=True))))
        await asyncio.sleep(0.01)
        if number % 20 == 10:
            tokens.append(await discord.choose(3, picker, menu["custom_id"], menu["options"][0]["value"]))
    await until(lambda: all(token in discord.answered for token in tokens))
    sheet.time("slowest pick while a member spams pictures", max(map(discord.answered.get, tokens)))


async def crowd(sheet, discord, bot, data, what, members, picker, menu):
    """These members each make a pick, spread over one second."""

    async def stored():
        async with connect(Settings(data_dir=data)) as database, database.read() as session:
            return await session.scalar(select(func.count()).select_from(Pick))

    before, used, began, tokens = await stored(), bot.cpu_seconds(), perf_counter(), []
    for number, member in enumerate(members):
        await asyncio.sleep(max(0, began + number / len(members) - perf_counter()))
        value = menu["options"][number % 14]["value"]
        tokens.append(await discord.choose(member, picker, menu["custom_id"], value))
    sent = perf_counter() - began
    await until(lambda: all(token in discord.answered for token in reversed(tokens)))
    sheet.figure(f"{len(members):,} picks {what}, sent within", sent, "s")
    sheet.figure("  slowest acknowledgement", max(map(discord.acknowledged.get, tokens)), "s", 3)
    sheet.time("  longest wait for a redrawn picker", max(map(discord.answered.get, tokens)))
    sheet.time("  the bot's CPU time", bot.cpu_seconds() - used)
    sheet.figure("  picks lost", len(members) - (await stored() - before), "", 0)


async def burst(sheet, discord, bot, picker, menus, data):
    """Each crowd is new to the league, and joins it by picking."""
    assert bot.process.children(), "The refit should be under way."
    await crowd(sheet, discord, bot, data, "during a refit", range(1000, 1500), picker, menus[1])
    await until(lambda: "The models are fitted" in bot.output)
    await asyncio.sleep(3)  # For the swap to the new models.
    stalls = map(float, re.findall(r"^stall (\S+)$", bot.output, re.MULTILINE))
    sheet.figure("  longest stall of the event loop", 1000 * max(stalls, default=0), "ms")
    [start] = [part for part in components(picker["components"]) if part.get("label") == "Go bout by bout"]
    token = await discord.press(1, picker, start["custom_id"])
    [step] = await until(lambda: discord.answers[token])
    await crowd(sheet, discord, bot, data, "bout by bout", range(2000, 2500), step, *menus_of(step))
