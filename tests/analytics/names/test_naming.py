import csv
from collections import Counter
from pathlib import Path

import pytest

from analytics.names.naming import Booked, Naming
from analytics.names.reading import UnclearName
from analytics.names.roster import Fighter, Roster


def fighter(name, *opponents, fame=1.0):
    return Fighter(name[:2].lower(), name, bouts=5, span=range(2020, 2025), opponents=opponents, fame=fame)


ROSTER = Roster(
    [
        fighter("Dom Reyes", "an"),
        fighter("Ant Smith", "do"),
        fighter("Polo Reyes"),
        fighter("Eli Smith"),
        fighter("Ike Stone"),
        fighter("Yuta Sasaki"),
    ]
)


def booked(first, second, current=True):
    """Each is a name, with an id before a colon if history has them."""
    ids, _, names = zip(first.rpartition(":"), second.rpartition(":"), strict=True)
    return Booked(tuple(id_ or None for id_ in ids), names, current)


def both(naming, first, second):
    return naming.read(first, second).likeliest().name, naming.read(second, first).likeliest().name


def test_two_names_that_make_a_past_bout_settle_each_other():
    naming = Naming(ROSTER, [booked("el:Eli Smith", "ik:Ike Stone")])
    assert both(naming, "reyes", "smith") == ("Dom Reyes", "Ant Smith")


def test_a_booked_bout_comes_before_a_past_one():
    naming = Naming(ROSTER, [booked("el:Eli Smith", "po:Polo Reyes", current=False)])
    assert both(naming, "reyes", "smith") == ("Polo Reyes", "Eli Smith")


def test_a_name_on_the_current_card_comes_first_and_one_on_a_later_card_does_not():
    naming = Naming(
        ROSTER, [booked("el:Eli Smith", "ik:Ike Stone"), booked("po:Polo Reyes", "New Man", current=False)]
    )
    assert naming.read("smith").likeliest().name == "Eli Smith"
    assert naming.read("stome").likeliest().name == "Ike Stone"
    assert [each.name for each in naming.suggest("s", "", 3)] == ["Eli Smith", "Ike Stone", "Ant Smith"]
    with pytest.raises(UnclearName):
        naming.read("reyes").likeliest()


def test_the_booked_opponent_is_suggested_first():
    naming = Naming(ROSTER, [booked("el:Eli Smith", "ik:Ike Stone"), booked("po:Polo Reyes", "New Man")])
    assert naming.suggest("", "po", 5)[0].name == "New Man"
    assert naming.suggest("", "stone", 5)[0].name == "Eli Smith"
    assert naming.suggest("dom", "stone", 5)[0].name == "Dom Reyes"


def test_the_cards_own_names_are_known_and_beat_a_typo():
    naming = Naming(ROSTER, [booked("Ike Stane", "yu:Ulka Sasaki", current=False)])
    assert both(naming, "stane", "ulka") == ("Ike Stane", "Yuta Sasaki")
    assert naming.suggest("stane", "", 5)[0].name == "Ike Stane"


def test_an_unlinked_namesake_is_asked_about_and_either_answer_stands():
    naming = Naming(ROSTER, [booked("Ike Stone", "el:Eli Smith")])
    with pytest.raises(UnclearName) as question:
        naming.read("Ike Stone").likeliest()
    assert [naming.read(each.id).likeliest().bouts for each in question.value.fighters] == [5, 0]


STARS = Roster(
    [
        fighter("Ava Cole", fame=300),
        fighter("Max Hill", fame=200),
        fighter("Rex Hill", fame=150),
        fighter("Ian Barry", fame=30),
        fighter("Bary Good", fame=5),
        fighter("Sam Ortiz", fame=20),
        fighter("Ed Cole", "ty", fame=2),
        fighter("Ty Hill", "ed", fame=2),
        fighter("Lu Hall", fame=2),
    ]
)


def test_the_much_better_known_is_taken_and_the_other_is_still_offered():
    reading = Naming(STARS).read("cole")
    assert reading.likeliest().name == "Ava Cole"
    assert [each.name for each in reading.who_else().fighters] == ["Ed Cole"]


def test_two_close_readings_are_asked_about_with_the_likeliest_first():
    with pytest.raises(UnclearName, match=r"Which\?\n• Max Hill.*\n• Rex Hill.*\n• Ty Hill"):
        Naming(STARS).read("hill").likeliest()


def test_a_booked_opponent_beats_an_exact_first_name_despite_a_slip():
    naming = Naming(STARS, [booked("sa:Sam Ortiz", "ia:Ian Barry", current=False)])
    assert both(naming, "ortiz", "bary") == ("Sam Ortiz", "Ian Barry")


def test_a_booked_opponent_does_not_turn_a_stars_exact_surname_into_a_typo():
    naming = Naming(STARS, [booked("sa:Sam Ortiz", "lu:Lu Hall")])
    with pytest.raises(UnclearName):
        naming.read("hill", "ortiz").likeliest()


def test_unknowns_who_once_met_come_first_only_if_the_question_is_about_a_past_bout():
    naming = Naming(STARS)
    assert naming.read("cole", "hill").likeliest().name == "Ava Cole"
    assert naming.read("cole", "hill", fought=True).plausible[0].name == "Ed Cole"


def test_unknowns_who_are_booked_together_beat_the_stars():
    assert both(Naming(STARS, [booked("ed:Ed Cole", "ty:Ty Hill")]), "cole", "hill") == ("Ed Cole", "Ty Hill")


def outcome(naming, text, against, meant):
    """`meant` is "?" for a name that should be asked about."""
    try:
        return "right" if naming.read(text, against).likeliest().name == meant else "wrong"
    except UnclearName:
        return "right" if meant == "?" else "asked"


def test_what_fans_type_is_never_taken_for_the_wrong_fighter(real_snapshot):
    """The names are model-written, and model-labelled."""
    naming, outcomes = Naming(real_snapshot.roster), {}
    for a, b, first, second in csv.reader(
        Path(__file__).with_name("fan_names.csv").read_text().splitlines()[1:]
    ):
        outcomes[a, b] = outcome(naming, a, b, first)
        if b:
            outcomes[b, a] = outcome(naming, b, a, second)
    assert not [typed for typed, result in outcomes.items() if result == "wrong"]
    assert Counter(outcomes.values())["right"] > 0.94 * len(outcomes)


def test_two_surnames_find_a_recent_bout(real_snapshot):
    naming, bouts = Naming(real_snapshot.roster), real_snapshot.history.bouts.tail(200)
    pairs = [
        [real_snapshot.roster[id_] for id_ in ids] for ids in bouts[["first_id", "second_id"]].to_numpy()
    ]
    found = [naming.read(one.surname, other.surname, fought=True).plausible[0] == one for one, other in pairs]
    assert sum(found) > 0.98 * len(found)
