"""The part of a fighter's name that people call them by."""

import re
from functools import lru_cache

from analytics.text import fold

SUFFIXES = frozenset({"jr", "junior", "sr", "ii", "iii", "iv"})
PARTICLES = frozenset("al da das de del della di do dos du la saint st te van von".split())  # noqa: SIM905
# Short first names that are not simply the start of the long one.
LONG_FOR = {
    "andy": "andrew",
    "bill": "william",
    "bob": "robert",
    "dave": "david",
    "jim": "james",
    "joe": "joseph",
    "mike": "michael",
    "nick": "nicholas",
    "tom": "thomas",
    "tony": "anthony",
}
# A Chinese family name, then a given name of one or two syllables in pinyin. Yan Cabral is not one.
FAMILY_NAME_FIRST = re.compile(
    r"(cai|cao|chen|cheng|deng|ding|dong|feng|gao|guo|han|he|hu|huang|jiang|li|liang|liu|lu|luo|meng|ning|niu"
    r"|peng|qiu|ren|shang|shi|song|su|sun|tang|ti|wang|wei|wu|xiao|xie|xiong|xu|yan|yang|yao|ye|yin|yu|yuan"
    r"|zhang|zhao|zheng|zhou|zhu) (([zcs]h|[bpmfdtnlgkhjqxrzcsyw])?[aeiou]{1,3}(ng?|r)?){1,2}"
)


@lru_cache(maxsize=1024)
def surname(name: str) -> str:
    """The name that a fighter is called by.

    Such as "Rosas" for Raul Rosas Jr., "dos Anjos" for Rafael dos Anjos, and "Zhang" for Zhang Weili.
    """
    words = name.split()
    if FAMILY_NAME_FIRST.fullmatch(fold(name)):
        return words[0]
    if len(words) > 2 and fold(words[-1]) in SUFFIXES:
        words.pop()
    starts = (index for index, word in enumerate(words) if index and fold(word) in PARTICLES)
    return " ".join(words[next(starts, -1) :])


def surnames(names: tuple[str, str]) -> tuple[str, str]:
    """The two surnames, or both full names, if the surnames are the same."""
    first, second = map(surname, names)
    return names if first == second else (first, second)
