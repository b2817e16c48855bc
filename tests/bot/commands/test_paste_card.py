"""A whole card from one form, for when ESPN is down or switched off."""

import pytest

from analytics.points import Call
from bot.common.clock import fight_day
from bot.league.wording import versus
from db.cards import Event
from tests.support.server import answer, parts_of, text_of
from tests.support.week import DAY, HOUR, fight_week, names, spoken


async def paste(week, bouts, *, form=None, name="UFC 999", starts="in 2d"):
    boss = week.server.commissioner
    form = form or await boss.slash(week.server.channel, "commish add-event")
    return answer(await boss.submit_modal(form, {"name": name, "starts": starts, "bouts": bouts}))


async def press(week, message, label):
    return answer(await week.server.commissioner.click(message, label=label))


def at(moment):
    return f"<t:{moment.timestamp():.0f}>"


@pytest.fixture
async def without_espn(snapshot, history, last_cards, database_url, migrated):
    async with fight_week(snapshot, history, last_cards, database_url=database_url, espn=False) as week:
        await week.commish("league setup")
        yield week


async def test_a_pasted_card_is_previewed_posted_picked_and_scored_by_the_mirror(without_espn):
    week, (main, *others) = without_espn, without_espn.event.bouts
    lines = [f"Lightweight\t{names(bout)[0]} (12-1)\tvs.\t{names(bout)[1]}\t[a]" for bout in week.event.bouts]
    text = "\n".join(["Main card", *lines[:2], "Prelims", *lines[2:], "@everyone buy tickets"])
    preview = await paste(week, text, starts=at(week.event.starts_at))
    assert preview.ephemeral
    assert all(name in text_of(preview) for bout in others for name in names(bout))
    assert text_of(preview).count("5 rounds") == 1
    assert "buy tickets" in text_of(preview).partition("Left out")[2]
    await week.later()
    assert not week.posts("UFC 999")

    assert f"with {len(lines)} bouts" in text_of(await press(week, preview, "Post"))
    [card] = week.posts(names(main)[0])
    assert all(names(bout)[1] in text_of(card) for bout in others)
    await week.server.says("pick", picks=spoken(main, Call(main.outcome.side)))
    await week.at(week.event.ends_at + 2 * DAY)
    await week.mirror_catches_up()
    assert await week.points() == {"Ann": 1}


async def test_a_slip_keeps_the_paste_for_another_try(without_espn):
    week, boss = without_espn, without_espn.server.commissioner
    refusal = await paste(week, "Al Ash vs Bo Bay", starts="Saturday")
    assert "can't read “Saturday”" in text_of(refusal)
    form = await boss.click(refusal, label="Edit")
    assert "Al Ash vs Bo Bay" in str(form.modal)
    assert "found no bout" in text_of(await paste(week, "Al Ash and Bo Bay", form=form))
    done = await press(week, await paste(week, "Al Ash vs Bo Bay"), "Post")
    assert "Undid" in text_of(await press(week, done, "Undo"))


async def test_bouts_join_espns_card_for_that_night_and_are_undone_together(week):
    known = versus(names(week.event.bouts[1]))
    text = f"{known}\nAl Ash vs Bo Bay\nCy Cedar vs Di Dock"
    preview = await paste(week, text, starts=at(week.event.starts_at))
    assert f"{known} is on the card already" in text_of(preview)
    done = await press(week, preview, "Post")
    assert f"Added 2 bouts to {week.event.name}" in text_of(done)
    assert "Cy Cedar" in text_of(week.server.posts[0])
    again = await paste(week, text, starts=at(week.event.starts_at))
    assert [part["label"] for part in parts_of(again) if "label" in part] == ["Edit"]
    await press(week, done, "Undo")
    assert "Cy Cedar" not in text_of(week.server.posts[0])


async def test_a_card_that_only_espns_calendar_has_locks_at_the_time_that_was_typed(week):
    first_bell = week.event.starts_at + 30 * DAY
    async with week.server.bot.database.write() as session:
        around = first_bell + 3 * HOUR
        session.add(Event(espn_id="1", name="UFC 999", day=fight_day(first_bell), starts_at=around))
    week.feed.status = 403
    await press(week, await paste(week, "Al Ash vs Bo Bay", starts=at(first_bell)), "Post")
    await week.at(first_bell)
    assert "Saved" not in await week.server.says("pick", picks="Al Ash")
    assert f"<t:{first_bell.timestamp():.0f}" in text_of(week.posts("Al Ash")[0])


async def test_a_day_without_espn_points_the_commissioner_to_the_form_once(week):
    week.feed.status = 403
    await week.later(7 * HOUR, times=3)
    assert not week.posts("ESPN is down")
    await week.later(7 * HOUR, times=3)
    [notice] = week.posts("ESPN is down")
    assert "Only a commissioner" in text_of(answer(await week.ann.click(notice, label="Paste a card")))
    form = await week.server.commissioner.click(notice, label="Paste a card")
    assert "Al Ash" in text_of(await paste(week, "Al Ash vs Bo Bay", form=form, starts="in 9d"))
