"""/league import, /league export and /league undo-import."""

import asyncio
import io
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import discord
from discord import app_commands, ui

from bot.commands import namesake  # noqa: F401 (It registers its button.)
from bot.commands.access import Reason, commissioner, member_of
from bot.commands.acting import carry_out_and_reply
from bot.commands.confirm import Change, confirm_key
from bot.common.errors import CagesideError
from bot.common.text import clip
from bot.league.audit_log import Act
from bot.league.spreadsheets import service
from bot.league.spreadsheets.entries import Answers, quoted
from bot.league.spreadsheets.files import check_size
from bot.league.spreadsheets.layout.headings import MEANINGS, Role
from bot.league.spreadsheets.plan import Plan
from bot.league.spreadsheets.preview import Preview
from bot.league.spreadsheets.store import LEAGUE_CHANGED, import_plan
from bot.league.spreadsheets.undo import latest_import, undo_import
from bot.views.buttons import MOST_OPTIONS, Action, action_id, button, chosen_in_menu, row_of
from bot.views.reply import Interaction, defer, plain, reply

if TYPE_CHECKING:
    from bot.app import Cageside

SECTIONS_LENGTH = 3800  # With the headline and titles, within an embed's 6,000 characters.
SECTION_LENGTH = 900
HEADLINE_LENGTH = 1400
LINE_LENGTH = 240
PREVIEW_FILE_LENGTH = 1_000_000
FILE_ENCODING = "utf-8-sig"  # Excel needs the byte-order mark to read accents.
MOVING_IN = "Moving in from a spreadsheet"


@app_commands.command(name="import")
@app_commands.describe(
    file="CSV or xlsx: past picks, or season totals",
    player="Whose picks they are, if the file doesn't say",
    reason="For the league's log",
)
async def import_(
    interaction: Interaction, file: discord.Attachment, player: str = "", reason: Reason = MOVING_IN
) -> None:
    """Bring in the league's spreadsheet. You see a preview first."""
    act = await commissioner(interaction, reason)
    check_size(file.size)
    await defer(interaction, private=True)
    await _show_preview(interaction, act, file, Answers(player=player))


async def _show_preview(
    interaction: Interaction, act: Act, file: discord.Attachment, answers: Answers, column: str = ""
) -> None:
    """The preview, with a button that imports it and others that change how the file is read."""
    bot = interaction.client
    async with _turn(bot):
        preview = (await _prepare(bot, file, answers, act))[1]
    shown, take_likely = hash(str(preview)), not answers.take_likely
    # Columns are chosen by their places in this list, since a heading can be longer than a menu's value.
    columns = list(preview.roles)[:MOST_OPTIONS]
    column = column or next((name for name in columns if preview.roles[name] is Role.UNCLEAR), "")

    async def confirm(click: Interaction, act: Act) -> None:
        async with _turn(bot):
            # A plan is large, so it is made again rather than kept while the button waits.
            plan, preview = await _prepare(bot, file, answers, act)
            if hash(str(preview)) != shown:
                raise CagesideError(LEAGUE_CHANGED)
            deed = partial(import_plan, plan=plan, file_name=file.filename)
            await carry_out_and_reply(click, act, deed, "See /leaderboard.")

    async def switch_likely(click: Interaction, act: Act) -> None:
        await _show_preview(click, act, file, replace(answers, take_likely=take_likely))

    async def choose_column(click: Interaction, act: Act) -> None:
        await _show_preview(click, act, file, answers, columns[int(chosen_in_menu(click))])

    async def choose_role(click: Interaction, act: Act) -> None:
        await _show_preview(
            click, act, file, replace(answers, roles={**answers.roles, column: Role(chosen_in_menu(click))})
        )

    def key(change: Change) -> str:
        return confirm_key(interaction, act.reason, change)

    buttons = [button("Import", Action.CONFIRM, key(confirm), main=True)] * preview.adds_anything
    if preview.likely:
        label = f"{'Take' if take_likely else 'Leave out'} the {preview.likely:,} likely"
        buttons.append(button(label, Action.CONFIRM, key(switch_likely)))
    view = row_of(*buttons, button("Cancel", Action.CANCEL, key(confirm)))
    if column:
        roles = [discord.SelectOption(label=meaning, value=role) for role, meaning in MEANINGS.items()]
        view.add_item(_menu(f"What is in {quoted(column)}?", roles, key(choose_role)))
    if options := [
        discord.SelectOption(
            label=clip(name, 100), value=str(at), description=MEANINGS.get(preview.roles[name])
        )
        for at, name in enumerate(columns)
    ]:
        view.add_item(_menu("Change how a column is read", options, key(choose_column)))
    embed, whole = _embed(preview)
    await reply(
        interaction,
        "Nothing is written until you confirm." if preview.adds_anything else "",
        embed=embed,
        files=[] if whole else [text_file(clip(str(preview), PREVIEW_FILE_LENGTH), "preview.txt")],
        view=view,
    )


def _menu(placeholder: str, options: list[discord.SelectOption], key: str) -> ui.Select[ui.View]:
    return ui.Select(custom_id=action_id(Action.CONFIRM, key), placeholder=placeholder, options=options)


@app_commands.command(name="undo-import")
@app_commands.describe(reason="For the league's log")
async def undo_latest(interaction: Interaction, reason: Reason = "The import was wrong") -> None:
    """Take the latest import out of the league."""
    act = await commissioner(interaction, reason)
    await defer(interaction, private=True)
    async with interaction.client.database.read() as session:
        latest = await latest_import(session, act.league_id)
    await carry_out_and_reply(
        interaction, act, partial(undo_import, import_id=latest.id), yes="Undo the import"
    )


@app_commands.command()
async def export(interaction: Interaction) -> None:
    """Get the league's locked picks and points as a spreadsheet."""
    bot, league_id = interaction.client, member_of(interaction).league_id
    await defer(interaction, private=True)
    async with _turn(bot):
        text = await service.export(bot.database, league_id)
    limit = interaction.filesize_limit
    # The first test spares the event loop the encoding of a huge one.
    if len(text) > limit or len(text.encode(FILE_ENCODING)) > limit:
        raise CagesideError(
            f"This league is too big for a Discord file. Its host can run: "
            f"cageside league export --server {league_id}"
        )
    file = text_file(text, f"league-{bot.clock():%Y-%m-%d}.csv")
    await reply(interaction, "Every locked pick and adjustment. /league import reads it back.", files=[file])


@lru_cache(maxsize=1)
def _turn(_bot: "Cageside") -> asyncio.Lock:
    """One file is worked on at a time: a big one takes seconds and much memory."""
    return asyncio.Lock()


async def _prepare(
    bot: "Cageside", file: discord.Attachment, answers: Answers, act: Act
) -> tuple[Plan, Preview]:
    snapshot = bot.history.snapshot
    try:
        data = await file.read()
    except discord.HTTPException:
        raise CagesideError("Discord would not give me that file. Attach it again.") from None
    return await service.prepare(
        bot.database, snapshot.history, snapshot.roster, act.league_id, data, answers, act.now
    )


def _embed(preview: Preview) -> tuple[discord.Embed, bool]:
    """As much of the preview as a message holds, and whether that is all of it."""
    headline = plain(preview.headline)
    embed = discord.Embed(title="Import preview", description=clip(headline, HEADLINE_LENGTH))
    whole = len(headline) <= HEADLINE_LENGTH
    for title, lines in preview.sections.items():
        room = min(SECTION_LENGTH, SECTIONS_LENGTH // len(preview.sections))
        shown: list[str] = []
        for line in (f"- {plain(line)}" for line in lines):
            whole &= len(line) <= LINE_LENGTH
            if len("\n".join([*shown, clip(line, LINE_LENGTH)])) > room:
                shown.append(f"…and {len(lines) - len(shown):,} more, in the file")
                whole = False
                break
            shown.append(clip(line, LINE_LENGTH))
        embed.add_field(name=title, value="\n".join(shown), inline=False)
    return embed, whole


def text_file(text: str, name: str) -> discord.File:
    return discord.File(io.BytesIO(text.encode(FILE_ENCODING)), name)
