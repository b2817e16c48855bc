import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.errors import DataError
from analytics.sources.read import read_history
from analytics.text import fold


@pytest.mark.parametrize(
    ("name", "folded"),
    [
        ("Jan Błachowicz", "jan blachowicz"),
        ("Sean O’Malley", "sean omalley"),
        (" Cortes-Acosta Jr. ", "cortes acosta jr"),
    ],
)
def test_fold(name, folded):
    assert fold(name) == folded


@given(st.text())
def test_folding_gives_plain_words_and_is_settled_after_once(text):
    assert re.fullmatch(r"([a-z0-9]+( [a-z0-9]+)*)?", fold(text))
    assert fold(fold(text)) == fold(text)


def test_namesakes_are_told_apart_by_weight_even_at_a_catchweight(mirror):
    small, big = mirror.fighter("Ben Stone", 125), mirror.fighter("Ben Stone", 185)
    mirror.fighter("Tiny Foe", 125)
    bouts = [
        mirror.bout("Ben Stone", "Tiny Foe", "Catch Weight"),
        mirror.bout("Ben Stone", division="Middleweight"),
    ]
    assert mirror.firsts(*bouts) == [small, big]


def test_namesakes_of_one_weight_are_told_apart_by_age(mirror):
    old, young = mirror.fighter("Ben Stone", born="Oct 08, 1977"), mirror.fighter("Ben Stone")
    mirror.event("Long ago", "May 05, 2007")
    assert mirror.firsts(mirror.bout("Ben Stone"), mirror.bout("Ben Stone", event="Long ago")) == [young, old]


def test_a_close_call_is_reported_and_an_alias_settles_it_for_one_bout(mirror):
    one, other = mirror.fighter("Ben Stone"), mirror.fighter("Ben Stone", born="Jan 05, 1995")
    mirror.event("Night 2", "July 06, 2024")
    bouts = mirror.bout("Ben Stone"), mirror.bout("Ben Stone", event="Night 2")
    mirror.read()
    assert "an alias can settle it" in mirror.notes[0]
    aliases = f"name,fighter,fight_id\nBen Stone,{other},{bouts[1]}\nben stone,{one},\n"
    assert mirror.firsts(*bouts, aliases=aliases) == [one, other]
    assert not mirror.notes


@pytest.mark.parametrize(
    ("profile", "billed"),
    [
        ("Zachary Moss", "Zach Moss"),
        ("Nicholas Moss", "Nick Moss"),
        ("Rafael Moreira", "Rafael Moriera"),
        ("Waldo Moss-Vega", "Waldo Moss Vega"),
        ("Kai Moss", "Kai Moss III"),
        ("Cong Moss", "Moss Cong"),
        ("Jose Miguel Moss", "Jose Moss"),
        ("Su Young Moss", "SuYoung Moss"),
        ("José Möss", "Jose Moss"),
        ("Bobby Moss", "King Moss"),
    ],
)
def test_another_spelling_joins_the_profile(mirror, profile, billed):
    fighter = mirror.fighter(profile, nickname="King")
    assert mirror.firsts(mirror.bout(billed)) == [fighter]
    assert mirror.read().fighters.loc[fighter, "other_names"] == (billed,)


@pytest.mark.parametrize(
    ("profile", "facts", "billed"),
    [
        ("Lance Moss", {"born": "Nov 20, 1970"}, "Lance Moss Jr."),
        ("Lance Moss", {"born": "Nov 20, 1960"}, "Lance Moss"),
        ("Lance Moss", {"pounds": 265}, "Lance Moss"),
        ("Jessica Moss", {}, "Jesus Moss"),
        ("Chris Mickle", {}, "Chris Tickle"),
        ("Jon Moss", {}, "Joe Moss"),
    ],
)
def test_a_stranger_with_a_like_name_gets_a_career_of_their_own(mirror, profile, facts, billed):
    fighter = mirror.fighter(profile, **facts)
    assert mirror.firsts(mirror.bout(billed)) != [fighter]


def test_two_like_names_on_one_card_are_two_people(mirror):
    mirror.fighter("Zachary Moss")
    assert len(set(mirror.firsts(mirror.bout("Zach Moss"), mirror.bout("Zachary Moss")))) == 2


def test_one_career_under_two_names(mirror):
    fighter = mirror.fighter("Pat Bulldog", saved_as="Pat Ferreira")
    mirror.event("Night 2", "July 06, 2024")
    assert (
        mirror.firsts(mirror.bout("Pat Ferreira"), mirror.bout("Pat Bulldog", event="Night 2"))
        == [fighter] * 2
    )
    assert mirror.read().fighters.loc[fighter, "name"] == "Pat Bulldog"


def test_a_fighter_missing_from_the_files_keeps_one_id_and_one_career(mirror):
    debut = mirror.bout("Nova Newcomer")
    [made_up] = mirror.firsts(debut)
    mirror.event("Night 2", "July 06, 2024")
    mirror.fighter("Someone Else")
    assert mirror.firsts(debut, mirror.bout("Nova Newcomber", event="Night 2")) == [made_up] * 2
    assert re.fullmatch(r"[0-9a-f]{16}", made_up)
    assert mirror.read().fighters.loc[made_up, "name"] == "Nova Newcomer"
    assert any("not in the fighter files" in note for note in mirror.notes)


def test_a_tape_saved_under_a_wholly_different_name_counts_only_if_the_bouts_fit_it(mirror):
    reused = mirror.fighter("Ty Large", 125, saved_as="Rita Small")
    renamed = mirror.fighter("Tina Gray", 115, saved_as="Val Moreno")
    bouts = (
        mirror.bout("Ty Large", division="Heavyweight"),
        mirror.bout("Tina Gray", "Ann Foe", "Women's Strawweight"),
    )
    assert mirror.firsts(*bouts) == [reused, renamed]
    fighters = mirror.read().fighters
    assert pd.isna(fighters.loc[reused, "born"])
    assert fighters.loc[reused, "other_names"] == ()
    assert fighters.loc[renamed, "weight_lb"] == 115


def test_tapes_follow_their_names_when_two_ids_are_swapped(mirror):
    young = mirror.fighter("Joe Hill", born="Mar 08, 1985", saved_as="Hank Lopes")
    mirror.fighter("Hank Lopes", born="Aug 25, 1996", saved_as="Joe Hill")
    assert mirror.firsts(mirror.bout("Joe Hill")) == [young]
    assert mirror.read().fighters.loc[young, "born"].year == 1996


def test_an_alias_may_give_a_name_an_id_or_an_address(mirror):
    known = mirror.fighter("Kate Married")
    bouts = [mirror.bout(name) for name in ("Kate Maiden", "Ring Name", "Missing Man", "Old Tag", "New Tag")]
    aliases = f"""Name;Fighter
        Kate Maiden;kate married
        Ring Name;http://ufcstats.com/fighter-details/{known}
        Missing Man;00000000deadbeef
        Old Tag;New Tag
        Lost Soul;No One"""
    ids = mirror.firsts(*bouts, aliases=aliases)
    assert ids == [known, known, "00000000deadbeef", ids[4], ids[4]]
    assert "aliases.csv line 6 (No One) is not used: no such fighter is known." in mirror.notes


@pytest.mark.parametrize("line", ["Only A Name,,", "A B,C D,not-an-id"])
def test_a_bad_alias_names_its_line(mirror, line):
    mirror.bout("A B")
    with pytest.raises(DataError, match=r"aliases\.csv line 2"):
        mirror.read(f"name,fighter,fight_id\n{line}\n")


def test_every_real_bout_has_the_right_two_fighters(shared):
    key = pd.read_csv(shared / "data/reference/bout_fighters.csv", dtype=str, index_col="fight_id")
    assert read_history(shared / "data/ufcstats").bouts[list(key)].sort_index().equals(key.sort_index())
