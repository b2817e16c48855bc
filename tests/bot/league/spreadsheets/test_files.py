import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import CagesideError
from bot.common.formulas import guard_formula
from bot.league.spreadsheets.files import MAX_BYTES, read_tabs
from bot.league.spreadsheets.workbook import MAX_UNPACKED_BYTES
from tests.bot.league.spreadsheets.samples import GRID, as_csv, as_xlsx

WORKBOOK = as_xlsx(Picks=GRID)


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: bytes(MAX_BYTES + 1), "over 20 MB"),
        (lambda: zipped("xl/sharedStrings.xml", bytes(MAX_UNPACKED_BYTES + 1)), "unpacks to over 50 MB"),
        (lambda: b"," * 3_000_000, "cells"),
        (lambda: b"Fight,Event" + b",Ace" * 5000, "over 5,000 columns"),
        (lambda: zipped("notes.txt", "hello"), "not an xlsx workbook"),
        (lambda: GRID.encode("cp1252"), "CSV UTF-8"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1", "old .xls"),
        (lambda: b'Fight,Ace\n"' + b"x" * 200_000, "quote"),
        (lambda: b'\xef\xbb\xbf\r\n<html xmlns:x="urn:excel"><table><tr><td>Fight', "a web page"),
        (lambda: "<!DOCTYPE html><table>".encode("utf-16"), "a web page"),
        (lambda: b"", "no header row"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(preview, make, cause):
    with pytest.raises(CagesideError, match=cause):
        preview(make())


@given(st.text("=+-@';\"a1", min_size=1, max_size=8))
def test_guarded_text_is_never_a_formula_and_reads_back(text):
    assert not any(part.lstrip('"').startswith(tuple("=+-@")) for part in guard_formula(text).split(";"))
    [tab] = read_tabs(as_csv([["a", "b"], ["a", "b"], ["c", guard_formula(text)]]).encode())
    assert tab.rows[-1][1] == ["c", text]


def stuffed(part, before, filling):
    """The workbook, with more XML in one of its parts."""
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(WORKBOOK)) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        parts = {"xl/sharedStrings.xml": b"<sst></sst>"} | {
            name: source.read(name) for name in source.namelist()
        }
        assert before in parts[part]
        parts[part] = parts[part].replace(before, filling + before, 1)
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return out.getvalue()


@pytest.mark.parametrize(
    ("part", "before", "element", "count", "cause"),
    [
        ("xl/styles.xml", b"</cellXfs>", b'<xf numFmtId="0"/>', 750_000, "over 20,000 styles"),
        ("xl/workbook.xml", b"<calcPr", b'<definedName name="a">1</definedName>', 30_000, "names"),
        ("xl/worksheets/sheet2.xml", b"<pageMargins", b'<mergeCell ref="A1:B1"/>', 30_000, "merged cells"),
        ("xl/worksheets/sheet2.xml", b"</row>", b"<c/>", 300_000, "a row of over"),
        ("xl/sharedStrings.xml", b"</sst>", b"<si><t>a</t></si>", 110_000, "different texts"),
        ("xl/workbook.xml", b"</sheets>", b'<sheet name="a" sheetId="2" r:id="rId2"/>', 600, "500 tabs"),
        ("xl/workbook.xml", b"</sheets>", b'<sheet name="a" sheetId="2" r:id="rId2"/>', 50, "damaged"),
        ("xl/styles.xml", b"<styleSheet", b'<!DOCTYPE a [<!ENTITY b "c">]>', 1, "damaged"),
    ],
)
def test_a_bloated_workbook_is_refused_unopened(monkeypatch, part, before, element, count, cause):
    monkeypatch.setattr("openpyxl.load_workbook", lambda *_, **__: pytest.fail("It was opened."))
    with pytest.raises(CagesideError, match=cause):
        read_tabs(stuffed(part, before, element * count))


def test_a_workbooks_cells_are_not_counted_against_its_styles():
    rows = b"<row><c><v>1</v></c><c><v>2</v></c></row>" * 5000
    assert len(read_tabs(stuffed("xl/worksheets/sheet2.xml", b"</sheetData>", rows))[1].rows) == 5005


@given(
    st.sets(st.tuples(st.integers(0, 5), st.integers(0, 3)), min_size=1, max_size=4), st.sampled_from("\n\r")
)
def test_stray_quotes_lose_no_row(strays, ending):
    rows = [[f"r{row}c{column}" for column in range(4)] for row in range(6)]
    opened = dict(strays)
    lines = [
        ",".join('"' * (opened.get(row) == at) + cell for at, cell in enumerate(cells))
        for row, cells in enumerate(rows)
    ]
    [tab] = read_tabs(ending.join(lines).encode())
    assert [cells for _, cells in tab.rows] == rows
    assert len(tab.doubts) == len(opened)


def test_two_stray_quotes_do_not_make_one_cell_of_the_rows_between():
    [tab] = read_tabs(b'a,b,c\nd,"e,f\ng,h,i\nj,k",l\n')
    assert [cells[0] for _, cells in tab.rows] == list("adgj")


def test_a_cell_may_have_line_breaks_and_quotes():
    text = 'a,"b\nc",d\n"e ""f"", g\n\nh",i,5\' 11"\n'
    [tab] = read_tabs(text.encode())
    assert tab.rows == [(1, ["a", "b c", "d"]), (2, ['e "f", g h', "i", "5' 11\""])]


def test_a_lost_quote_that_would_move_cells_is_refused():
    with pytest.raises(CagesideError, match="quote on line 2"):
        read_tabs(b'Fight,Ace,Mo\nElm vs Fir,"Elm, KO 1,Fir\n')


@given(st.binary(max_size=40), st.integers(0, len(WORKBOOK)), st.sampled_from([b"", GRID.encode(), WORKBOOK]))
def test_any_bytes_give_a_preview_or_a_clear_error(preview, junk, at, data):
    try:
        said = preview(data[:at] + junk + data[at + len(junk) :]).headline
    except CagesideError as error:
        said = str(error)
    assert said.startswith(("This would add", "There is nothing to add", "That "))
