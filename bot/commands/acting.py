"""Carries out a commissioner's act from Discord: asks first if the rule says so, then offers to undo it."""

from dataclasses import replace

from discord import ui

from bot.commands.access import commissioner
from bot.commands.confirm import confirm_buttons
from bot.commands.setting_checks import check_new_settings, settings_of
from bot.league.audit_log import Act, Logged
from bot.league.commissioner.acts import Deed, Done, Unconfirmed, carry_out
from bot.league.lifecycle.settings import ensure_league, league_of
from bot.league.undo import undo_act
from bot.views.buttons import Action, button, chosen_in_menu, handles, row_of
from bot.views.log import log_text, question_text
from bot.views.reply import Interaction, defer, reply
from db.database import Session

NO_DIFFERENCE = "Done. That changes nothing in the league as it is now, so nothing was logged."


async def perform(interaction: Interaction, reason: str, deed: Deed, more: str = "") -> None:
    """Do the deed, for a commissioner only, and reply. `more` ends the reply."""
    act = await commissioner(interaction, reason)
    await defer(interaction, private=True)
    async with interaction.client.database.read() as session:
        await league_of(session, act.league_id)  # Only setup and an import can start one.
    await carry_out_and_reply(interaction, act, deed, more)


async def carry_out_and_reply(
    interaction: Interaction, act: Act, deed: Deed, more: str = "", yes: str = "Confirm"
) -> None:
    """`perform`, for an interaction that has been checked and deferred. `yes` labels a question's button."""
    try:
        logged = await attempt(interaction, act, deed)
    except Unconfirmed as unconfirmed:
        text, buttons = question(interaction, act, deed, unconfirmed, more, yes)
        await reply(interaction, text, view=buttons)
        return
    if logged is None:
        await reply(interaction, f"✅ {NO_DIFFERENCE}")
    else:
        undo = row_of(button("Undo", Action.UNDO, logged.entry.id)) if logged.entry.undo else None
        await reply(interaction, f"✅ {log_text(logged)}\n{more}", view=undo)
    await send_posts(interaction)


async def attempt(interaction: Interaction, act: Act, deed: Deed) -> Logged | None:
    """Carry the deed out in a transaction of its own."""
    bot = interaction.client
    async with bot.database.write() as session:
        league = await ensure_league(session, act.league_id)
        settings = settings_of(league)

        async def checked(session: Session, act: Act) -> Done:
            done = await deed(session, act)
            check_new_settings(interaction, settings, league)
            return done

        # Timed inside the write, since a lock can fall while it waits for its turn.
        return await carry_out(session, replace(act, now=bot.clock()), checked)


def question(
    interaction: Interaction,
    act: Act,
    deed: Deed,
    unconfirmed: Unconfirmed,
    more: str = "",
    yes: str = "Confirm",
) -> tuple[str, ui.View]:
    """The difference that the deed would make, and buttons to confirm just that difference or cancel."""
    answer = unconfirmed.answer  # The exception itself would keep the whole league in memory.

    async def go_on(click: Interaction, act: Act) -> None:
        await carry_out_and_reply(click, replace(act, confirmed=answer), deed, more, yes)

    text = question_text(unconfirmed, again=act.confirmed is not None)
    return text, confirm_buttons(interaction, yes, act.reason, go_on)


async def send_posts(interaction: Interaction) -> None:
    """Send what an act has queued, without waiting for the next round of jobs."""
    interaction.client.jobs.prep.hurry()
    await interaction.client.jobs.sender.deliver()


@handles(Action.UNDO)
async def undo(interaction: Interaction, entry_id: str = "") -> None:
    """From an act's own button, or from the log's menu."""
    chosen = int(entry_id or chosen_in_menu(interaction))
    await perform(interaction, "", lambda session, act: undo_act(session, act, chosen))
