"""One round and one result, scored in a thousand servers that hold two million picks."""

from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import func, select, update

from bot.config import Settings
from bot.history.load import load_snapshot
from bot.league.lifecycle.due import advance
from bot.league.locks import is_shown
from db.league import LeagueBout, Pick, Post
from tests.bench.commands import Stopwatch, last_card
from tests.bench.leagues import add_leagues, add_past_cards, add_picks
from tests.support.week import MINUTE

SERVERS, PLAYERS, BOUTS = 1000, 20, 100
NOISE = 1.25  # Two runs of the same thing differ by up to this much.


async def measure(sheet):
    with TemporaryDirectory() as folder:
        async with last_card(load_snapshot(Settings()), data_dir=folder) as week:
            server, bot, now = week.server, week.server.bot, week.clock.now
            database, watch = bot.database, Stopwatch(week.server)

            async def leaderboard(_):
                await week.commish(
                    "commish adjust", player="Player 1", points=1, reason="So that nothing is cached"
                )
                await server.slash("leaderboard")

            await add_past_cards(database, BOUTS, now)
            await add_leagues(database, {server.guild.id: server.channel.id}, PLAYERS, now)
            alone = await watch.median(leaderboard, 31)
            others = dict.fromkeys(range(1, SERVERS), 1)
            await add_leagues(database, others, PLAYERS, now)
            among_many = await watch.median(leaderboard, 31)
            sheet.time("/leaderboard, one server", alone)
            sheet.time("/leaderboard, 1,000 servers", among_many)
            sheet.figure("the second over the first", among_many / alone, "x", NOISE)

            async def timed(moment, work):
                week.clock.now, began = moment, perf_counter()
                await work()
                return perf_counter() - began

            async def week_step():
                await advance(database, week.clock, feed_on=True)

            async def count(query):
                async with database.read() as session:
                    return await session.scalar(query)

            await bot.jobs.poller.poll()
            sheet.time("opening a card everywhere", await timed(now, week_step))
            await add_picks(database, [server.guild.id, *others], now, ~is_shown())
            sheet.time(
                "the bot's picks everywhere",
                await timed(now, lambda: bot.jobs.prep.run_if_due(bot.history.snapshot)),
            )
            sheet.time("counting its players everywhere", await timed(now, week_step))
            sheet.time("a pass with nothing due", await timed(now, week_step))
            opener = week.event.bouts[-1]

            async def read_round():
                await bot.jobs.poller.poll()
                await bot.jobs.poller.rounds.poll()

            await timed(opener.bell(1), read_round)
            await week_step()
            async with database.write() as session:  # As if every walkout had been sent.
                await session.execute(update(Post).values(due_at=None, message_id=1))
            requests = week.feed.requests.total()
            sheet.time(
                "a round's end queued everywhere", await timed(opener.horn(1) + MINUTE / 2, read_round), 3
            )
            sheet.figure("feed requests for it", week.feed.requests.total() - requests, "", 3)
            assert await count(select(func.count(Post.due_at)).where(Post.kind == "bout")) == SERVERS
            await timed(opener.ends_at - MINUTE, bot.jobs.poller.poll)
            await week_step()
            requests = week.feed.requests.total()
            sheet.time("a result scored everywhere", await timed(opener.ends_at, bot.jobs.poller.poll), 30)
            sheet.figure("feed requests for it", week.feed.requests.total() - requests, "", 1)
            assert await count(select(func.count()).where(Post.kind == "live")) == SERVERS
            assert await count(select(func.count(LeagueBout.outcome))) == SERVERS * (BOUTS + 1)
            sheet.figure("picks stored", await count(select(func.count()).select_from(Pick)) / 1e6, "million")
