"""The first run's question for the bot's token."""

import sys

import typer
from pydantic import SecretStr

from bot.common.errors import CagesideError
from bot.common.files import replacing
from bot.config import Settings, config_file, config_text, load_settings
from bot.views.login import WHERE_TOKENS_ARE, require_token


def settings_with_token() -> Settings:
    """The host's settings. In a terminal, a missing token is asked for first."""
    if not load_settings().token and sys.stdin.isatty():
        ask_for_token()
    settings = load_settings()
    require_token(settings)
    return settings


def ask_for_token() -> None:
    """Ask until the answer looks like a token, and save it."""
    typer.echo(f"Cageside needs a token, {WHERE_TOKENS_ARE}.", err=True)
    while True:
        answer = typer.prompt("Paste it here (it won't be shown)", hide_input=True, err=True)
        try:
            token = require_token(Settings(token=SecretStr(answer)))
            break
        except CagesideError as error:
            typer.echo(error, err=True)
    _save(token)
    typer.echo(f"Saved in {config_file().resolve()}.", err=True)


def _save(token: str) -> None:
    """The file keeps its other settings and its comments, and only its owner may read it."""
    import tomlkit  # Late, or the bot would hold it for as long as it runs.

    config = tomlkit.parse(config_text())
    config["token"] = token
    with replacing(config_file().resolve()) as draft:
        draft.touch(mode=0o600, exist_ok=False)
        draft.write_text(config.as_string(), "utf-8")
