"""The leaderboard's pages, as text."""

from collections.abc import Sequence

import discord
from discord import ui

from bot.common.text import counted
from bot.league.labels import choice_value
from bot.league.standings.leaderboards import Board
from bot.league.standings.ranking import places
from bot.league.standings.scoresheet import Scoresheet
from bot.league.standings.table import Standing, best_cards_of, cards_by_points
from bot.league.wording import AUTOMATIC, listed
from bot.reports.base import Table
from bot.views.buttons import Action, button, row_of
from bot.views.embeds import embed_of, standing_line
from bot.views.reply import plain
from db.league import Player, Season

ROWS_A_PAGE = 20


def board_page(board: Board, page: int, reader: Player | None) -> tuple[discord.Embed, ui.View]:
    """A page of players, with the reader's row if that is further down. The bot is in the footer."""
    players, start = [row for row in board.table if row.rank], page * ROWS_A_PAGE
    later = players[start + ROWS_A_PAGE :]
    lines = [*map(standing_line, players[start : start + ROWS_A_PAGE])] or ["Nothing has been scored yet."]
    lines += [f"⋮\n{standing_line(row)}" for row in later if reader and row.player_id == reader.id]
    embed, buttons = embed_of(board.title, lines), []
    if board.table:
        bot = [_bot_line(row, players) for row in board.table if not row.rank]
        embed.set_footer(text="\n".join([*bot, "Key: points · right winners · 🎯 perfect picks"]))
        scope = (choice_value(board.event_id) if board.event_id else "", board.season)
        buttons.append(button("Picture" if board.event_id else "The race", Action.RACE, *scope))
        if board.season:
            buttons.append(button("Records", Action.RECORDS, board.season))
        if board.sheet and best_cards_of(board.sheet):
            buttons.append(button("My cards that count", Action.BEST_CARDS, board.season))
        if page:
            buttons.append(button("← Back", Action.BOARD, page - 1, *scope))
        if later:
            buttons.append(button(counted(len(later), "more player"), Action.BOARD, page + 1, *scope))
    return embed, row_of(*buttons, button("Past champions", Action.CHAMPIONS))


def _bot_line(bot: Standing, players: list[Standing]) -> str:
    [place] = places([bot.merit], [row.merit for row in players])
    return f"🤖 {bot.name} {bot.points} · {bot.winners}/{bot.picks} · would be #{place}."


def best_cards_embed(sheet: Scoresheet, player: Player) -> discord.Embed:
    """A player's cards in a best-cards season: those that count, the score to beat, and the rest."""
    most = best_cards_of(sheet)
    cards = cards_by_points(sheet, player.id)
    lines = [
        f"`{points}` {plain(card.name)}{f' ({AUTOMATIC})' if filled else ''}"
        for card, points, filled in cards
    ]
    if len(cards) < most:
        verdict = f"Your next {counted(most - len(cards), 'card')} will count in full."
    else:
        verdict = f"**Score to beat: {cards[most - 1][1]}.** A better card takes the place of your worst."
    dropped = ["", "**Not counted**", *lines[most:]] if lines[most:] else []
    return embed_of(f"{player.name} · best {counted(most, 'card')}", [verdict, "", *lines[:most], *dropped])


def records_embed(scope: str, tables: Sequence[Table]) -> discord.Embed:
    lines = []
    for table in (table for table in tables if table.rows):
        lines += ["", f"**{table.title}**"]
        for figure, players, where in table.rows:
            lines.append(f"`{figure}` {plain(players)}")
            if where:
                lines.append(f"↳ {plain(where)}")
    return embed_of(f"Records · {scope}", lines or ["Nothing has been picked right yet."])


def champions_embed(crowned: Sequence[tuple[Season, list[Standing]]]) -> discord.Embed:
    lines = []
    for season, top in crowned:
        who, points = plain(listed([row.name for row in top], 5)), counted(top[0].points, "point")
        tie_break = f", on {top[0].tie_break}" if top[0].tie_break else ""
        lines.append(f"👑 **{plain(season.name)}** {who} · {points}{tie_break}")
    return embed_of("Past champions", lines or ["No season has finished yet."])
