"""Measures the real `cageside run`, by the real clock, against a stand-in Discord on loopback."""

import asyncio
import os
import random
import re
import shutil
import sys
from contextlib import asynccontextmanager
from datetime import timedelta
from time import perf_counter

import psutil
from sqlalchemy import func, select

from bot.common.clock import ManualClock, system_clock
from bot.common.files import replacing
from bot.config import Settings
from bot.demo.espn.stand_in import StandInEspn
from bot.history.load import load_snapshot
from bot.storage.connect import connect
from db.league import Pick
from tests.support.discord_stand_in import CHANNEL, TOKEN, StandInDiscord, until
from tests.support.limits import components

WEEK = timedelta(weeks=1)


def texts(options):
    return [{"type": 3, "name": name, "value": value} for name, value in options.items()]


class Discord(StandInDiscord):
    def __init__(self):
        super().__init__()
        self.asked, self.acknowledged, self.answered = {}, {}, {}

    async def _dispatch(self, event, data):
        self.asked[data.get("token")] = perf_counter()
        await super()._dispatch(event, data)

    def _callback(self, body, path):
        self.acknowledged[path["token"]] = perf_counter() - self.asked[path["token"]]
        return super()._callback(body, path)

    def _answer(self, body, path):
        self.answered[path["token"]] = perf_counter() - self.asked[path["token"]]
        return super()._answer(body, path)

    async def ask(self, user, name, subcommand=None, **options):
        token = await self.command(user, name, subcommand, texts(options))
        return (await until(lambda: self.answers[token]))[-1]

    async def set_up(self):
        await self.command(1, "league", "setup", [{"type": 7, "name": "channel", "value": CHANNEL}])
        await until(lambda: self.posts)

    async def menus(self):
        picker = await self.ask(1, "pick")
        return picker, menus_of(picker)

    async def press(self, user, message, custom_id):
        data = {"component_type": 2, "custom_id": custom_id}
        return await self._interact(user, {"type": 3, "data": data, "message": message})


def menus_of(message):
    return [part for part in components(message.get("components")) if "options" in part]


class Bot:
    def __init__(self, process, log):
        self.process, self.log = psutil.Process(process.pid), log

    @property
    def output(self):
        return self.log.read_text("utf-8")

    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])

    def megabytes(self):
        return sum(each.memory_info().rss for each in (self.process, *self.process.children())) / 1e6

    async def at_rest(self):
        await until(lambda: not self.process.children())
        return self.megabytes()


@asynccontextmanager
async def running(sheet, discord, espn, history, data, **variables):
    settings = {"token": TOKEN, "offline": "0", "history_dir": history, "data_dir": data, **espn.settings}
    environment = os.environ | {f"CAGESIDE_{name.upper()}": str(value) for name, value in settings.items()}
    log = sheet.folder / "run.log"
    with log.open("wb") as file:
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            "tests.bench.launch",
            "run",
            env=environment | {"STAND_IN_DISCORD": discord.url, **variables},
            stdout=file,
            stderr=file,
        )
    bot = Bot(process, log)
    try:
        yield bot
    finally:
        process.terminate()
        await process.wait()
    assert "Traceback" not in bot.output, bot.output


async def start_and_burst(sheet):
    snapshot, chance = load_snapshot(Settings()), random.Random(3)
    history, fighters = snapshot.history, list(snapshot.xr.careers.index)
    data = shutil.copytree(Settings().data_dir, sheet.folder / "burst")
    shift = WEEK * ((system_clock().date() - history.bouts["date"].max().date()) // WEEK + 2)
    async with Discord().serving() as discord:
        with StandInEspn(
            history, system_clock, shift=shift, only=[history.bouts["event_id"].iloc[-1]]
        ) as espn:
            async with running(sheet, discord, espn, sheet.history, data) as bot:
                await until(lambda: "Connected as" in bot.output)
                await discord.set_up()

            began = perf_counter()
            async with running(sheet, discord, espn, sheet.history, data) as bot:
                await until(lambda: discord.seen["identify"] == 2)
                assert "still loading" not in str(
                    await discord.ask(1, "matchup", a=fighters[0], b=fighters[1])
                )
                sheet.time("restart to a /matchup answered", perf_counter() - began, 15)
                await until(lambda: "Nothing is new" in bot.output)
                sheet.figure("memory at rest, workers included", await bot.at_rest(), "MB", 300)

                picker, menus = await discord.menus()
                await spam(sheet, discord, picker, menus[0], [chance.sample(fighters, 2) for _ in range(200)])

            changed = shutil.copytree(sheet.history, sheet.folder / "changed", copy_function=shutil.copyfile)
            with (changed / "ufc_fight_stats.csv").open("a", encoding="utf-8") as file:
                file.write("\n")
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


async def season(sheet):
    """History's last year, moved a year on. Eight members pick each card and ask for ten new pictures."""
    snapshot, chance, clock = load_snapshot(Settings()), random.Random(5), ManualClock(None)
    history, fighters = snapshot.history, list(snapshot.xr.careers.index)
    bouts = history.bouts[history.bouts["date"].dt.year == history.bouts["date"].max().year]
    data, clock_file, memory = (
        shutil.copytree(Settings().data_dir, sheet.folder / "season"),
        sheet.folder / "clock",
        [],
    )

    def move_to(moment):
        clock.now = moment
        with replacing(clock_file) as draft:
            draft.write_text(moment.isoformat(), "utf-8")

    def posted(mark):
        return sum(mark in str(post) for post in discord.posts.values())

    async with Discord().serving() as discord:
        with StandInEspn(history, clock, shift=53 * WEEK, only=set(bouts["event_id"])) as espn:
            events = list(espn.events)
            espn.events[:] = events[:3]
            move_to(events[0].starts_at - timedelta(days=2))
            async with running(
                sheet, discord, espn, sheet.history, data, STAND_IN_CLOCK=str(clock_file)
            ) as bot:
                await until(lambda: "Connected as" in bot.output)
                await discord.set_up()
                for number, event in enumerate(events, 1):
                    espn.events[:] = events[max(number - 4, 0) : number + 2]
                    move_to(max(clock.now, event.starts_at - timedelta(days=2)))
                    await until(lambda number=number: posted("Forecasts") >= number)
                    picker, menus = await discord.menus()
                    tokens = [
                        await discord.choose(
                            member, picker, menu["custom_id"], chance.choice(menu["options"])["value"]
                        )
                        for member in range(11, 19)
                        for menu in menus
                    ]
                    await until(lambda tokens=tokens: all(token in discord.answered for token in tokens))
                    for _ in range(10):
                        await discord.ask(
                            11, "matchup", **dict(zip("ab", chance.sample(fighters, 2), strict=True))
                        )
                    move_to(event.bouts[2].ends_at)
                    await asyncio.sleep(0.4)
                    while posted("🏁") < number:
                        move_to(max(clock.now, event.ends_at) + timedelta(minutes=11))
                        await asyncio.sleep(0.3)
                    await asyncio.sleep(1.3)  # A minute of rest, as the bot's jobs are hurried.
                    memory.append(await bot.at_rest())
                    discord.answers.clear()
    halfway = len(memory) // 2
    for what, value in (
        ("the first card", memory[0]),
        (f"card {halfway + 1}", memory[halfway]),
        (f"card {len(memory)}, the last", memory[-1]),
    ):
        sheet.figure(f"memory after {what}", value, "MB", 300)
    sheet.figure("growth over the second half", 100 * (memory[-1] / memory[halfway] - 1), "%", 5)
