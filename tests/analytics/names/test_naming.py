import pytest

from analytics.names.naming import Booked, Naming
from analytics.names.roster import Fighter, Roster, UnclearName


def fighter(name, *opponents):
    return Fighter(name[:2].lower(), name, bouts=5, span=range(2020, 2025), opponents=opponents)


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
    return naming.find(first, second).name, naming.find(second, first).name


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
    assert naming.find("smith").name == "Eli Smith"
    assert naming.find("stome").name == "Ike Stone"
    assert [each.name for each in naming.suggest("s", "", 3)] == ["Eli Smith", "Ike Stone", "Ant Smith"]
    with pytest.raises(UnclearName):
        naming.find("reyes")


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
        naming.find("Ike Stone")
    assert [naming.find(each.id).bouts for each in question.value.fighters] == [5, 0]
