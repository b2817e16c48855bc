"""Each season format against a plain count, and a season's format through the commands."""

from collections import Counter
from datetime import date

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import Integer, String, literal, select

from analytics.points import Call, Method, score
from bot.league.formats import Format
from bot.league.standings import pick_codes
from bot.league.standings.scoresheet import ScoredCard, Scoresheet
from bot.league.standings.table import race, table_of
from db.league import Season
from tests.support.server import text_of
from tests.support.week import DAY, exactly

RESULT = Call(0, Method.KO, 2)
PICKS = [None, Call(1), Call(0), Call(0, Method.KO), RESULT]
PLAYERS, BOUTS = 9, 2
formats = st.sampled_from([Format(), Format(1), Format(3), Format(by_place=True)])
picks = st.lists(st.sampled_from(PICKS), min_size=BOUTS, max_size=BOUTS)
cards = st.lists(st.lists(picks, min_size=PLAYERS, max_size=PLAYERS), min_size=1, max_size=6)


def sheet_of(cards, format_):
    season = Season(format=str(format_), points={})
    rows = [[*(picks[bout] for picks in card), RESULT] for card in cards for bout in range(BOUTS)]
    return Scoresheet(
        entrants={id_: f"P{id_}" for id_ in range(PLAYERS)} | {None: "The bot"},
        cards=[
            ScoredCard(n, "", date(2025, 1, 1) + 7 * n * DAY, season, slice(n * BOUTS, (n + 1) * BOUTS))
            for n in range(len(cards))
        ],
        adjustments=[],
        league_bout_ids=list(range(len(rows))),
        results=[RESULT] * len(rows),
        underdogs=[None] * len(rows),
        bot_gave_winner=np.full(len(rows), np.nan),
        codes=np.array([[pick_codes.PICKS.index(pick) for pick in row] for row in rows], np.uint8),
    )


def counted_plainly(cards, format_):
    worth = {}
    for card in cards:
        earned = [[score(pick, RESULT).points for pick in picks if pick] for picks in card]
        merits = [(sum(each), each.count(4), sum(map(bool, each))) for each in earned]
        for player, merit in enumerate(merits):
            ahead = sum(other > merit for other in merits)
            for_place = [10, 7, 5, 4, 3, 2, 1, 1, 1][ahead] if merit[0] else 0
            if earned[player]:
                worth.setdefault(player, []).append(for_place if format_.by_place else merit[0])
    return {
        player: (sum(sorted(each)[::-1][: format_.best_cards]), len(each), sum(each) / len(each))
        for player, each in worth.items()
    }


@given(cards, formats)
def test_the_table_and_the_race_agree_with_a_plain_count(cards, format_):
    sheet = sheet_of(cards, format_)
    table = {row.player_id: (row.points, row.cards, row.points_a_card) for row in table_of(sheet) if row.rank}
    assert table == counted_plainly(cards, format_)
    _, totals = race(sheet)
    for played in range(1, len(cards) + 1):
        so_far = {player: each[0] for player, each in counted_plainly(cards[:played], format_).items()}
        assert Counter({player: totals[player][played - 1] for player in range(PLAYERS)}) == Counter(so_far)


async def test_the_database_gives_every_pick_its_code(server):
    picks = pick_codes.PICKS[1 : pick_codes.FIRST_FILL]
    codes = [
        pick_codes.code_in_sql(literal(pick.side), literal(pick.method, String), literal(pick.round, Integer))
        for pick in picks
    ]
    async with server.bot.database.read() as session:
        found = (await session.execute(select(*codes))).one()
    assert [pick_codes.PICKS[code] for code in found] == picks


@given(formats)
def test_a_format_is_read_back_from_its_text(format_):
    assert Format.from_text(str(format_)) == format_


async def test_a_late_joiner_leads_on_best_cards_until_the_format_is_changed(week):
    assert "on best 1 card" in await week.commish("commish season", best_cards=1, reason="Fair")
    assert "The season counts your best 1 card." in await week.server.says("help")
    await week.say(week.ann, week.event.bouts[1], Call(1, Method.DEC))
    await week.finish()
    last = week.feed.events[1]
    await week.at(last.starts_at - DAY)
    last.bouts[0].outcome = RESULT
    await week.say(week.ann, last.bouts[0], Call(0, Method.KO))
    await week.say(week.bob, last.bouts[0], exactly(last.bouts[0]))
    await week.finish(last)

    assert await week.points() == {"Bob": 4, "Ann": 3}
    board = await week.server.says("leaderboard")
    assert "best 1 card" in board
    assert "best 1 of 2 cards · 3 to beat" in board
    assert "3 points on the leaderboard. 5 points from 2 picks" in await week.server.says("stats")
    question = await week.server.slash(
        "commish season", week.server.commissioner, format="total points", reason="Oh"
    )
    assert "best 1 card → total points\n- Ann 3 → 5 in 2025" in text_of(question)
    assert await week.points() == {"Bob": 4, "Ann": 3}
    await week.confirm(question)
    assert await week.points() == {"Ann": 5, "Bob": 4}


async def test_best_cards_needs_its_number_and_a_season_its_own_name(week):
    assert "every season together" in await week.commish("commish season", name="All", reason="Oh")
    assert "the number of cards that count" in await week.commish(
        "commish season", format="best cards", reason="Oh"
    )
