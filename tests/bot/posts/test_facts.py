"""The record book's facts, where members meet them."""

from datetime import timedelta
from functools import partial

import pytest

from analytics.points import Call
from analytics.records.facts import rare_facts, records_broken
from bot.reports.parts.updates import NO_UPDATES, NewBout, Updates
from bot.reports.records.facts import facts_going_in
from db.cards import Bout
from tests.support.server import answer, parts_of, text_of
from tests.support.week import DAY, names


@pytest.fixture(autouse=True)
def everything_is_rare(monkeypatch):
    monkeypatch.setattr("analytics.records.facts.RARE", 1)
    # Other tests share the snapshot, and so would share what is cached for it.
    monkeypatch.setattr(
        "bot.reports.records.facts._cached_rare_facts", lambda each: partial(rare_facts, each.record_book)
    )
    monkeypatch.setattr(
        "bot.reports.records.facts._cached_records_broken",
        lambda each: partial(records_broken, each.record_book),
    )


def facts_in(message):
    return [line for line in text_of(message).splitlines() if line.startswith("📜")]


async def test_the_picker_and_the_walkout_have_a_bouts_facts_and_history_does_not_change_them(week):
    main, card = week.event.bouts[0], await week.server.slash("card")
    menu = next(part for part in parts_of(card) if part.get("placeholder") == "Open a bout")
    picker = answer(await week.ann.select(card, [menu["options"][0]["value"]], custom_id=menu["custom_id"]))
    facts = facts_in(picker)
    assert len(facts) == 2
    assert all(fact.removeprefix("📜 ").startswith(names(main)) for fact in facts)

    await week.say(week.ann, main, Call(0))
    await week.follow(main, until=1)
    assert facts in map(facts_in, week.server.thread_posts)

    await week.finish()
    await week.later(DAY)
    await week.mirror_catches_up()
    await week.say(week.bob, week.feed.events[1].bouts[0], Call(0))
    await week.later(times=2)
    assert facts in map(facts_in, week.server.thread_posts)
    [after_the_card] = week.posts("Records broken")
    assert "record for" in facts_in(after_the_card)[0]


def test_nothing_is_said_of_a_fighter_whose_last_bout_history_lacks(snapshot, cast):
    day = snapshot.history.last_day + timedelta(30)
    bout = Bout(first_id=cast.veteran.id, second_id=cast.debutant.id, division="", title=False)
    missing = NewBout("new1", (cast.veteran.id, cast.rival.id), "A card", day - timedelta(14))
    assert facts_going_in(snapshot, bout, day, NO_UPDATES)
    assert not facts_going_in(snapshot, bout, day, Updates(bouts=(missing,)))
