"""Invented fighters: each has a hidden skill and a style, for the models to discover."""

import math
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

MEN = """
    Adão Bartek Caspian Dmitri Émile Farid Gunnar Hideo Idris Joaquín Kofi Lazlo Matteo Nikolai Osric
    Paolo Quentin Rafiq Søren Tobias Ulises Vikram Wendell Xavi Yusuf Zoltán Ansel Boris Cormac Dashiell
    Ezra Fintan
"""
WOMEN = """
    Amara Beatriz Calla Dagny Elif Freya Greta Hana Inès Jolene Keiko Lucía Maren Nadia Oona Priya Renée
    Saskia Talia Ursula Vesna Wren Ximena Yara Zofia
"""
SURNAME_STARTS = """
    Ash Black Bram Cald Dun Elder Fair Gall Hart Iron Kest Lark Marl North Oak Pell Quill Raven Stone
    Thorn Under Vale Wick Yar Bjør Drá Mül O'Kel Zab Tor Vas Kov
"""
SURNAME_ENDS = """
    wood croft ford mere wick stead holm berg anov ski etti ández mont gate ley strand ridge ovic
"""
NICKNAMES = (
    "The Anvil",
    "Night Shift",
    "Bad Weather",
    "The Librarian",
    "Sunday Punch",
    "El Relámpago",
    "Tax Season",
    "The Dentist's Friend",
    "Cold Front",
    "Last Orders",
    "The Kettle",
    "Pocket Thunder",
    "Overtime",
)
NICKNAME_SHARE = 0.55
STANCES = {"Orthodox": 75, "Southpaw": 19, "Switch": 6}
PRIME_AGE = 29


class Style(NamedTuple):
    """Strikes, takedowns and submissions tried in a round, and multiples of the usual for the rest."""

    strikes: float
    takedowns: float
    submissions: float
    power: float
    chin: float
    evasion: float
    control: float
    kicks: float


STYLES = (
    Style(28, 2.4, 0.25, 0.7, 0.5, 1.0, 1.3, 0.6),  # wrestles to hide a weak chin
    Style(38, 0.4, 0.08, 2.2, 0.4, 0.9, 0.8, 1.0),  # hits hard and gets hit
    Style(42, 2.2, 0.12, 0.4, 1.5, 1.1, 1.2, 0.9),  # grinds out decisions
    Style(30, 1.7, 0.05, 1.6, 0.8, 1.0, 1.0, 0.3),  # a wrestler in love with the right hand
    Style(25, 1.4, 0.90, 0.6, 0.8, 0.8, 0.8, 0.8),  # hunts submissions
    Style(22, 0.3, 0.04, 2.6, 1.1, 1.0, 0.7, 0.9),  # waits for one punch
    Style(20, 3.2, 0.35, 0.4, 1.2, 1.1, 1.7, 0.5),  # takes down and stays on top
    Style(68, 0.3, 0.03, 0.8, 1.6, 0.8, 0.6, 1.0),  # trades in the pocket
    Style(50, 0.4, 0.03, 0.9, 1.0, 1.3, 0.6, 1.6),  # kicks and moves
    Style(35, 1.1, 0.18, 0.9, 1.4, 1.3, 1.1, 1.4),  # does everything well
)


class Division(NamedTuple):
    name: str
    pounds: int
    share: int


DIVISIONS = (
    Division("Flyweight", 125, 6),
    Division("Bantamweight", 135, 10),
    Division("Featherweight", 145, 11),
    Division("Lightweight", 155, 14),
    Division("Welterweight", 170, 13),
    Division("Middleweight", 185, 11),
    Division("Light Heavyweight", 205, 8),
    Division("Heavyweight", 250, 8),
    Division("Women's Strawweight", 115, 7),
    Division("Women's Flyweight", 125, 7),
    Division("Women's Bantamweight", 135, 5),
)


@dataclass(eq=False)
class FictionalFighter:
    id: str
    first: str
    last: str
    nickname: str
    division: Division
    born: date
    height: int
    reach: int
    stance: str
    skill: float
    style: Style
    bouts: int = 0
    streak: int = 0
    last_fought: date = date.min

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    def age(self, day: date) -> float:
        return (day - self.born).days / 365.25

    def form(self, day: date) -> float:
        """Skill on the night: experience and reach add to it, and years past the prime take from it."""
        decline = 0.09 * max(0, self.age(day) - PRIME_AGE)
        return self.skill + 0.15 * math.log1p(self.bouts) + 0.03 * (self.reach - self.height) - decline


def invent_id(random: Random) -> str:
    return f"{random.getrandbits(64):016x}"


def invent_first_name(random: Random, *, woman: bool) -> str:
    return random.choice((WOMEN if woman else MEN).split())


def invent_surname(random: Random) -> str:
    return random.choice(SURNAME_STARTS.split()) + random.choice(SURNAME_ENDS.split())


def one_of(random: Random, weights: dict[str, int]) -> str:
    return random.choices(list(weights), list(weights.values()))[0]


class Scout:
    """Finds new fighters, each with a name of their own."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._taken: set[tuple[str, str]] = set()

    def find(self, division: Division, day: date) -> FictionalFighter:
        random = self._random
        height = round(random.gauss(70 + 16 * math.log(division.pounds / 155), 1.6))
        return FictionalFighter(
            invent_id(random),
            *self._name(woman=division.name.startswith("Women")),
            nickname=random.choice(NICKNAMES) if random.random() < NICKNAME_SHARE else "",
            division=division,
            born=day - timedelta(days=round(365.25 * random.uniform(22, 33))),
            height=height,
            reach=height + round(random.gauss(1.5, 2)),
            stance=one_of(random, STANCES),
            skill=random.gauss(0, 0.8),
            style=Style(*(trait * random.lognormvariate(0, 0.12) for trait in random.choice(STYLES))),
        )

    def _name(self, *, woman: bool) -> tuple[str, str]:
        first, last = invent_first_name(self._random, woman=woman), invent_surname(self._random)
        while (first, last) in self._taken:
            last = f"{last}-{invent_surname(self._random)}"
        self._taken.add((first, last))
        return first, last
