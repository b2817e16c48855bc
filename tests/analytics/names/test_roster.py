import contextlib
import csv
from dataclasses import replace
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.names.roster import Fighter, Roster, short_names
from bot.common.errors import CagesideError


def fighter(key, name, nickname="", division="Lightweight", years=(2018, 2024), other_names=()):
    span = range(years[0], years[1] + 1) if years else range(0)
    return Fighter(key, name, nickname, other_names, division, len(span), span=span, fame=2 if span else 0.1)


FIGHTERS = [
    fighter("marek", "Marek Włodarczyk", "The Anvil"),
    fighter("luc", "Luc St-Amand"),
    fighter("sean", "Sean O'Rourke", other_names=("John ORourke",)),
    fighter("small", "Davi Rocha", "Formiga", "Flyweight", (2019, 2024)),
    fighter("big", "Davi Rocha", "", "Middleweight", (2008, 2012)),
    fighter("ana", "Ana dos Reis Jr."),
    fighter("piotr", "Piotr Włodarczyk", years=None),
]
ROSTER = Roster(FIGHTERS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("#marek", "marek"),
        ("  MAREK   wlodarczyk ", "marek"),
        ("Włodarczyk, Marek", "marek"),
        ("wlodarczyk", "marek"),
        ("piotr wlodarczyk", "piotr"),
        ("piotr", "piotr"),
        ("anvil", "marek"),
        ("Marke Wlodarcyzk", "marek"),
        ("wlodarzcyk marek", "marek"),
        ("lsa", "luc"),
        ("stamand", "luc"),
        ("Sean O’Rourke", "sean"),
        ("o rourke", "sean"),
        ("john orourke", "sean"),
        ("davi rocha flyweight", "small"),
        ("Davi Rocha (2010)", "big"),
        ("formiga", "small"),
    ],
)
def test_finds_and_suggests_who_was_meant(typed, meant):
    assert ROSTER.find(typed).id == meant
    assert ROSTER.search(typed)[0].id == meant


@pytest.mark.parametrize("typed", ["Davi Rocha", "rocha", "Davi Rocah"])
def test_namesakes_are_never_guessed_between(typed):
    with pytest.raises(CagesideError, match=r"could be 2 fighters|Did you mean") as refusal:
        ROSTER.find(typed)
    assert "Flyweight · 2019–2024" in str(refusal.value)
    assert "Middleweight · 2008–2012" in str(refusal.value)


def test_an_exact_surname_is_never_taken_for_a_typo_of_someone_better_known():
    both = Roster([replace(fighter("star", "Al Sterling"), fame=50), fighter("new", "Nav Stirling")])
    assert [both.find(typed).id for typed in ("stirling", "sterling", "sterlign")] == ["new", "star", "star"]


def test_fame_settles_nothing_for_find():
    both = Roster([replace(fighter("star", "Al Moss"), fame=500), fighter("new", "Nav Moss")])
    with pytest.raises(LookupError, match="Which\\?\n• Al Moss"):
        both.find("moss")


@pytest.mark.parametrize(("typed", "name"), [("marec", "Marek Włodarczyk"), ("piot", "Piotr Włodarczyk")])
def test_a_doubtful_match_asks(typed, name):
    with pytest.raises(CagesideError, match=f"Did you mean:\n• {name}"):
        ROSTER.find(typed)


def test_a_stranger_with_a_like_name_is_only_suggested():
    with pytest.raises(CagesideError, match="Did you mean:\n• Sean O'Rourke"):
        ROSTER.find("Dean O'Rorty")


@pytest.mark.parametrize("typed", ["", "🥊", "a", "qqqqqq", "x" * 6000])
def test_nonsense_is_refused_briefly(typed):
    with pytest.raises(CagesideError, match="No fighter is called") as refusal:
        ROSTER.find(typed)
    assert len(str(refusal.value)) < 400


@given(st.text())
def test_any_text_gives_fighters_or_a_clear_error(text):
    assert set(ROSTER.search(text)) <= set(FIGHTERS)
    with contextlib.suppress(CagesideError):
        assert ROSTER.find(text) in FIGHTERS


def test_short_names():
    assert [each.surname for each in FIGHTERS[:2] + FIGHTERS[5:6]] == ["Włodarczyk", "St-Amand", "dos Reis"]
    assert short_names(FIGHTERS[0], FIGHTERS[-1]) == ("Marek Włodarczyk", "Piotr Włodarczyk")
    assert len({*short_names(FIGHTERS[3], FIGHTERS[4])}) == 2


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Zhang Weili", "Zhang"),
        ("Yan Xiaonan", "Yan"),
        ("Song Yadong", "Song"),
        ("Weili Zhang", "Zhang"),
        ("Petr Yan", "Yan"),
        ("Yan Cabral", "Cabral"),
        ("Dong Hyun Kim", "Kim"),
    ],
)
def test_a_chinese_name_is_shortened_to_the_family_name(name, short):
    assert Fighter("id", name).surname == short


@pytest.mark.parametrize("data", ["snapshot", "real_snapshot"])
def test_a_suggestion_sent_as_text_finds_its_fighter(data, request):
    """Discord sends the label, not the id, when someone edits or pastes a command."""
    snapshot = request.getfixturevalue(data)
    fighters = snapshot.roster
    for fighter_id in snapshot.xr.careers.index[::7]:
        assert fighters.find(fighters[fighter_id].label).id == fighter_id


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("gsp", "Georges St-Pierre “Rush” · Welterweight · 2004–2017"),
        ("Jan Błachowicz", "Jan Blachowicz · Light Heavyweight · 2014–2023"),
        ("makachev", "Islam Makhachev · Lightweight · 2015–2024"),
        ("bruno silva middleweight", "Bruno Silva “Blindado” · Middleweight · 2021–2024"),
    ],
)
def test_real_names(real_snapshot, typed, label):
    assert real_snapshot.roster.find(typed).label == label


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("fedor", "Fedor Emelianenko"),
        ("gatheje", "Justin Gaethje"),
        ("habib", "Khabib Nurmagomedov"),
        ("mike bisping", "Michael Bisping"),
        ("Jean Silva", "Jean Silva"),
        ("wonder boy", "Stephen Thompson"),
        ("choi doo ho", "Dooho Choi"),
        ("Aljo", "Aljamain Sterling"),
        ("izzy", "Israel Adesanya"),
        ("DJ", "Demetrious Johnson"),
    ],
)
def test_what_fans_call_real_fighters(real_snapshot, typed, name):
    fighters = real_snapshot.roster
    assert (fighters.find(typed).name, fighters.search(typed)[0].name) == (name, name)


def test_a_nickname_counts_as_much_as_a_first_name(real_snapshot):
    with pytest.raises(CagesideError, match="Which\\?\n• Leon Edwards"):
        real_snapshot.roster.find("rocky")


def test_every_shipped_short_name_finds_its_fighter(real_snapshot):
    fighters = real_snapshot.roster
    for row in csv.DictReader((files("assets") / "short_names.csv").read_text().splitlines()):
        assert {fighters.find(short).name for short in row["short_names"].split(";")} == {row["name"]}
