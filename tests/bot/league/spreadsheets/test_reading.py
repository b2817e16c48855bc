import re
from datetime import date

import pytest

from bot.common.errors import CagesideError
from bot.league.spreadsheets.layout.headings import Role
from tests.bot.league.spreadsheets.samples import GRID, LIST, OTHER_LAYOUTS, as_csv, as_xlsx, rows_of

PROBLEMS, DIFFERENCES = "Not understood, and left out", "Where the sheet's points differ"
POINTS = ["Ace: 9, new player", "Zoë: 5, new player"]


def dated(spell):
    return lambda text: as_csv(
        [re.sub(r"\d{4}-\d\d-\d\d", lambda day: spell(date.fromisoformat(day[0])), cell) for cell in row]
        for row in rows_of(text)
    )


SAVED_AS = {
    "clean": str,
    "semicolons": lambda text: as_csv(rows_of(text), delimiter=";"),
    "tabs": lambda text: as_csv(rows_of(text), delimiter="\t"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "title": lambda text: "Fight picks, 2023\n\n" + text,
    "reversed columns": lambda text: as_csv(row[::-1] for row in rows_of(text)),
    "xlsx": lambda text: as_xlsx(Picks=text),
    "serial dates": dated(lambda day: str((day - date(1899, 12, 30)).days)),
    **{
        spelling: dated(lambda day, spelling=spelling: day.strftime(spelling))
        for spelling in ("%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y/%m/%d", "%d %b %Y", "%A, %B %d, %Y")
    },
}


@pytest.mark.parametrize("text", [GRID, LIST], ids=["grid", "list"])
@pytest.mark.parametrize("saved", SAVED_AS)
def test_a_sheet_reads_alike_however_it_is_saved(preview, text, saved):
    read = preview(SAVED_AS[saved](text))
    assert (read.headline, read.sections["Points"]) == ("This would add 7 picks.", POINTS)


@pytest.mark.parametrize("layout", OTHER_LAYOUTS)
def test_other_ways_to_lay_out_picks(preview, layout):
    read = preview(OTHER_LAYOUTS[layout])
    assert read.headline == "This would add 7 picks.", str(read)
    assert [re.sub(r" \(sheet: \d+\)", "", line) for line in read.sections["Points"]] == POINTS


@pytest.mark.parametrize("name", ["picks_grid.csv", "picks_list.csv"])
@pytest.mark.parametrize("saved", ["clean", "semicolons", "byte-order mark", "title", "%d/%m/%Y", "xlsx"])
def test_the_real_sheets(preview, shared, real_snapshot, name, saved):
    sheet, key = ((shared / "data/league" / file).read_text("utf-8") for file in (name, "standings.csv"))
    read = preview(SAVED_AS[saved](sheet), (real_snapshot.history, real_snapshot.roster))
    assert read.sections["Points"] == [
        f"{player}: {points}, new player" for player, points in rows_of(key)[1:]
    ]
    assert PROBLEMS not in read.sections


@pytest.mark.parametrize(
    "text",
    [
        'Season,Player,Points\n2021,Ace,"1,200"\n2022,Ace,-3\n2022,Mo,40.0\n,Total,1237',
        "Season;Player;Points\n2.021;Ace;1.200\n2.022;Ace;(3)\n2.022;Mo;40",
        "Player,2021,2022 season,Total\nAce,1200,-3,1197\nMo,,40,40",
        "Year,Ace,Mo\n2021,1200,\n2022,−3,40\nTotal,1197,40",
        "Final standings 2022\nRank,Name,Pts\n1,Ace,1197\n2,Mo,40",
    ],
)
def test_bare_totals(preview, text):
    read = preview(text)
    assert read.sections["Points"] == ["Ace: 1197, new player", "Mo: 40, new player"]
    assert PROBLEMS not in read.sections


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("UFC 901,,Cedar vs ODell,Cedar KO 4", "row 3, column D: “Cedar KO 4” has round 4"),
        ("UFC 901,,Cedar vs ODell,Alder KO 1", "row 3, column D: “Alder KO 1” names no fighter"),
        (",2023-09-03,Pine vs Pine,Pine dec", "could be Ivo Pine or Jon Pine"),
        ("UFC 901,,Larch vs Maple,Larch", "row 3, column C: “Larch vs Maple” was not fought at UFC 901"),
        ("UFC 901,,Elm vs Gum,Elm", "(2023-03-09), which had Eli Elm vs Fay Fir."),
        ("UFC 901,2024-01-20,Alder vs Birch,Alder", "doesn't fit UFC 901"),
        ("UFC 999,,Alder vs Birch,Alder", "no “UFC 999” in history"),
        ("Rematch,,Alder vs Birch,Alder", "or UFC 901: Alder vs. Birch (2023-03-09). Give its event"),
        (",2022-02-02,Alder vs Birch,Alder", "no card on “2022-02-02”"),
        (",soon,Alder vs Birch,Alder", "“soon” is not a date"),
        ("UFC 901,,Alder,Alder", "doesn't name two fighters"),
        ("UFC 901,,Elm vs Fir,,KO", "row 3, column D: “KO” names no fighter"),
    ],
)
def test_nothing_is_guessed(preview, row, problem):
    read = preview(f"Event,Date,Fight,Ace\nUFC 902,2024-01-21,Larch vs Maple,Larch KO 1\n{row}")
    assert read.sections["Points"] == ["Ace: 4, new player"]
    [said] = read.sections[PROBLEMS]
    assert problem in said


def test_two_picks_for_one_bout_are_both_left_out(preview):
    read = preview("Fight,Player,Pick\nElm vs Fir,Ace,Elm\nFir vs Elm,Ace,Fir")
    assert read.headline == "There is nothing to add. 2 cells can't be used. Nothing is taken for Ace."


def test_the_real_method_is_not_taken_for_the_picked_one(preview):
    read = preview("Fight,Player,Pick,Winner,Method,Round\nLarch vs Maple,Ace,Larch,Larch,KO,1")
    assert read.sections["Points"] == ["Ace: 1, new player"]
    assert "column “Method”, as the result (1 cell)" in read.sections["Passed over"]


@pytest.mark.parametrize(
    ("text", "column", "role", "before", "after"),
    [
        ("Fight,Player,Pick,Ends\nLarch vs Maple,Ace,Larch,1", "ENDS", Role.ROUND, ["Ace: 1"], ["Ace: 2"]),
        ("Fight,Ace,,\nLarch vs Maple,Larch,,1", "d", Role.ROUND, ["Ace: 1"], ["Ace: 2"]),
        (
            "Fight,Ace,Fan favourite\nLarch vs Maple,Maple,Larch",
            "Fan favourite",
            Role.PICK,
            ["Ace: 0"],
            ["Fan favourite: 1", "Ace: 0"],
        ),
        (
            "Fight,Mo,Ace,Method\nLarch vs Maple,Maple,Larch,KO",
            "Method",
            Role.METHOD,
            ["Ace: 1", "Mo: 0"],
            ["Ace: 2", "Mo: 0"],
        ),
        ("Nom,Ville,Larch vs Maple\nAce,Paris,Larch", "Nom", Role.PLAYER, [], ["Ace: 1"]),
        ("Fight,Player,Mine,Theirs\nLarch vs Maple,Ace,Larch,Maple", "Mine", Role.PICK, [], ["Ace: 1"]),
    ],
)
def test_the_commissioner_says_what_an_unclear_column_is(preview, text, column, role, before, after):
    unclear, told = preview(text), preview(text, roles={column: role})
    assert f"“{column}”".lower() in unclear.headline.partition("I can't tell what is in")[2].lower()
    for read, points in ((unclear, before), (told, after)):
        assert read.sections.get("Points", []) == [f"{line}, new player" for line in points]


def test_a_column_that_was_taken_for_a_player_can_be_put_right(preview):
    text = "Fight,Ace,Truth\nLarch vs Maple,Maple,Larch"
    assert preview(text, roles={"Truth": Role.RESULT}).sections["Points"] == ["Ace: 0, new player"]
    with pytest.raises(CagesideError, match="no column “truht”"):
        preview(text, roles={"Truht": Role.RESULT})


@pytest.mark.parametrize(
    "row",
    [
        "Larch vs Maple,Larhc KO 1",
        'Larch vs Maple,"Maple dec, actually Larch KO 1"',
        "Gus Larch vs Maple,Larch KO 1",
    ],
)
def test_a_likely_pick_is_offered_and_taken_only_when_asked(preview, row):
    offered, taken = (
        preview(f"Fight,Ace\nElm vs Fir,Elm\n{row}", take_likely=take) for take in (False, True)
    )
    assert offered.headline == "This would add 1 pick. 1 more is only likely."
    assert "as Kit Larch by KO/TKO in round 1 for Ace" in offered.sections["Only likely, and left out"][0]
    assert taken.sections["Points"] == ["Ace: 4, new player"]


def test_picks_that_an_unquoted_comma_has_moved_are_not_saved(preview):
    read = preview("Fight,Ace,Mo\nElm vs Fir,Elm,Fir\nLarch vs Maple,Larch, KO 1,Maple")
    assert read.headline.startswith("This would add 2 picks. 1 more is only likely.")


def test_a_player_with_no_usable_cell_is_in_the_headline(preview):
    read = preview("Fight,Ace,Mo,Zed\nLarch vs Maple,Larch,Larch KO or sub,pass")
    assert "Nothing is taken for Mo. I can't tell what is in “Zed”." in read.headline


@pytest.mark.parametrize(
    ("rows", "points"),
    [
        ("1/18/2024 9:00,Ace,Maple\n1/19/2024 9:00,ace,Larch KO 1", 4),
        ("19/1/2024 21:00,Ace,Larch KO 1\n19/1/2024 9:00,Ace,Maple", 4),
        ("12/1/2024 9:00,Ace,Maple\n13/1/2024 9:00,Ace,Larch KO 1", 4),
        (",Ace,Maple\n,Ace,Larch KO 1", 4),
        ("1/18/2024 9:00,Ace,Larch\n1/19/2024 9:00,Ace,Maple KO or sub", 1),
        ("1/18/2024 9:00,Ace,Maple\n1/25/2024 9:00,Ace,Larch KO 1", 0),  # Sent after the fight.
    ],
)
def test_a_forms_later_answer_replaces_the_earlier(preview, rows, points):
    read = preview(f"Timestamp,Name,Larch vs Maple\n{rows}")
    assert [line.lower() for line in read.sections["Points"]] == [f"ace: {points}, new player"]


def test_a_total_of_one_card_is_not_set_beside_ours_of_all(preview):
    read = preview("Event,Fight,Ace\n901,Alder vs Birch,Alder KO 2\n,Total,4\n902,Larch vs Maple,Larch")
    assert read.sections["Points"] == ["Ace: 5, new player"]


def test_a_forms_scores_are_checked(preview):
    read = preview("Name,Larch vs Maple,Score\nAce,Larch KO 1,3")
    assert read.sections["Points"] == ["Ace: 4 (sheet: 3), new player"]


def test_a_total_needs_its_season(preview):
    assert "Add a Season column" in preview("Player,Points\nAce,4").sections[PROBLEMS][0]


def test_our_points_are_shown_beside_the_sheets(preview):
    read = preview(
        "Event,Fight,Ace,Pts,Mo,Mo's points\n"
        "UFC 901,Alder vs Birch,Alder KO 1,3,Alder KO 2,4\n"
        ",Elm vs Fir,Elm,0,Fir,0\n"
        ",Total,,3,,4\n"
        "UFC 902,Larch vs Maple,Larch,1,Maple,0\n"
        ",Total,,1,,0\n"
        ",Grand total,,4,,4\n"
    )
    assert read.sections["Points"] == [
        "Mo: 4 (sheet: 4), new player",
        "Ace: 3 (sheet: 4), new player",
    ]
    assert [line.partition(".")[0] for line in read.sections[DIFFERENCES]] == [
        "Ace, Ann Alder vs Bea Birch: 2, not 3",
        "Ace, UFC 901: Alder vs",
    ]


def test_a_season_with_picks_is_not_counted_again_from_its_totals(preview):
    read = preview(as_xlsx(Picks=GRID, Standings="Player,2022,2023\nAce,50,10\nZoë,,5"))
    assert read.headline.endswith(
        "7 picks and 1 total or adjustment. The sheet's own points differ from ours."
    )
    assert read.sections["Points"][0] == "Ace: 59 (sheet: 60), new player"
    assert read.sections[DIFFERENCES] == ["Ace, 2023: 9, not 10."]


def test_a_tab_names_its_event_or_its_player_and_a_hidden_one_is_mentioned(preview):
    picks = "Fight,Pick\nAlder vs Birch,Birch dec\nLarch vs Maple,{}"
    tabs = {
        "UFC 901": "Fight,Mo\nAlder vs Birch,Alder",
        "Ace": picks.format("Larch"),
        "Zoë's picks": picks.format("Maple"),
    }
    read = preview(as_xlsx(**tabs, Rules="One point a winner,,\nTwo for,a,decision", hidden=GRID))
    assert read.sections["Points"] == ["Ace: 4, new player", "Zoë: 3, new player", "Mo: 1, new player"]
    assert "Hidden, and so not read: the tab “hidden”." in read.headline
    assert read.headline.endswith("Read as a player's name: the tab “Ace” and the tab “Zoë's picks”.")
    assert "the tab “Rules” (4 cells)" in read.sections["Passed over"]


@pytest.mark.parametrize("tab", ["Sheet1", "Hoja 1", "Picks", "2024", "20 Jan 2024", "Alder vs Birch"])
def test_a_tab_that_is_named_for_something_else_is_no_player(preview, tab):
    workbook = as_xlsx(**{tab: "Fight,Pick\nLarch vs Maple,Larch KO 1", "Sheet2": ""})
    assert "Points" not in preview(workbook).sections
    assert "name them with the player option" in preview(workbook).headline
    assert preview(workbook, player="Ace").sections["Points"] == ["Ace: 4, new player"]


def test_events_under_another_heading_settle_a_rematch(preview):
    read = preview("Week,Fight,Ace\nUFC 902,Alder vs Birch,Birch dec")
    assert read.sections["Points"] == ["Ace: 3, new player"]


def test_two_players_who_always_disagree_are_not_taken_for_a_fights_corners(preview):
    read = preview("Event,Ace,Zoë\nUFC 901,Alder KO 2,Birch dec\n,Cedar sub,ODell dec")
    assert read.sections["Points"] == ["Ace: 4, new player", "Zoë: 3, new player"]


def test_a_block_under_a_bare_name_is_likely_that_players(preview):
    sheet = "".join(f"{name}\nFight,Pick\nGum vs Hazel,Hazel sub 1\n\n" for name in ("Ace", "Zoë"))
    assert "Points" not in preview(sheet).sections
    assert preview(sheet, take_likely=True).sections["Points"] == ["Ace: 4, new player", "Zoë: 4, new player"]


@pytest.mark.parametrize(
    "name",
    [
        *("Winner Will", "Pick Rick", "Big Score", "Night Owls", "Underdog Dave", "Method Man"),
        *("Round Robin", "Result Rob", "Ice Pick", "Bread Winner", "Lucky Guess", "Actual Andy"),
        *("Name Dropper", "The Underdog", "Lock", "Score"),
    ],
)
def test_a_player_named_like_a_heading_is_known_by_their_cells(preview, name):
    read = preview(
        f"Fight,Winner,{name},Mo\nLarch vs Maple,Larch,Larch KO 1,Maple\nGum vs Hazel,Hazel,Gum,Hazel"
    )
    assert read.sections["Points"] == [f"{name}: 4, new player", "Mo: 1, new player"]
    assert read.headline == f"This would add 4 picks. Read as a player's name: “{name}”."


@pytest.mark.parametrize(
    "wording", ["{} pick", "Pick {}", "{}'s pick", "Pick ({})", "{}_winner", "Winner - {}"]
)
def test_headings_that_are_worded_alike_give_the_names_in_them(preview, wording):
    read = preview(f"Fight,{wording.format('Ace')},{wording.format('Mo')}\nLarch vs Maple,Larch,Maple")
    assert read.sections["Points"] == ["Ace: 1, new player", "Mo: 0, new player"]


@pytest.mark.parametrize(
    ("heading", "cell", "is_doubted"),
    [("Real winner", "Larch", False), ("Result on Saturday", "Larch", True), ("Winner", "Maple", True)],
)
def test_a_result_that_could_be_a_players_picks_is_in_the_headline(preview, heading, cell, is_doubted):
    read = preview(f"Fight,{heading},Ace\nLarch vs Maple,{cell},Larch")
    assert read.sections["Points"] == ["Ace: 1, new player"]
    assert read.headline.endswith(f"and not as picks: “{heading}”.") == is_doubted


@pytest.mark.parametrize(
    ("red", "blue"),
    [("Red corner", "Blue corner"), ("Fighter A", "Fighter B"), ("Red", "Blue"), ("Fav", "Underdog")],
)
@pytest.mark.parametrize("header", ["", "Player,Fight 1,Fight 2\n"])
def test_rows_of_corners_name_the_fights_and_no_players(preview, header, red, blue):
    rows = (
        f"{red},Cedar,Larch\n{blue},O'Dell,Maple\nFavourite,Cedar,Larch\nUnderdog,Dov dec,Maple\nAce,red,red"
    )
    read = preview(header + rows, take_likely=True)
    assert read.sections["Points"] == ["Underdog: 3, new player", "Ace: 1, new player"]
    assert read.headline.endswith("Not read as a player: “Favourite”.")


@pytest.mark.parametrize(
    "text",
    ["Fight,Pick\nLarch vs Maple,Larch", "Larch vs Maple,Larch", "Larch vs Maple,Elm vs Fir\nLarch,Elm"],
)
def test_one_persons_list_is_named_by_the_commissioner(preview, text):
    assert "name them with the player option" in preview(text).headline
    assert preview(text, player="Ace").sections["Points"] == ["Ace: 1, new player"]


def test_a_file_that_names_its_players_keeps_them(preview):
    read = preview(GRID, player="Mo")
    assert read.sections["Points"] == POINTS
    assert read.headline.endswith("names its own players: “Mo”.")


def test_a_player_who_is_never_wrong_is_in_the_headline(preview, monkeypatch):
    monkeypatch.setattr("bot.league.spreadsheets.preview.TOO_MANY_TO_GUESS", 2)
    read = preview("Fight,Ace,Truth\nLarch vs Maple,Larch,Larch\nGum vs Hazel,Gum,Hazel")
    assert read.headline.endswith("Never wrong, and so perhaps the result: Truth.")


def test_a_player_whose_name_has_a_fighters_in_it_stays_a_player(preview):
    read = preview("Fight,Name,Pick\nLarch vs Maple,KO Hazel,Larch\nGum vs Hazel,Mo,Hazel\nElm vs Fir,Mo,Elm")
    assert read.sections["Points"] == ["KO Hazel: 1, new player", "Mo: 1, new player"]


def test_a_column_headed_like_a_result_is_a_player_if_its_methods_are_wrong(preview):
    read = preview("Fight,Result Rob,Mo\nLarch vs Maple,Larch dec,Maple")
    assert read.sections["Points"] == ["Result Rob: 1, new player", "Mo: 0, new player"]


@pytest.mark.parametrize(
    "text",
    [
        "UFC 902,Ace,Mo\nRecord,41-20,38-23\nLarch vs Maple,Larch KO 1,Maple",
        "Mo,Ace,UFC 902\n38-23,41-20,Record\nMaple,Larch KO 1,Larch vs Maple",
        "UFC 902,Ace,Mo\nMain card,10pm ET\nLarch vs Maple,Larch KO 1,Maple",
        "UFC 902,Ace,Mo,,Standings\nMain card,,,,Ace,12\nLarch vs Maple,Larch KO 1,Maple,,Mo,3",
        "Fight,Ace (41-20),Mo (38-23)\nLarch vs Maple,Larch KO 1,Maple",
        ",Ace,,,Mo\nBout,Fighter,Method,Rd,Fighter,Method,Rd\nLarch vs Maple,Larch,KO,1,Maple",
        ",Ace,,,Mo\nUFC 902,Who,How,When,Who,How,When\nLarch vs Maple,Larch,KO,1,Maple",
        "Pelea,Ganador,Ace,Mo\nLarch vs Maple,Larch,Larch por nocaut R1,Maple",
        "Luta,Nome,Vencedor,Método,Round\nLarch x Maple,Ace,Larch,Nocaute,1\nLarch x Maple,Mo,Maple",
    ],
)
def test_headers_as_leagues_dress_them(preview, text):
    assert preview(text).sections["Points"] == ["Ace: 4, new player", "Mo: 0, new player"]


def test_a_fight_above_every_header_is_in_the_headline(preview):
    read = preview("Gum vs Hazel,pass,later\n\nFight,Ace\nLarch vs Maple,Larch")
    assert read.headline == "This would add 1 pick. Has a fight, but was not read: row 1."


def test_a_player_whose_only_pick_is_misspelt_is_still_a_player(preview):
    read = preview("Fight,Winner,Ace\nLarch vs Maple,Larch,Larhc dec\nGum vs Hazel,Hazel", take_likely=True)
    assert read.sections["Points"] == ["Ace: 1, new player"]


def test_players_named_like_corners_stay_players(preview):
    read = preview("Fight,Name,Pick\n" + "".join(f"Elm vs Fir,{name},Elm\n" for name in ("Red", "Blue", "A")))
    assert read.headline == "This would add 3 picks."


def test_a_cell_for_one_fight_may_run_over_lines(plan):
    read = plan('Event,Fight,Player,Pick\nUFC 901,Alder vs Birch,Ace,"Alder\nKO\n2"')
    assert [(pick.call.method, pick.call.round) for pick in read.picks] == [("ko", 2)]
