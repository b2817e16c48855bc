"""An import is one write, so picks wait for it. None may fail for that, or miss its lock."""

import asyncio
import threading
from unittest.mock import AsyncMock

from analytics.points import Call, Method
from analytics.sources.read import read_history
from bot.league.cards import current_event, load_card
from bot.league.lifecycle.due import advance
from bot.league.outcomes import call_code
from bot.league.players import Member
from bot.league.spreadsheets import store
from bot.league.wording import short_call, versus
from tests.bot.terminal import test_whole_card
from tests.support.discord_stand_in import SERVER, until
from tests.support.limits import components
from tests.support.server import answer, text_of
from tests.support.terminal import cageside
from tests.support.week import MINUTE, SECOND, names

ANN, KO2 = 11, Call(0, Method.KO, 2)
espn, night = test_whole_card.espn, test_whole_card.night


def one_pick(history):
    """A sheet with a pick on the oldest bout."""
    bout = history.bouts.iloc[0]
    pair = tuple(history.fighters["name"][[bout["first_id"], bout["second_id"]]])
    return f"Date,Fight,Old Timer\n{bout['date']:%F},{versus(pair)},{pair[0]}".encode()


async def test_picks_sent_during_an_import_from_discord_beat_the_lock(week, history, monkeypatch):
    bot, boss, league_id = week.server.bot, week.server.commissioner, week.server.guild.id
    async with bot.database.read() as session:
        event = await current_event(session, league_id, week.clock.now)
        opener = (await load_card(session, league_id, event.id)).bouts[-1].bout.id
    waiting = []

    async def start(work):
        waiting.append(asyncio.create_task(work))
        await asyncio.sleep(0)

    def choose(member):
        return bot.picks.save(Member(league_id, member.id, member.name), event.id, {opener: KO2}, AsyncMock())

    async def inside_the_import(*_):
        week.clock.now = week.event.starts_at - SECOND
        await start(choose(week.ann))
        await start(choose(week.bob))  # It waits for Ann's, and so gets its turn after the job.
        week.clock.now += MINUTE
        await start(advance(bot.database, week.clock, feed_on=False))
        await start(choose(week.cy))

    monkeypatch.setattr(store, "ask_about_namesakes", inside_the_import)
    preview = await week.server.slash("league import", boss, file=("picks.csv", one_pick(history)))
    assert "Imported 1 pick" in text_of(answer(await boss.click(preview, label="Import")))
    await asyncio.gather(*waiting)

    pick = short_call(KO2, names(week.event.bouts[-1]))
    seen = [pick in await week.server.says("picks", member=name) for name in ("Ann", "Bob", "Cy")]
    assert seen == [True, True, False]


async def test_a_pick_is_acknowledged_while_the_terminal_imports_and_then_beats_the_lock(
    night, discord, espn, editions, tmp_path, monkeypatch
):
    """The bot is a process of its own, with its scheduler running, and this one is the terminal."""
    [event], file = espn.events, tmp_path / "picks.csv"
    file.write_bytes(one_pick(read_history(editions / "older")))
    await night.ask(ANN, "league", "setup")
    await night.posted("Make picks")
    night.set_clock(event.starts_at - 10 * MINUTE)
    token = await discord.command(ANN, "pick")
    [picker] = await night.bot.until(lambda: discord.answers[token])
    opener = [part for part in components(picker["components"]) if "options" in part][-1]
    importing, may_finish = threading.Event(), threading.Event()

    async def inside_the_import(*_):
        importing.set()
        await until(may_finish.is_set)

    monkeypatch.setattr(store, "ask_about_namesakes", inside_the_import)
    arguments = "league", "import", file, "--server", SERVER, "--yes"
    host = asyncio.create_task(asyncio.to_thread(cageside, *arguments))
    try:
        await until(lambda: importing.is_set() or host.done())
        acknowledged = discord.seen["callback"]
        token = await discord.choose(ANN, picker, opener["custom_id"], call_code(KO2))
        await until(lambda: discord.seen["callback"] > acknowledged, seconds=20)
        assert not discord.answers[token]
        night.set_clock(event.starts_at + MINUTE)
    finally:
        may_finish.set()

    assert "Imported 1 pick" in (await host).stderr
    await night.posted("are locked")
    assert short_call(KO2, names(event.bouts[-1])) in await night.ask(ANN, "picks")
