"""A night's highlights and a league's records, in words."""

from analytics.names.surnames import surnames
from bot.common.text import chance, counted
from bot.league.standings.highlights import Highlight
from bot.league.standings.records import CalledUpset, LeagueRecord, LeagueRecords
from bot.league.standings.table import Standing
from bot.league.wording import listed, short_call
from bot.reports.base import Table


def rarity(call: Highlight) -> str:
    """What made a call bold."""
    if 2 * call.had_winner <= call.pickers:
        return f"{call.had_winner} of {call.pickers} had the winner"
    return f"{call.as_much} of {call.pickers} scored {call.points}{'+' if call.outscored else ''}"


def night_highlights(call: Highlight | None, miss: Highlight | None, table: list[Standing]) -> list[str]:
    lines = []
    if call:
        pick = short_call(call.pick, call.bout.names)
        lines.append(f"🔮 Call of the night: {listed(call.players)}, with {pick} ({rarity(call)}).")
    if miss:
        names = surnames(miss.bout.names)
        lines.append(
            f"🙈 Worst miss: {listed(miss.players)} had {names[miss.pick.side]}, "
            f"and {miss.had_winner} of {miss.pickers} had {names[1 - miss.pick.side]}."
        )
    players = [row for row in table if row.rank and row.picks]
    if players and players[-1].rank != players[0].rank:
        last = [row for row in players if row.rank == players[-1].rank]
        picks = f" from {counted(last[0].picks, 'pick')}" if len(last) == 1 else ""
        lines.append(
            f"🥄 Last place: {listed([row.name for row in last])}, "
            f"with {counted(last[0].points, 'point')}{picks}."
        )
    return lines


def record_tables(records: LeagueRecords) -> list[Table]:
    """Each row is a figure, who holds it, and where it was set."""

    def rows(holders: list[LeagueRecord]) -> list[list[str]]:
        return [[str(each.figure), listed(each.players), each.event] for each in holders]

    return [
        Table("Best card", ["Points", "By", "At"], rows(records.best_cards)),
        Table("Longest streak", ["Right winners", "By", ""], rows(records.streaks)),
        Table("Biggest upset called", ["Chance", "By", "Bout"], [*map(_upset_row, records.upsets)]),
        Table("Most cards won", ["Cards", "By", ""], rows(records.cards_won)),
    ]


def _upset_row(upset: CalledUpset) -> list[str]:
    names = surnames(upset.bout.names)
    odds = f"{len(upset.players)} of {upset.pickers}" if upset.chance is None else chance(upset.chance)
    bout = f"{names[upset.winner]} over {names[1 - upset.winner]}, {upset.bout.event}"
    return [odds, listed(upset.players), bout]
