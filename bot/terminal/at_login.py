"""Has the operating system start the bot when its host logs in. Each system reads one file for that."""

import os
import plistlib
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_config_path

from bot.common.errors import CagesideError
from bot.common.files import replacing
from bot.config import Settings, config_file
from bot.terminal.token import settings_with_token

# Discord resets the token of a bot that connects 1,000 times in a day, which is one in 87 seconds.
RESTART_SECONDS = 120
UNIT = "cageside.service"


@dataclass(frozen=True)
class Launch:
    """How to start the bot as it would start now."""

    python: str
    folder: Path  # Relative paths in the settings start here.
    config: Path


def enable() -> Path:
    """Write the system's file, and give its path."""
    variables = [f"CAGESIDE_{name.upper()}" for name in Settings.model_fields]
    if set_now := [name for name in variables if os.environ.get(name)]:
        raise CagesideError(
            f"{', '.join(set_now)} won't be set when you log in; put that in {config_file()}, and unset it."
        )
    settings_with_token()
    launch = Launch(sys.executable, Path.cwd(), config_file().resolve())
    write = {"darwin": _launch_agent, "win32": _batch_file}.get(sys.platform, _systemd_unit)
    with replacing(_file()) as draft:
        draft.write_bytes(write(launch))
    try:
        _tell_systemd("enable")
    except CagesideError:
        _file().unlink()
        raise
    return _file()


def disable() -> None:
    if _file().exists():
        _tell_systemd("disable")
        _file().unlink()


def _file() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library/LaunchAgents/cageside.plist"
    if sys.platform == "win32":
        return Path(os.environ["APPDATA"]) / "Microsoft/Windows/Start Menu/Programs/Startup/cageside.cmd"
    return user_config_path() / "systemd/user" / UNIT


def _tell_systemd(verb: str) -> None:
    if _file().name != UNIT:
        return
    try:
        subprocess.run(["systemctl", "--user", verb, UNIT], capture_output=True, text=True, check=True)
    except FileNotFoundError:
        raise CagesideError(
            "This system has no systemd; add `cageside run` to its startup programs."
        ) from None
    except subprocess.CalledProcessError as error:
        raise CagesideError(f"systemd would not {verb} {_file()}: {error.stderr.strip()}") from None


def _systemd_unit(launch: Launch) -> bytes:
    unit = f"""\
[Unit]
Description=Cageside

[Service]
WorkingDirectory={launch.folder}
Environment="CAGESIDE_CONFIG={launch.config}"
ExecStart="{launch.python}" -P -m bot run
Restart=on-failure
RestartSec={RESTART_SECONDS}
KillMode=mixed
OOMPolicy=continue

[Install]
WantedBy=default.target
"""
    return unit.replace("%", "%%").encode()


def _launch_agent(launch: Launch) -> bytes:
    return plistlib.dumps(
        {
            "Label": "cageside",
            "ProgramArguments": [launch.python, "-P", "-m", "bot", "run"],
            "WorkingDirectory": str(launch.folder),
            "EnvironmentVariables": {"CAGESIDE_CONFIG": str(launch.config)},
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": RESTART_SECONDS,
            "StandardErrorPath": str(Path.home() / "Library/Logs/cageside.log"),
        }
    )


def _batch_file(launch: Launch) -> bytes:
    """It leaves the bot's log in a minimised window."""
    lines = (
        "@echo off",
        "chcp 65001 >nul",  # The rest is UTF-8, since a user's name may be in any script.
        f'cd /d "{launch.folder}"',
        f'set "CAGESIDE_CONFIG={launch.config}"',
        f'start "Cageside" /min "{launch.python}" -P -m bot run',
    )
    return "".join(f"{line}\r\n" for line in lines).replace("%", "%%").encode()
