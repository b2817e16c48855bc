"""The button that links a member to the spreadsheet's player of the same name."""

from bot.commands.acting import perform
from bot.common.errors import CagesideError
from bot.league.audit_log import Act
from bot.league.commissioner.acts import Done
from bot.league.commissioner.players import link_player
from bot.league.namesakes import discord_name
from bot.league.players import Member, players_of
from bot.views.buttons import Action, handles
from bot.views.reply import Interaction
from db.database import Session


@handles(Action.LINK)
async def link(interaction: Interaction, guest_id: str, member_id: str) -> None:
    """The post has put the question already, so one press is enough."""

    async def deed(session: Session, act: Act) -> Done:
        players = {str(player.id): player for player in await players_of(session, act.league_id)}
        guest, player = players.get(guest_id), players.get(member_id)
        if guest is None or player is None or player.user_id is None:
            raise CagesideError("Those two are linked already, or one of them has left the league.")
        member = Member(act.league_id, player.user_id, discord_name(player))
        return await link_player(session, act, guest.id, member, warned=True)

    await perform(interaction, "They have the same name", deed)
