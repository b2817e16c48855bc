"""Runs `cageside` as a process of its own, beside a stand-in Discord."""

import multiprocessing
import os
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.discord_stand_in import TOKEN, until
from tests.support.launch import launch_forked

ROOT = Path(__file__).parents[2]
PRELOADED = [
    "tests.support.launch",
    "bot.terminal.run",
    "bot.history.sync",
    "bot.commands.buttons",
    "analytics.fitting",
]


class Process:
    """A `forked` one starts with its modules loaded, which is many times quicker."""

    def __init__(self, arguments, environment, log, forked):
        self._log = log
        log.touch()
        if forked and sys.platform != "win32":
            multiprocessing.set_forkserver_preload(PRELOADED)
            self.child = multiprocessing.get_context("forkserver").Process(
                target=launch_forked, args=(arguments, environment, log)
            )
            self.child.start()
            self._exit_code = lambda: self.child.exitcode
        else:
            with log.open("ab") as file:
                command = sys.executable, "-m", "tests.support.launch", *arguments
                self.child = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=file, stderr=file)
            self._exit_code = self.child.poll

    @property
    def output(self):
        return self._log.read_text("utf-8", errors="replace")

    async def until(self, condition):
        """Fails at once, with the log, if the process ends first."""
        with suppress(TimeoutError):
            await until(lambda: condition() or self._exit_code() is not None)
        assert condition(), self.output
        return condition()

    async def says(self, words):
        await self.until(lambda: words in self.output)

    async def ended(self):
        await until(lambda: self._exit_code() is not None)
        return self._exit_code()

    async def kill(self):
        """Only the bot is killed; its worker must then end by itself."""
        if self._exit_code() is None:
            with suppress(psutil.NoSuchProcess):
                workers = psutil.Process(self.child.pid).children()
                self.child.kill()
                await until(lambda: all(worker.status() == psutil.STATUS_ZOMBIE for worker in workers))
        await self.ended()


@asynccontextmanager
async def cageside(discord, *arguments, env=None, forked=True, **settings):
    """The process is killed as the block ends, and must have had nothing to complain of."""
    variables = {
        f"CAGESIDE_{name.upper()}": str(value or "") for name, value in ({"token": TOKEN} | settings).items()
    }
    environment = os.environ | variables | {"STAND_IN_DISCORD": discord.url} | (env or {})
    with TemporaryDirectory() as folder:
        process = Process(arguments, environment, Path(folder) / "log", forked)
        try:
            yield process
        finally:
            await process.kill()
        assert "Traceback" not in process.output, process.output
        assert " ERROR " not in process.output, process.output
