"""Times commands through simcord, from the interaction to the request that carries the answer."""

import random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from analytics.points import full_calls
from analytics.records.statistics import STATISTICS
from bot.config import Settings
from bot.history.load import load_snapshot
from bot.league.locks import is_shown
from bot.league.outcomes import call_code
from bot.reports.current import this_weeks_matchups
from bot.reports.renderer import CACHE_BYTES
from tests.bench.leagues import add_leagues, add_past_cards, add_picks
from tests.support.server import parts_of, text_of
from tests.support.week import DAY, fight_week, spoken

RUNS = 15
PICTURE, MATCHUP, REPEAT, STEP, TEXT = 1 / 2, 1 / 8, 1 / 20, 1 / 20, 1 / 10
MATCHUP_CPU = 1 / 12
LEAGUES = {  # Players, bouts, and the most charts that a leaderboard may take.
    "8 players, 100 bouts": (8, 100, TEXT),
    "20 players, 500 bouts": (20, 500, TEXT),
    "200 players, 2,000 bouts": (200, 2000, 1),
}
LARGEST_GROUP_OF_FRIENDS = 50


def forget_pictures(bot):
    bot.renderer._cache.clear()
    bot.renderer._room = CACHE_BYTES


class Stopwatch:
    """simcord's own work to build an interaction and settle afterwards is left out."""

    def __init__(self, server):
        self.server, self.clock = server, perf_counter
        backend, tree = server.env.backend, server.bot._connection
        parse = tree.parsers["INTERACTION_CREATE"]

        def start(data):
            self.began = self.clock()
            parse(data)

        stopwatch = self

        class Requests(list):
            def append(self, request):
                if "/interactions/" in request.path or "/webhooks/" in request.path:
                    stopwatch.answered = stopwatch.clock()
                super().append(request)

        tree.parsers["INTERACTION_CREATE"] = start
        backend.http_requests = Requests(backend.http_requests)

    async def median(self, act, runs=RUNS):
        times = []
        for run in range(runs):
            await act(run)
            times.append(self.answered - self.began)
        return median(times)

    async def slash(self, command, options=lambda _: {}, *, by=None, picture=False, fresh=False, runs=RUNS):
        """`fresh` empties the picture cache first, for a command that has few options to vary."""

        async def act(run):
            if fresh:
                forget_pictures(self.server.bot)
            message = await self.server.slash(command, by, **options(run))
            assert bool(message.attachments) == picture, text_of(message)

        return await self.median(act, runs)


def last_card(snapshot, **settings):
    """A week whose card is a copy of history's last, a year on."""
    history = snapshot.history
    return fight_week(snapshot, history, [history.bouts["event_id"].iloc[-1]], shift=364 * DAY, **settings)


async def measure(sheet):
    snapshot = load_snapshot(Settings())
    with TemporaryDirectory() as folder:
        async with last_card(snapshot, data_dir=folder) as week:
            await week.server.simulation.adopt(snapshot)
            await week.commish("league setup")
            await week.later()
            await lookups(sheet, week, snapshot)
    for size, shape in LEAGUES.items():
        with TemporaryDirectory() as folder:
            async with last_card(snapshot, data_dir=folder) as week:
                await league(sheet, week, size, *shape)


async def lookups(sheet, week, snapshot):
    watch, careers, chance = Stopwatch(week.server), snapshot.xr.careers, random.Random(7)
    groups = {
        "newcomers": careers[careers["fights"].between(1, 3) & (careers["rounds"] > 2)],
        "veterans": careers.nlargest(60, "fights"),
    }
    for group, fighters in groups.items():
        ids = chance.sample(list(fighters.index), 2 * RUNS)
        pairs = [{"a": a, "b": b} for a, b in zip(ids[:RUNS], ids[RUNS:], strict=True)]
        sheet.time(
            f"/matchup, new pair of {group}",
            await watch.slash("matchup", pairs.__getitem__, picture=True),
            MATCHUP,
        )
        for command, option in (
            ("fighter", "name"),
            ("xr fighter", "name"),
            ("xr fight", "a"),
            ("style fighter", "name"),
            ("rating fighter", "name"),
        ):
            each = [{option: id_} for id_ in ids]
            sheet.time(
                f"/{command}, {group}", await watch.slash(command, each.__getitem__, picture=True), PICTURE
            )
    watch.clock, ids = process_time, chance.sample(list(careers.nlargest(800, "fights").index), 8 * RUNS)
    fresh = [{"a": a, "b": b} for a, b in zip(ids[::2], ids[1::2], strict=True)]
    seconds = await watch.slash("matchup", fresh.__getitem__, picture=True, runs=len(fresh))
    sheet.time("/matchup, a new pair, in CPU time of all threads", seconds, MATCHUP_CPU)
    watch.clock = perf_counter
    metrics = [
        choice.value
        for choice in week.server.bot.tree.get_command("style").get_command("explore").parameters[0].choices
    ]
    for command in (
        "rankings",
        "xr leaders",
        "xr robberies",
        "xr judges",
        "style guide",
        "style matrix",
        "style explore",
        "rating leaders",
        "model",
    ):
        options = {"x": metrics[0], "y": metrics[1]} if command == "style explore" else {}
        sheet.time(
            f"/{command}",
            await watch.slash(command, lambda _, options=options: options, picture=True, fresh=True),
            PICTURE,
        )
    stats = list(STATISTICS)
    seconds = await watch.slash("records", lambda run: {"stat": stats[run]}, picture=True, runs=len(stats))
    sheet.time("/records, each statistic", seconds, TEXT)
    past = list(snapshot.history.bouts["event"].unique()[-RUNS - 1 : -1])
    seconds = await watch.slash("card", lambda run: {"event": past[run]}, picture=True)
    sheet.time("/card, one in history", seconds, PICTURE)
    sheet.time("/matchup, repeated", await watch.slash("matchup", lambda _: pairs[0], picture=True), REPEAT)
    sheet.time("/card", await watch.slash("card"), TEXT)

    bot = week.server.bot
    async with bot.database.read() as session:
        booked = await this_weeks_matchups(session, week.clock.now)
    await bot.renderer.draw_ahead(snapshot, booked)
    on_the_card = await watch.slash(
        "matchup", lambda run: {"a": booked[run].first_id, "b": booked[run].second_id}, picture=True
    )
    sheet.time("/matchup, a bout on the open card", on_the_card, REPEAT)
    names = snapshot.history.fighters["name"].sample(RUNS, random_state=1).tolist()
    for kind, typed in (
        ("a few letters", [name[:3] for name in names]),
        ("a typo", [name[:4] + name[5:] for name in names]),
    ):
        sheet.time(
            f"autocomplete, {kind}",
            await watch.median(lambda run, typed=typed: week.server.autocomplete("matchup", "a", typed[run])),
            TEXT,
        )


async def bout_by_bout(sheet, week, watch):
    """Three members go through the card. The first is the first to open each bout."""
    bouts, members, steps = len(week.event.bouts), (week.bob, week.cy, week.server.join("Dee")), []
    for member in members:
        steps.append(step := await week.server.slash("pick", member))
        await member.click(step, label="Go bout by bout")

    def choose(run):
        member, step = members[run // bouts], steps[run // bouts]
        [menu] = [part for part in parts_of(step) if "options" in part]
        return member.select(step, [menu["options"][run % 14]["value"]], custom_id=menu["custom_id"])

    watch.clock = process_time
    sheet.time("  a pick and the next bout, in CPU time", await watch.median(choose, 3 * bouts), STEP)
    assert f"All {bouts} picked" in text_of(steps[-1])
    turning = await watch.median(lambda _: week.bob.click(steps[0], label="◀ Previous"), bouts - 1)
    sheet.time("  turning to another bout, in CPU time", turning, STEP)
    watch.clock = perf_counter


async def ruling(sheet, server, watch):
    """A commissioner voids a bout that everyone picked, and takes that back."""
    boss, replies = server.commissioner, []

    async def void(run):
        replies.append(await server.slash("commish void", boss, bout=f"Alpha0x{run + 2}", reason="timing"))

    async def undo(run):
        await boss.click(replies[run], label="Undo")

    sheet.time("  /commish void", await watch.median(void, 3))
    sheet.time("  its Undo", await watch.median(undo, 3))


async def league(sheet, week, size, players, bouts, board_target):
    server, database, now = week.server, week.server.bot.database, week.clock.now
    await add_past_cards(database, bouts, now)
    await add_leagues(database, {server.guild.id: server.channel.id}, players, now)
    await week.later()
    await add_picks(database, [server.guild.id], now, ~is_shown())
    watch, picker, boss = Stopwatch(server), await server.slash("pick"), server.commissioner
    menus = [part for part in parts_of(picker) if "options" in part]

    def choose(run):
        return week.ann.select(
            picker, [call_code(full_calls(3)[run % 14])], custom_id=menus[run % len(menus)]["custom_id"]
        )

    def typed(run):
        return {"picks": spoken(week.event.bouts[run % len(menus)], full_calls(3)[run % 14])}

    def autocomplete(run):
        return server.autocomplete("commish void", "bout", f"beta{run}", boss)

    print(f"  {size}:")
    sheet.judging = players <= LARGEST_GROUP_OF_FRIENDS
    sheet.time("  saving a pick from the picker", await watch.median(choose), TEXT)
    await bout_by_bout(sheet, week, watch)
    sheet.time("  saving a typed pick", await watch.slash("pick", typed), TEXT)
    sheet.time("  autocomplete, a bout", await watch.median(autocomplete), TEXT)
    for command in ("pick", "picks", "help", "league log", "league status"):
        sheet.time(f"  /{command}", await watch.slash(command, runs=5))
    adjust = {"player": "Player 1", "points": 1, "reason": "timing"}
    sheet.time("  /commish adjust", await watch.slash("commish adjust", lambda _: adjust, by=boss, runs=5))

    await ruling(sheet, server, watch)

    async def after_a_change(_):
        await server.slash("commish adjust", boss, **adjust)
        await server.slash("leaderboard")

    sheet.time(
        "  /stats",
        await watch.slash("stats", lambda run: {"member": f"Player {run}"}, picture=True, runs=5),
        PICTURE,
    )
    board = await server.slash("leaderboard")

    def race(_):
        forget_pictures(server.bot)
        return week.ann.click(board, label="The race")

    sheet.time("  the race chart", await watch.median(race, 5), PICTURE)
    sheet.time("  /league export", await watch.median(lambda _: server.slash("league export"), 1))
    sheet.judging = True
    sheet.time("  /leaderboard, after a change", await watch.median(after_a_change, 9), board_target)
    all_time = await watch.slash("leaderboard", lambda _: {"season": "all"})
    sheet.time("  /leaderboard, all time", all_time, board_target)
