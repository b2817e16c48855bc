"""What history lacks of a fictional fighter: a gym, a country and earlier fights in other promotions."""

from datetime import date, timedelta
from random import Random

from bot.demo.fiction.fighters import NICKNAMES, STANCES, invent_first_name, invent_surname, one_of
from bot.feeds.careers import ProCareer, ProFight

GYMS = (
    "Ironbark MMA",
    "Team Lighthouse",
    "Academia Tempestade",
    "Клуб Северный Ветер",
    "The Old Tram Depot Boxing, Wrestling and Jiu-Jitsu Academy",
    "",
)
COUNTRIES = ("Brazil", "USA", "Ireland", "Poland", "Japan", "Kazakhstan", "Democratic Republic of the Congo")
PROMOTIONS = ("Harbour FC", "Cage Kings", "Taifun", "Great Northern Plains Fighting Championship")
RESULTS = {"win": 82, "loss": 15, "draw": 2, "nc": 1}
METHODS = {"ko": 40, "sub": 30, "dec": 30}


def earlier_career(seed: str, debut: date, *, woman: bool) -> ProCareer:
    """The same for the same `seed`. It has every fight, and no record: that is their sum."""
    random, day, fights = Random(seed), debut, []
    for number in range(random.randint(5, 14), 0, -1):
        day -= timedelta(weeks=random.randint(12, 30))
        result, method = one_of(random, RESULTS), one_of(random, METHODS)
        method = {"draw": "dec", "nc": ""}.get(result, method)
        surname = invent_surname(random)
        opponent = f"{invent_first_name(random, woman=woman)} {surname}"
        event = f"{random.choice(PROMOTIONS)} {7 * number + random.randrange(7)}"
        ending = ("Unanimous", 3) if method == "dec" else ("", random.randint(1, 3))
        fights.append(ProFight(day, result, opponent, event, method, *ending))
    height = random.randint(62, 68) if woman else random.randint(66, 75)
    return ProCareer(
        as_of=debut,
        fights=tuple(fights),
        nickname=random.choice(NICKNAMES),
        gym=random.choice(GYMS),
        country=random.choice(COUNTRIES),
        born=day - timedelta(days=random.randint(19 * 365, 25 * 365)),
        height_in=height,
        reach_in=height + random.randint(0, 8) / 2,
        stance=one_of(random, STANCES),
    )
