"""`/stats`: one entrant's record, against a rival and against the bot."""

from dataclasses import asdict
from functools import partial

from sqlalchemy.ext.asyncio import AsyncSession

from bot.charts.canvas import DataDate
from bot.common.errors import CagesideError
from bot.common.text import counted, percent
from bot.league.live.scorecards import agreement
from bot.league.players import BOT_ENTRANT, Entrant
from bot.league.standings.highlights import bold_calls, describe
from bot.league.standings.leaderboards import seasons_named
from bot.league.standings.player_stats import head_to_head, player_stats
from bot.league.standings.scoresheet import load_scoresheet
from bot.league.standings.table import Standing, table_of
from bot.league.wording import short_call
from bot.reports.base import Report, Table
from bot.reports.league.highlights import rarity
from bot.reports.league.player_chart import Duel, PlayerRecord, player_record

BEST_CALLS = 3


async def player_report(
    session: AsyncSession,
    league_id: int,
    player: Entrant,
    rival: Entrant | None,
    season: str,
    data_date: DataDate,
) -> Report:
    if rival == player:
        raise CagesideError(f"That is {player.name} twice. Name two different players.")
    scope, seasons = await seasons_named(session, league_id, season)
    sheet = await load_scoresheet(session, seasons)
    if not (row := next((row for row in table_of(sheet) if row.player_id == player.id), None)):
        raise CagesideError(f"{player.name} has no scored picks yet ({scope}).")
    column = sheet.column(player.id)
    own = player_stats(sheet, column)
    calls = await describe(session, sheet, bold_calls(sheet, column)[:BEST_CALLS])
    meetings = {
        each: head_to_head(sheet, column, sheet.column(each.id))
        for each in (rival, BOT_ENTRANT)
        if each and each != player and each.id in sheet.entrants
    }
    record = PlayerRecord(
        player.name,
        scope,
        figures=(
            (str(row.points), "points"),
            (str(own.perfect), "perfect"),
            (f"{own.event_wins.right}/{own.event_wins.of}", "cards won"),
            (str(own.streak), f"streak, best {own.best_streak}"),
        ),
        rates=(("Winner", *own.winners), ("Method", *own.methods), ("Round", *own.rounds)),
        best_calls=tuple(
            (short_call(call.pick, call.bout.names), rarity(call), call.points) for call in calls
        ),
        duels=tuple(
            Duel(each.name, met.points, "{} · cards {}–{}–{}".format(counted(met.bouts, "bout"), *met.cards))
            for each, met in meetings.items()
            if met.bouts or each == rival
        ),
    )
    duels = [
        f"Against {duel.rival}: {duel.points[0]}–{duel.points[1]} on points ({duel.note})."
        for duel in record.duels
    ]
    agreed, cards = await agreement(session, seasons, player.id) if player.id else (0, 0)
    judging = (
        [f"Scorecards agreed with the judges in {agreed} of {counted(cards, 'decision')}."] if cards else []
    )
    adjusted = sum(each.points for each in sheet.adjustments if each.player_id == player.id)
    return Report(
        headline="\n".join(
            [f"{player.name} · {scope}", _summary(row, own.points, adjusted), *duels, *judging]
        ),
        alt=f"{player.name}: "
        + ", ".join(
            [
                *(" ".join(figure) for figure in record.figures),
                *("{} right {} of {}".format(*rate) for rate in record.rates),
            ]
        ),
        draw=partial(player_record, record, data_date, counted(own.winners.of, "pick")),
        tables=[
            Table("Record", ["", ""], [[caption, value] for value, caption in record.figures]),
            Table("Accuracy", ["", "Right", "Of"], [list(map(str, rate)) for rate in record.rates]),
            Table(
                "Best calls",
                ["Pick", "", "Points"],
                [
                    [pick, f"{crowd} · {call.bout.event}", str(points)]
                    for (pick, crowd, points), call in zip(record.best_calls, calls, strict=True)
                ],
            ),
        ],
        data={
            "player": player.name,
            "points": row.points,
            "pick_points": own.points,
            **{name: getattr(own, name) for name in ("perfect", "streak", "best_streak")},
            **{name: getattr(own, name)._asdict() for name in ("winners", "methods", "rounds", "event_wins")},
            "scorecards": {"right": agreed, "of": cards},
            "head_to_head": [{"rival": each.name, **asdict(met)} for each, met in meetings.items()],
        },
    )


def _summary(row: Standing, pick_points: int, adjusted: int) -> str:
    """The leaderboard's total, and what it is made of where that isn't just the picks' points."""
    total, accuracy = counted(row.points, "point"), percent(row.winners / max(row.picks, 1))
    picks = f"from {counted(row.picks, 'pick')}, {accuracy} of winners right."
    if row.points == pick_points:
        return f"{total} {picks}"
    by_hand = f", {adjusted:+} of them by adjustment" if adjusted else ""
    fills = f", with {counted(row.filled, 'card')} filled automatically" if row.filled else ""
    summary = f"{total} on the leaderboard{by_hand}{fills}."
    return f"{summary} {counted(pick_points, 'point')} {picks}" if row.picks else summary
