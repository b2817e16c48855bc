"""Researching and picking a card: the list, bout by bout, and the ways in from /card and /matchup."""

import asyncio
import re
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from analytics.names.surnames import surname
from analytics.points import Call, Method, full_calls
from bot.common.errors import CagesideError
from bot.league.cards import current_event, load_card
from bot.league.players import Member
from bot.league.wording import short_call, versus
from bot.reports.matchup.report import PAGES
from bot.views import spoiler_gate
from db.league import Pick, PickVersion, Player
from tests.support.server import answer, parts_of, text_of
from tests.support.week import DAY, HOUR, exactly, menu_for, names, spoken, turn_to

KO2, DEC = Call(0, Method.KO, 2), Call(1, Method.DEC)


async def press(member, message, label):
    return answer(await member.click(message, label=label))


def labels(message):
    return [part["label"] for part in parts_of(message) if "label" in part]


def selected(picker, bout):
    return [option["label"] for option in menu_for(picker, bout)["options"] if option.get("default")]


def shows(message, bout):
    return all(f"**{name}" in text_of(message) for name in names(bout))


async def open_from_card(week, bout, **options):
    card = await week.server.slash("card", **options)
    [menu] = [part for part in parts_of(card) if "options" in part]
    [value] = [each["value"] for each in menu["options"] if each["label"] == versus(names(bout))]
    return answer(await week.ann.select(card, [value], custom_id=menu["custom_id"]))


async def test_a_card_is_researched_and_picked_with_no_command_and_nothing_public(week):
    bouts, before = week.event.bouts, len(week.server.channel.history(viewer=week.bob))
    await week.say(week.ann, bouts[1], DEC)
    picker = await press(week.ann, week.server.posts[0], "Make picks")
    step = await press(week.ann, picker, "Go bout by bout")
    for page in ("Form", "Styles", "Last 5"):
        step = await press(week.ann, step, page)
        assert step.attachments
    await week.server.simulation.restart()
    step = await press(week.ann, step, "← Back to the bout")
    assert not step.attachments

    for bout in [bouts[0], *bouts[2:]]:
        assert shows(step, bout)
        step = await week.choose(week.ann, step, bout, KO2)
        assert f"✅ Saved: **{short_call(KO2, names(bout))}**" in text_of(step)
    assert f"All {len(bouts)} picked" in text_of(step)
    assert (step.ephemeral, step.message.id) == (True, picker.message.id)
    assert len(week.server.channel.history(viewer=week.bob)) == before

    listed = await press(week.ann, step, "All bouts")
    for bout in bouts:
        [label] = selected(listed, bout)
        assert label.startswith(short_call(DEC if bout is bouts[1] else KO2, names(bout)))


async def test_a_bout_has_the_matchups_chance_and_records_and_a_debutants_last_five_too(
    week, history, last_cards
):
    pairs = history.bouts.sort_values("date", ascending=False)[["date", "first_id", "second_id"]].to_numpy()
    past, name_of = (
        [pair for day, *pair in pairs if day.date() < week.clock.now.date()],
        history.fighters["name"],
    )
    tonight = history.bouts[history.bouts["event_id"] == last_cards[0]]
    ids = {name_of[id_]: id_ for id_ in (*tonight["first_id"], *tonight["second_id"])}
    step, debuts = await open_from_card(week, week.event.bouts[1]), set()
    for bout in week.event.bouts[1:4]:
        matchup = await week.server.says("matchup", a=names(bout)[0], b=names(bout)[1])
        for name, corner in zip(names(bout), text_of(step).split("🔵")[1].split("🟠"), strict=True):
            heading, records, *lines = corner.splitlines()
            form = [line for line in lines if line.startswith(("🟩 W", "🟥 L", "⬜"))]
            met = [name_of[a if b == ids[name] else b] for a, b in past if ids[name] in (a, b)][:5]
            assert f"{name} {heading.split('**')[3]}" in matchup.splitlines()[0]
            assert re.fullmatch(r"[\d–]+ pro · " + (r"[\d–]+ UFC" if met else "no UFC bouts"), records)
            assert len(form) == 5
            assert all(surname(each) in line for each, line in zip(met, form, strict=False))
            debuts.add(not met)
        assert f"weight · {bout.rounds} rounds" in text_of(step)
        step = await press(week.ann, step, "Next ▶")
    assert debuts == {True, False}
    assert labels(step) == [*PAGES.values(), "◀ Previous", "Next ▶", "All bouts"]


async def test_no_way_into_a_bout_gives_a_new_leagues_best_pick(week):
    main = week.event.bouts[0]

    async def everything():
        step = await open_from_card(week, main)
        texts = [text_of(await press(week.ann, week.server.posts[0], "Forecasts")), text_of(step)]
        return [*texts, text_of(await press(week.ann, step, "Overview"))]

    assert not any("Best: " in text or "Best pick: " in text for text in await everything())
    await week.commish("league setup", best_pick="show")
    assert all("Best: " in text or "Best pick: " in text for text in await everything())


async def test_a_matchup_of_an_open_bout_has_a_pick_button_for_anyone(week):
    opener, (first, second) = week.event.bouts[-1], names(week.event.bouts[-1])
    matchup = await press(week.ann, await week.server.slash("matchup", a=second, b=first), "Stats")
    step = await press(week.bob, matchup, "Pick")
    assert step.ephemeral
    assert matchup.attachments
    assert shows(await week.choose(week.bob, step, opener, KO2), week.event.bouts[0])
    assert short_call(KO2, names(opener)) in await week.server.says("picks", week.bob)

    assert "Pick" not in labels(await week.server.slash("matchup", a=first, b=names(week.event.bouts[0])[0]))
    week.clock.now = week.event.starts_at
    assert "Pick" not in labels(await week.server.slash("matchup", a=first, b=second))
    step = await press(week.bob, matchup, "Pick")
    assert f"🔒 **{short_call(KO2, names(opener))}**" in text_of(step)
    assert menu_for(step, opener) is None


async def test_an_old_menu_saves_nothing_once_its_bout_has_changed_or_locked(week):
    main, opener = week.event.bouts[0], week.event.bouts[-1]
    old = replace(main)
    replaced, locking = await open_from_card(week, main), await open_from_card(week, opener)
    week.feed.replace(main, 0)
    await week.later(HOUR)
    assert "is off" in text_of(await week.choose(week.ann, replaced, old, KO2))
    assert "Saved" not in text_of(replaced)
    assert shows(await open_from_card(week, week.event.bouts[0]), week.event.bouts[0])

    week.clock.now = week.event.starts_at
    assert "has locked" in text_of(await week.choose(week.ann, locking, opener, KO2))
    assert "You made no pick" in text_of(locking)
    assert " over " not in await week.server.says("picks")


async def test_a_finished_bout_gives_no_result_away_in_a_league_that_hides_them(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, exactly(main))
    await week.finish()
    said = text_of(await open_from_card(week, main, event=week.event.name))
    assert "**+4**" in said
    assert f"W KO 2 · {surname(names(main)[1])}" in said


async def test_a_bout_on_a_later_card_can_be_read_and_leads_to_picking_ahead(week):
    later = week.feed.events[1]
    step = await open_from_card(week, later.bouts[0], event=later.name)
    assert "Pick ahead" in labels(step)
    assert menu_for(step, later.bouts[0]) is None
    assert "← Back to the bout" in labels(await press(week.ann, step, "Overview"))


async def test_a_typed_pick_is_shown_though_no_option_has_it(week):
    main, co_main = week.event.bouts[:2]
    await week.server.says("pick", picks=f"{spoken(co_main, Call(1, Method.SUB))}, {spoken(main, Call(0))}")
    picker = await week.server.slash("pick")
    first, second = map(surname, names(main))
    assert selected(picker, main) == [f"{first} · over {second}"]
    assert f"✅ {surname(names(co_main)[1])} Sub · over" in text_of(picker)
    assert len(menu_for(await week.choose(week.ann, picker, main, KO2), main)["options"]) == 25


async def test_a_card_of_long_names_is_paged_and_a_pick_keeps_its_page(new_week):
    week = new_week
    for number, bout in enumerate(week.event.bouts):
        long = [f"Al {side}{chr(97 + number)}wolfeschlegelstein" for side in "XY"]
        bout.athletes = tuple(
            replace(each, name=name) for each, name in zip(bout.athletes, long, strict=True)
        )
    await week.later(HOUR, times=3)
    await week.commish("league setup")
    picker, opener = await week.server.slash("pick"), week.event.bouts[-1]
    assert menu_for(picker, opener) is None
    assert await turn_to(week.ann, picker, opener)
    assert selected(await week.choose(week.ann, picker, opener, KO2), opener)


async def test_after_the_recap_picks_shows_the_card_just_picked_and_leads_to_the_last(week):
    last, new = week.feed.events
    await week.say(week.ann, last.bouts[0], exactly(last.bouts[0]))
    await week.finish()
    assert last.name in await week.server.says("picks")

    await week.say(week.ann, new.bouts[0], DEC)
    picks = await week.server.slash("picks")
    assert short_call(DEC, names(new.bouts[0])) in text_of(picks)
    assert "**4 points**" in text_of(await press(week.ann, picks, "← Last card"))

    anns = await week.server.slash("picks", week.cy, member="Ann")
    assert last.name in text_of(anns)
    said = text_of(await press(week.cy, anns, "Next card →"))
    assert f"Ann · {new.name}" in said
    assert " over " not in said


async def test_tonights_card_comes_before_one_just_picked(week):
    tonight, later = week.feed.events
    week.feed.delay(later, tonight.starts_at + 2 * DAY - later.starts_at)
    await week.later(7 * HOUR)
    await week.say(week.ann, later.bouts[0], DEC)
    assert later.name in await week.server.says("picks")
    await week.at(tonight.starts_at)
    assert tonight.name in await week.server.says("picks")


async def test_a_crowd_is_saved_in_order_and_each_sees_only_their_own(week):
    bot, league_id, calls = week.server.bot, week.server.guild.id, full_calls(3)
    async with bot.database.read() as session:
        event = await current_event(session, league_id, week.clock.now)
        bout_id = (await load_card(session, league_id, event.id)).bouts[1].bout.id

    async def read(_session, state, _receipt):
        return state

    def choose(user_id, call, event_id=event.id):
        return bot.picks.save(Member(league_id, user_id, "Sam"), event_id, {bout_id: call}, read)

    crowd = [choose(user_id, calls[user_id % 14]) for user_id in range(1, 251)]
    *saved, _, (_, changed), (impossible, _), gone = await asyncio.gather(
        *crowd,
        *(choose(300, call) for call in (KO2, DEC)),
        choose(301, Call(0, Method.KO, 5)),
        choose(302, Call(0, Method.KO, 5), event_id=0),
        return_exceptions=True,
    )
    assert [state.picks for _, state in saved] == [{bout_id: calls[each % 14]} for each in range(1, 251)]
    assert changed.picks == {bout_id: DEC}
    assert "can't end in round 5" in impossible.refused[0]
    assert isinstance(gone, CagesideError)
    async with bot.database.read() as session:
        players = (await session.scalars(select(Player.name).order_by(Player.user_id))).all()
        assert await session.scalar(select(func.count(PickVersion.id))) == 252
        assert await session.scalar(select(PickVersion.method).order_by(PickVersion.id.desc())) == "dec"
    assert players == ["Sam", *(f"Sam ({number})" for number in range(2, 252))]


async def test_a_write_that_fails_confirms_nothing_and_the_next_one_works(week):
    main, picker = week.event.bouts[0], await week.server.slash("pick")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.league.picks.queue.own_picks_of_each", None)
        assert "didn't work" in text_of(await week.choose(week.ann, picker, main, KO2))
    week.server.faults.clear()
    assert selected(await week.server.slash("pick"), main) == []
    assert selected(await week.choose(week.ann, picker, main, DEC), main)


async def test_a_pick_bout_by_bout_is_saved_before_the_spoiler_gate_is_read(week, monkeypatch):
    step = answer(await week.ann.click(await week.server.slash("pick"), label="Go bout by bout"))
    picks_at_the_query = []

    async def hidden_cards(session, *_):
        picks_at_the_query.append(await session.scalar(select(func.count()).select_from(Pick)))
        return []

    monkeypatch.setattr(spoiler_gate, "hidden_cards", hidden_cards)
    assert "Saved" in text_of(await week.choose(week.ann, step, week.event.bouts[0], Call(0)))
    assert picks_at_the_query == [1]
