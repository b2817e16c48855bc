"""The words that a typed pick is made of, in English, Portuguese and Spanish, and what each means."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import product

from analytics.points import Method


class Kind(Enum):
    # The grammar's words. A text of these alone can be saved unasked, so add only what has one meaning.
    NAME = auto()
    METHOD = auto()  # "TKO"
    MOVE = auto()  # "head kick"
    ROUND = auto()
    NUMBER = auto()
    INTRO = auto()  # "I got", before a name.
    WINS = auto()  # "wins", after one.
    BEATS = auto()
    LOSES_TO = auto()
    VERSUS = auto()
    FIGHT = auto()  # As in "the Gane fight".
    LABEL = auto()  # "Main card"
    JOIN = auto()  # Leads to a method or a round.
    NOISE = auto()  # Odds, records and cheers, which are passed over.
    TICK = auto()
    CROSS = auto()
    BULLET = auto()
    DASH = auto()  # Or a colon, a bracket or an arrow.
    COMMA = auto()
    STOP = auto()
    NEWLINE = auto()
    # Only the loose reader knows the rest.
    HINT = auto()  # Suggests a method or a round: "stoppage", "30-27".
    RANGE = auto()  # "1-2"
    UNPICKABLE = auto()
    LOSES = auto()
    NOT = auto()
    HEDGE = auto()
    REASON = auto()  # Starts a remark: "because".
    CHANGE = auto()
    WITHDRAW = auto()
    ALL = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Meaning:
    kind: Kind
    method: Method | None = None
    round: int | None = None


LAST_ROUND = -1
KO, SUB, DEC = Method.KO, Method.SUB, Method.DEC
GETS = "gets|get|getting|got|is|was|be"
KNOCKED_OUT = "kod|koed|tkod|tkoed|slept|starched|flatlined"
ROUND_WORD = "round|rnd|rd|r|asalto|assalto|ronda"

# Commas part the phrases. In one, "a|b" is either word, and "a?" may be left out. Accents are dropped.
PHRASES = {
    Meaning(Kind.METHOD, KO): """
        ko|tko|kotko|tkoko, t? k o, ko|tko or|/ ko|tko|dq, ko|tko / ko|tko or|/ dq, technical? knockout,
        technical? knock out, doctor|doctors|dr|corner|cut stoppage, knocks|knock him|her out, sleeps him|her,
        nocaute|nocaut|knockout tecnico?, kot""",
    Meaning(Kind.METHOD, SUB): """
        sub|subm, technical? submission, tapout, by|via tap out?, submits|subs|taps|chokes him|her out?,
        finalizacao|submissao|sumision""",
    Meaning(Kind.METHOD, DEC): """
        dec|decision, technical decision, u|s|m dec, udec|sdec|mdec|ud|sd|md, u d, unanimous, split, majority,
        points|pts, scorecards, score cards, on|to the? cards, judges, goes|go|going? the? distance,
        decisao|decision unanime|dividida|majoritaria|mayoritaria?, pontos|puntos, las tarjetas""",
    Meaning(Kind.MOVE, KO): """
        head|body|leg|high|wheel|front|spinning kick|kicks, headkick, punches|elbows|knees|strikes|gnp,
        ground and|n|& pound, left|right hook|hand, uppercut, overhand right|left?, flying knee,
        body|liver shot|shots, socos|golpes""",
    Meaning(Kind.MOVE, SUB): """
        rnc, rear naked, choke out?, guillotine, darce, anaconda, arm? triangle, kimura, americana,
        armbar|kneebar|heelhook|leglock, arm|knee bar, heel hook, leg|ankle|arm lock, neck|face crank,
        twister, ezekiel, von flue, guilhotina|guillotina|triangulo|mataleao|mataleon, mata leao|leon""",
    Meaning(Kind.INTRO): """
        final|official|my? pick|picks|prediction|predictions, winner|winners|choice|selection|verdict|result,
        here are my picks|predictions for? tonight?, picks|predictions for? tonight, my lock|locks,
        final answer, best bet, lock|underdog|upset of the night,
        and still|new champion|champ?, give me, gimme,
        i|ive got|have|like|say|pick|choose|take|think|predict, ill|id take|say, im|am? taking|picking,
        i|ill|im|gotta? going|go|rolling|riding|sticking with, im going|on,
        meu|meus|mi|mis? palpite|palpites|pronostico|pronosticos, mis picks, vou de, voy con""",
    Meaning(Kind.WINS): """
        to|will|should? wins|win|w, won|winning|victory|ftw|retains|ml|moneyline|ganha|vence|gana,
        will|to? gets|get it done, will|to? gets|get the win, takes it, is my pick, all day, for sure,
        easy money|work?, easily|obviously|imo|lock""",
    Meaning(Kind.BEATS): """
        wins? over, d, def, defeats|defeated|beats|bt|derrota, to|will? beat|defeat, vence|gana a,
        gets|getting past|by""",
    Meaning(Kind.BEATS, KO): "kos|tkos|starches|flatlines|nocauteia, knocks out, noquea a?",
    Meaning(Kind.BEATS, SUB): "subs|submits|finaliza, chokes out, somete a?",
    Meaning(Kind.BEATS, DEC): "outpoints",
    Meaning(
        Kind.LOSES_TO
    ): "loses|lost|falls to, gets|is? defeated|beat|beaten by, perde para, pierde con|ante",
    Meaning(Kind.LOSES_TO, KO): f"gets? {KNOCKED_OUT} by, gets? knocked out by",
    Meaning(Kind.LOSES_TO, SUB): "gets? subbed|submitted by",
    Meaning(Kind.VERSUS): "vs|v|versus|x|contra",
    Meaning(Kind.FIGHT): "fight|bout|matchup",
    Meaning(Kind.LABEL): """
        co? main event|card?, comain event?, early? prelim|prelims, preliminary card, noche? ufc, ppv,
        fight night, title|championship|interim|bmf|womens|rematch, light? heavyweight, hw|lhw|mw|ww|lw|fw|bw,
        strawweight|flyweight|bantamweight|featherweight|lightweight|welterweight|middleweight|catchweight""",
    Meaning(Kind.JOIN): f"""
        by|via|in|on|at|of|for|with|the|a|an, method|time|{ROUND_WORD}, by way of,
        por|en|el|al|em|nos|com|con, late|early|quick|close|big|dominant|brutal|flash,
        champ|underdog|favorite|favourite|fav|upset""",
    Meaning(Kind.NOISE): """
        c|ic|ii|iii, n / a, any|no round|method, round -, good luck everyone|all|boys|guys""",
    Meaning(Kind.COMMA): "and|e|y",
    Meaning(Kind.HINT, KO): "ref|referee? stoppage, stops|knockouts|punch|kick|knee|elbow|cut|injury",
    Meaning(Kind.HINT, SUB): "submissions",
    Meaning(Kind.HINT, DEC): "decisions",
    Meaning(Kind.HINT): "finish|finishes|itd, inside|within the? distance",
    Meaning(Kind.RANGE): "before|after round|rd 1|2|3|4|5",
    Meaning(Kind.UNPICKABLE): "draw|empate, dq, disqualification, nc, no contest",
    Meaning(Kind.LOSES): f"""
        loses|lose|losing|lost|loss|loser|losers|l|fade|perde|pierde,
        {GETS} beaten|caught|dropped|finished|stopped, takes|eats a|an counter|beating""",
    Meaning(Kind.LOSES, KO): f"""
        {GETS}? {KNOCKED_OUT}, {GETS}? knocked out, gets ko|tko, sleeps,
        takes|eats a|an head|body|left|right|flying? kick|knee|elbow|hook|hand|uppercut|punch|shot""",
    Meaning(Kind.LOSES, SUB): f"{GETS}? subbed|submitted, {GETS}? choked|tapped out?, taps out?",
    Meaning(Kind.LOSES, DEC): f"{GETS}? outpointed",
    Meaning(Kind.NOT): """
        not|no|never|zero|nothing|neither|nor|dont|doesnt|wont|cant|cannot|isnt|aint|wouldnt|didnt|hasnt,
        doubt|avoid|except|otherwise|nao|nunca, anyone|anybody but""",
    Meaning(Kind.HEDGE): "or|ou|o|maybe|perhaps|probably|possibly|likely|hopefully|talvez|quizas",
    Meaning(Kind.REASON): "but|because|since|although|though|if|unless|which|so|mas|pero|porque",
    Meaning(Kind.CHANGE): """
        actually, no? wait no?, edit|update|correction|oops, i mean|meant, make that|it,
        on second thought|thoughts, changed my mind, switch|switching|change|changing to""",
    Meaning(Kind.WITHDRAW): "scratch|scrap|cancel|forget that|it, nah|nvm|jk, never mind, just? kidding",
    Meaning(Kind.ALL): "all|both",
}
SIGNS = {
    Kind.NEWLINE: ["\n"],
    Kind.STOP: [*".;!"],
    Kind.COMMA: [*",/|&\t"],
    Kind.DASH: [*"-:()[]=→➡👉", "->"],
    Kind.BULLET: [*"•·#"],
    Kind.BEATS: [">"],
    Kind.LOSES_TO: ["<"],
    Kind.VERSUS: [*"🆚⚔×"],
    Kind.TICK: [*"✅✔✓☑☒🗹", "[x]"],
    Kind.CROSS: [*"❌✖✗✘❎☐⬜🚫⛔👎", "[]"],
    Kind.NOISE: [*"🔥👊💪🥊🏆👑🐐🔒💰💯❤🙏👍🎯⭐💥😤😎🗿"],
    Kind.REASON: ["?"],
}
ORDINALS = (
    "1st|first|primeiro|primer|primero|primera",
    "2nd|second|segundo|segunda",
    "3rd|third|terceiro|tercer|tercero|tercera",
    "4th|fourth|quarto|cuarto|cuarta",
    "5th|fifth|quinto|quinta",
)
CARDINALS = ("1|one", "2|two", "3|three", "4|four", "5|five")

# Fighters' names that are also everyday words, as in "good price" and "2 rounds max".
EVERYDAY_NAMES = frozenset(
    """
    battle best black blood bo brown burns chase cub court cross dean drew early fury gall gamble grant green
    hall hardy hill hooker hunt hunter jack king little long love mark max means miles page park pat price
    rob rose sharp shore short silver small smart song stone story strong van walker ward wells white wood
    young
    """.split()  # noqa: SIM905
)


def _round_phrases() -> dict[Meaning, str]:
    phrases = {
        Meaning(Kind.ROUND, round=LAST_ROUND): f"last|final {ROUND_WORD}, no? ultimo {ROUND_WORD}",
    }
    for number, (cardinal, ordinal) in enumerate(zip(CARDINALS, ORDINALS, strict=True), start=1):
        phrases[Meaning(Kind.ROUND, round=number)] = f"""
            {ROUND_WORD} :|-|=? {cardinal}, {ROUND_WORD} #{number}, no? {ordinal} {ROUND_WORD},
            round : {ordinal}, in|of the? {ordinal} {ROUND_WORD}?, en el {ordinal} {ROUND_WORD}?,
            no {ordinal}, no {ROUND_WORD} {number}, no {number} {ROUND_WORD}, {number} r|rd"""
        phrases[Meaning(Kind.NUMBER, round=number)] = f"{cardinal}, {ordinal}"
        phrases[Meaning(Kind.HINT, round=number)] = f"in {cardinal} rounds"
    phrases[Meaning(Kind.ROUND, round=1)] += ", opening round"
    return phrases


def _spell_out(phrases: str) -> list[str]:
    spelled = []
    for phrase in phrases.split(","):
        slots = [slot.rstrip("?").split("|") + [""] * slot.endswith("?") for slot in phrase.split()]
        spelled += [" ".join(filter(None, words)) for words in product(*slots)]
    return spelled


# By folded words, with a space between each.
MEANINGS = {
    phrase: meaning
    for meaning, phrases in (PHRASES | _round_phrases()).items()
    for phrase in _spell_out(phrases)
} | {sign: Meaning(kind) for kind, signs in SIGNS.items() for sign in signs}
