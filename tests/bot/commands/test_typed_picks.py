"""What /pick saves, offers and refuses, and the button that saves an offer."""

import re
from itertools import cycle

from hypothesis import given
from hypothesis import strategies as st

from analytics.names.roster import Fighter, Roster
from analytics.points import Call, Method
from bot.league.picks.parser import Pickable, PickReader, ReadPick
from bot.league.picks.store import Receipt
from bot.league.picks.typed import Typed, pickable
from bot.league.wording import long_call, short_call, versus
from bot.views.buttons import button, read_action_id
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
    assert "Saved 1 pick, more to confirm" in text_of(reply)
    assert f"❓ **{long_call(DEC, names(main))}**" in text_of(reply)
    assert short_call(KO2, names(main)) in await week.server.says("picks")

    await week.server.simulation.restart()
    saved = answer(await week.ann.click(reply, label="Save this pick"))
    assert saved.ephemeral
    assert "Not saved yet" not in text_of(reply)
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


async def test_save_never_replaces_a_pick_made_since_the_offer(week):
    main, co_main, third = week.event.bouts[:3]
    await week.say(week.ann, third, KO2)
    text = "\n".join(["Gut feelings", *(spoken(bout, DEC) for bout in (main, co_main, third))])
    reply = await week.server.slash("pick", picks=text)
    await week.say(week.ann, main, KO2)
    await week.say(week.bob, co_main, KO2)

    said = text_of(answer(await week.ann.click(reply, label="Save these 3 picks")))
    assert f"You have picked {versus(names(main))} since that offer" in said
    mine = await week.server.says("picks")
    assert all(
        short_call(call, names(bout)) in mine for bout, call in [(main, KO2), (co_main, DEC), (third, DEC)]
    )


async def test_a_save_button_of_an_earlier_release_fills_gaps_and_replaces_nothing(week, monkeypatch):
    monkeypatch.setattr(
        "bot.views.receipt.button", lambda label, action, packed, *_, **__: button(label, action, packed)
    )
    main, co_main = week.event.bouts[:2]
    await week.say(week.ann, main, KO2)
    reply = await week.server.slash("pick", picks=f"Hmm\n{spoken(main, DEC)}\n{spoken(co_main, DEC)}")
    await week.ann.click(reply, label="Save these 2 picks")
    mine = await week.server.says("picks")
    assert short_call(KO2, names(main)) in mine
    assert short_call(DEC, names(co_main)) in mine


async def test_offers_can_be_left_out_one_by_one(week):
    bouts = week.event.bouts[:3]
    reply = await week.server.slash("pick", picks="\n".join(["Hmm", *(spoken(bout, DEC) for bout in bouts)]))
    for bout in (bouts[1], bouts[0]):
        [menu] = [part for part in parts_of(reply) if "options" in part]
        [value] = [each["value"] for each in menu["options"] if each["label"] == long_call(DEC, names(bout))]
        await week.ann.select(reply, [value], custom_id=menu["custom_id"])
        assert f"Left out: ~~{long_call(DEC, names(bout))}~~" in text_of(reply)
    await week.ann.click(reply, label="Save this pick")
    mine = await week.server.says("picks")
    assert [short_call(DEC, names(bout)) in mine for bout in bouts] == [False, False, True]


async def test_a_receipt_with_an_offer_does_not_say_that_all_is_saved(week):
    main, *others = week.event.bouts
    whole = "\n".join(spoken(bout, KO2) for bout in (main, *others))
    assert "picked and saved" in await week.server.says("pick", picks=whole)
    said = await week.server.says("pick", picks=f"{spoken(others[0], KO2)}\n{names(main)[1]} by decison")
    assert "picked and saved" not in said
    assert "still needs **Save**" in said


async def test_the_example_in_the_help_is_saved_at_once(server):
    [example] = re.findall("`/pick picks: (.+?)`", await server.says("help"))
    bouts = [Pickable(1, ("Alex Pereira", "Jamahal Hill"), 5), Pickable(2, ("Zhang Weili", "Yan Xiaonan"), 5)]
    assert len(PickReader(bouts).read(example).certain) == 2


async def test_a_refused_pick_leaves_the_earlier_one_whole(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    reply = await week.server.slash("pick", picks=f"{names(main)[0]}, KO or sub")
    assert "gives more than one method" in text_of(reply)
    assert save_labels(reply) == []
    assert short_call(KO2, names(main)) in await week.server.says("picks")


async def test_a_nickname_from_history_names_its_fighter(week, snapshot):
    booked = [snapshot.roster.search(name)[0] for bout in week.event.bouts for name in names(bout)]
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
    embed, [save, *_] = receipt_message(Typed(Receipt([], []), offered, 1234), [])
    shown = [
        pick for pick in offered if f"❓ **{long_call(pick.call, pick.bout.names)}**" in embed.description
    ]
    assert len(save.custom_id) <= 100
    assert unpack(read_action_id(save.custom_id)[1][0]) == {pick.bout.id: pick.call for pick in shown}
    assert ("no room" in embed.description) == (shown != offered)


def test_one_button_has_room_for_two_long_cards():
    offered = offers([*range(90_000, 90_014), *range(90_200, 90_214)])
    _, [save, *menus] = receipt_message(Typed(Receipt([], []), offered, 1234), [])
    assert save.label == "Save these 28 picks"
    assert [len(menu.options) for menu in menus] == [25, 3]
