import asyncio
import json
from dataclasses import replace

import pytest
from PIL import Image
from sqlalchemy import update

from analytics.names.surnames import surnames
from analytics.points import Call, Method
from bot.league.wording import short_call, versus
from db.cards import Bout
from tests.support.server import answer, text_of
from tests.support.week import DAY, HOUR, exactly, names


def under(text, bout):
    """The lines that /card puts under a bout."""
    after = text.partition(versus(names(bout)))[2].splitlines()[1:]
    return "\n".join(after[: next((n for n, line in enumerate(after) if not line.startswith("↳")), None)])


async def test_the_forecasts_are_text_and_agree_with_the_matchup(week):
    main, message = week.event.bouts[0], await week.server.slash("card")
    first, second = names(main)
    matchup = await week.server.says("matchup", a=first, b=second)
    favourite, share = under(text_of(message), main).removeprefix("↳ ").split("%")[0].rsplit(maxsplit=1)
    assert f"{favourite} {share}%" in matchup.splitlines()[0]
    assert int(share) >= 50
    assert not message.attachments


async def test_a_card_has_one_chance_with_the_line_in_small_print_and_explains_an_underdog(week):
    seen = set()
    await week.commish("league setup", best_pick="show")
    for line in range(34, 67, 4):
        async with week.server.bot.database.write() as session:
            await session.execute(update(Bout).values(market_first=line / 100))
        said = await week.server.says("card")
        for bout in week.event.bouts:
            odds, best, *reason, small_print = under(said, bout).splitlines()
            favourite, share = odds.removeprefix("↳ ").rsplit(maxsplit=1)
            against = share != "50%" and not best.startswith(f"↳ Best: {favourite} ")
            assert reason == ["↳ The underdog, but easier to call"] * against
            assert small_print.startswith(
                f"↳ Line: {surnames(names(bout))[line < 50]} {max(line, 100 - line)}%"
            )
            seen.add(against)
    assert seen == {True, False}


async def test_a_finished_card_shows_its_results(week):
    main = week.event.bouts[0]
    result = f"**{short_call(exactly(main), names(main))}** over {surnames(names(main))[1]}"
    await week.finish()
    assert under(await week.server.says("card", event=week.event.name), main).startswith(f"↳ {result}\n")


@pytest.mark.parametrize("skipped", [False, True])
async def test_a_finished_card_that_the_league_did_not_play_shows_its_results_too(new_week, skipped):
    week, main = new_week, new_week.event.bouts[0]
    main.outcome = Call(1, Method.SUB, 1)
    if skipped:
        await week.commish("league setup")
        await week.commish("commish skip", event=week.event.name, reason="testing")
    await week.finish()
    await week.later(DAY)
    await week.commish("league setup", spoilers="hide results")
    question = await week.server.slash("card", event=week.event.name)
    assert " over " not in text_of(question)
    said = text_of(answer(await week.ann.click(question, label="Show results")))
    assert under(said, main).startswith(f"↳ **{short_call(main.outcome, names(main))}** over")


async def test_a_card_too_long_for_a_message_keeps_every_bout(new_week):
    week = new_week
    for number, bout in enumerate(week.event.bouts):
        long = [f"Al {'Wolfeschlegelstein' * 5}{chr(97 + number) * 2}{side * 2}" for side in "xy"]
        bout.athletes = tuple(
            replace(each, name=name) for each, name in zip(bout.athletes, long, strict=True)
        )
    await week.later(HOUR, times=3)
    await week.commish("league setup")
    said = await week.server.says("card")
    assert all(versus(names(bout)) in said for bout in week.event.bouts)
    assert "too long to show it all" in said


async def test_the_terminal_saves_the_card_and_the_leagues_pictures(
    week, terminal, tmp_path, database_url, monkeypatch
):
    monkeypatch.setenv("CAGESIDE_DATABASE_URL", database_url or "")
    main, server = week.event.bouts[0], ("--server", week.server.guild.id)
    await week.say(week.ann, main, exactly(main))
    await week.finish()
    for command in (("league", "standings"), ("league", "stats", "Ann"), ("card", week.event.name)):
        path = tmp_path / f"{command[1]}.png"
        done = await asyncio.to_thread(terminal, *command, *server, "--json", "--png", path)
        width, height = Image.open(path).size
        assert height <= width
    assert json.loads(done.stdout)["bouts"][0]["result"]["call"] == {"side": 0, "method": "ko", "round": 2}
