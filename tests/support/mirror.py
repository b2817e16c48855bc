"""Small mirrors, written row by row, and a loopback server of one."""

import csv
import hashlib
from collections import Counter
from pathlib import Path

from aiohttp import web

from analytics.sources.mirror.files import EVENTS, LISTINGS, NAMES, RESULTS, STATS, TAPES
from analytics.sources.mirror.read import read_mirror
from bot.demo.espn.server import LoopbackServer
from bot.demo.fiction.history import HEADERS

WORK = next(
    csv.reader(["1,12 of 30,40%,20 of 41,1 of 3,33%,0,0,1:05,7 of 22,3 of 5,2 of 3,9 of 25,2 of 3,1 of 2"])
)


class SmallMirror:
    def __init__(self, folder):
        self.folder = folder
        self.rows = {name: [] for name in HEADERS}
        self._ids = iter(f"{number:016x}" for number in range(0xA0, 0xFFFF))
        self.event("Night 1", "June 01, 2024")
        self.fighter("Olly Opponent")

    def event(self, name, day):
        self.rows[EVENTS].append([name, f"http://x/{next(self._ids)}", day, "Town"])

    def fighter(self, name, pounds=155, born="Jan 05, 1994", *, saved_as=None, nickname=""):
        fighter_id = next(self._ids)
        first, _, last = name.partition(" ")
        self.rows[NAMES].append([first, last, nickname, f"http://x/{fighter_id}"])
        tape = ["5' 10\"", f"{pounds} lbs.", '72"', "Orthodox", born, f"http://x/{fighter_id}"]
        self.rows[TAPES].append([saved_as or name, *tape])
        return fighter_id

    def bout(self, first, second="Olly Opponent", division="Lightweight", *, event="Night 1", **result):
        cells = {"outcome": "W/L", "method": "KO/TKO", "round": 1, "time": "2:30", "format": "3 Rnd (5-5-5)"}
        cells |= {"referee": "Ref", "details": ""} | result
        fight_id, work = cells.pop("fight_id", None) or next(self._ids), cells.pop("work", WORK)
        billing, url = f"{first} vs. {second}", f"http://x/{fight_id}"
        outcome, *rest = cells.values()
        self.rows[LISTINGS].append([event, billing, url])
        self.rows[RESULTS].append(
            [f"{event} ", f" {first}  vs. {second} ", outcome, f"{division} Bout", *rest, url]
        )
        for name in (first, second):
            self.rows[STATS] += [
                [event, billing, f"Round {n + 1}", name, *work] for n in range(cells["round"])
            ]
        return fight_id

    def write(self):
        for name, rows in self.rows.items():
            with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([HEADERS[name].split(","), *rows])

    def read(self, aliases=None):
        self.write()
        aliases_file = self.folder / "aliases.csv"
        aliases_file.write_text(aliases or "name,fighter\n", encoding="utf-8")
        history, self.notes = read_mirror(self.folder, aliases_file)
        return history

    def firsts(self, *fight_ids, aliases=None):
        return list(self.read(aliases).bouts.loc[list(fight_ids), "first_id"])


class MirrorServer(LoopbackServer):
    """Serves `folder` with ETags. `spoil` maps a file's name to a handler that answers in its place."""

    def __init__(self, folder: Path):
        self.folder = folder
        self.statuses = Counter()
        self.agents = set()
        self.spoil = {}
        app = web.Application()
        app.router.add_get("/{name}", self._serve)
        super().__init__(app)

    async def _serve(self, request):
        name = request.match_info["name"]
        body = (self.folder / name).read_bytes()
        tag = f'"{hashlib.sha256(body).hexdigest()}"'
        if name in self.spoil:
            response = await self.spoil[name](request, body)
        elif request.headers.get("If-None-Match") == tag:
            response = web.Response(status=304)
        else:
            response = web.Response(body=body, headers={"ETag": tag})
        self.agents.add(request.headers["User-Agent"])
        self.statuses[response.status] += 1
        return response
