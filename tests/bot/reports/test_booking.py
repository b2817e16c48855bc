"""What a server's league and cards add to a matchup, on each kind of database."""

from sqlalchemy import update

from bot.reports.matchup.booking import booked_matchups, booking_for
from db.cards import Bout
from tests.support.week import HOUR, MINUTE, names


async def bookings(week, league_id):
    """What is drawn ahead for each bout either way round, and what a server is given for it."""
    async with week.server.bot.database.read() as session:
        return [
            (each.booking, await booking_for(session, league_id, each.first_id, each.second_id, week.clock()))
            for each in await booked_matchups(session, week.clock())
        ]


async def test_what_is_drawn_ahead_is_what_a_standard_league_asks_for(week):
    async with week.server.bot.database.write() as session:
        await session.execute(update(Bout).values(market_first=0.75))
    for best_pick in ("hide until the lock", "show"):
        await week.commish("league setup", best_pick=best_pick)
        found = await bookings(week, week.server.guild.id)
        assert {asked.market for _, asked in found} == {0.25, 0.75}
        assert all(ahead == asked for ahead, asked in found)


async def test_a_new_league_hides_best_picks_everywhere_in_discord_and_only_until_the_lock(week):
    async def hidden(league_id):
        return {asked.pick_hidden for _, asked in await bookings(week, league_id)}

    assert await hidden(week.server.guild.id) == {True}
    assert await hidden(1) == {True}  # A server with no league.
    assert await hidden(None) == {False}  # The host's terminal.
    week.clock.now = week.event.starts_at + MINUTE
    assert await hidden(week.server.guild.id) == {True, False}


async def test_a_debutants_bout_has_its_length_and_line_and_hides_its_best_pick(week):
    week.feed.replace(week.event.bouts[0], 0)
    await week.later(HOUR)
    async with week.server.bot.database.write() as session:
        await session.execute(update(Bout).values(market_first=0.75))
    debutant, rival = names(week.event.bouts[0])
    for a, b, line in ((debutant, rival, "75%, "), (rival, debutant, "25%, ")):
        said = await week.server.says("matchup", a=a, b=b)
        assert "The best pick is hidden" in said
        assert line in said.partition("the betting line: ")[2]


async def test_a_bout_that_the_commissioner_keeps_on_still_hides_its_best_pick(week):
    main = week.event.bouts[0]
    week.feed.cancel(main)
    await week.later(HOUR)
    await week.rule("restore", main)
    first, second = names(main)
    assert "Saved 1" in await week.server.says("pick", picks=first)
    assert "The best pick is hidden" in await week.server.says("matchup", a=first, b=second)
