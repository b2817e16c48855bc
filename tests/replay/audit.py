"""The replay's own books. They use none of the bot's scoring, so that they can disagree with it."""

import csv
import io
from collections import Counter, defaultdict
from datetime import timedelta

from analytics.points import Call
from tests.support.server import content_of, parts_of, text_of


def plain_points(pick, bout):
    """`pick` is (fighter id, method or "", round or ""), and `bout` is a row of history. None is void."""
    if bout["outcome"] not in ("first", "second") or bout["method"] == "other":
        return None
    fighter, method, round_ = pick
    if fighter != bout[f"{bout['outcome']}_id"]:
        return 0
    if "dec" in (method, bout["method"]):
        return 3 if method == bout["method"] else 1
    hits = (method == bout["method"]) + (round_ == str(int(bout["end_round"])))
    return (1, 2, 4)[hits]


class Books:
    def __init__(self, history, upset, fills):
        self.upset, self.fills = upset, fills
        self.bouts = history.bouts.to_dict("index")
        self.picks = {}
        self.filled = set()  # The keys of the picks that should be automatic.
        self.underdogs = {}  # By fight: the side that the picker marked.
        self.favourites = {}  # By fight: the side that /card says the bot had at the lock.
        self.void_picks = {}  # On the bouts that were replaced, which history lacks.
        self.locked = set()  # The bouts whose picks were shown on a postponed card's first date.
        self.reopened = set()  # The cards that were postponed, and so have their grids and reminders again.
        self.failures = []
        self.tally = Counter()

    def expect(self, holds, failure):
        if not holds:
            self.failures.append(failure)

    def confirm(self, player, fight_id, call):
        fighter = self.bouts[fight_id][("first_id", "second_id")[call.side]]
        self.picks[fight_id, player] = (fighter, call.method or "", str(call.round or ""))

    def note_underdog(self, fight_id, side):
        if self.underdogs.get(fight_id) is None:
            self.underdogs[fight_id] = side
        self.expect(self.underdogs[fight_id] == side, f"The underdog of {fight_id} changed.")

    def points(self, fight_id, pick):
        bout = self.bouts[fight_id]
        earned, underdog = plain_points(pick, bout), self.underdogs.get(fight_id)
        is_upset = earned and underdog is not None and bout["outcome"] == ("first", "second")[underdog]
        return earned + self.upset if is_upset else earned

    def fill_missed_cards(self, events, players):
        """A player who picked a card in the last 120 days has their first few missed ones filled."""
        for player in players:
            left, last_played = self.fills, None
            for event in events:
                fights = [bout.fight_id for bout in event.listed]
                day = self.bouts[fights[0]]["date"]
                if any((fight_id, player) in self.picks for fight_id in fights):
                    last_played = day
                elif left and last_played and day - last_played <= timedelta(days=120):
                    left -= 1
                    self.tally["cards filled"] += 1
                    for fight_id in self.favourites.keys() & fights:
                        self.confirm(player, fight_id, Call(self.favourites[fight_id]))
                        self.filled.add((fight_id, player))

    def confirm_void(self, player, event, names, call):
        pick = (names[call.side], call.method or "", str(call.round or ""))
        self.void_picks[event.name, frozenset(names), player] = pick

    def totals(self, format_):
        cards = defaultdict(lambda: defaultdict(list))
        for (fight_id, player), pick in self.picks.items():
            if (plain := plain_points(pick, bout := self.bouts[fight_id])) is not None:
                earned = self.points(fight_id, pick)
                cards[bout["event_id"]][player].append((earned, plain == 4, plain > 0))
                self.tally["upsets paid"] += earned > plain
        worth = defaultdict(list)
        for card in cards.values():
            merit = {player: tuple(map(sum, zip(*picks, strict=True))) for player, picks in card.items()}
            for player, own in merit.items():
                ahead = sum(other > own for other in merit.values())
                for_place = [10, 7, 5, 4, 3, 2, 1, 1][ahead] * bool(own[0])
                worth[player].append(for_place if format_ == "points by place" else own[0])
        best = int(format_.split()[1]) if format_.startswith("best") else None
        return Counter({player: sum(sorted(each, reverse=True)[:best]) for player, each in worth.items()})

    def check_export(self, export):
        rows = list(csv.DictReader(io.StringIO(export.decode("utf-8-sig"))))
        self._check_void_picks([row for row in rows if not row["fight_id"]])
        rows = [row for row in rows if row["fight_id"]]
        stored = {(row["fight_id"], row["player"]): row for row in rows}
        self.expect(len(stored) == len(rows), "The export has a pick twice.")
        self.failures += [
            f"A pick that was never confirmed: {key}" for key in stored.keys() - self.picks.keys()
        ]
        for key, pick in self.picks.items():
            row = stored.get(key)
            found = row and (row["pick_fighter_id"], row["pick_method"], row["pick_round"])
            self.expect(found == pick, f"A lost pick: {key} was {pick}, and is {found}.")
            is_marked = bool(row and row["automatic_fill"])
            self.expect(is_marked == (key in self.filled), f"A fill is wrongly marked: {key}.")
            earned = self.points(key[0], pick)
            self.expect(
                not row or (row["points"] or "0") == str(earned or 0), f"A wrong score: {row}, not {earned}."
            )

    def _check_void_picks(self, rows):
        """The export has every shown pick, and so those on a bout that was replaced after its lock."""
        stored = [
            (
                (row["event"], frozenset(row["fight"].split(" vs ")), row["player"]),
                (row["pick_fighter"], row["pick_method"], row["pick_round"]),
            )
            for row in rows
        ]
        shown = [(key, pick) for key, pick in self.void_picks.items() if key[:2] in self.locked]
        self.expect(Counter(stored) == Counter(shown), f"Picks on replaced bouts: {stored}, not {shown}.")
        self.expect(all(row["points"] == "0" for row in rows), "A pick on a replaced bout scored.")
        self.tally["void picks in the export"] += len(rows)

    def check_threads(self, threads):
        for thread in threads:
            posts = [post for post in thread.history() if post.components and not _has_nothing_to_say(post)]
            titles = Counter(content_of(post).partition("\n")[0] for post in posts)
            self.failures += [f"A repeated post: {title}" for title, times in titles.items() if times > 1]
            self.tally["posts in threads"] += titles.total()

    def check_posts(self, posts, events):
        marks = Counter(
            part["custom_id"].partition("~")[2]
            for post in posts
            for part in parts_of(post)
            if "~" in part.get("custom_id", "")
        )
        self.expect(len(marks) == len(posts), "A post was sent twice.")
        kinds = Counter(_what(post) for post in posts if not _has_nothing_to_say(post))
        self.failures += [
            f"A repeated post: {what}"
            for what, times in kinds.items()
            if times > 1 + (what[0] != "recap" and any(name in what[1] for name in self.reopened))
        ]
        for event in events:
            self.expect(kinds["card", event.name], f"{event.name} was never posted.")
            decided = any(
                self.points(key[0], pick) is not None
                for key, pick in self.picks.items()
                if self.bouts[key[0]]["event_id"] == event.history_id
            )
            self.expect(kinds["recap", event.name] == decided, f"{event.name} has no recap.")


def _has_nothing_to_say(post):
    """Such posts read alike: one line of small print."""
    return not post.embeds and content_of(post).startswith("-# ")


def _what(post):
    """What a post is about, whatever it has been edited to since."""
    title = post.embeds[0].title.replace("\\", "") if post.embeds else ""
    labels = [part.get("label") for part in parts_of(post)]
    if "Forecasts" in labels:
        return "card", title
    if content_of(post).startswith("🏁"):
        return "recap", content_of(post).split("**")[1].replace("\\", "")
    if content_of(post).startswith("🔒"):
        return "grid", content_of(post).split(" · ")[1]
    return "notice", text_of(post)
