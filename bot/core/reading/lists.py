"""The weapons, spells and potions in a character's text, with or without labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

from bot.core.base_game import game_of
from bot.core.errors import Refusal
from bot.core.reading.attacks import Choices, PrintedAttack, read_attacks, singular
from bot.core.reading.labels import EDGES, OLD, TABLE, plain_signs
from bot.core.rules.checks import Base
from bot.core.rules.weapons import is_catalogued, read_weapon
from bot.core.state import spell_book
from bot.core.state.abilities import Ability
from bot.core.words import fold

PATTERNS = {name: text.replace("\n", "") for name, text in TABLE["characters"].items()}
_KINDS = ("spells", "cantrips", "potions", "gear", "weapons")
LIST_LABEL = re.compile(
    r"\b(?:" + "|".join(f"(?P<{kind}>{PATTERNS[kind]})" for kind in _KINDS) + r")"
    r"(?: ?\((?:(?P<slots>\d(?:[/,] ?\d)*)|at will)\))? ?: ?",
    re.I,
)
_SPELL_LEVEL = re.compile(
    r"\b(?:(?:level|lvl|l) ?(\d)|(\d)(?:st|nd|rd|th)?(?:[- ]level)?)(?: spells)?"
    r"(?: ?\((\d)(?: slots?|/day)?\))? ?(?::|\)(?= [a-z])|[-–—](?= ?[a-z])(?!level)) ?",
    re.I,
)
_ROUTINE = re.compile(PATTERNS["routine"], re.I)
_OTHER_LABEL = re.compile(rf"\b(?:(?i:{PATTERNS['figure']}):? ?[-+−]?\d[\d']*|[A-Z][A-Za-z]+:)")
_ANY_LABEL = re.compile(
    f"(?i:{LIST_LABEL.pattern}|{_SPELL_LEVEL.pattern}|{_ROUTINE.pattern})"
    f"|(?P<other>{_OTHER_LABEL.pattern})"
)
_AFTER_DAMAGE = re.compile(
    r"d\d[^()]{0,30}\) (?=[A-Z])|d\d[-+\d]* (?:[a-z]+ )?(?=[A-Z][a-z]+ \+\d+ )"
)
"""Where the next line began."""
_WORD_AFTER_FIGURE = re.compile(r"(?<=\d) [^\W\d]")
_SLOTS = re.compile(r"\b(?:(?:spell )?slots|spells (?:per|a) day):? (\d(?: ?[/,] ?\d\b)*)\b", re.I)
_TO_HIT = re.compile(
    r"(?P<bracket>\()?(?P<bonus>[-+]\d\d?)(?(bracket)(?: to hit)?| to hit)[,;]? (?:for )?"
    r"(?P<damage>\d*d\d[-+\dd ]*\b(?(bracket)[^()]{0,30}|(?:[a-z]+(?: damage)?(?=[,;.\n]|$))?))"
    r"(?(bracket)\))"
)
"""`+7 to hit, 1d8+4` or `(+7, 1d8+4)`, whose comma divides no list."""
_WEAPON = re.compile(rf"[a-z' -]{{0,30}}(?:{PATTERNS['weapon']})s?(?: \+\d)?", re.I)
_PIECE = re.compile(r"(?:\([^()]{0,80}\)|[^,;\n.]|\.(?!\s|$))+")
_COUNT = re.compile(r"^(\d\d?) ?[x×]? (?=[a-z])| ?\(?(?<![a-z])[x×] ?(\d\d?)\)?$| \((\d\d?)\)$")
_OWN_LEVEL = re.compile(r" \((?:(\d)(?:st|nd|rd|th)(?:[- ]level)?|(?:level|lvl|l) ?(\d))\)")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '/-]){1,29}")
_POTION = re.compile(r"(?:an? )?(?:potions? of (.+)|(.+) potions?)")
_AMMUNITION = re.compile(r" (?:and|with|&|\+) (?:\d+ )?(?:arrows|bolts|bullets|quarrels|stones)$")
_SNEAK = re.compile(r"back-?stab [x×][2-9]|sneak attack \+?\d\d?d\d")
_CLIMB = re.compile(r"climb[a-z ]{0,20}:? (\d{1,3})%?")
MOST_MAGIC = 3
"""A greater plus, on a weapon with no dice, may well be its attack bonus."""


@dataclass(slots=True)
class Lists:
    attacks: Choices = field(default_factory=list)
    abilities: dict[str, Ability] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    """How many of each ability it lists."""
    slots: dict[int, int] = field(default_factory=dict)
    numbers: dict[str, Any] = field(default_factory=dict)
    traits: list[str] = field(default_factory=list)
    spell_dc: int | None = None
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, ability: Ability, count: int) -> None:
        self.abilities.setdefault(ability.name, ability)
        self.counts[ability.name] = self.counts.get(ability.name, 0) + count


def take_lists(text: str, base: Base) -> tuple[Lists, str]:
    """The lists, and the text without them."""
    reader = _ListReader(base)
    if slots := _SLOTS.search(text):
        reader.take_slots(slots[1])
        text = text.replace(slots[0], ";", 1)
    text = _TO_HIT.sub(lambda m: f"{m['bonus']} to hit ({m['damage']})", text)
    left, kept_from, last_end = [], 0, 0
    for start, end in _pieces(text):
        if reader.take(plain_signs(text[start:end]), text[last_end:start]):
            left.append(text[kept_from:start])
            kept_from = end
        last_end = end
    rest = re.sub(r"[ ,;.]*;[ ,;.]*", "; ", ";".join([*left, text[kept_from:]]))
    return reader.lists, rest.strip(" ,;\n")


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """Discord drops line breaks, so a label also begins a piece, and a figure ends one."""
    for piece in _PIECE.finditer(text):
        cuts = {
            *piece.span(),
            *(each.end() for each in _AFTER_DAMAGE.finditer(text, *piece.span())),
        }
        for label in _ANY_LABEL.finditer(text, *piece.span()):
            if text.count("(", piece.start(), label.start()) <= text.count(
                ")", piece.start(), label.start()
            ):
                cuts.add(label.start())
                if label["other"] and _WORD_AFTER_FIGURE.match(text, label.end()):
                    cuts.add(label.end())
        yield from pairwise(sorted(cuts))


class _ListReader:
    def __init__(self, base: Base) -> None:
        self.base, self.lists = base, Lists()
        self.book = _book_by_any_name(base)
        self.kind = ""
        """Of the list that is being read."""
        self.one_to_a_line = False
        self.has_spells = False
        self.spell_level: int | None = None

    def take_slots(self, text: str) -> None:
        self.lists.slots |= enumerate(map(int, re.findall(r"\d", text)), 1)

    def take(self, piece: str, gap: str) -> bool:
        """Returns whether all of the piece was used. `gap` is what came between it and the last."""
        if "." in gap or ("\n" in gap and not self.one_to_a_line):
            self.kind = ""
        if not piece:
            return False
        if self._take_attack_figure(piece.lower()):
            self.kind = ""
            return True
        if re.match(r"(?:attacks?|melee|ranged): ?[-+]?\d(?!\d* [a-z])", piece, re.I):
            self.kind = "routine"  # As in `Attacks: 3/2`, or `Melee: +1 sword +8 (1d8+4)`.
            return False
        item = self._after_labels(piece).strip(EDGES + "-")
        if not item:
            return True
        if self.kind == "routine":
            return False
        item = re.sub(r"^(?:and|&) (?:an? )?|^an? ", "", item)
        return (
            self._take_figure(item)
            or self._take_potion(item)
            or self._take_weapon(item)
            or self._take_spells(item)
        )

    def _after_labels(self, piece: str) -> str:
        if label := LIST_LABEL.match(piece):
            kind = next(kind for kind in _KINDS if label[kind])
            self.kind = "spells" if kind == "cantrips" else kind
            self.spell_level = 0 if kind == "cantrips" else None
            self.has_spells |= self.kind == "spells"
            if label["slots"] and kind == "spells":
                self.take_slots(label["slots"])
        elif self.has_spells and (label := _SPELL_LEVEL.match(piece)):
            self.kind, self.spell_level = "spells", int(label[1] or label[2])
            if label[3] and self.spell_level:
                self.lists.slots[self.spell_level] = int(label[3])
        elif _ROUTINE.match(piece):
            self.kind = "routine"
        elif _OTHER_LABEL.match(piece):
            self.kind = ""
        if label is None:
            return piece
        self.one_to_a_line = label.end() == len(piece)
        return piece[label.end() :]

    def _take_attack_figure(self, piece: str) -> bool:
        """A figure for all of its weapons or all of its spells."""
        if found := re.fullmatch(r"(attack|melee|ranged|missile)(?: attack)?:? ([-+]\d\d?)", piece):
            is_melee = found[1] in ("attack", "melee")
            self.lists.numbers["attack" if is_melee else "ranged"] = int(found[2])
        elif found := re.fullmatch(r"attacks:? ([1-8])", piece):
            self.lists.numbers["attacks"] = int(found[1])
        elif found := re.fullmatch(r"spell (?:save )?dc:? ([1-9]\d?)", piece):
            self.lists.spell_dc = int(found[1])
        elif found := re.fullmatch(r"spell attack(?: bonus)?:? [-+]\d\d?", piece):
            self.lists.notes.append(piece)
        return bool(found)

    def _take_figure(self, item: str) -> bool:
        if climb := _CLIMB.fullmatch(item.lower()):
            if game_of(self.base).percent_skills:
                self.lists.numbers["climb"] = int(climb[1])
                return True
        elif _SNEAK.fullmatch(item.lower()):
            self.lists.traits.append(item)
            return True
        return False

    def _take_potion(self, item: str) -> bool:
        text, count = _counted(item)
        named = _POTION.fullmatch(text)
        of = named[1] or named[2] if named else text
        if not ((named or self.kind == "potions") and _NAME.fullmatch(of)):
            return False
        if not named and _is_catalogued(of):
            return False
        name = f"potion of {of}"
        self.lists.add(self.book.get(_key(name)) or Ability(name=name, kind="potion"), count)
        return True

    def _take_weapon(self, item: str) -> bool:
        has_dice = bool(re.search(r"\b\d*d\d", item)) and not _OTHER_LABEL.match(item)
        if self.kind == "spells" and re.match(r"[^\d+]+ [a-z]", item, re.I) and "+" not in item:
            return False  # `ice knife` is a spell.
        if has_dice:
            return self._take_attack(self._after_last_spell(item))
        bare, _, remark = _counted(item)[0].partition(" (")
        if ammunition := _AMMUNITION.search(bare):
            bare, remark = bare[: ammunition.start()], ammunition[0]
        names = [singular(_counted(each)[0]) for each in re.split(r" (?:and|or|&) ", bare)]
        if not all(map(_is_catalogued, names)):
            if ammunition:
                item = bare
            if _WEAPON.fullmatch(item) or (self.kind == "weapons" and _NAME.fullmatch(item)):
                self.lists.warnings.append(f"I know no {item}. Give its damage, as in {item} 1d6.")
            return False
        self.lists.notes += [item] if remark else []
        self.lists.attacks += [[PrintedAttack(1, name)] for name in names]
        self.lists.warnings += [
            f"I read {name} as a magic weapon. If that is its attack bonus, give its damage too."
            for name in names
            if read_weapon(name).bonus > MOST_MAGIC
        ]
        return True

    def _after_last_spell(self, item: str) -> str:
        """With no line break, a list runs into the next line: `haste Dagger +2 (1d4)`."""
        for gap in re.finditer(" (?=[A-Z])", item) if self.kind == "spells" else ():
            if _key(item[: gap.start()]) in self.book and _is_catalogued(
                re.split(r" [+(]", item[gap.end() :])[0]
            ):
                self._take_spells(item[: gap.start()])
                self.kind = ""
                return item[gap.end() :]
        return item

    def _take_attack(self, item: str) -> bool:
        """Outside a list of weapons, dice may be those of anything: `second wind 1d10+5`."""
        name = re.split(r"[\d(+:]", re.sub(r"^\+\d ", "", item))[0].strip()
        if not (
            name and (self.kind == "weapons" or _is_catalogued(name) or _WEAPON.fullmatch(name))
        ):
            return False
        modern = game_of(self.base).stat_blocks != OLD or "to hit" in item
        self.lists.attacks += read_attacks(item.replace(":", ""), "", modern, self.lists.warnings)
        return True

    def _take_spells(self, item: str) -> bool:
        """Outside a list of spells, it takes only the book's, and a shield is no spell."""
        if self.kind != "spells":
            item = re.sub(r"^spells ", "", item, flags=re.I)
            known = self.book.get(_key(_counted(item)[0]))
            if self.kind or not (known and known.is_spell) or known.name == "shield":
                return False
        pair = item.split(" and ")
        if len(pair) == 2 and any(_key(each) in self.book for each in pair):
            return self._take_spells(pair[0]) and self._take_spells(pair[1])
        own = _OWN_LEVEL.search(item.lower())
        text, count = _counted(_OWN_LEVEL.sub("", item.lower()))
        name, level = fold(text), int(own[1] or own[2]) if own else self.spell_level
        if name == "none":
            return True
        if not (_key(name) in self.book or _NAME.fullmatch(name)):
            return False
        spell = self.book.get(_key(name)) or Ability(name=name)
        self.lists.add(spell if level is None else spell.but(level=level), count)
        return True


def _key(name: str) -> str:
    return fold(name).replace(" ", "")


@cache
def _book_by_any_name(base: Base) -> dict[str, Ability]:
    book = spell_book.spells(base)
    names = {name: name for name in book} | TABLE["spell_names"]
    return {_key(written): book[name] for written, name in names.items() if name in book}


def _counted(item: str) -> tuple[str, int]:
    """`2 darts`, `sleep x2` or `sleep (2)`."""
    text = item.lower()
    found = _COUNT.search(text)
    if not found:
        return text, 1
    return text.replace(found[0], "", 1).strip(), max(1, int(found[1] or found[2] or found[3]))


def _is_catalogued(name: str) -> bool:
    if not re.fullmatch(r"(?:\+\d )?[a-z' -]{3,34}(?: \+\d\d?)?", name, re.I):
        return False
    try:
        return is_catalogued(read_weapon(name))
    except Refusal:
        return False
