"""The real process, against a stand-in for what the simulator skips."""

import asyncio
import logging
import re
import signal
import ssl
import sys
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

import aiohttp
import pytest
from discord import Intents
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.common.backoff import Backoff
from bot.common.errors import CagesideError, Unreachable
from bot.config import Settings
from bot.terminal.logs import start_logging
from bot.terminal.run import run
from bot.views.login import login_explained
from tests.support.discord_stand_in import APP, POSTING, THREADS, TOKEN, until
from tests.support.process import cageside


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_a_life_of_starting_reconnecting_and_stopping(discord, synced):
    discord.limited.update(me=1, sync=2)
    async with cageside(discord, "run", log_level="debug", forked=False) as bot:
        await bot.says("Connected as")
        asked = POSTING | THREADS | 1 << 44
        assert f"client_id={APP}&scope=bot+applications.commands&permissions={asked}" in bot.output
        assert discord.intents == Intents(guilds=True).value
        assert discord.seen["sync"] == 3
        assert "matchup" in [command["name"] for command in discord.commands]

        with pytest.raises(CagesideError, match="already running"):
            await run(Settings(token=TOKEN))

        await discord.socket.close(code=4000)
        await bot.until(lambda: discord.seen["resume"])
        discord.limited.update(callback=1)
        asked = await discord.command(5, "xr", "fighter", [{"type": 3, "name": "name", "value": "Ironside"}])
        answers = await bot.until(lambda: discord.answers[asked])
        assert "Augustin Ironside" in str(answers)

        bot.child.terminate()
        assert await bot.ended() == 0, bot.output
        await until(lambda: discord.seen["close 1000"])
        assert bot.output.endswith("Stopped.\n")
        assert "Unclosed" not in bot.output
        assert TOKEN not in bot.output

    async with cageside(discord, "run") as bot:
        await bot.until(lambda: discord.seen["identify"] == 2)
    assert discord.seen["sync"] == 3


@pytest.mark.parametrize(
    ("token", "cause"),
    [("", "There is no token"), (f'"{TOKEN}"', "stray character"), ("a.wrong.token", "refused the token")],
)
async def test_a_missing_or_bad_token_ends_in_one_sentence(discord, token, cause):
    async with cageside(discord, "run", token=token) as bot:
        assert await bot.ended() == 1
        [sentence] = bot.output.splitlines()
    assert cause in sentence


@pytest.fixture
def running(monkeypatch, caplog):
    """`run` in this process, with short waits, from its first warning to the end of the block."""
    monkeypatch.setattr("bot.terminal.run.RETRIES", Backoff(timedelta(seconds=0.05), timedelta(seconds=0.2)))
    monkeypatch.setattr("bot.app.Jobs.start", lambda _: None)

    @asynccontextmanager
    async def start(**settings):
        task = asyncio.create_task(run(Settings(token=TOKEN, **settings)))
        await until(lambda: "Trying again" in caplog.text or task.done())
        yield task
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    return start


async def test_an_outage_at_login_is_waited_out(
    running, discord, migrated, monkeypatch, caplog, unused_tcp_port
):
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"{discord.url}/gateway"))
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{unused_tcp_port}")
    discord.failing.update(me=1, sync=1)
    async with running() as task:
        assert "Can't reach Discord" in caplog.text
        monkeypatch.setattr(Route, "BASE", f"{discord.url}/api")
        await until(lambda: discord.seen["identify"] or task.done())
    assert discord.seen["identify"] == 1
    assert discord.commands
    assert caplog.text.count("HTTP 503") == 2
    assert re.findall(r"again in (\S+) seconds", caplog.text)[:3] == ["0.05", "0.1", "0.2"]
    assert "Unclosed" not in caplog.text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_an_absent_postgresql_is_waited_for_until_the_bot_is_stopped(running, caplog, unused_tcp_port):
    async with running(database_url=f"postgresql://me@127.0.0.1:{unused_tcp_port}/db") as task:
        assert not task.done()
        signal.raise_signal(signal.SIGTERM)
        await asyncio.wait_for(task, 60)
    assert "Can't connect to PostgreSQL" in caplog.text


def test_an_untrusted_certificate_is_not_blamed_on_the_connection():
    with pytest.raises(Unreachable, match="root certificates"), login_explained():
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())


def test_secrets_are_hidden_even_in_a_traceback(capsys, monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    start_logging(
        Settings(token=TOKEN, database_url="postgresql://me:hunter22@127.0.0.1/db", log_level="warning")
    )
    logging.getLogger("bot").setLevel(logging.NOTSET)
    logging.getLogger("library").error("Oops", exc_info=ValueError(f"Bot {TOKEN} hunter22"))
    assert "ValueError: Bot [hidden] [hidden]" in capsys.readouterr().err
