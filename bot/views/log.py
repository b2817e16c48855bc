"""The league's log, as text."""

from collections.abc import Sequence

import discord
from discord import ui

from bot.common.text import clip, replace_times
from bot.league.audit_log import PICK_SUBJECTS, THE_BOT, DifferenceLine, Logged
from bot.league.commissioner.acts import Unconfirmed
from bot.views.buttons import Action, action_id
from bot.views.embeds import DESCRIPTION_LIMIT, when
from bot.views.reply import plain

# An entry with its difference then fits one message.
LONGEST_PART = 280
LONGEST_DIFFERENCE = 1150


def log_text(logged: Logged) -> str:
    """An entry, and under it the difference that it made."""
    return "\n".join([_what_and_why(logged), *_bulleted(logged.lines)])


def log_teaser(logged: Logged) -> str:
    """What was done, without the result, the reason and the difference. Any of those can say who won."""
    return _action(logged) + _whom(logged)


def question_text(unconfirmed: Unconfirmed, *, again: bool) -> str:
    """What an act would do, in the words that the log would then have."""
    opening = "The league has changed since I asked." if again else "Nothing has changed yet."
    action = _with_timestamps(clip(plain(unconfirmed.action), 2 * LONGEST_PART))
    return "\n".join([f"⚠️ **{opening}** Confirm to do this:", action, *_bulleted(unconfirmed.lines)])


def log_page(entries: Sequence[Logged]) -> list[str]:
    """The first of these entries, as many as fit an embed whole."""
    texts: list[str] = []
    for each in entries:
        text = f"{log_text(each)}\n↳ {log_author(each)} · {when(each.entry.at)}\n"
        if len("\n".join([*texts, text])) + 2 > DESCRIPTION_LIMIT:
            break
        texts.append(text)
    return texts


def _bulleted(lines: Sequence[DifferenceLine]) -> list[str]:
    """If they don't all fit, picks are the first to be left out, so that the points are seen."""
    if len(bullets := _bullets_that_fit(lines)) == len(lines):
        return bullets
    bullets = _bullets_that_fit(sorted(lines, key=lambda line: line.subject in PICK_SUBJECTS))
    return [*bullets, f"- …and {len(lines) - len(bullets):,} more"]


def _bullets_that_fit(lines: Sequence[DifferenceLine]) -> list[str]:
    bullets: list[str] = []
    for line in lines:
        bullet = f"- {_with_timestamps(clip(plain(str(line)), LONGEST_PART))}"
        if len("\n".join([*bullets, bullet])) > LONGEST_DIFFERENCE:
            break
        bullets.append(bullet)
    return bullets


def _with_timestamps(text: str) -> str:
    """The log is plain text, with times in UTC. As Discord's timestamps, they show in each reader's zone."""
    return replace_times(text, lambda moment: discord.utils.format_dt(moment, "f"))


def _action(logged: Logged) -> str:
    return _with_timestamps(clip(plain(logged.entry.action), LONGEST_PART))


def _whom(logged: Logged) -> str:
    return f" (for {plain(logged.player)})" if logged.player else ""


def _what_and_why(logged: Logged) -> str:
    entry = logged.entry
    ending = entry.spoiler or ""
    result = (" " if ending.startswith(" ") else "") + plain(ending)  # `plain` drops a leading space.
    why = f" · “{plain(entry.reason)}”" if entry.reason else ""
    return _action(logged) + clip(result + _whom(logged) + why, LONGEST_PART + 40)


def log_author(logged: Logged) -> str:
    user_id = logged.entry.user_id
    return "Cageside" if user_id == THE_BOT else f"<@{user_id}>" if user_id else "A commissioner"


def undo_menu(entries: Sequence[Logged]) -> ui.Select[ui.View] | None:
    options = [
        discord.SelectOption(
            label=clip(each.entry.action, 100),
            description=clip(each.player or each.entry.reason, 100),
            value=str(each.entry.id),
        )
        for each in entries
        if each.entry.undo
    ]
    return (
        ui.Select(custom_id=action_id(Action.UNDO), placeholder="Undo…", options=options) if options else None
    )
