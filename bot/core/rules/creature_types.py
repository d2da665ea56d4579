"""What sort of creature something is, and what anyone can tell of one from its name."""

import re
from enum import StrEnum
from functools import lru_cache

import data
from bot.core.rules.traits import Trait, read_traits
from bot.core.words import fold, match

_NATURES = data.load("natures")


class CreatureType(StrEnum):
    ABERRATION = "aberration"
    BEAST = "beast"
    CELESTIAL = "celestial"
    CONSTRUCT = "construct"
    DRAGON = "dragon"
    ELEMENTAL = "elemental"
    FEY = "fey"
    FIEND = "fiend"
    GIANT = "giant"
    HUMANOID = "humanoid"
    MONSTROSITY = "monstrosity"
    OOZE = "ooze"
    OUTSIDER = "outsider"
    PLANT = "plant"
    UNDEAD = "undead"


UNLIVING = (CreatureType.UNDEAD, CreatureType.CONSTRUCT)
UNLIVING_TRAITS = read_traits(
    "immune poison, sleep, paralysis, charm, fear, stunning, fatigue, sickness"
)
TYPE_WORDS = {each.value: each for each in CreatureType} | {
    word: CreatureType(name) for word, name in _NATURES["type_words"].items()
}
_TYPES_BY_NOUN = {
    noun: CreatureType(name) for name, nouns in _NATURES["types"].items() for noun in nouns
}
_TRAITS_BY_NOUN = [
    (noun, read_traits(row["traits"])) for row in _NATURES["nature"] for noun in row["names"]
]


def read_creature_types(text: str) -> tuple[CreatureType, ...]:
    words = re.split(r",| or | and ", text)
    return tuple(dict.fromkeys(match(word, TYPE_WORDS, "creature type") for word in words))


def _ends_with(name: str, noun: str) -> bool:
    """Only the last noun counts, so a vampire hunter is no vampire."""
    words = " ".join(["", *re.findall("[a-z]+", fold(name).partition("(")[0])])
    plurals = (f"{noun}s", f"{noun}es", f"{noun[:-1]}ies", f"{noun[:-1]}ves")
    return words.endswith(tuple(f" {each}" for each in (noun, *plurals)))


@lru_cache(maxsize=1024)
def type_by_name(name: str) -> CreatureType:
    found = (kind for noun, kind in _TYPES_BY_NOUN.items() if _ends_with(name, noun))
    return next(found, CreatureType.HUMANOID)


@lru_cache(maxsize=256)
def traits_by_name(name: str) -> tuple[Trait, ...]:
    found = (traits for noun, traits in _TRAITS_BY_NOUN if _ends_with(name, noun))
    return tuple(trait for traits in found for trait in traits)
