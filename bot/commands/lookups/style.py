"""/style: the ten fighting styles."""

from discord import app_commands
from discord.app_commands import Choice

from analytics.styles.metrics import METRICS, WINDOWS
from analytics.styles.model import STYLES
from bot.commands.lookups.fighter_names import FighterName, fighter_ids
from bot.commands.lookups.private import with_private_option
from bot.commands.options import DIVISION_CHOICES
from bot.reports.style.explore import Explore
from bot.reports.style.fighter import StyleOf
from bot.reports.style.guide import StyleGuide, StyleMatrix
from bot.views.reply import Interaction
from bot.views.reports import show

WINDOW_CHOICES = [Choice(name=label, value=window) for window, label in WINDOWS.items()]
STYLE_CHOICES = [Choice(name=style, value=style) for style in STYLES]
METRIC_CHOICES = [
    Choice(name=f"{metric.label} ({metric.unit})", value=key) for key, metric in METRICS.items()
]


style_group = app_commands.Group(name="style", description="Ten ways to fight, and which beats which")


@style_group.command()
@app_commands.choices(window=WINDOW_CHOICES)
@app_commands.describe(name="A fighter's name or nickname", window="Which fights; leave it out for all")
@with_private_option
async def fighter(interaction: Interaction, name: FighterName, window: str = "career") -> None:
    """A fighter's traits, their mix of styles, and who fights alike."""
    [fighter_id] = await fighter_ids(interaction, name=name)
    await show(interaction, StyleOf(fighter_id, window))


@style_group.command()
@app_commands.choices(style=STYLE_CHOICES)
@app_commands.describe(style="One style; leave it out for all ten")
@with_private_option
async def guide(interaction: Interaction, style: str | None = None) -> None:
    """What defines a style, and its most typical fighters."""
    await show(interaction, StyleGuide(style))


@style_group.command()
@with_private_option
async def matrix(interaction: Interaction) -> None:
    """Every style's win rate against every other."""
    await show(interaction, StyleMatrix())


@style_group.command()
@app_commands.choices(x=METRIC_CHOICES, y=METRIC_CHOICES, style=STYLE_CHOICES, division=DIVISION_CHOICES)
@app_commands.describe(
    x="Across",
    y="Up",
    style="A style to highlight",
    fighter="A fighter to mark",
    division="One division; leave it out for all",
)
@with_private_option
async def explore(
    interaction: Interaction,
    x: str,
    y: str,
    style: str | None = None,
    fighter: FighterName | None = None,
    division: str | None = None,
) -> None:
    """Every fighter on any two metrics."""
    fighter_id = next(iter(await fighter_ids(interaction, fighter=fighter)), None)
    await show(interaction, Explore(x, y, style, fighter_id, division))
