"""/help, and a member's own settings and data."""

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from bot.commands.access import member_of
from bot.league.cards import season_in_play
from bot.league.lifecycle.settings import GRACE, league_of
from bot.league.players import Member, forget, join, player_of
from bot.views.buttons import Action, button, handles, row_of
from bot.views.embeds import embed_of
from bot.views.reply import Interaction, defer, reply
from bot.views.settings import scoring
from bot.views.spoiler_gate import spoiler_free
from db.league import League, Player, Season

REMINDERS = {"channel": "a mention in the league's channel", "dm": "a direct message", "off": "none"}


def _help(season: Season) -> list[str]:
    return [
        "**1.** Press **Make picks** on the card, or type `/pick`.",
        "**2.** Choose each bout's winner, method and round, "
        "or type them: `/pick picks: Pereira KO 1, Zhang dec`. **Fill the rest** takes the favourites.",
        "**3.** Change them until they lock. Till then they're secret.",
        "",
        *scoring(season),
        "Draws, no contests and cancelled bouts are void.",
        "",
        "🎯 is a perfect pick: a finish with the right winner, method and round.",
        "**Ties** go to more 🎯, then to more right winners, and are then shared.",
        "**xR** is how many rounds a fighter would expect to have won, going by their statistics.",
        "**STeloR** is an Elo rating that moves with every round, not once a fight.",
        "",
        "**Play** `/pick` `/picks` `/card` `/leaderboard` `/stats` `/reminders`",
        "**Argue** `/matchup` `/fighter` `/records` `/rankings` `/xr` `/style` `/rating` `/model`",
        "**Run it** `/league` `/commish`",
        "",
        "I store your Discord id, display name, picks and scorecards. `/deleteme` erases them, "
        "and a league is erased "
        f"{GRACE.days} days after I leave its server. Take problems to whoever hosts me.",
    ]


@app_commands.command(name="help")
@spoiler_free
async def help_command(interaction: Interaction) -> None:
    """The game and the commands, on one screen."""
    async with interaction.client.database.read() as session:
        season = await season_in_play(session, interaction.guild_id or 0, interaction.client.clock())
    await reply(interaction, embed=embed_of("How Cageside works", _help(season)), private=True)


@app_commands.command()
@app_commands.describe(
    how="You get two reminders a card at most, and only if you haven't finished.",
    midweek="Whether you want the nudge in midweek, as well as the last call.",
    score="Whether you want your score by direct message, the morning after a card.",
)
@app_commands.choices(how=[Choice(name=name.capitalize(), value=value) for value, name in REMINDERS.items()])
@app_commands.guild_only()
@spoiler_free
async def reminders(
    interaction: Interaction, how: str | None = None, midweek: bool | None = None, score: bool | None = None
) -> None:
    """How you are reminded of picks still to make, and told your score."""
    member = member_of(interaction)
    await defer(interaction, private=True)
    async with interaction.client.database.write() as session:
        league = await league_of(session, member.league_id)
        player = await join(session, member, interaction.client.clock())
        player.reminders, player.chose_reminders = how or player.reminders, True
        player.wants_nudge = player.wants_nudge if midweek is None else midweek
        player.wants_score = player.wants_score if score is None else score
    morning = "a direct message" if player.wants_score else "none. `/reminders score:True` asks for it"
    await reply(
        interaction, f"Your reminder: {_reminder(league, player)}.\nYour score, the morning after: {morning}."
    )


def _reminder(league: League, player: Player) -> str:
    how = REMINDERS[player.reminders]
    if player.reminders == "off":
        return how
    if not league.reminder_hours:
        return f"{how}. But this league has reminders switched off, which `/league setup` can change"
    midweek = "in midweek and " if player.wants_nudge else ""
    return f"{how}, {midweek}{league.reminder_hours} h before the main card locks, if you have picks to make"


@handles(Action.STOP_DMS)
async def stop_direct_messages(interaction: Interaction, league_id: str, about: str = "reminders") -> None:
    await defer(interaction, private=True)
    async with interaction.client.database.write() as session:
        player = await player_of(session, Member(int(league_id), interaction.user.id, ""))
        if player and about == "score":
            player.wants_score = False
        elif player:
            player.reminders, player.chose_reminders = "channel", False
    await reply(
        interaction, "No more direct messages of that kind. `/reminders` in the server has the choices."
    )


@app_commands.command()
@app_commands.guild_only()
@spoiler_free
async def deleteme(interaction: Interaction) -> None:
    """Erase your picks, points and name from this server's league."""
    confirm = button("Erase my data", Action.FORGET)
    confirm.style = ButtonStyle.danger
    warning = (
        "This erases all your picks, scorecards, points and titles in this league, for every season. "
        "It can't be undone."
    )
    await reply(interaction, warning, view=row_of(confirm), private=True)


@handles(Action.FORGET)
@spoiler_free
async def erase(interaction: Interaction) -> None:
    await interaction.response.defer()
    async with interaction.client.database.write() as session:
        played = await forget(session, member_of(interaction))
    await reply(
        interaction,
        "Your data is erased. The host's backups age out in about two weeks."
        if played
        else "This league holds no picks of yours.",
    )
