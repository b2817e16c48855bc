import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.names.roster import Fighter, Roster
from bot.league.commissioner.parse_card import read_card

ROSTER = Roster(
    [
        Fighter("alder", "Ann Alder", division="Lightweight"),
        Fighter("odell", "Dov O'Dell", division="Lightweight"),
        Fighter("small", "Ivo Pine", division="Flyweight"),
        Fighter("big", "Ivo Pine", division="Light Heavyweight"),
    ]
)


@pytest.mark.parametrize(
    ("line", "rounds"),
    [
        ("Ann Alder vs Dov O'Dell", 3),
        ("ANN ALDER v DOV O’DELL", 3),
        ("Women's Strawweight\tAnn Alder (c)\tvs.\tDov O'Dell\t\t\t[a]", 5),
        ("Light Heavyweight Ánn Alder vs. Dov O'Dell [12]", 3),
        ("• Lightweight bout: Ann Alder vs. Dov O'Dell[3]", 3),
        ("Champ Ann Alder vs. Dov O'Dell – for lightweight title", 5),
        ("Ann Alder vs. Dov O'Dell for the interim lightweight title", 5),
        ("155 lbs.: UFC Lightweight Champion Ann Alder vs. Dov O'Dell", 5),
        ("Former champion Ann Alder vs. No. 4 Dov O'Dell, lightweight", 3),
        ("2. #1 Ann Alder (26-1-0, 1 NC) -350 vs #12 Dov O'Dell (9-2) +280", 3),
        ("🇧🇷 Ann “The Axe” Alder 🆚 Dov 'Dell Boy' O'Dell 🇮🇪 | 5 rounds", 5),
        ("Co-main event: Ann Marie Alder (155.5) vs. Dov O'Dell (156)", 3),
        ("Ann Alder\n\nVS\n\nDov O'Dell", 3),
    ],
)
def test_a_bout_as_pages_write_it(line, rounds):
    card = read_card(f"Al Ash vs Bo Bay\n{line}", ROSTER)
    _, bout = card.bouts
    assert (bout.fighter_ids, bout.names) == (("alder", "odell"), ("Ann Alder", "Dov O'Dell"))
    assert (bout.rounds, card.unread) == (rounds, [])


def test_headings_give_the_segments_and_the_main_event_comes_first():
    card = read_card(
        "UFC 999: Ash vs. Bay\nEarly Prelims (6 p.m. ET)\nEd Elm vs Fay Fir\n"
        "PRELIMINARY CARD\nGus Gum vs TBA\n"
        "Hal Hazel Jr. vs Kit Saint-Larch\nMain card\nCo-Main Event: Cy Cedar vs Di Dock\nBuy tickets\n"
        "Main event: Al Ash vs Bo Bay\nBo Bay vs Al Ash",
        None,
    )
    assert [(*bout.names, bout.segment, bout.rounds) for bout in card.bouts] == [
        ("Al Ash", "Bo Bay", "main", 5),
        ("Cy Cedar", "Di Dock", "main", 3),
        ("Hal Hazel Jr.", "Kit Saint-Larch", "prelims", 3),
        ("Ed Elm", "Fay Fir", "early", 3),
    ]
    assert card.unread == ["UFC 999: Ash vs. Bay", "Gus Gum vs TBA", "Buy tickets"]


@pytest.mark.parametrize("title", ["UFC Vegas 100: Ash vs Bay", "UFC Paris - Bay vs. Ash 2", "Ash vs Bay"])
def test_a_title_is_no_second_main_event(title):
    [bout] = read_card(f"{title}\nAl Ash vs Bo Bay", None).bouts
    assert (bout.names, bout.rounds) == (("Al Ash", "Bo Bay"), 5)


def test_a_heading_can_share_a_line_with_its_first_bout():
    card = read_card("Main card: Al Ash vs Bo Bay\nPrelims: Cy Cedar vs Di Dock\nEd Elm vs Fay Fir", None)
    assert [bout.segment for bout in card.bouts] == ["main", "prelims", "prelims"]


@pytest.mark.parametrize(
    ("line", "fighter_id"),
    [
        ("Light Heavyweight: Ivo Pine", "big"),
        ("Flyweight: Ivo Pine", "small"),
        ("Ivo Pine", None),
        ("Bea Alder", None),
        ("Alder", None),
    ],
)
def test_a_name_is_tied_to_history_only_if_it_is_one_fighters(line, fighter_id):
    [bout] = read_card(f"{line} vs Bo Bay", ROSTER).bouts
    assert bout.first_id == fighter_id


@given(
    st.lists(
        st.sampled_from(["Ann", "Alder", " vs ", " ", "\n", "(", ")", "\t", "1", "'", ":"])
        | st.text(max_size=3)
    )
)
def test_any_text_gives_only_bouts_with_two_names(parts):
    for bout in read_card("".join(parts), ROSTER).bouts:
        assert all(name.strip() and len(name) <= 80 for name in bout.names)
