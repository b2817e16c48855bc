"""The leaderboard, its records, `/stats` and the recap's highlights."""

import pytest

from analytics.points import Call, Method
from bot.league.seasons import seasons_of
from bot.league.standings.highlights import bold_calls, describe
from bot.league.standings.scoresheet import load_scoresheet
from bot.reports.league.highlights import rarity
from tests.support.server import answer, text_of
from tests.support.week import names

KO, SUB, DEC, _ = Method


@pytest.fixture
async def played(week):
    """Ann scores 4 + 0 + 1, Bob 1 + 3 + 1 and Cy 0 + 0 + 1. Only Bob had the second bout's winner."""
    for member, calls in (
        (week.ann, [Call(0, KO, 2), Call(0), Call(0)]),
        (week.bob, [Call(0), Call(1, DEC), Call(0)]),
        (week.cy, [Call(1), Call(0), Call(0)]),
    ):
        for bout, call in zip(week.event.bouts, calls, strict=False):
            await week.say(member, bout, call)
    await week.finish()
    return week


async def test_a_night_gives_something_to_talk_about(played):
    recap = text_of(played.posts("🏁")[0])
    assert "ahead of Bob on perfect picks" in recap
    assert "Call of the night: Bob, with" in recap
    assert "(1 of 3 had the winner)" in recap
    assert "Worst miss: Cy had" in recap
    assert "Last place: Cy, with 1 point from 3 picks" in recap

    board = await played.server.slash("leaderboard")
    assert "ahead on perfect picks" in board.embeds[0].description
    assert ("🤖" in board.embeds[0].description, "🤖" in board.embeds[0].footer.text) == (False, True)
    records = text_of(answer(await played.ann.click(board, label="Records")))
    for lines in ("Best card**\n`5` Ann and Bob", "Longest streak**\n`3` Bob", "Most cards won**\n`1` Ann"):
        assert lines in records

    stats = await played.server.slash("stats", versus="the bot")
    assert "Against Cageside (bot)" in text_of(stats)
    assert "Against Ann" in await played.server.says("stats", member="the bot", versus="Ann")

    async with played.server.bot.database.read() as session:
        sheet = await load_scoresheet(session, await seasons_of(session, played.server.guild.id))
        calls = await describe(session, sheet, bold_calls(sheet, [*sheet.entrants.values()].index("Bob")))
    assert [call.bout.names for call in calls] == [names(played.event.bouts[1])]  # Not what all had.


async def test_every_table_follows_each_change_to_a_scored_card(played):
    main = played.event.bouts[0]

    async def holds(**points):
        assert await played.points() == points

    await holds(Ann=5, Bob=5, Cy=1)
    entered = await played.server.slash(
        "commish pick",
        played.server.commissioner,
        bout=" vs ".join(names(main)),
        pick=f"{names(main)[0]} KO 2",
        member=played.cy,
        reason="By text",
    )
    await holds(Ann=5, Bob=5, Cy=5)
    await played.confirm(answer(await played.server.commissioner.click(entered, label="Undo")))
    await holds(Ann=5, Bob=5, Cy=1)
    await played.rule("result", main, winner=names(main)[1], method="dec")
    await holds(Ann=1, Bob=4, Cy=2)
    await played.commish("commish adjust", player="Cy", points=7, reason="Brought the beer")
    await holds(Ann=1, Bob=4, Cy=9)
    assert "9 points on the leaderboard, +7 of them" in await played.server.says("stats", played.cy)
    await played.cy.click(await played.server.slash("deleteme", played.cy), label="Erase my data")
    await holds(Ann=1, Bob=4)


async def test_a_best_call_says_when_another_player_scored_more(week):
    players = week.ann, week.bob, week.cy, week.server.join("Di")
    for member, call in zip(players, [Call(0, KO, 2), Call(0, KO), Call(0), Call(0)], strict=True):
        await week.say(member, week.event.bouts[0], call)
    await week.finish()
    async with week.server.bot.database.read() as session:
        sheet = await load_scoresheet(session, await seasons_of(session, week.server.guild.id))
        cells = [cell for column in range(len(players)) for cell in bold_calls(sheet, column)]
        said = {call.players[0]: rarity(call) for call in await describe(session, sheet, cells)}
    assert said == {"Ann": "1 of 4 scored 4", "Bob": "2 of 4 scored 2+"}
