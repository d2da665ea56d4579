"""The traits that we have rules for, picked out of a block's lists and sentences."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from bot.core.errors import Refusal
from bot.core.reading.labels import TABLE
from bot.core.reading.powers import TYPES
from bot.core.rules.damage_types import DAMAGE_TYPES, MATERIAL_WORDS, PHYSICAL
from bot.core.rules.traits import MAX_TRAITS, Trait, TraitKind, read_traits

_BYPASS = "|".join(sorted([*MATERIAL_WORDS, *DAMAGE_TYPES], key=len, reverse=True))
_REDUCTION = re.compile(
    r"\b(?:dr|damage reduction) ([1-9]\d{0,2}) ?/ ?((?:cold iron|\+?\w+|-|$)"
    r"(?: (?:and|or) (?:cold iron|\w+)){0,3})"
)
_REGENERATION = re.compile(
    r"\bregenerat(?:ion|es?) \(?([1-9]\d?)\b(?: ?hp)?(?: ?\(([^()]{1,80})\))?"
    r"|\bregeneration[.:][^.]{0,60}?(?:re)?gain(?:s|ing)? ([1-9]\d?) ?(?:hit points?|hp)"
    r"[^.]{0,120}\.?([^.]{0,160})"
)
_STOPS_REGENERATION = re.compile(
    rf"\b((?:{_BYPASS})(?:(?:,|,? and|,? or) (?:{_BYPASS})){{0,4}})(?: weapons| damage)?:? "
    r"(?:deals? (?:normal|lethal) damage"
    r"|(?:cannot|can't|does not) (?:be )?regenerat\w+(?: damage)?)"
)
_AS_TYPED = re.compile(
    r"\bfast healing [1-9]\d?|\bsneak attack \+?\d\d?d\d\d?|\bbackstab \(?[x×]\d"
    r"|\bevasion\b|\bincorporeal(?= traits|[,;]|$)"
)
_ONLY_MAGIC = re.compile(
    r"(?:(?:hit|harmed|damaged) only|only (?:be )?(?:hit|harmed|damaged)) by"
    r"[^.;]{0,30}?(?:magic|\+\d)"
    r"|(?:\+\d(?: or better)?|magic(?:al)?) weapons? (?:needed |required )?to hit"
    r"|mundane damage immunity[^;]{0,70}"
)
_LIST = re.compile(
    r"\b(immun|resist|vulnerab)[a-z]* to ((?:(?!immun|resist|vulnerab)[^;.:]){1,200})"
)
_LIST_KINDS = {"immun": "immune", "resist": "resist", "vulnerab": "vulnerable"}
_NONMAGICAL = re.compile(
    r"(?:bludgeoning|piercing|slashing|damage from)[^;]{0,60}?(?:non-?magical|magic weapons)[^;]*"
)


@lru_cache(maxsize=1024)
def _traits(text: str) -> tuple[Trait, ...]:
    try:
        return read_traits(text)
    except Refusal:
        return ()


@dataclass(slots=True)
class Specials:
    found: list[Trait] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    understood: list[str] = field(default_factory=list)
    """The text that the traits were read from."""

    def add(self, typed: str) -> bool:
        self.found += _traits(typed)
        return bool(_traits(typed))

    def take_list(self, kind: str, text: str) -> str:
        """What it is `immune` or `vulnerable` to, or can `resist`. Returns what has no rule."""
        text, left = text.lower(), []
        if weapons := _NONMAGICAL.search(text):
            text = text.replace(weapons[0], "")
            self.understood += PHYSICAL
            harmful = " or ".join(["magic", *re.findall("silver|adamantine", weapons[0])])
            types = " and ".join(each for each in PHYSICAL if each in weapons[0])
            if kind == "immune":
                self.add(f"harmed only by {harmful}")
            elif kind == "resist" and types and re.search("non-?magical", weapons[0]):
                self.add(f"resist {types} except {harmful}")
            else:
                left.append(weapons[0])
                self.warnings.append("What it resists depends on the weapon, which is only a note.")
        for item in re.split(r"[,;](?![^()]*\))|\b(?:and|or)\b(?![^()]*\))", text):
            item = item.strip(" .")
            several = TABLE["immunities"].get(item.removesuffix(" effects"))
            # Being immune to the condition alone would be read as immunity to the damage too.
            if item == "poisoned" and re.search(r"poison\b", text + self._immune_to()):
                self.understood.append(item)
                continue
            if item and (item == "poisoned" or not self.add(f"{kind} {several or item}")):
                left.append(item)
            else:
                self.understood.append(item)
        return ", ".join(left)

    def _immune_to(self) -> str:
        immunities = (each.words for each in self.found if each.kind is TraitKind.IMMUNE)
        return "".join(f" {word}" for words in immunities for word in words)

    def search_sentences(self, texts: list[str]) -> None:
        """For the traits that may be stated anywhere in a block."""
        texts = [each.lower() for each in texts]
        apart = [found for text in texts for found in _STOPS_REGENERATION.finditer(text)]
        for text in texts:
            if found := _REGENERATION.search(text):
                named = " ".join([found[2] or found[4] or "", *(each[1] for each in apart)])
                stops = re.findall(rf"\b(?:{_BYPASS})\b", named)
                unless = f" stopped by {' or '.join(stops)}" if stops else ""
                self.add(f"regeneration {found[1] or found[3]}{unless}")
                self.understood += [found[0], *(each[0] for each in apart), "regeneration"]
            if found := _ONLY_MAGIC.search(text):
                silver = re.search(r"silver(?:ed)?(?: weapons)?(?:,| or| and)|or silver", text)
                self.add("harmed only by silver or magic" if silver else "harmed only by magic")
                self.understood.append(found[0])

    def search_list(self, text: str) -> None:
        """A list of its own qualities. Prose also tells what others are immune to."""
        text = text.lower()
        # Hero Lab lists several under one label: `DR 10/good, 10/silver`.
        reductions = re.sub(r"\bdr \d[^;]*", lambda m: re.sub(r", (?=\d+/)", "; dr ", m[0]), text)
        for amount, words in _REDUCTION.findall(reductions):
            self._reduction(amount, re.sub(r"\+\d", "magic", words) or "-")
            self.understood.append(f"damage reduction {amount}")
        if only := re.search(rf"immune to all but ({TYPES}) weapons", text):
            self.add(f"harmed only by {only[1]}")
            self.understood.append(only[0])
        for typed in _AS_TYPED.findall(text):
            self.add(typed)
            self.understood.append(typed)
        if turning := re.search(r"\+(\d) turn resistance|turn resistance \+(\d)", text):
            self.add(f"turn resistance {turning[1] or turning[2]}")
            self.understood.append(turning[0])
        for found in _LIST.finditer(text):
            kind, items = found.groups()
            if kind != "resist" or re.match(rf"(?:{TYPES})\b", items):
                left = self.take_list(
                    _LIST_KINDS[kind], _shared_amount(items) if kind == "resist" else items
                )
                # The list runs on into other qualities, so only its first item must have a rule.
                first = items.partition(",")[0]
                if not (left and left.partition(",")[0] in first):
                    self.understood.append(found[0].partition(",")[0])
        for name, several in TABLE["immunities"].items():
            if name.endswith("traits") and name in text:
                self.add(f"immune {several}")

    def _reduction(self, amount: str, words: str) -> None:
        if not self.add(f"DR {amount}/{words}"):
            known = [] if " and " in words else re.findall(rf"\b(?:{_BYPASS})\b", words)
            taken = f"DR {amount}/{' or '.join(known) or '-'}"
            self.add(taken)
            self.warnings.append(f"DR {amount}/{words} has no rule, so I took it as {taken}.")

    def traits(self) -> tuple[Trait, ...]:
        """With those that differ only in their words made one."""
        merged: dict[tuple[TraitKind, int, tuple[str, ...]], Trait] = {}
        for trait in self.found:
            key = (
                trait.kind,
                trait.amount,
                trait.words if trait.kind is TraitKind.REDUCTION else trait.unless,
            )
            words = (*merged.get(key, trait).words, *trait.words)
            merged[key] = trait.but(words=tuple(dict.fromkeys(words)))
        for trait in merged.values():
            if trait.kind is TraitKind.REGENERATION and not trait.words:
                self.warnings.append("I found nothing that stops its regeneration.")
        return tuple(merged.values())[:MAX_TRAITS]


def _shared_amount(items: str) -> str:
    """`cold and fire 10` is 10 of each."""
    amount = re.search(rf"(?:{TYPES}) (\d+)", items)
    return re.sub(rf"\b({TYPES})\b(?! \d)", rf"\1 {amount[1]}", items) if amount else items
