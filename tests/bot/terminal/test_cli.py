"""A host's mistakes get a sentence."""

import errno
import io
import ssl
import subprocess
import sys
from types import SimpleNamespace

import pandas as pd
import pytest
import truststore
from typer.testing import CliRunner

from bot import __version__, cli
from bot.common.errors import CagesideError
from bot.config import config_file, load_settings
from bot.history.load import load_snapshot
from bot.terminal.history import write_csv


def test_the_program_gives_its_version():
    assert CliRunner().invoke(cli.build(), ["--version"]).stdout.strip() == __version__


def test_starting_the_program_loads_no_heavy_library():
    heavy = {"aiohttp", "discord", "pandas", "sqlalchemy"}
    script = f"import sys, bot.cli; bot.cli.build(); print({heavy} & set(sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip()
        == b"set()"
    )


def test_look_ups_load_no_database_or_drawing_library_where_no_card_was_fetched(synced):
    bouts = load_snapshot(synced).history.bouts
    first, second, event = bouts[["first_id", "second_id", "event"]].iloc[-1]
    commands = [
        ["matchup", first, second],
        ["fighter", first],
        ["xr", "fight", first],
        ["style", "fighter", first],
        ["records", "takedowns"],
        ["rankings"],
        ["card", event],
    ]
    script = f"""
import sys, bot.cli
for command in {commands}:
    bot.cli.build()(command, standalone_mode=False)
print({{"matplotlib", "scipy", "sqlalchemy"}} & set(sys.modules))
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert said.splitlines()[-1] == b"set()"


def test_a_missing_backup_is_refused_before_the_question():
    said = CliRunner().invoke(cli.build(), ["restore", "missing.db"]).output
    assert "does not exist" in said
    assert "Replace" not in said


def test_a_full_disk_behind_the_output_is_no_traceback(monkeypatch):
    def write(_text):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("typer.echo", write)
    monkeypatch.setattr("sys.argv", ["cageside", "--version"])
    with pytest.raises(SystemExit, match="No space left on device"):
        cli.main()


def test_no_name_in_a_table_runs_as_a_formula(capsysbinary):
    write_csv(pd.DataFrame({"player": ["=1+1", "a;=1+1", "Ann", None], "points": [-1, 2, 3, 4]}))
    assert capsysbinary.readouterr().out.split() == b"player,points '=1+1,-1 a;'=1+1,2 Ann,3 ,4".split()


def test_redirected_output_on_windows_holds_any_character(terminal, cast, monkeypatch):
    monkeypatch.setattr("sys.stdout", output := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    monkeypatch.setattr("sys.argv", ["cageside", "fighter", cast.veteran.name])
    with pytest.raises(SystemExit, match="0"):
        cli.main()
    output.flush()
    assert "′" in output.buffer.getvalue().decode()


def test_a_config_saved_by_notepad_is_read():
    config_file().write_bytes(b"\xef\xbb\xbfshards = 2\r\nbackups_kept = 3\r\n")
    assert (load_settings().shards, load_settings().backups_kept) == (2, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r'data_dir = "C:\Users\Ann"', "backslashes"),
        (r'data_dir = "D:\cageside"', "backslashes"),
        (r'history_dir = "C:\temp\new"', "history_dir is not valid .backslashes"),
        ("shards = " + "[" * 5000, "nested too deeply"),
        ("shards 2", "config.example.toml"),
    ],
    ids=["hex", "unknown escape", "tab", "brackets", "no equals sign"],
)
def test_a_bad_config_ends_in_a_sentence_with_its_cause(text, cause):
    config_file().write_text(text, "utf-8")
    with pytest.raises(CagesideError, match=cause):
        load_settings()


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_the_system_says_which_certificates_to_trust(monkeypatch, platform):
    monkeypatch.setattr("ssl.SSLContext", ssl.SSLContext)  # So that it is put back.
    monkeypatch.setattr("bot.common.certificates.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr("sys.argv", ["cageside", "--version"])
    with pytest.raises(SystemExit):
        cli.main()
    assert type(ssl.create_default_context()) is truststore.SSLContext
