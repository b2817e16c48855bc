"""A season's format, its upset bonus and its automatic fills, through the commands."""

import csv
import io

from sqlalchemy import update

from analytics.names.surnames import surnames
from analytics.points import Call, Method
from db.cards import Bout
from tests.support.server import Server, answer, parts_of, text_of
from tests.support.week import DAY, HOUR, menu_for, names, underdog_in


async def choose_format(week, value):
    panel = await week.server.slash("league setup", week.server.commissioner)
    [menu] = [part for part in parts_of(panel) if part.get("custom_id") == "format"]
    assert all(option["description"].startswith("For ") for option in menu["options"])
    return answer(await week.server.commissioner.select(panel, [value], custom_id="format"))


async def export(server):
    return server.png(await server.slash("league export"))


def rows_of(exported):
    """Without history's ids, which an import finds only once history has the card."""
    rows = csv.DictReader(io.StringIO(exported.decode("utf-8-sig")))
    return [{name: cell for name, cell in row.items() if not name.endswith("_id")} for row in rows]


async def test_setup_asks_for_the_format_and_a_running_seasons_change_is_confirmed(week):
    assert "Best 10 cards" in text_of(await choose_format(week, "best 10 cards"))
    await week.say(week.ann, week.event.bouts[0], Call(0))
    await week.finish()
    question = await choose_format(week, "points by place")
    assert await week.points() == {"Ann": 1}
    await week.confirm(question)
    assert await week.points() == {"Ann": 10}


async def test_a_best_cards_table_has_the_cards_that_count_and_the_score_to_beat(week):
    first, second = week.feed.events
    second.bouts[0].outcome = Call(0, Method.KO, 1)
    await week.commish("commish season", best_cards=1, reason="testing")
    await week.say(week.ann, first.bouts[0], Call(0))
    await week.say(week.ann, second.bouts[0], Call(0, Method.KO, 1))
    await week.finish()
    await week.finish(second)
    board = await week.server.slash("leaderboard")
    assert "best 1 of 2 cards · 4 to beat" in text_of(board)
    mine = text_of(answer(await week.ann.click(board, label="My cards that count")))
    counted, dropped = mine.split("Not counted")
    assert f"`4` {second.name}" in counted
    assert f"`1` {first.name}" in dropped


async def test_help_and_status_give_the_points_of_the_open_cards_season(week):
    tomorrow = (week.clock.now + DAY).date().isoformat()
    await week.insist("season", starts=tomorrow, name="Next", winner=7, upset=3)
    for command in ("help", "league status"):
        said = await week.server.says(command)
        assert "**7** for the winner" in said
        assert "**+3** for an upset" in said


async def test_an_upset_pays_on_the_marked_fighter_and_a_fill_counts_for_points_alone(week):
    first, second = week.feed.events
    main, server = first.bouts[0], week.server
    await week.commish("commish season", upset=50, fills=1, reason="testing")
    await week.commish("league setup", best_pick="show")
    await week.later()
    underdog = underdog_in(menu_for(await server.slash("pick"), main), main)
    for a, b in (names(main), names(main)[::-1]):
        assert f"Best pick: {surnames(names(main))[underdog]}" in await server.says("matchup", a=a, b=b)
    main.outcome = Call(underdog, Method.KO, 2)
    await week.say(week.ann, main, Call(underdog))
    await week.say(week.bob, main, Call(1 - underdog))
    await week.finish()
    assert await week.points() == {"Ann": 51, "Bob": 0}
    assert "winner 1 + upset 50" in await server.says("picks")

    await week.say(week.cy, second.bouts[0], Call(0))
    await week.at(second.starts_at + HOUR)
    assert "auto" not in await server.says("picks", week.bob)  # Bob could still pick the main card.
    await week.say(week.ann, second.bouts[0], Call(0))
    await week.at(max(second.starts.values()))
    await week.finish(second)
    assert (await server.says("picks", week.bob)).count(" auto** over") == len(second.bouts)
    assert "auto" not in await server.says("picks", week.ann)
    assert "Bob (auto)" in text_of(week.posts("🏁")[-1])
    board, points = await server.slash("leaderboard"), await week.points()
    assert points["Bob"] > 0
    assert f"Bob **{points['Bob']}** · 0/1\n↳ 2 cards" in text_of(board)
    assert "1 auto" in text_of(board)
    assert "Bob" not in text_of(answer(await week.ann.click(board, label="Records")))

    exported, elsewhere = await export(server), Server(server.simulation, "Elsewhere")
    assert {row["player"] for row in rows_of(exported) if row["automatic_fill"]} == {"Bob"}
    await elsewhere.env.settle()
    preview = await elsewhere.slash("league import", elsewhere.commissioner, file=("league.csv", exported))
    await elsewhere.commissioner.click(preview, label="Import")
    assert rows_of(await export(elsewhere)) == rows_of(exported)


async def test_a_card_that_is_picked_ahead_gets_its_underdogs_from_their_lines_or_at_its_post(week):
    later = week.feed.events[1]
    priced, unpriced = later.bouts[:2]

    async def marked():
        picker = await week.server.slash("pick", event=later.name)
        return [underdog_in(menu_for(picker, bout), bout) for bout in (priced, unpriced)]

    priced.first_chance = unpriced.first_chance = None
    await week.later(7 * HOUR)
    async with week.server.bot.database.write() as session:
        await session.execute(update(Bout).values(market_first=None, method_prices=None))
    await week.commish("commish season", upset=2, reason="testing")
    assert await marked() == [None, None]
    priced.first_chance, priced.method_chances, priced.priced_on_card = 0.95, (), True
    await week.later(7 * HOUR)
    assert await marked() == [1, None]
    await week.finish()
    assert None not in await marked()


async def test_a_postponed_card_takes_its_fills_back(week):
    first, second = week.feed.events
    await week.commish("commish season", fills=1, reason="testing")
    await week.say(week.ann, first.bouts[0], Call(0))
    await week.finish()
    week.feed.down = True
    await week.at(max(second.starts.values()) + HOUR)
    assert "auto" in await week.server.says("picks", event=second.name)
    week.feed.postpone(second, 7 * DAY)
    week.feed.down = False
    await week.later(HOUR, times=3)
    assert " over " not in await week.server.says("picks", event=second.name)
    assert not week.posts("Your picks stand")
