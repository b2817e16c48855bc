"""`cageside autostart`, in a home folder of the test's own."""

import plistlib
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from bot.common.errors import CagesideError
from bot.config import config_file
from tests.support.discord_stand_in import TOKEN
from tests.support.terminal import cageside


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "Zoë 100%").mkdir()
    for name in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(name, str(home))
    for name in (
        "XDG_CONFIG_HOME",
        "XDG_RUNTIME_DIR",
        "CAGESIDE_CONFIG",
        "CAGESIDE_DATA_DIR",
        "CAGESIDE_OFFLINE",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SYSTEMD_OFFLINE", "1")  # So that systemctl changes only files.
    monkeypatch.chdir(home)
    config_file().write_text(f'token = "{TOKEN}"', "utf-8")
    return home


def pretend(monkeypatch, platform):
    system = SimpleNamespace(platform=platform, executable=sys.executable)
    monkeypatch.setattr("bot.terminal.at_login.sys", system)


@pytest.mark.skipif(not shutil.which("systemctl"), reason="needs systemd")
def test_on_linux_it_enables_a_unit_that_systemd_understands(home, monkeypatch):
    cageside("autostart")
    wanted = home / ".config/systemd/user/default.target.wants/cageside.service"
    assert f"WorkingDirectory={home}%\n" in wanted.read_text("utf-8")
    verified = subprocess.run(["systemd-analyze", "verify", wanted.resolve()], capture_output=True, text=True)
    assert (verified.returncode, "cageside.service" in verified.stderr) == (0, False), verified.stderr
    cageside("autostart", "--off")
    assert not list(home.rglob("cageside.service"))


def test_on_macos_the_launch_agent_starts_this_program_with_this_config(home, monkeypatch):
    pretend(monkeypatch, "darwin")
    cageside("autostart")
    agent = plistlib.loads((home / "Library/LaunchAgents/cageside.plist").read_bytes())
    assert agent["EnvironmentVariables"] == {"CAGESIDE_CONFIG": str(home / "config.toml")}
    told = subprocess.run([*agent["ProgramArguments"], "--help"], capture_output=True, text=True, check=True)
    assert "Run the bot" in told.stdout


def test_on_windows_a_batch_file_goes_in_the_startup_folder(home, monkeypatch):
    pretend(monkeypatch, "win32")
    cageside("autostart")
    [file] = home.rglob("Startup/cageside.cmd")
    assert f'cd /d "{home}%"\r\n'.encode() in file.read_bytes()
    assert TOKEN.encode() not in file.read_bytes()
    cageside("autostart", "--off")
    assert not file.exists()


def test_a_setting_that_would_be_lost_at_login_is_refused(home, monkeypatch):
    monkeypatch.setenv("CAGESIDE_DATA_DIR", str(home / "league"))
    with pytest.raises(CagesideError, match="CAGESIDE_DATA_DIR won't be set"):
        cageside("autostart")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has systemd")
def test_without_systemd_it_says_so_and_leaves_nothing(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    with pytest.raises(CagesideError, match="no systemd"):
        cageside("autostart")
    assert not list(home.rglob("cageside.service"))
