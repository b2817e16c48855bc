"""Runs the real `cageside run` against a stand-in Discord on loopback, and watches its process."""

import asyncio
import os
import shutil
import sys
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from time import perf_counter

import psutil

from tests.support.discord_stand_in import CHANNEL, TOKEN, StandInDiscord, until
from tests.support.limits import components

WEEK = timedelta(weeks=1)
AT_REST_MB, REFIT_MB = 230, 400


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

    async def ask(self, user, name, subcommand=None, /, **options):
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


def private_megabytes(process):
    """What is resident, less the libraries' files, which processes share and Linux can drop at will."""
    with suppress(psutil.NoSuchProcess):
        memory = process.memory_info()
        return (memory.rss - getattr(memory, "shared", 0)) / 1e6
    return 0


def own_copy(sheet, name):
    """A copy of the history's files, for `renew` to change."""
    return shutil.copytree(sheet.history, sheet.folder / name, copy_function=shutil.copyfile)


def renew(history):
    """Have the next sync take these files for new ones, and fit every model again."""
    with (history / "ufc_fight_stats.csv").open("a", encoding="utf-8") as file:
        file.write("\n")


class Bot:
    def __init__(self, process, log):
        self.process, self.log = psutil.Process(process.pid), log

    @property
    def output(self):
        return self.log.read_text("utf-8")

    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])

    async def resident_at_rest(self):
        """In MB, once any worker has ended."""
        while workers := self.process.children():
            await asyncio.to_thread(psutil.wait_procs, workers)
        return self.process.memory_info().rss / 1e6

    async def private_peak(self, words):
        """The most private memory, in MB, of the bot and its worker together until it next logs `words`."""
        times, peak = self.output.count(words), 0
        async with asyncio.timeout(120):
            while self.output.count(words) == times:
                processes = self.process, *self.process.children()  # Slow to find, and so found less often.
                for _ in range(20):
                    peak = max(peak, sum(map(private_megabytes, processes)))
                    await asyncio.sleep(0.005)
        return peak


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
