"""The words that people head columns and sections with."""

import re
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from analytics.text import fold


class Role(StrEnum):
    """What a column holds."""

    EVENT = auto()
    DATE = auto()
    TIMESTAMP = auto()
    FIGHT = auto()
    FIGHTER = auto()
    PLAYER = auto()
    PICK = auto()
    METHOD = auto()
    ROUND = auto()
    POINTS = auto()
    SEASON = auto()
    RESULT = auto()
    IGNORE = auto()
    UNCLEAR = auto()
    WINNER = auto()  # The pick or the result, by what else the table has.
    # The export's own, each under just this heading.
    SCORED_RESULT = auto()
    ADJUSTMENT = auto()
    SCHEDULED_ROUNDS = auto()
    SEASON_RULES = auto()
    FIGHT_ID = auto()
    FIRST_ID = auto()
    EXACT_PLAYER = auto()
    FIXED_UNDERDOG = auto()
    AUTOMATIC_FILL = auto()


# What a commissioner can say that a column is.
MEANINGS = {
    Role.PICK: "Picks: the winner, or all of the pick",
    Role.METHOD: "The method of the pick before it",
    Role.ROUND: "The round of the pick before it",
    Role.PLAYER: "Players' names",
    Role.FIGHT: "Fights, such as Pereira vs Hill",
    Role.FIGHTER: "One of a fight's two fighters",
    Role.EVENT: "The event",
    Role.DATE: "The event's date",
    Role.TIMESTAMP: "When the pick was made",
    Role.POINTS: "Points",
    Role.SEASON: "The season",
    Role.RESULT: "What really happened",
    Role.IGNORE: "Nothing to import",
}
DETAILS = (Role.METHOD, Role.ROUND)
EXPORT_ROLES = list(Role)[list(Role).index(Role.SCORED_RESULT) :]

PICKED = "picks?|picked|predict(?:ions?|ed)?|pred|choice|chosen|selection|selected|guess|palpites?|pronostico"
PERSON = "player|user|member|picker|participant|entrant|contestant|tipster|predictor|analyst|person|discord"
# Each is the whole of a heading, once its filler is gone.
WHOLE = {role: role.replace("_", " ") for role in EXPORT_ROLES} | {
    Role.EVENT: "ufc|(ufc |fight )?(event|card|show|ppv)( name| title| number| no)?|evento",
    Role.DATE: "(event |fight |card )?date|day|when|data|fecha",
    Role.TIMESTAMP: "time ?stamp|(date )?(submitted|created|updated|picked at).*|"
    "(start|completion|submission|pick|date) (time|date)",
    Role.FIGHT: "(fight|bout|match|match ?up)s?( name)?|fighters|luta|pelea|combate",
    Role.FIGHTER: "(fighter|corner) ?([12ab]|one|two|red|blue)?( name)?|(opponent|f[12])( name)?|"
    "over|against|(red|blue)( corner| fighter| name)+",
    Role.PLAYER: f"who|({PERSON})s?( tag)?|(({PERSON}|display|screen|full|first|last|team|real) )*"
    r"(user|nick)? ?(name|handle)( \w+){0,4}|nome|nombre|jogador|jugador|participante",
    Role.SEASON: "season|year|temporada",
}
# Each is a word anywhere in a heading, and the first to fit decides.
PARTS = {
    Role.IGNORE: r"ids?|slug|url|e ?mail|odds|confidence|conf|notes?|comments?|remarks|division|weight\w*|"
    "class|favou?rite|fav|underdog|rank|time|rounds|location|venue|status|record|accuracy|consensus|majority|"
    "bonus|tie ?break(?:er)?|lock|parlay|night|fotn|potn|stake|wager|week|segment|order|correct",
    Role.RESULT: "results?|actual|official|outcome|answer key|happened|won|loser|resultado",
    Role.ROUND: "round|rd|rnd|asalto",
    Role.METHOD: "method|how|finish|mov|metodo",
    Role.POINTS: "points|pts|score|total|pontos|puntos",
    Role.PICK: PICKED,
    Role.WINNER: "winner|vencedor|ganador",
}
PART_WORD = re.compile(rf"(?:['’]s? )?(?<![^\W_])(?:{'|'.join(PARTS.values())})(?![^\W_])", re.IGNORECASE)
FILLER = re.compile(
    r"\b(what|whats|which|is|are|your|you|my|the|of|in|by|do|does|it|they|think|please|enter|"
    r"victory|winning|type|end|ends|if|any|optional|(?<=\w )will(?= \w))\b"
)
# These qualify a heading, and name no player: "Real winner", "Vegas favourite".
QUALIFIERS = {
    *("who", "fighter", "name", "and", "win", "fight", "bout", "match", "real", "true", "final"),
    *("vegas", "betting", "bookies", "group", "crowd", "public"),
}
# Headings over picks that are nobody's own.
NOBODYS = re.compile(r"\b(favou?rite|fav|consensus|majority|odds|group|crowd|public)( pick)?$")
VERSUS = re.compile(r"\s(?:vs\.|(?:vs?|v\.|versus|🆚)\s)", re.IGNORECASE)
AROUND_A_NAME = re.compile(r"[:?|\[\]()]|\s[-–—]\s")
EVENT = re.compile(
    r".*\bufc ?\d{1,3}\b|"
    r"(?!ufc( event)?$|.*\b(picks?|pickem|league|pool|predictions)\b).*\b(ufc|fight night)\b"
)
SEGMENT = re.compile(r"(early )?prelim\w*( card)?|(co ?)?main( card| event)?|undercard|vs?")
YEAR = re.compile(r"(?<!\d)(?:199\d|20\d\d)(?!\d)")


class Heading(NamedTuple):
    role: Role | None
    owner: str = ""  # What else it says: the player of "Ace's round", or the fight of "A vs B: method".
    picked: bool = False  # It says that it is part of a pick, and so not of the result.


def plain_role(text: str) -> Role | None:
    """A cell's role, if it is a heading and nothing more."""
    heading = read_heading(text)
    return None if heading.owner else heading.role


@lru_cache(maxsize=4096)
def read_heading(text: str) -> Heading:
    if text.lower() in ("#", "by"):
        return Heading(Role.IGNORE if text == "#" else Role.METHOD)
    if is_event(text) and not split_fight(text):
        return Heading(None)
    words = fold(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text))
    words = words.replace("fight night", "") if is_event(text) else words
    words = re.sub(r"^(who )?wins?$|who wins?", "winner", " ".join(FILLER.sub("", words).split()))
    for role, pattern in WHOLE.items():
        if re.fullmatch(pattern, words):
            return Heading(role)
    picked = bool(re.search(rf"\b({PICKED})\b", words))
    for role, pattern in PARTS.items():
        if re.search(rf"\b({pattern})\b", words) and not (role is Role.RESULT and picked):
            says_more = set(PART_WORD.sub("", words).split()) - QUALIFIERS
            owner = text if split_fight(text) else PART_WORD.sub("", text).strip(" _-–:.()[]")
            return Heading(role, owner if says_more else "", picked)
    return Heading(None, text)


@lru_cache(maxsize=4096)
def is_event(text: str) -> bool:
    return bool(EVENT.match(fold(text)))


@lru_cache(maxsize=4096)
def split_fight(text: str, divider: re.Pattern[str] = VERSUS) -> tuple[str, str] | None:
    """The two names in "Pereira vs Hill", or in "Main event: Pereira (c) vs Hill - who wins?"."""
    sides = divider.split(re.sub(r"\([^()\s]*\)", " ", text))
    if len(sides) != 2:
        return None
    first, second = ([part.strip() for part in AROUND_A_NAME.split(side) if part.strip()] for side in sides)
    return (first[-1], second[0]) if first and second else None
