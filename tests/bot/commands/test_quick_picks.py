"""Filling the rest, withdrawing, picking ahead, private look-ups, and a league that hides its forecasts."""

import re

from analytics.names.surnames import surnames
from analytics.points import Call, Method
from bot.league.players import find_player
from bot.league.search import find_bout
from bot.league.versions import add_fills
from bot.league.wording import long_call, short_call, versus
from tests.support.server import answer, parts_of, text_of
from tests.support.week import DAY, HOUR, MINUTE, exactly, menu_for, names, spoken

KO2, DEC = Call(0, Method.KO, 2), Call(1, Method.DEC)


async def press(member, message, label):
    return answer(await member.click(message, label=label))


def labels(message):
    return [part["label"] for part in parts_of(message) if "label" in part]


async def test_fill_the_rest_gives_each_unpicked_open_bout_to_the_favourite_that_card_shows(week):
    main, *others = week.event.bouts
    await week.say(week.ann, main, DEC)
    picker = await week.server.slash("pick")
    shown = re.findall(r"↳ (\S[^:\n]*) \d+%$", await week.server.says("card"), re.MULTILINE)[1:]
    await week.say(week.ann, others[0], KO2)  # Since the picker was drawn.
    week.clock.now = week.event.starts_at
    said = text_of(await press(week.ann, picker, "Fill the rest"))

    filled = [
        long_call(Call(surnames(names(bout)).index(name)), names(bout))
        for bout, name in list(zip(others, shown, strict=True))[1:]
        if week.event.starts[bout.segment] > week.clock.now
    ]
    assert 0 < len(filled) < len(others) - 1
    assert re.findall(r"✅ (.* to win)", said) == filled
    assert "Fill the rest" not in labels(picker)
    mine = await week.server.says("picks")
    assert short_call(DEC, names(main)) in mine
    assert short_call(KO2, names(others[0])) in mine
    assert "auto" not in mine


async def test_a_league_that_hides_all_forecasts_shows_none_until_the_lock(week):
    main, (first, second) = week.event.bouts[0], names(week.event.bouts[0])

    async def everything():
        step = await press(week.ann, await week.server.slash("pick"), "Go bout by bout")
        matchup = await week.server.slash("matchup", a=first, b=second)
        texts = [await week.server.says("card"), text_of(step), text_of(matchup).splitlines()[0]]
        stats = text_of(await press(week.ann, matchup, "Stats"))
        return [*(bool(re.search(r"\d%", text)) for text in texts), "six-stat" in stats.lower()]

    assert await everything() == [True] * 4
    await week.commish("league setup", best_pick="hide all forecasts")
    assert await everything() == [False] * 4
    said = text_of(await press(week.ann, await week.server.slash("pick"), "Fill the rest"))
    assert re.findall(r"✅ (.*) to win$", said, re.MULTILINE) == [names(bout)[0] for bout in week.event.bouts]

    await week.at(week.event.starts[main.segment])
    assert "We had" in await week.server.says("card")
    assert "%" in (await week.server.says("matchup", a=first, b=second)).splitlines()[0]


async def test_the_menu_picks_a_winner_alone_and_withdraws_and_confirms_at_its_foot(week):
    main = week.event.bouts[0]
    picker = await week.server.slash("pick")
    assert "2 is the round" in text_of(picker)
    assert "withdraw" not in str(menu_for(picker, main))
    step = await week.choose(week.ann, await press(week.ann, picker, "Go bout by bout"), main, Call(1))
    assert text_of(step).index("✅ Saved") > text_of(step).index("Your pick")
    assert f"**{surnames(names(main))[1]}** over" in await week.server.says("picks")

    step = await week.choose(week.ann, await press(week.ann, step, "◀ Previous"), main, None)
    assert "Withdrawn" in text_of(step)
    assert " over " not in await week.server.says("picks")
    await week.finish()
    assert "Ann" not in await week.server.says("leaderboard")


async def test_a_withdrawal_counts_only_before_the_true_lock(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, exactly(main))
    picker = await week.server.slash("pick")
    week.feed.postpone(week.event, DAY)
    await week.later(7 * HOUR)
    week.feed.postpone(week.event, -DAY)
    week.feed.down = True
    await week.at(week.event.ends_at + MINUTE)
    await week.choose(week.ann, picker, main, None)
    assert " over " not in await week.server.says("picks")
    week.feed.down = False
    await week.later(HOUR, times=3)
    assert await week.points() == {"Ann": 4}


async def test_a_card_is_picked_ahead_and_posted_only_at_its_usual_time(week):
    later = week.feed.events[1]
    before = [*map(text_of, week.server.posts)], await week.server.says("picks", week.bob)
    said = await week.say(week.ann, later.bouts[0], exactly(later.bouts[0]))
    assert "Saved 1" in said
    assert later.name in said
    picker = await week.server.slash("pick", week.cy, event=later.name)
    await week.choose(week.cy, picker, later.bouts[1], DEC)
    await week.later(HOUR)
    assert ([*map(text_of, week.server.posts)], await week.server.says("picks", week.bob)) == before
    assert len(week.server.bot.get_guild(week.server.guild.id).scheduled_events) <= 1
    assert not await week.sees_picks(event=later.name)

    await week.finish()
    assert len(week.posts("2 players have picked")) == 1
    await week.finish(later)
    assert (await week.points())["Ann"] >= 3


async def test_a_name_means_this_weeks_fighter_before_one_on_a_later_card(week):
    tonight, later = (event.bouts[0] for event in week.feed.events)
    surname = surnames(names(tonight))[0]
    stand_in = week.feed.replace(later, 0, f"Zebedee {surname}")
    await week.later(7 * HOUR, times=4)
    assert f"✅ {names(stand_in)[0]}" in await week.say(week.bob, stand_in, Call(0))
    assert f"✅ {names(tonight)[0]}" in await week.server.says("pick", picks=f"{surname} KO 1")
    both = f"{spoken(tonight, DEC)}, {spoken(stand_in, KO2)}"
    assert "Saved 2" in await week.server.says("pick", picks=both)


async def test_a_look_up_can_be_private_through_a_question_about_its_name(week):
    first, second = names(week.event.bouts[0])
    for command, options in {"matchup": {"a": first, "b": second}, "card": {}, "rankings": {}}.items():
        assert (await week.server.slash(command, private=True, **options)).ephemeral
        assert not (await week.server.slash(command, **options)).ephemeral
    for private in (True, False):
        question = await week.server.slash("fighter", name=f"?{first.split()[0]}", private=private)
        assert (await press(week.ann, question, labels(question)[0])).ephemeral == private


async def test_straight_after_a_card_a_newcomers_picks_are_of_the_open_one(week):
    await week.say(week.ann, week.event.bouts[0], KO2)
    await week.finish()
    assert week.event.name in await week.server.says("picks")
    said = await week.server.says("picks", week.bob)
    assert week.feed.events[1].name in said
    assert "no pick" not in said


async def test_an_offer_replaces_no_later_pick_though_a_fill_was_taken_back_meanwhile(week):
    (main, picked, filled, *_), league_id = week.event.bouts, week.server.guild.id
    await week.say(week.ann, picked, KO2)
    async with week.server.bot.database.write() as session:
        entry = await find_bout(session, league_id, versus(names(filled)))
        ann = await find_player(session, league_id, "Ann")
        await add_fills(session, [(entry.league_bout.id, ann.id, 0)], week.clock.now)
    offer = await week.server.slash("pick", picks=f"{spoken(main, KO2)}, what a night")
    await week.later()
    await week.say(week.ann, main, DEC)
    await press(week.ann, offer, next(label for label in labels(offer) if label.startswith("Save")))
    assert short_call(DEC, names(main)) in await week.server.says("picks")
