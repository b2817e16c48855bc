"""What /pick saves, offers and refuses, and the button that saves an offer."""

from itertools import cycle

from hypothesis import given
from hypothesis import strategies as st

from analytics.names.roster import Fighter, Roster
from analytics.points import Call, Method
from bot.league.picks.parser import PickReader, ReadPick
from bot.league.picks.store import Receipt
from bot.league.picks.typed import pickable
from bot.league.wording import long_call, short_call
from bot.views.buttons import read_action_id
from bot.views.receipt import CALLS, receipt_message, unpack
from db.cards import Bout
from tests.support.server import answer, parts_of, text_of
from tests.support.week import names, spoken

KO2, DEC = Call(0, Method.KO, 2), Call(1, Method.DEC)


def save_labels(message):
    return [part["label"] for part in parts_of(message) if part.get("label", "").startswith("Save")]


async def test_an_offer_is_saved_only_by_its_button_which_outlives_a_restart(week):
    main, co_main = week.event.bouts[:2]
    await week.say(week.ann, main, KO2)
    reply = await week.server.slash("pick", picks=f"{spoken(co_main, KO2)}\n{names(main)[1]} by decison")
    assert "Saved 1 pick, 1 to confirm" in text_of(reply)
    assert f"❓ **{long_call(DEC, names(main))}**" in text_of(reply)
    assert short_call(KO2, names(main)) in await week.server.says("picks")

    await week.server.simulation.restart()
    saved = answer(await week.ann.click(reply, label="Save this pick"))
    assert saved.ephemeral
    assert f"✅ {long_call(DEC, names(main))}" in text_of(saved)
    assert short_call(DEC, names(main)) in await week.server.says("picks")
    assert save_labels(reply) == []


async def test_one_button_saves_a_whole_card_except_what_has_locked(week):
    bouts = week.event.bouts
    text = "\n".join(["Gut feelings:", *(spoken(bout, DEC) for bout in bouts)])
    form = await week.ann.click(await week.server.slash("pick"), label="Type picks")
    reply = answer(await week.ann.submit_modal(form, {"picks": text}))
    assert save_labels(reply) == [f"Save these {len(bouts)} picks"]

    week.clock.now = week.event.starts_at
    said = text_of(answer(await week.ann.click(reply, label=save_labels(reply)[0])))
    assert f"{names(bouts[-1])[1]} has locked" in said
    mine = await week.server.says("picks")
    assert [short_call(DEC, names(bout)) in mine for bout in (bouts[0], bouts[-1])] == [True, False]

    late = await week.server.slash("pick", picks=f"maybe {spoken(bouts[-1], DEC)}")
    assert "takes no more picks" in text_of(late)
    assert save_labels(late) == []


async def test_a_refused_pick_leaves_the_earlier_one_whole(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    reply = await week.server.slash("pick", picks=f"{names(main)[0]}, KO or sub")
    assert "gives more than one method" in text_of(reply)
    assert save_labels(reply) == []
    assert short_call(KO2, names(main)) in await week.server.says("picks")


async def test_a_nickname_from_history_names_its_fighter(week, snapshot):
    booked = [snapshot.roster.match(name).fighters[0] for bout in week.event.bouts for name in names(bout)]
    nicknames = [each.nickname for each in booked]
    fighter = next(each for each in booked if each.nickname and nicknames.count(each.nickname) == 1)
    assert f"✅ {fighter.name} by decision" in await week.server.says("pick", picks=f"{fighter.nickname} dec")
    bout = week.event.bouts[booked.index(fighter) // 2]
    await week.rule("pick", bout, player="Ann", pick=f"{fighter.nickname} KO 2")
    assert f"{fighter.surname} KO 2" in await week.server.says("picks")


def test_a_short_name_counts_only_whole_and_needs_no_link_to_history():
    known = Roster([Fighter("jan", "Jan Kowal", aliases=("Polish Power", "Janek"))])
    reader = PickReader([pickable(Bout(first_name="Al Hill", second_name="Jan Kowal", rounds=3), known)])
    assert [reader.read_one(f"{name} dec").call for name in ("Polish Power", "Janek")] == [DEC, DEC]
    assert reader.read("power KO").certain == []


async def test_the_commissioner_cannot_enter_a_pick_that_is_only_likely(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    assert "not certain" in await week.rule("pick", main, player="Ann", pick=f"maybe {spoken(main, DEC)}")


def offers(ids, name=""):
    return [
        ReadPick(Bout(id=id_, first_name=f"A{id_}{name}", second_name=f"B{id_}{name}"), call, "a doubt")
        for id_, call in zip(ids, cycle(CALLS[::-5]))
    ]


@given(st.lists(st.integers(1, 10**7), min_size=1, max_size=40, unique=True), st.sampled_from(["", "x" * 90]))
def test_the_button_holds_exactly_what_the_reply_shows(ids, name):
    offered = offers(ids, name)
    embed, [button] = receipt_message(Receipt([], []), offered, [])
    shown = [
        pick for pick in offered if f"❓ **{long_call(pick.call, pick.bout.names)}**" in embed.description
    ]
    assert len(button.custom_id) <= 100
    assert unpack(*read_action_id(button.custom_id)[1]) == {pick.bout.id: pick.call for pick in shown}
    assert ("no room" in embed.description) == (shown != offered)


def test_one_button_has_room_for_two_long_cards():
    offered = offers([*range(90_000, 90_015), *range(90_200, 90_215)])
    assert receipt_message(Receipt([], []), offered, [])[1][0].label == "Save these 30 picks"
