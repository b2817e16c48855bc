"""Times the `cageside` program as a host runs it, start-up included."""

import os
import subprocess
import sys
from contextlib import suppress
from datetime import date
from time import perf_counter, sleep

import psutil

from bot.config import Settings
from bot.demo.fiction.history import write_history
from bot.feeds.odds import FILE as ODDS
from bot.history.load import load_snapshot

GROWTH = 10


def cageside(*arguments, **settings):
    """Seconds taken, and peak memory in MB."""
    environment = os.environ | {f"CAGESIDE_{name.upper()}": str(value) for name, value in settings.items()}
    began, peak = perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "bot", *map(str, arguments)],
        env=environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        sleep(0.01)
    assert process.returncode == 0, process.stderr.read().decode()
    return perf_counter() - began, peak / 1e6


def syncing(sheet):
    sheet.time("cageside sync, with past lines", cageside("sync", "--from", sheet.history)[0], 32)
    cache = Settings().data_dir / "models.cache"
    fitted = cache.stat().st_mtime_ns
    sheet.time("cageside sync, nothing new", cageside("sync", "--from", sheet.history)[0])
    sheet.figure("refits with nothing new", int(cache.stat().st_mtime_ns != fitted), "", 0)


def lookups(sheet):
    veteran, rival = load_snapshot(Settings()).xr.careers.nlargest(2, "fights").index
    png = ("--png", sheet.folder / "picture.png")
    for command, *arguments in (
        ("--help",),
        ("matchup", veteran, rival),
        ("matchup --json", veteran, rival),
        ("records", "takedowns", *png),
        *(
            (name, veteran, *png)
            for name in ("fighter", "xr fighter", "xr fight", "style fighter", "rating fighter")
        ),
        *(
            (name, *png)
            for name in (
                "xr leaders",
                "xr robberies",
                "style guide",
                "style matrix",
                "rating leaders",
                "model",
            )
        ),
        *((f"export {table}",) for table in ("bouts", "rounds", "styles")),
        ("validate",),
        ("backtest --csv", "--since", "2022-01-01"),
        ("backup",),
    ):
        sheet.time(f"cageside {command}", cageside(*command.split(), *arguments)[0])


def growth(sheet):
    runs = []
    for scale in (3.5, 3.5 * GROWTH):
        write_history(folder := sheet.folder / f"history-{scale}", until=date(2024, 12, 31), scale=scale)
        runs.append(cageside("sync", "--from", folder, "--odds", folder / ODDS, data_dir=folder / "data"))
        bouts = len((folder / "ufc_fight_results.csv").read_text("utf-8").splitlines()) - 1
        sheet.time(f"sync, {bouts:,} fictional bouts", runs[-1][0])
        sheet.figure("its peak memory", runs[-1][1], "MB")
    for measure, (small, large) in zip(("time", "memory"), zip(*runs, strict=True), strict=True):
        sheet.figure(f"ten times the history: {measure}", large / small, "x", 12)
