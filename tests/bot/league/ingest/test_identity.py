"""One real fight is one bout, whatever ESPN or a commissioner calls it."""

from dataclasses import replace

import pytest

from analytics.points import Call, Method
from bot.league.pairings import same_name
from tests.support.week import DAY, HOUR, names

KO2 = Call(0, Method.KO, 2)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Zach Reese", "Zachary Reese", True),
        ("Cong Wang", "Wang Cong", True),
        ("Mike Davis", "Michael Davis", True),
        ("Ian Garry", "Ian Machado Garry", True),
        ("Rafael Cerquiera", "Rafael Cerqueira", True),
        ("Raul Rosas", "Raúl Rosas Jr.", True),
        ("Sergey Spivak", "Serghei Spivac", True),
        ("Zak Reese", "Zachary Reese", True),
        ("Javid Basharat", "Farid Basharat", False),
        ("Jose Johnson", "Josh Jackson", False),
        ("Dario Mendel", "Dario Mendez", False),
        ("Silva", "Bruno Silva", False),
    ],
)
def test_a_name_is_the_same_under_another_spelling_but_not_for_a_brother(one, other, same):
    assert same_name(one, other) == same_name(other, one) == same


@pytest.mark.parametrize("sides", [[1], [0, 1]])
async def test_an_athlete_with_a_new_id_is_not_a_replacement(week, sides):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    for side in sides:
        week.feed.reissue(main, side)
    week.feed.swap_corners(main)
    await week.later(HOUR)
    assert not week.posts("is off")
    await week.finish()
    assert await week.points() == {"Ann": 4}


async def test_a_replacement_with_the_same_surname_still_voids(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    week.feed.replace(main, 1, f"Brother {names(main)[1].split()[-1]}", same_id=True)
    await week.later(HOUR)
    await week.finish()
    assert await week.points() == {}


@pytest.mark.parametrize("old_one_stays", [False, True])
async def test_a_card_listed_again_is_played_and_scored_once(week, old_one_stays):
    main, event = week.event.bouts[0], week.event
    await week.say(week.ann, main, KO2)
    if old_one_stays:
        week.feed.events.append(replace(event, bouts=list(event.bouts)))
    week.feed.relist(event)
    await week.later(7 * HOUR)
    assert "Saved 1" in await week.say(week.bob, main, Call(0))
    await week.finish()
    assert await week.points() == {"Ann": 4, "Bob": 1}
    assert len(week.posts("🏁")) == len(week.posts(f"{event.name}\n**Main card**")) == 1
    assert not week.posts("vanished")


@pytest.mark.parametrize("scored_by_hand", [False, True])
@pytest.mark.parametrize("espn_has", ["Zachary Reese", "King Reese"])
async def test_a_hand_made_twin_under_another_spelling_scores_once(week, scored_by_hand, espn_has):
    main = week.event.bouts[0]
    added = {"first": "Zach Reese", "second": names(main)[0], "reason": "short notice"}
    await week.commish("commish add-bout", event=week.event.name, **added)
    await week.server.says("pick", picks="Reese KO 2")
    week.feed.down = scored_by_hand
    week.feed.replace(main, 1, espn_has).outcome = Call(1, Method.KO, 2)
    await week.finish()
    if scored_by_hand:
        await week.commish("commish result", bout="Reese", winner="Reese", method="ko", round=2, reason="saw")
    week.feed.down = False
    await week.later(DAY)
    assert await week.points() == {"Ann": 4}
    assert len(await week.server.autocomplete("commish void", "bout", "Reese", week.server.commissioner)) == 1


async def test_a_hand_made_rematch_is_not_merged_into_the_first_fight(week):
    main = week.event.bouts[0]
    await week.finish()
    await week.commish("commish add-event", name="Again", starts="in 20d", reason="booked")
    await week.commish(
        "commish add-bout", event="Again", first=names(main)[0], second=names(main)[1], reason="booked"
    )
    assert "Voided" in await week.rule("void", week.event.bouts[1])  # Any act that follows the first card.
    assert names(main)[0] in await week.server.says("card", event="Again")
