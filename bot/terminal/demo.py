"""`cageside demo`."""

import asyncio
import webbrowser
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.common.clock import system_clock
from bot.common.errors import CagesideError

app = typer.Typer()


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, any free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Try the real bot in a simulated Discord, in your browser. It needs no token."""
    if find_spec("simcord") is None:
        raise CagesideError("The demo needs the simulated Discord; install Cageside with its [demo] extra.")

    from simcord import SetupError
    from tzlocal import get_localzone_name

    from bot.config import load_settings
    from bot.demo.run import running_demo
    from bot.terminal.logs import start_logging

    settings = load_settings()
    start_logging(settings.model_copy(update={"log_level": "warning"}))

    async def serve() -> None:
        async with (
            running_demo(settings, system_clock(), partial(typer.echo, err=True)) as demo,
            demo.page(get_localzone_name() or "UTC", port) as page,
        ):
            typer.echo(f"The demo is at {page.url}")
            typer.echo("Press Ctrl+C to stop. Nothing is kept.", err=True)
            if browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve())
    except SetupError as error:
        raise CagesideError(f"The demo's page could not start ({error}); try another --port.") from None
