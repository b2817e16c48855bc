"""The same, as a commissioner does it in Discord and a host does in the terminal."""

import csv
import io
from collections import Counter

import pytest
from typer.testing import CliRunner

from bot.cli import build
from bot.config import Settings
from bot.history.cache import write_cache
from tests.support.server import answer, parts_of, text_of


@pytest.fixture
def sheet(history):
    """Ace picks each winner of history's first card, and Mo picks each loser."""
    names = history.fighters["name"]
    card = history.bouts[history.bouts["event_id"] == history.bouts["event_id"].iloc[0]]
    rows = ["Event,Date,Fight,Ace,@everyone"]
    for bout in card[card["outcome"].isin(["first", "second"])].itertuples():
        pair = [names[bout.first_id], names[bout.second_id]]
        winner, loser = pair[:: 1 if bout.outcome == "first" else -1]
        rows.append(f"{bout.event},{bout.date:%d %b %Y},{' vs '.join(pair)},{winner},{loser}")
    return "\n".join(rows).encode(), len(rows) - 1


def points_in(export):
    points = Counter()
    for row in csv.DictReader(io.StringIO(export)):
        points[row["player"]] += int(row["points"])
    return dict(points)


async def exported(server):
    message = await server.slash("league export")
    return points_in(server.env.backend.cdn.get(message.attachments[0].url).decode("utf-8-sig"))


async def test_undoing_an_import_that_shows_nowhere_is_still_asked_and_logged(server, sheet, history):
    (data, wins), boss = sheet, server.commissioner
    total = f"Season,Player,Points\n{history.bouts['date'].iloc[0].year},Ace,{wins}".encode()
    for file in (("picks.csv", data), ("totals.csv", total)):
        await boss.click(await server.slash("league import", by=boss, file=file), label="Import")
    assert (await exported(server))["Ace"] == wins
    question = await server.slash("league undo-import", by=boss)
    assert "The import of totals.csv: removed" in text_of(question)
    assert "→" not in text_of(question)
    await boss.click(question, label="Undo the import")
    assert "Undid an import" in await server.says("league log")


async def test_a_file_of_headings_alone_has_nothing_to_add(server):
    file = "picks.csv", b"Fight,Player,Pick\n"
    preview = await server.slash("league import", by=server.commissioner, file=file)
    assert "There is nothing to add." in text_of(preview)


async def test_import_export_and_undo_in_discord(server, sheet):
    (data, wins), boss = sheet, server.commissioner
    preview = await server.slash("league import", by=boss, file=("picks.csv", data))
    assert preview.ephemeral
    assert f"Ace: {wins}, new player" in text_of(preview)
    assert "@everyone" not in text_of(preview)
    assert "no league yet" in await server.says("league export")

    done = answer(await boss.click(preview, label="Import"))
    assert f"Imported {2 * wins} picks from picks.csv" in text_of(done)
    assert [part["label"] for part in parts_of(done) if "label" in part] == ["Undo"]
    assert await exported(server) == {"Ace": wins, "'@everyone": 0}

    question = await server.slash("league undo-import", by=boss)
    await boss.click(question, label="Cancel")
    assert await exported(server)
    await boss.click(await server.slash("league undo-import", by=boss), label="Undo the import")
    assert await exported(server) == {}
    assert "undone already" in text_of(answer(await boss.click(done, label="Undo")))


async def test_an_import_is_undone_from_the_log_after_its_points_are_shown(server, sheet):
    (data, wins), boss = sheet, server.commissioner
    await boss.click(await server.slash("league import", by=boss, file=("picks.csv", data)), label="Import")
    log = await server.slash("league log", by=boss)
    [menu] = [part for part in parts_of(log) if "options" in part]
    question = answer(await boss.select(log, [menu["options"][0]["value"]], custom_id=menu["custom_id"]))
    assert f"Ace {wins} → 0" in text_of(question)
    assert "@everyone" not in text_of(question)
    assert await exported(server)
    await boss.click(question, label="Confirm")
    assert await exported(server) == {}


async def test_a_preview_that_is_no_longer_true_is_not_imported(server, sheet):
    boss, file = server.commissioner, ("picks.csv", sheet[0])
    first, second = [await server.slash("league import", by=boss, file=file) for _ in range(2)]
    await boss.click(second, label="Import")
    assert "has changed since that preview" in text_of(answer(await boss.click(first, label="Import")))


@pytest.fixture
def doubtful(sheet):
    """One of Ace's picks has a word that nobody knows, and the other player's name reads like the odds."""
    header, first, *rows = sheet[0].decode().splitlines()
    *labels, winner, loser = first.split(",")
    first = ",".join([*labels, f"{winner} zzz", loser])
    return "\n".join([header.replace("@everyone", "Fan favourite"), first, *rows]).encode()


async def test_the_commissioner_answers_in_the_preview(server, sheet, doubtful):
    boss = server.commissioner

    async def choose(preview, placeholder, label):
        [menu] = [part for part in parts_of(preview) if part.get("placeholder") == placeholder]
        [value] = [option["value"] for option in menu["options"] if option["label"].startswith(label)]
        return answer(await boss.select(preview, [value], custom_id=menu["custom_id"]))

    preview = await server.slash("league import", by=boss, file=("picks.csv", doubtful))
    assert "1 more is only likely" in text_of(preview)
    preview = await choose(preview, "What is in “Fan favourite”?", "Nothing")
    assert "can't tell" not in text_of(preview)
    preview = await choose(preview, "Change how a column is read", "Fan favourite")
    preview = await choose(preview, "What is in “Fan favourite”?", "Picks")
    preview = answer(await boss.click(preview, label="Take the 1 likely"))
    await boss.click(preview, label="Import")
    assert await exported(server) == {"Ace": sheet[1], "Fan favourite": 0}


def test_the_host_answers_with_options(terminal, sheet, doubtful, tmp_path):
    (file := tmp_path / "picks.csv").write_bytes(doubtful)

    def run(*arguments):
        return CliRunner().invoke(build(), ["league", *map(str, arguments), "--server", "5"])

    asked = run("import", file, "--yes").stderr
    assert ("--column" in asked, "--likely" in asked) == (True, True)
    assert points_in(run("export").stdout) == {"Ace": sheet[1] - 1}
    assert "ROLE is one of: pick, method" in str(run("import", file, "--column", "E=owls").exception)
    run("import", file, "--yes", "--likely", "--column", "fan favourite=Pick")
    assert points_in(run("export").stdout) == {"Ace": sheet[1], "Fan favourite": 0}


@pytest.fixture
def one_persons(sheet):
    return sheet[0].replace(b"Ace,@everyone", b"Pick,Loser")


async def test_one_persons_list_is_named_with_an_option(server, sheet, one_persons):
    boss, file = server.commissioner, ("picks.csv", one_persons)
    assert "name them with the player option" in await server.says("league import", by=boss, file=file)
    await boss.click(await server.slash("league import", by=boss, file=file, player="Mo"), label="Import")
    assert await exported(server) == {"Mo": sheet[1]}


def test_the_host_names_one_persons_list(terminal, sheet, one_persons, tmp_path):
    (file := tmp_path / "picks.csv").write_bytes(one_persons)
    preview = terminal("league", "import", file, "--server", 5, "--player", "Mo").stdout
    assert f"Mo: {sheet[1]}, new player" in preview


def test_undoing_needs_a_yes_even_if_no_points_would_change(terminal, sheet, tmp_path):
    (picks := tmp_path / "picks.csv").write_bytes(sheet[0])
    terminal("league", "import", picks, "--server", 5, "--yes")
    rows = csv.DictReader(io.StringIO(terminal("league", "export", "--server", 5).stdout.lstrip("\ufeff")))
    (totals := tmp_path / "totals.csv").write_text(f"Season,Player,Points\n{next(rows)['date'][:4]},Ace,1")
    terminal("league", "import", totals, "--server", 5, "--yes")

    for _ in range(2):
        said = terminal("league", "undo-import", "--server", 5).stdout
        assert said.startswith("This would remove")
        assert "totals.csv" in said


async def test_only_a_commissioner_imports(server, sheet):
    assert "Only a commissioner" in await server.says("league import", file=("picks.csv", sheet[0]))
    assert "Only a commissioner" in await server.says("league undo-import")


async def test_a_long_preview_fits_and_comes_whole_as_a_file(server, sheet):
    data = sheet[0] + b"".join(b"\n,,Nobody %d vs **No one**,x y,z" % number for number in range(300))
    preview = await server.slash("league import", by=server.commissioner, file=("picks.csv", data))
    assert "more, in the file" in text_of(preview)
    assert server.env.backend.cdn.get(preview.attachments[0].url).count(b"was not fought") == 300


def test_import_export_and_undo_in_the_terminal(snapshot, sheet, tmp_path):
    write_cache(Settings(), snapshot, "digest")
    (file := tmp_path / "picks.csv").write_bytes(sheet[0])

    def run(*arguments):
        return CliRunner().invoke(build(), ["league", *map(str, arguments), "--server", "5"])

    assert f"Ace: {sheet[1]}, new player" in run("import", file).stdout
    assert "Server 5 has no league here" in run("import", file).stderr
    for command in ("export", "undo-import", "standings"):
        assert "Server 5 has no league here" in str(run(command).exception)
    assert "Can't read" in str(run("import", tmp_path / "missing.csv").exception)
    run("import", file, "--yes")
    run("undo-import")
    assert points_in(run("export").stdout)["Ace"] == sheet[1]
    run("undo-import", "--yes")
    assert points_in(run("export").stdout) == {}
