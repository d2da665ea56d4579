"""The rules in words, from data/rules/. `/rules` and docs/rules/ are both made from this."""

import re
from collections.abc import Iterator
from functools import lru_cache

import data
from bot.core.errors import Refusal
from bot.core.model import Frozen
from bot.core.rules.checks import Base
from bot.core.words import clip, fold

_FILES = (
    "knockback",
    "not-just-damage",
    "massive-attacks",
    "people-as-weapons",
    "behemoths",
    "wounds",
    "initiative",
    "reach",
    "strikes-and-guards",
    "basics",
    "everyday",
    "fifth",
)
_EXALTED = "people-as-weapons"

Points = tuple[str, ...]


class Topic(Frozen):
    """Its text is Markdown that reads the same on Discord and in the docs."""

    id: str
    rule_set: str
    title: str
    credit: str
    words: str
    """More words to find it by."""
    rule: Points = ()
    """What the author says. Nothing of ours goes here."""
    figures: str = ""
    """A table from `figures.TABLES` that is part of the rule."""
    example: Points = ()
    errata: Points = ()
    rulings: Points = ()
    appendix: str = ""
    """A longer table, which Discord shows on a page of its own."""
    gm: Points = ()
    switches: Points = ()
    commands: Points = ()
    see: Points = ()

    def commentary(self) -> Iterator[tuple[str, Points]]:
        """Everything after the author's rule, under its heading."""
        sections = (
            ("Example", self.example),
            ("Where the source slips", self.errata),
            ("Our rulings", self.rulings),
            ("The GM's call", self.gm),
        )
        return ((heading, points) for heading, points in sections if points)


class Chapter(Frozen):
    id: str
    title: str
    credit: str
    intro: str
    module: str = ""
    """The switch that turns it all off."""
    topics: tuple[Topic, ...]


def _read(name: str) -> Chapter:
    text = data.load(f"rules/{name}")
    shared = {"rule_set": name, "credit": text["credit"]}
    topics = [shared | topic | {"id": key} for key, topic in text["topics"].items()]
    return Chapter.model_validate(text | {"id": name, "topics": topics})


RULE_SETS = {name: _read(name) for name in _FILES}
TOPICS = {topic.id: topic for rule_set in RULE_SETS.values() for topic in rule_set.topics}


@lru_cache(maxsize=1024)
def _words(*texts: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", fold(" ".join(texts))))


def _is_named(topic: Topic, typed: str) -> bool:
    return _words(typed) in (_words(topic.id), _words(topic.title))


def _stem(word: str) -> str:
    """`feinting`, `feinted` and `feints` are all `feint`, and `running` is `run`."""
    stem = re.sub(r"(?<=\w{3})(ing|ed|es|e|(?<!s)s)$", "", word)
    return re.sub(r"([bdgmnpt])\1$", r"\1", stem)


def search(typed: str, base: Base = Base.CLASSIC) -> list[Topic]:
    """Topics with a word that begins with the stem of each one typed.

    Those found by their names or keywords come before those found by their text. Within each,
    this base game's come first, and then those that have the whole word.
    """
    wanted = [_stem(word) for word in _words(typed)]

    def rank(topic: Topic) -> tuple[int, ...] | None:
        if _is_named(topic, typed):
            return ()
        other_game = (topic.rule_set == _EXALTED) != (base is Base.EXALTED)
        known: list[str] = []
        places = (
            (topic.id, topic.title),
            (topic.words, *topic.switches),
            topic.rule,
            topic.rulings,
        )
        for number, place in enumerate(places):
            known += _words(*place)
            matches = [[word for word in known if word.startswith(each)] for each in wanted]
            if all(matches):
                whole = {_stem(word) for words in matches for word in words}.issuperset(wanted)
                return number >= 2, other_game, not whole, number
        return None

    ranks = {key: found for key, topic in TOPICS.items() if (found := rank(topic)) is not None}
    return [TOPICS[key] for key in sorted(ranks, key=ranks.__getitem__)]


def find(typed: str, base: Base = Base.CLASSIC) -> list[Topic]:
    """The topic of that name alone, or else all that match."""
    found = search(typed, base) if _words(typed) else []
    if not found:
        raise Refusal(f"No rule mentions “{clip(typed, 60)}”. Try one word, or /rules to browse.")
    return found[:1] if _is_named(found[0], typed) else found


def leading_topics() -> list[Topic]:
    """Every rule set's first topic, then every one's second, and so on."""
    return sorted(TOPICS.values(), key=lambda each: RULE_SETS[each.rule_set].topics.index(each))
