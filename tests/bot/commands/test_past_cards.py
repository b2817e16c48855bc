import json
from datetime import date

import pytest

from analytics.points import Call, Method
from bot.common.errors import CagesideError
from bot.league.labels import PastEvent, choose_card
from bot.league.wording import short_call
from bot.reports.xr.fight import XrFight
from tests.support.server import answer, content_of, parts_of, text_of
from tests.support.week import DAY, HOUR, names

OWN = {7: "UFC 310: Pantoja vs. Asakura (7 Dec 2024)"}
PAST = [
    PastEvent("a", "UFC 310: Pantoja vs. Asakura", date(2024, 12, 7), "Alexandre Pantoja vs Kai Asakura"),
    PastEvent("b", "UFC Fight Night: Ray vs. Fox 2", date(2020, 2, 2), "Al Ray vs Bo Fox"),
    PastEvent("c", "UFC Fight Night: Ray vs. Fox", date(2019, 3, 31), "Al Ray vs Bo Fox"),
    PastEvent("d", "UFC 31: Locked and Loaded", date(2001, 5, 4), "Randy Couture vs Pedro Rizzo"),
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "d") for typed in ("31", "UFC 31", "ufc31", "locked and loaded", "couture rizzo", "#d")),
        *((typed, 7) for typed in ("310", "pantoja", "#7")),
        ("UFC Fight Night: Ray vs Fox", "c"),
        ("ray fox 2020", "b"),
    ],
)
def test_a_card_is_found_by_number_name_or_main_event(typed, meant):
    assert choose_card(OWN, PAST, typed) == meant


def test_a_rematch_is_asked_about():
    with pytest.raises(CagesideError, match=r"could be .*2020.* or .*2019"):
        choose_card(OWN, PAST, "ray fox")


async def test_a_past_card_leads_to_each_fight_its_box_score_and_its_fighters(server, press, snapshot):
    history = snapshot.history
    main = history.bouts.query("position == 1 and outcome == 'second' and method == 'sub'").iloc[-1]
    winner, loser = (snapshot.roster[main[side]] for side in ("second_id", "first_id"))
    offered = await server.autocomplete("card", "event", f"{winner.name} {loser.name} {main['date']:%b %Y}")
    card = await server.slash("card", event=offered[0]["value"])
    assert f"Main event: {winner.name} beat {loser.name} (Submission R{main['end_round']}" in content_of(card)
    buttons = [part["label"] for part in parts_of(card) if "label" in part and not part.get("disabled")]
    assert len(buttons) == (history.bouts["event_id"] == main["event_id"]).sum()

    fight = await press(card, buttons[0])
    assert f"Ending: {main['details']}. Referee: Rex Whistler." in content_of(fight)
    rounds = history.rounds[history.rounds["fight_id"] == main.name]
    landed, thrown = rounds[rounds["side"] == 1][["sig_landed", "sig_attempted"]].sum()
    box_score = await press(fight, "Box score")
    assert f"Significant strikes {landed:.0f} of {thrown:.0f} to" in text_of(box_score)
    assert content_of(await press(box_score, loser.surname)).startswith(f"**{loser.name}")


def test_a_fight_has_each_rounds_figures_and_the_line_from_either_side(snapshot):
    history = snapshot.history
    fight_id = history.bouts.loc[history.lines.index].query("end_round == 3").index[-1]
    line, bout = history.lines["first"][fight_id], history.bouts.loc[fight_id]
    second_round = history.rounds.query("fight_id == @fight_id and round == 2").set_index("fighter_id")
    for own, chance in ((bout["first_id"], line), (bout["second_id"], 1 - line)):
        report = XrFight(fight_id, own, box_score=2).report(snapshot)
        assert f"Closing line: {snapshot.roster[own].surname} {chance:.0%}," in report.small_print[0]
        assert f"Total strikes {second_round['total_landed'][own]:.0f} of" in report.alt


def test_the_terminal_opens_a_past_card(terminal, snapshot):
    bouts = snapshot.history.bouts
    card = bouts[bouts["event_id"] == bouts["event_id"].iloc[0]]
    data = json.loads(terminal("card", card["event"].iloc[0], "--json").stdout)
    assert [bout["fight_id"] for bout in data["bouts"]] == list(card.index[::-1])


async def test_a_leagues_picks_join_a_fight_once_they_are_shown(week):
    main, call = week.event.bouts[0], Call(1, Method.KO, 2)
    first, second = names(main)
    picked = f"Picked {short_call(call, names(main))}: Ann and Bob"
    for member in (week.ann, week.bob):
        await week.say(member, main, call)
    await week.at(week.event.starts_at - HOUR)
    assert "Picked" not in await week.server.says("xr fight", a=first)
    await week.finish()
    assert picked in await week.server.says("xr fight", a=first)
    await week.later(DAY)
    await week.mirror_catches_up()
    assert picked in await week.server.says("xr fight", a=second)

    card = await week.server.slash("card", event=week.event.name)
    menu = next(part for part in parts_of(card) if part.get("placeholder") == "Open a bout")
    bout = answer(await week.ann.select(card, [menu["options"][0]["value"]], custom_id=menu["custom_id"]))
    assert picked in text_of(answer(await week.ann.click(bout, label="Round by round")))
