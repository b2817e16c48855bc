"""A game panel has the libraries and an uploaded folder, and runs one file of it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import discord as discord_py

from bot.config import Settings
from tests.support.discord_stand_in import TOKEN, until
from tests.support.process import ROOT

# The Python beneath the virtual environment reads none of its .pth files, so Cageside is not installed there.
BARE_PYTHON = Path(sys.executable).resolve()
USE_STAND_IN = """
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

Route.BASE = "{url}/api"
DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("{url}/gateway")
"""


async def test_an_uploaded_folder_runs_and_fits_its_models(discord, editions, tmp_path):
    upload = tmp_path / "cageside"
    for package in ("analytics", "assets", "bot", "db"):
        shutil.copytree(ROOT / package, upload / package)
    (upload / "config.toml").write_text(f"token = '{TOKEN}'\nhistory_dir = '{editions / 'older'}'", "utf-8")
    (tmp_path / "sitecustomize.py").write_text(USE_STAND_IN.format(url=discord.url), "utf-8")
    libraries = os.pathsep.join([str(tmp_path), str(Path(discord_py.__file__).parents[1])])
    environment = os.environ | {"PYTHONPATH": libraries}
    del environment["CAGESIDE_CONFIG"]
    log = tmp_path / "log"
    with (
        log.open("wb") as file,
        subprocess.Popen(  # noqa: ASYNC220
            [BARE_PYTHON, upload / "bot/__main__.py"], cwd=tmp_path, env=environment, stdout=file, stderr=file
        ) as bot,
    ):
        try:
            await until(lambda: "are fitted" in log.read_text("utf-8") or bot.poll() is not None, 120)
        finally:
            bot.terminate()
    assert "The models are fitted" in log.read_text("utf-8")
    assert (Settings().data_dir / "models.cache").exists()
