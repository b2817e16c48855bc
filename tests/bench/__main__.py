"""python -m tests.bench [--history DIR] [--odds FILE] [--only PART ...]"""

import argparse
import asyncio
import compileall
import os
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from bot.common.memory import keep_what_is_loaded
from bot.demo.fiction.history import write_history
from bot.feeds.odds import FILE as ODDS
from tests.bench import breaks, burst, commands, imports, season, terminal
from tests.bench.sheet import Sheet
from tests.support.process import ROOT
from tests.support.shared import SHARED

PARTS = {
    "sync": terminal.syncing,
    "terminal": terminal.lookups,
    "discord": commands.measure,
    "break": breaks.measure,
    "import": imports.measure,
    "burst": burst.measure,
    "season": season.measure,
    "growth": terminal.growth,
}
REAL_SIZE = 3.5  # Times the fictional history's default size.

parser = argparse.ArgumentParser(prog="python -m tests.bench", description="Measure speed and memory.")
parser.add_argument(
    "--history",
    type=Path,
    default=SHARED / "data/ufcstats",
    metavar="DIR",
    help="the mirror's six files; fictional if missing",
)
parser.add_argument(
    "--odds", type=Path, default=SHARED / "data/odds" / ODDS, metavar="FILE", help="the file of past lines"
)
parser.add_argument(
    "--only", nargs="+", choices=PARTS, default=list(PARTS), metavar="PART", help=", ".join(PARTS)
)
arguments = parser.parse_args()
keep_what_is_loaded()  # As `cageside run` does, for the bots that run in this process.

for name in [name for name in os.environ if name.startswith("CAGESIDE_")]:
    del os.environ[name]
for package in ("analytics", "bot", "db", "tests"):  # As installing does, or a first start.
    compileall.compile_dir(ROOT / package, quiet=1)
with TemporaryDirectory() as scratch:
    folder, history, odds = Path(scratch), arguments.history.absolute(), arguments.odds.absolute()
    if not history.exists():
        write_history(history := folder / "fiction", until=date(2024, 12, 31), scale=REAL_SIZE)
        odds = history / ODDS
    (folder / "config.toml").touch()
    os.environ |= {
        "CAGESIDE_CONFIG": str(folder / "config.toml"),
        "CAGESIDE_DATA_DIR": str(folder / "data"),
        "CAGESIDE_OFFLINE": "1",
    }
    if odds.exists():
        os.environ["CAGESIDE_ODDS_FILE"] = str(odds)
    sheet = Sheet(folder, history)
    if "sync" not in arguments.only:
        terminal.cageside("sync", "--from", history)
    for name in (name for name in PARTS if name in arguments.only):
        began = perf_counter()
        sheet.begin(name)
        if asyncio.iscoroutine(running := PARTS[name](sheet)):
            asyncio.run(running)
        print(f"  This part took {perf_counter() - began:.0f} s.")
print(
    f"\nShort of target: {'; '.join(sheet.short)}"
    if sheet.short
    else "\nEvery target that could be judged holds."
)
sys.exit(bool(sheet.short))
