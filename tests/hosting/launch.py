"""The `cageside` program, with Discord's address changed to that of a stand-in."""

import os

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli import main

if __name__ == "__main__":
    Route.BASE = f"{os.environ['STAND_IN_DISCORD']}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{os.environ['STAND_IN_DISCORD']}/gateway")
    main()
