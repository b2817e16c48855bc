"""The option with which any look-up is asked for in private."""

from collections.abc import Awaitable, Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Any

from discord import app_commands

from bot.views.reply import PRIVATE, Interaction


def with_private_option(answer: Callable[..., Awaitable[None]]) -> Any:
    """Give a command's function a last option, `private`, which every reply to it then follows."""

    @wraps(answer)
    async def callback(interaction: Interaction, *, private: bool = False, **options: Any) -> None:
        interaction.extras[PRIVATE] = private
        await answer(interaction, **options)

    option = Parameter(PRIVATE, Parameter.KEYWORD_ONLY, default=False, annotation=bool)
    own = signature(answer)
    callback.__signature__ = own.replace(parameters=[*own.parameters.values(), option])  # type: ignore[attr-defined]
    return app_commands.describe(private="Show it only to you")(callback)
