"""Runs `cageside` as a process of its own, beside a stand-in Discord."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.hosting.discord_stand_in import TOKEN, until

ROOT = Path(__file__).parents[2]


class Process:
    def __init__(self, child):
        self.child = child
        self.output = ""
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        while line := await self.child.stdout.readline():
            self.output += line.decode()

    async def until(self, condition):
        """Fails at once, with the log, if the process ends first."""
        await until(lambda: condition() or self._reading.done())
        assert condition(), self.output
        return condition()

    async def says(self, words):
        await self.until(lambda: words in self.output)

    async def ended(self):
        """The exit code. It waits for the worker too, which shares the process's output."""
        async with asyncio.timeout(60):
            await self._reading
            return await self.child.wait()


@asynccontextmanager
async def cageside(discord, *arguments, env=None, **settings):
    settings = {"token": TOKEN} | settings
    variables = {f"CAGESIDE_{name.upper()}": str(value or "") for name, value in settings.items()}
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.hosting.launch", *arguments),
        cwd=ROOT,
        env=os.environ | variables | {"STAND_IN_DISCORD": discord.url} | (env or {}),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    process = Process(child)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await process.ended()
