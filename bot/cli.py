"""The `cageside` program: every command in `bot.terminal`."""

import sys
from importlib import import_module
from pkgutil import iter_modules

import typer

from bot import terminal
from bot.errors import CagesideError


def build() -> typer.Typer:
    app = typer.Typer(
        help="A Discord bot for friends who pick UFC fights for pride.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in iter_modules(terminal.__path__, "bot.terminal."):
        if commands := getattr(import_module(module.name), "app", None):
            app.add_typer(commands)
    return app


def main() -> None:
    try:
        build()(prog_name="cageside")
    except CagesideError as error:
        sys.exit(str(error))
