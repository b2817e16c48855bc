"""python -m tests.replay --season YEAR --history DIR --out FILE"""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from analytics.sources.read import read_history
from bot.common.errors import CagesideError
from bot.league.formats import BY_PLACE, TOTAL
from tests.replay.calibration import calibration_table
from tests.replay.season import replay

parser = argparse.ArgumentParser(prog="python -m tests.replay", description="Play a season through the bot.")
parser.add_argument("--season", type=int, required=True, metavar="YEAR")
parser.add_argument("--history", type=Path, required=True, metavar="DIR", help="the mirror's six files")
parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="where the league's export goes")
parser.add_argument("--live", type=Path, metavar="FILE", help="poll as on the night, and write the xR posted")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--format", default=TOTAL, help=f"{TOTAL}, {BY_PLACE}, or such as: best 20 cards")
parser.add_argument("--upset", type=int, default=0, help="the season's upset bonus")
parser.add_argument("--fills", type=int, default=0, help="automatic fills for each player")
arguments = parser.parse_args()

try:
    with TemporaryDirectory() as folder:
        history = read_history(arguments.history)
        outcome = asyncio.run(
            replay(
                history,
                arguments.season,
                Path(folder),
                seed=arguments.seed,
                format_=arguments.format,
                upset=arguments.upset,
                fills=arguments.fills,
                followed=sys.maxsize if arguments.live else 0,
            )
        )
except CagesideError as error:
    sys.exit(str(error))
arguments.out.write_bytes(outcome.export)
if arguments.live:
    rows = (f"{fight_id},{round_},{xr:.2f}\n" for (fight_id, round_), xr in outcome.live.items())
    arguments.live.write_text("fight_id,round,xr_first\n" + "".join(rows), "utf-8")
print(", ".join(f"{name}: {number}" for name, number in sorted(outcome.tally.items())))
print(calibration_table(outcome.chances))
print("totals:", ", ".join(f"{player} {points}" for player, points in outcome.totals.most_common()))
print(
    "\n".join(outcome.failures) or "No pick lost, leaked or late; no post lost or repeated; the totals agree."
)
sys.exit(bool(outcome.failures))
