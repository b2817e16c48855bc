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

SYNC_CHARTS, SYNC_MB = 30, 300
LOOKUP_CHARTS = 2.5
SMALL_SCALE, GROWTH = 0.7, 10  # The larger history is twice the real one.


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
    seconds, megabytes = cageside("sync", "--from", sheet.history)
    sheet.time("cageside sync, with past lines", seconds, SYNC_CHARTS)
    sheet.figure("  its peak, resident", megabytes, "MB", SYNC_MB)
    cache = Settings().data_dir / "models.cache"
    fitted = cache.stat().st_mtime_ns
    sheet.time("cageside sync, nothing new", cageside("sync", "--from", sheet.history)[0])
    sheet.figure("refits with nothing new", int(cache.stat().st_mtime_ns != fitted), "", 0)


def lookups(sheet):
    snapshot = load_snapshot(Settings())
    veteran, rival = (snapshot.roster[id_].name for id_ in snapshot.xr.careers.nlargest(2, "fights").index)
    for command, *arguments in (
        ("matchup", veteran, rival),
        ("matchup --json", veteran, rival),
        *(
            (name, veteran)
            for name in ("fighter", "xr fighter", "xr fight", "style fighter", "rating fighter")
        ),
        ("records", "takedowns"),
        ("card", snapshot.history.bouts["event"].iloc[-1]),
        *((name,) for name in ("rankings", "xr judges", "xr robberies", "style matrix", "model")),
    ):
        sheet.time(f"cageside {command}", cageside(*command.split(), *arguments)[0], LOOKUP_CHARTS)
    for command, *arguments in (
        ("--help",),
        ("matchup --png", sheet.folder / "picture.png", veteran, rival),
        ("export rounds",),
        ("validate",),
        ("backtest --csv", "--since", "2022-01-01"),
        ("backtest --between-rounds", "--since", "2022-01-01"),
        ("backup",),
    ):
        sheet.time(f"cageside {command}", cageside(*command.split(), *arguments)[0])


def growth(sheet):
    runs = []
    for scale in (SMALL_SCALE, SMALL_SCALE * GROWTH):
        write_history(folder := sheet.folder / f"history-{scale}", until=date(2024, 12, 31), scale=scale)
        runs.append(cageside("sync", "--from", folder, "--odds", folder / ODDS, data_dir=folder / "data"))
        bouts = len((folder / "ufc_fight_results.csv").read_text("utf-8").splitlines()) - 1
        sheet.time(f"sync, {bouts:,} fictional bouts", runs[-1][0])
        sheet.figure("its peak memory", runs[-1][1], "MB")
    for measure, (small, large) in zip(("time", "memory"), zip(*runs, strict=True), strict=True):
        sheet.figure(f"ten times the history: {measure}", large / small, "x", 12)
