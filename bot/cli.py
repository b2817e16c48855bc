"""The `cageside` program: every command in `bot.terminal`."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper
from pkgutil import iter_modules
from typing import Annotated, cast

import typer

from bot import __version__, terminal
from bot.common.certificates import trust_system_certificates
from bot.common.errors import CagesideError
from bot.common.memory import keep_what_is_loaded

# These hold no commands, and what they import would add a second to every start.
NOT_COMMANDS = {f"bot.terminal.{name}" for name in ("at_login", "logs", "odds_file", "run", "token")}


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(__version__)
        raise typer.Exit


def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """A Discord bot for friends who pick UFC fights for pride."""


def build() -> typer.Typer:
    app = typer.Typer(
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in iter_modules(terminal.__path__, "bot.terminal."):
        if module.name not in NOT_COMMANDS and (commands := getattr(import_module(module.name), "app", None)):
            app.add_typer(commands)
    return app


def main() -> None:
    # Redirected on Windows they are cp1252, which can't write a height or a Polish name.
    for stream in (sys.stdout, sys.stderr):
        cast("TextIOWrapper", stream).reconfigure(encoding="utf-8", errors="backslashreplace")
    # Our matrices are small, so the maths libraries' threads would only use memory. Workers inherit this.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    trust_system_certificates()
    try:
        build()(prog_name="cageside")
    except CagesideError as error:
        sys.exit(str(error))
    except OSError as error:  # Such as a full disk behind standard output.
        sys.exit(f"Cageside stopped: {error}.")
    finally:
        keep_what_is_loaded()  # Python collects several times more on its way out.
