"""Times the edit of a bout's post at a break, in a league of 50 whose main card is still secret."""

from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from bot.config import Settings
from bot.feeds.cards import Segment
from bot.history.load import load_snapshot
from bot.league.locks import is_shown
from tests.bench.commands import LARGEST_GROUP_OF_FRIENDS, last_card
from tests.bench.leagues import add_leagues, add_past_cards, add_picks
from tests.support.server import text_of
from tests.support.week import MINUTE, SECOND


async def measure(sheet):
    """Each is all that the sender does for the break, the night's other posts and simcord's work included."""
    with TemporaryDirectory() as folder:
        async with last_card(load_snapshot(Settings()), data_dir=folder) as week:
            server, database, now = week.server, week.server.bot.database, week.clock.now
            await add_past_cards(database, 1, now)
            await add_leagues(database, {server.guild.id: server.channel.id}, LARGEST_GROUP_OF_FRIENDS, now)
            await week.later(times=2)
            await add_picks(database, [server.guild.id], now, ~is_shown())
            times = {"prelims": [], "main card": []}
            for bout in reversed(week.event.bouts):
                await week.at(bout.bell(1) - MINUTE)
                for round_ in range(1, bout.rounds_fought):
                    seconds = await _edit(week, bout, round_)
                    times["main card" if bout.segment == Segment.MAIN else "prelims"].append(seconds)
                await week.at(bout.ends_at)
    for segment, seconds in times.items():
        sheet.time(f"a break's edit on the {segment}, in CPU time", median(seconds), 1)
    sheet.time("the slowest of those", max(map(max, times.values())), 1)


async def _edit(week, bout, round_):
    jobs = week.server.bot.jobs
    week.clock.now = bout.horn(round_) + 40 * SECOND
    await jobs.poller.poll()
    await jobs.poller.rounds.poll()
    began = process_time()
    await jobs.sender.deliver()
    seconds = process_time() - began
    assert f"after round {round_}" in text_of(week.server.thread_posts[-1])
    return seconds
