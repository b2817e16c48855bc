"""The `league` group, and the terminal twins of the league's look-ups."""

from typing import Annotated

import typer

app = typer.Typer()
league = typer.Typer(help="Work with one server's league.", no_args_is_help=True)
app.add_typer(league, name="league")

ServerId = Annotated[
    int, typer.Option("--server", metavar="ID", min=0, max=2**63 - 1, help="The Discord server's id.")
]
