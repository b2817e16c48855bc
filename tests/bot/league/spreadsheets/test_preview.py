"""Every filled cell is used or listed."""

from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.common.errors import CagesideError
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.files import read_tabs
from bot.league.spreadsheets.layout.arrangement import Layout
from bot.league.spreadsheets.layout.columns import columns_of
from bot.league.spreadsheets.layout.tables import tables_in
from tests.bot.league.spreadsheets.samples import GRID, LIST, OTHER_LAYOUTS, as_csv, rows_of

ODD_CELLS = st.text(max_size=6) | st.sampled_from(
    [
        *("Fight", "Player", "Pick", "Points", "Season", "Total", "Winner", "Scored result", "Adjustment"),
        *("Ace pts", "Season rules", "Date", "0001-01-01", "9999-12-31", "2023", "99999", "1e999", "2/29"),
        *(
            "A vs B",
            " vs ",
            "draw",
            "Alder by DQ",
            "UFC 901",
            "Alder KO 2",
            "Aldr",
            "Elm vs Fir",
            "",
            "²",
            "12:99",
            "9" * 40,
        ),
    ]
)
SCORED = """Date,Event,Fight,Player,Pick,Points,Scored result,Adjustment,Scheduled rounds
2023-05-05,Backyard,Al vs Bo,Ace,Al KO 1,4,Al KO 1,,3
2023-05-05,,,Ace,,5,,Bonus,
"""
QUESTIONS = ["questions", "fight_columns", "results", "picks", "players", "owners", "belongs_to", "roles"]
SAMPLES = [GRID, LIST, SCORED, "Season,Player,Points\n2022,Ace,3", *OTHER_LAYOUTS.values()]


@settings(max_examples=400)
@given(
    st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0, 99), ODD_CELLS), max_size=6), st.booleans()
)
def test_whatever_the_cells_there_is_a_preview_or_a_clear_error(preview, text, changes, take_likely):
    rows = rows_of(text)
    cells = [(row, column) for row in rows for column in range(len(row))]
    for index, cell in changes:
        row, column = cells[index % len(cells)]
        row[column] = " ".join(cell.splitlines())
    try:
        said = preview(as_csv(rows), take_likely=take_likely).headline
    except CagesideError as error:
        said = str(error)
    assert said.startswith(("This would add", "There is nothing to add", "That "))


@settings(max_examples=50)
@given(st.sampled_from([GRID, LIST, *OTHER_LAYOUTS.values()]), st.permutations(QUESTIONS))
def test_a_layouts_questions_can_be_asked_in_any_order(small_history, small_roster, text, questions):
    catalog, [tab] = Catalog(small_history, small_roster, [], date(2025, 6, 30)), read_tabs(text.encode())
    for table in tables_in(tab.rows, catalog):
        columns = columns_of(table, catalog, {})
        one, other = Layout(columns, catalog), Layout(columns, catalog)
        answers = {question: getattr(one, question) for question in questions}
        assert answers == {question: getattr(other, question) for question in QUESTIONS}


FIGHTS = [
    ("901", "Alder", "Birch"),
    ("901", "Cedar", "O'Dell"),
    ("901", "Larch", "Elm"),
    ("902", "Larch", "Maple"),
]
ENDINGS = {"": None, " KO 2": "ko", " by decision": "dec", " KO or sub": None, " zzz": None, "x dec": "dec"}
CELLS = st.none() | st.tuples(st.integers(0, 1), st.sampled_from(list(ENDINGS)))


@settings(max_examples=150)
@given(
    st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=len(FIGHTS), max_size=len(FIGHTS)),
    st.lists(st.sampled_from(["", "Event,Fight,Winner,Ace,Bo,Cy", ",Prelims", ",Total,,1,2,3"]), max_size=4),
)
def test_each_pick_in_a_grid_is_taken_as_written_or_listed(plan, picks, between):
    lines, planted = ["Event,Fight,Winner,Ace,Bo,Cy"], {}
    for (event, *names), row, extra in zip(FIGHTS, picks, [*between, *[None] * len(FIGHTS)], strict=False):
        texts = [names[cell[0]] + cell[1] if cell else "" for cell in row]
        lines.append(",".join([f"UFC {event}", " vs ".join(names), names[0], *texts]))
        for column, cell in enumerate(row, start=3):
            if cell:
                planted[len(lines), column] = names[cell[0]], ENDINGS[cell[1]]
        lines += [extra] * (extra is not None)
    read = plan("\n".join(lines))
    for pick in read.picks:
        name, method = planted.pop(pick.written.place[1:])
        assert pick.player.name == ["Ace", "Bo", "Cy"][pick.written.place.column - 3]
        assert pick.target.sheet_bout.names[pick.call.side].endswith(name)
        assert pick.call.method == method
    listed = [each.place for each in (*read.sheet.problems, *read.likely)]
    for row, column in planted:
        # By its own place, its fight's, or its column's.
        assert any(place[1:] in ((row, column), (row, 1)) or place.column == column for place in listed)
    assert sum(problem.cells for problem in read.sheet.problems) + len(read.likely) >= len(planted)
