"""What is special about a creature's body or training, and how it is typed."""

import re
from enum import StrEnum

from pydantic import Field

import data
from bot.core.errors import Refusal
from bot.core.model import Frozen
from bot.core.rules.damage_types import DAMAGE_TYPES, MATERIAL_WORDS
from bot.core.rules.weapons import Amount
from bot.core.words import clip, fold, listed

MAX_TRAITS = 20
CRITICALS, SNEAK_ATTACKS = "criticals", "sneak attacks"
_IMMUNITIES = data.load("immunities")


class TraitKind(StrEnum):
    REGENERATION = "regeneration"
    """`amount` a round, unless damage of a type in `words` has stopped it."""
    FAST_HEALING = "fast healing"
    RESIST = "resist"
    """`amount` comes off damage of the types in `words`. With no amount, half does."""
    IMMUNE = "immune"
    VULNERABLE = "vulnerable"
    REDUCTION = "DR"
    """`amount` comes off a weapon's damage, unless the weapon is one of `words`."""
    HARMED_ONLY = "harmed only by"
    BACKSTAB = "backstab"
    """Damage times `amount`."""
    SNEAK_ATTACK = "sneak attack"
    """`dice` more damage."""
    PACK_TACTICS = "pack tactics"
    """Advantage on attacks at a foe whom an ally is beside."""
    MAGIC_RESISTANCE = "magic resistance"
    """Advantage on saves against spells."""
    EVASION = "evasion"
    """No damage, in place of half, from what it saves against by getting out of the way."""
    INCORPOREAL = "incorporeal"
    """Half of the hits on it miss after all."""
    IMPROVED_INITIATIVE = "improved initiative"
    """`amount` is added to its d20 for initiative, in ordinary rounds."""
    TURN_RESISTANCE = "turn resistance"
    """`amount` is added to its Hit Dice against a turning check."""


class Trait(Frozen):
    kind: TraitKind
    amount: int = Field(default=0, ge=0, le=1000)
    words: tuple[str, ...] = Field(default=(), max_length=30)
    """Damage types, materials, or rows of data/immunities.toml."""
    needs_all: bool = False
    """A weapon must be every one of `words`, as in `DR 10/silver and magic`."""
    dice: Amount = "0"
    unless: tuple[str, ...] = Field(default=(), max_length=30)
    """What gets past a resistance, as in `resist slashing except magic`."""


_TYPES = {word: kind.value for word, kind in DAMAGE_TYPES.items()}
_BYPASSES = _TYPES | MATERIAL_WORDS
_IMMUNE_TO = _TYPES | {
    word: name
    for name, row in _IMMUNITIES.items()
    for word in (name, *row.get("stops", ()), *row.get("also", ()))
}
_N = r"(?P<amount>[1-9]\d{0,2})"
_FORMS: tuple[tuple[TraitKind, str, dict[str, str]], ...] = (
    (
        TraitKind.REGENERATION,
        rf"regen(?:erat(?:ion|es?))? {_N}"
        r"(?:(?: ?/ ?| (?:stopped by|except|unless) | )(?P<words>.+))?",
        _BYPASSES,
    ),
    (TraitKind.FAST_HEALING, rf"fast healing {_N}", {}),
    (
        TraitKind.RESIST,
        rf"resist(?:s|ant|ance)?(?: to)? (?P<words>\D+?)(?: {_N}| half)?"
        r"(?: except (?P<unless>.+))?",
        _TYPES,
    ),
    (TraitKind.IMMUNE, r"immun(?:e|ity|ities)(?: to)? (?P<words>.+)", _IMMUNE_TO),
    (TraitKind.VULNERABLE, r"vulnerab(?:le|ility)(?: to)? (?P<words>.+)", _TYPES),
    (
        TraitKind.REDUCTION,
        rf"(?:dr|damage reduction) {_N}(?: ?/ ?(?:[-–—−]|(?P<words>.+)))?",
        _BYPASSES,
    ),
    (
        TraitKind.HARMED_ONLY,
        r"(?:(?:harmed|hit) only|only (?:harmed|hit)) by (?P<words>.+)",
        _BYPASSES,
    ),
    (TraitKind.BACKSTAB, r"back-?stab(?: [x×]?(?P<amount>[2-9]))?", {}),
    (TraitKind.SNEAK_ATTACK, r"sneak attack(?: \+?(?P<dice>\d{1,2}d\d{1,2}))?", {}),
    (TraitKind.PACK_TACTICS, "pack tactics", {}),
    (TraitKind.MAGIC_RESISTANCE, "magic resistance", {}),
    (TraitKind.EVASION, "evasion", {}),
    (TraitKind.INCORPOREAL, "incorporeal", {}),
    (TraitKind.IMPROVED_INITIATIVE, rf"improved initiative \+?{_N}", {}),
    (TraitKind.TURN_RESISTANCE, rf"turn resistance \+?{_N}", {}),
)
_EXAMPLES = (
    "regeneration 3 stopped by fire or acid, fast healing 2, resist fire 10, resist cold, immune "
    "poison, vulnerable cold, DR 10/silver, harmed only by magic, backstab x2, sneak attack 2d6, "
    "pack tactics, magic resistance, evasion, incorporeal, improved initiative 4, "
    "turn resistance 2"
)


def _words(text: str, known: dict[str, str], kind: TraitKind) -> tuple[str, ...]:
    typed = re.split(r" (?:and|or) | ?/ ?", re.sub(r" (?:weapons?|damage|effects)\b", "", text))
    for word in typed:
        if word not in known:
            choices = listed(dict.fromkeys(known.values()), 40, "or")
            raise Refusal(f"“{kind}” can't take “{clip(word, 40)}”. It takes {choices}.")
    return tuple(dict.fromkeys(known[word] for word in typed))


def _read_trait(text: str) -> Trait | None:
    for kind, form, known in _FORMS:
        if found := re.fullmatch(form, text):
            parts = found.groupdict()
            words = parts.get("words") or ""
            return Trait(
                kind=kind,
                amount=int(parts.get("amount") or (2 if kind is TraitKind.BACKSTAB else 0)),
                words=_words(words, known, kind) if words else (),
                unless=_words(parts["unless"], _BYPASSES, kind) if parts.get("unless") else (),
                needs_all=kind is TraitKind.REDUCTION and " and " in words,
                dice=parts.get("dice") or ("1d6" if kind is TraitKind.SNEAK_ATTACK else "0"),
            )
    return None


def read_traits(text: str) -> tuple[Trait, ...]:
    """`regeneration 3, immune poison, sleep, DR 10/silver`. A bare word continues a list."""
    traits: list[Trait] = []
    for piece in re.split(r"[,;\n]", re.sub(r"[():]", " ", text)):
        piece = re.sub(r"^(?:and|or) ", "", fold(piece))
        if piece in ("", "none"):
            continue
        trait = _read_trait(piece)
        first_word = re.split(r" and | or | \d", piece)[0]
        if not trait and traits and traits[-1].words and first_word in _IMMUNE_TO | _BYPASSES:
            last = traits[-1]
            if re.search(r"\d", piece):
                trait = _read_trait(fold(f"{last.kind} {piece}"))
            else:
                known = next(known for kind, _, known in _FORMS if kind is last.kind)
                words = (*traits.pop().words, *_words(piece, known, last.kind))
                trait = last.but(words=tuple(dict.fromkeys(words)))
        if trait is None:
            raise Refusal(
                f"“{clip(piece, 40)}” is not a trait that the bot can apply, so keep it in the "
                f"sheet's notes. Traits are written like these: {_EXAMPLES}."
            )
        traits.append(trait)
    return tuple(dict.fromkeys(traits))


def write_trait(trait: Trait) -> str:
    kind, amount = trait.kind, trait.amount
    any_of, all_of = " or ".join(trait.words), " and ".join(trait.words)
    match kind:
        case TraitKind.REGENERATION if trait.words:
            return f"{kind} {amount} stopped by {any_of}"
        case TraitKind.REDUCTION:
            return f"{kind} {amount}/{(all_of if trait.needs_all else any_of) or '-'}"
        case TraitKind.HARMED_ONLY:
            return f"{kind} {any_of}"
        case TraitKind.BACKSTAB:
            return f"{kind} x{amount}"
        case TraitKind.SNEAK_ATTACK:
            return f"{kind} {trait.dice}"
    unless = f"except {' or '.join(trait.unless)}" if trait.unless else ""
    return " ".join(str(part) for part in (kind, all_of, amount, unless) if part)


def write_traits(traits: tuple[Trait, ...]) -> str:
    """The text that `read_traits` turns back into these."""
    return ", ".join(map(write_trait, traits))


def trait_of(traits: tuple[Trait, ...], kind: TraitKind) -> Trait | None:
    return next((each for each in traits if each.kind is kind), None)


def is_immune(traits: tuple[Trait, ...], name: str) -> bool:
    """To a damage type, a condition, `CRITICALS` or `SNEAK_ATTACKS`."""
    return any(
        name == word or name in _IMMUNITIES.get(word, {}).get("stops", ())
        for trait in traits
        if trait.kind is TraitKind.IMMUNE
        for word in trait.words
    )
