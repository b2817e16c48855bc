"""What the league's messages share."""

from collections.abc import Iterable
from datetime import datetime

import discord
from discord.utils import format_dt

from analytics.names.surnames import surnames
from analytics.points import Score
from bot.charts.theme import BLUE
from bot.common.text import clip, counted
from bot.league.outcomes import Result
from bot.league.standings.table import Standing
from bot.league.wording import AUTOMATIC, NO_WINNER, Names, short_call
from bot.views.reply import plain

DESCRIPTION_LIMIT = 4096
CUT_SHORT = "…"
CORNERS = ("🔵", "🟠")
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def embed_of(title: str, lines: Iterable[str]) -> discord.Embed:
    """An embed of these lines. Those that don't fit are left off whole."""
    text = ""
    for line in lines:
        if len(text) + len(line) + 2 > DESCRIPTION_LIMIT:
            text += CUT_SHORT
            break
        text += f"{line}\n"
    return discord.Embed(
        title=clip(plain(title), 256), description=text.strip(), color=discord.Color.from_str(BLUE)
    )


def is_cut_short(embed: discord.Embed) -> bool:
    return (embed.description or "").endswith(f"\n{CUT_SHORT}")


def when(moment: datetime) -> str:
    """A time in a message. Discord shows it in each reader's own zone."""
    return f"{format_dt(moment, 'f')} ({format_dt(moment, 'R')})"


def result_text(result: Result, names: Names) -> str:
    """How a bout ended."""
    if result.call is None:
        return f"{NO_WINNER[result.outcome]}, void"
    loser = surnames(names)[1 - result.call.side]
    return f"**{plain(short_call(result.call, names))}** over {plain(loser)}"


def score_mark(earned: Score) -> str:
    return "🎯" if earned.perfect else "✅" if earned.winner else "❌"


def standing_line(row: Standing) -> str:
    """A table's row. Notes go on a second line, since one long one would wrap on a phone."""
    place = "🤖" if row.rank is None else MEDALS.get(row.rank, f"`{row.rank}`")
    line = f"{place} {plain(row.name)} **{row.points}**"
    if row.picks:
        line += f" · {row.winners}/{row.picks}"
    if row.perfect:
        line += f" · {row.perfect}🎯"
    notes = [counted(row.cards, "card"), f"{row.points_a_card:.1f} a card"] if row.cards else []
    if row.cards_counted:
        notes = [f"best {row.cards_counted} of {notes[0]}", f"{row.to_beat} to beat"]
    if row.filled:
        notes.append(f"{row.filled} {AUTOMATIC}")
    if row.tie_break:
        notes.append(f"ahead on {row.tie_break}")
    return f"{line}\n↳ {' · '.join(notes)}" if notes else line
