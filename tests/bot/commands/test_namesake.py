"""A member and a spreadsheet's player with one name are linked in one press."""

import pytest

from analytics.points import Call
from tests.support.server import answer, text_of

QUESTION = "Two players have one name"


async def import_total(week, name):
    file = ("totals.csv", f"Season,Player,Points\n2021,{name},40".encode())
    boss = week.server.commissioner
    await boss.click(await week.server.slash("league import", boss, file=file), label="Import")
    await week.later()


async def pick(week, member):
    await week.say(member, week.event.bouts[0], Call(0))
    await week.later()


@pytest.mark.parametrize(("name", "import_first"), [("Ann", True), ("ÁNN 🥊", True), ("ann#0042", False)])
async def test_one_press_links_them_whichever_came_first(week, name, import_first):
    if import_first:
        await import_total(week, name)
    await pick(week, week.ann)
    if not import_first:
        await import_total(week, name)
    await pick(week, week.ann)
    [post] = week.posts(QUESTION)
    assert f"<@{week.ann.id}>" in text_of(post)
    assert "secret picks too" in text_of(post)

    assert "Only a commissioner" in text_of(answer(await week.ann.click(post, label="Link")))
    linked = answer(await week.server.commissioner.click(post, label="Link"))
    assert f"Linked the spreadsheet's {name}" in text_of(linked)
    await week.finish()
    assert await week.points(season="all") == {"Ann": 41}
    assert not week.posts(QUESTION)

    await week.confirm(answer(await week.server.commissioner.click(linked, label="Undo")))
    assert (await week.points(season="all"))[name] == 40


async def test_nobody_is_asked_about_another_name_or_one_that_the_league_knows(week):
    await pick(week, week.ann)
    await import_total(week, "ann")
    await import_total(week, "Bobby")
    await pick(week, week.bob)
    assert not week.posts(QUESTION)
    assert await week.points(season="2021") == {"Ann": 40, "Bobby": 40}


async def test_a_question_that_a_command_has_answered_says_so(week):
    await import_total(week, "Ann")
    await pick(week, week.ann)
    await week.insist("link", player="Ann", member=week.ann)
    assert not week.posts(QUESTION)
    assert len(week.posts("Two players had one name, and that is settled")) == 1
