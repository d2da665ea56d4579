"""A character as people write one: `Ilse, Magic-User 5: AC 9, hp 13, dagger. Spells: sleep`.

Its class, scores and lists are taken out here, and what is left is read as any stat block is.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from bot.core.base_game import game_of
from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.reading.figures import SCORE_NAMES
from bot.core.reading.labels import D20, EDGES, OLD, TABLE, TELLTALE, Field, StatBlock, take_apart
from bot.core.reading.lists import LIST_LABEL, PATTERNS, Lists, take_lists
from bot.core.rules.checks import Base
from bot.core.state.abilities import MAX_ABILITIES, Ability
from bot.core.state.classes import class_called, class_choices, with_class
from bot.core.state.names import MAX_NAME
from bot.core.state.sheet import SCORES, Sheet, save_fields
from bot.core.systems.hit_points.abilities.slots import running_out
from bot.core.views.sheet import filled_text, slots_text
from bot.core.words import clip, listed, plural

_RACE, _LEVEL = PATTERNS["race"], r"(?:level|lvl|lv)\.?:? ?"
_ORDINAL = r"(?:st|nd|rd|th)[- ](?:level|lvl)"
_MONSTER = re.compile(PATTERNS["monster"], re.I)
_HIT_DICE = re.compile(r"\b(?:hd|hit dice)[:=]? ?(\d+|[½¼])", re.I)
_OWN_LEVEL = re.compile(rf"\b{_LEVEL}(\d{{1,3}})\b(?![:/])", re.I)
_OWN_RACE = re.compile(rf"\b(?:race|species): ?({_RACE})", re.I)
_SCORE = re.compile(
    rf"\b({SCORE_NAMES}):? ?(\d{{1,3}})\b(?: ?\([-+−]?\d\d?\)| [-+−]\d\b)?(?!/| [-+−]\d)", re.I
)
_UNREAD_SCORES = re.compile(PATTERNS["unread_scores"], re.I)
_SCORE_ROW = re.compile(r"\bstr\s+dex\s+con\b", re.I)
_SAVES = re.compile(rf"\b(?:saves?|saving throws?):? ((?:(?:{SCORE_NAMES}) ?[-+]\d+,? ?)+)", re.I)
_HURT = re.compile(r"\b(hp|hit points):? ?(\d{1,5}) ?/ ?(\d{1,5})\b", re.I)
_HP_LABEL = re.compile(r"\b(?:hp|hit points):? ?(?=\d)", re.I)
_CURRENT_HP = re.compile(r"\bcurrent (?:hp|hit points):? ?(\d{1,5})\b", re.I)
_RESPELLINGS = [
    (re.compile(written, re.I), plain) for written, plain in TABLE["respellings"]["rows"]
]
_DASH = re.compile(
    r"(?<!\d[snrt][tdh])(?<!level)(?<![,;] \d)(?<!spells: \d)"
    r"(?:(?<!d\d)(?<!d\d\d) [-–—] | [-–—] (?!\d\b(?! [a-z])))",
    re.I,
)
"""One that divides items, and is neither a minus sign nor after a spell level."""
_OWN_WORDS = re.compile(r"(.+?)(?:[,:(]| [-–—]) ?((?:[^\W\d]+[ -]){1,3})")
"""A name, and then a subclass or a race that the bot does not know: `Nix, Arcane Trickster`."""
_NAME_ENDS = re.compile(r"(?:[,:;(\n]| [-–—]|(?: is)? \b(?:the|an?))\s*$", re.I)


@dataclass(slots=True)
class Character:
    block: StatBlock
    """What is left for the reader of stat blocks."""
    lists: Lists
    numbers: dict[str, Any] = field(default_factory=dict)
    hp: int | None = None
    """Its hit points now, if it gives them as `22/30`."""
    saves: str = ""
    """Fifth edition's, as in `Str +7, Con +6`."""
    warnings: list[str] = field(default_factory=list)


class _Heading(NamedTuple):
    name: str
    classes: list[str]
    levels: list[int]
    race: str
    remark: str
    """Its class as written, if that says more than the sheet will."""
    body: str


def read_character(text: str, base: Base, has_level: bool) -> Character | None:
    """Of a text `without_markup`. None if it is a plain name, or a monster's block."""
    if _MONSTER.search(text):
        return None
    for written, plain in _RESPELLINGS:
        text = written.sub(plain, text)
    heading, hit_dice = _heading(text, has_level), _HIT_DICE.search(text)
    if hit_dice and not (heading and hit_dice[1] == str(sum(heading.levels))):
        return None
    if heading:
        text = f"{heading.name}:\n{heading.body}"
    elif not (TELLTALE.search(text) and LIST_LABEL.search(text)):
        return None
    name_ends = len(heading.name) + 2 if heading else _figures_begin(text)
    name, body = text[:name_ends], _DASH.sub("; ", text[name_ends:])

    numbers: dict[str, Any] = {}
    if (current := _CURRENT_HP.search(body)) and _HP_LABEL.search(_CURRENT_HP.sub("", body)):
        body = _HP_LABEL.sub(f"hp {current[1]}/", _CURRENT_HP.sub(";", body), 1)
    if hurt := _HURT.search(body):
        if int(hurt[2]) > int(hurt[3]):
            raise Refusal(f"“{hurt[0]}” gives it more than its maximum hit points.")
        body = body.replace(hurt[0], f"{hurt[1]} {hurt[3]}", 1)
    if saves := _SAVES.search(body):
        body = body.replace(saves[0], "; ", 1)
    if not _SCORE_ROW.search(body):
        typed = {score[:3].lower(): int(number) for score, number in _SCORE.findall(body)}
        numbers |= {score: typed[score[:3]] for score in SCORES if score[:3] in typed}
        body = _SCORE.sub(";", body)
    lists, body = take_lists(body, base)
    block = take_apart(name + body)
    if heading:
        block = block or StatBlock(OLD, heading.name, None, [Field("other", "", body)], False)
    if block is None:
        return None
    character = Character(block, lists, numbers, saves=saves[1] if saves else "")
    character.hp = int(hurt[2]) if hurt else None
    if unread := _UNREAD_SCORES.search(body):
        character.warnings.append(f"I took no score from “{unread[0]}”. Write each as in Dex 16.")
    if heading:
        _set_class(character, heading, base)
    return character


def _set_class(character: Character, heading: _Heading, base: Base) -> None:
    numbers, classes, levels = character.numbers, heading.classes, heading.levels
    if heading.remark:
        character.block.fields.insert(0, Field("other", "", heading.remark))
    if levels:
        # An old-school character rises in each of its classes at once.
        numbers["level"] = max(levels) if game_of(base).stat_blocks == OLD else sum(levels)
    numbers |= TABLE["races"].get(re.split("[ -]", heading.race.lower())[-1], {})
    if len(classes) > 1:
        character.warnings.append(
            "It has more than one class, so nothing is filled in. Give its attack and saves."
        )
    elif known := class_called(classes[0], base):
        numbers["character_class"] = known.name
    else:
        numbers["character_class"] = classes[0].lower()  # It may yet join a game that has it.
        character.warnings.append(
            f"The {base} base has no {classes[0].lower()}, so nothing is filled in. "
            f"It has {class_choices(base)}."
        )


@cache
def _class_phrases() -> list[re.Pattern[str]]:
    """The ways to write a class and level, the fullest first. They know every base's classes."""
    known = {name for base in HIT_POINT_BASES for name in game_of(base).classes}
    words = "|".join(map(re.escape, sorted((n for n in known if len(n) > 1), key=len)[::-1]))
    one = rf"(?:{words})(?![a-z-])(?: \([a-z ]{{3,30}}\))?"
    race = rf"(?:(?:{PATTERNS['adjective']}) )*(?:(?P<race>{_RACE}),? )?"
    who = rf"{race}(?P<classes>{one}(?:(?: ?\d\d?)? ?/ ?{one}){{0,3}})"
    levels = r"(?P<levels>\d{1,3}(?:/\d\d?){0,3})"
    forms = (
        rf"(?<!armor )(?<!armour )class(?: (?:and|&) level)?: ?{who}(?: {levels}\b)?",
        rf"{levels}{_ORDINAL} {who}",
        rf"{_LEVEL}{levels},? {who}",
        rf"{who},? \(?{levels}{_ORDINAL}\)?",
        rf"{who}(?:,? \(?{_LEVEL}| l| ?){levels}(?!\w| ?hp\b)",
        rf"(?:(?<=, )|(?<=\())(?P<race>)(?P<classes>[a-z]){levels}(?=[):,].)",
        rf"{who}(?P<levels>)(?=\s*(?:[,:;)\n]|$))",
    )
    return [re.compile(rf"(?<![\w'-]){form}", re.I) for form in forms]


def describes_character(line: str) -> bool:
    """Whether all that it gives is a class and level, a race or scores."""
    rest = _OWN_LEVEL.sub("", _OWN_RACE.sub("", _SCORE.sub("", line))).strip(EDGES)
    return not rest or any(each.fullmatch(rest) for each in _class_phrases())


def _figures_begin(text: str) -> int:
    found = (each.search(text) for each in (TELLTALE, LIST_LABEL))
    return min((each.start() for each in found if each), default=len(text))


def _heading(text: str, has_level: bool) -> _Heading | None:
    """A class is looked for before the figures, unless it has a label."""
    figures, head_ends = TELLTALE.search(text), _figures_begin(text)
    labelled, *phrases = _class_phrases()
    in_head = (each.search(text, 0, min(head_ends, 3 * MAX_NAME)) for each in phrases)
    found = labelled.search(text) or next(filter(None, in_head), None)
    if found is None or not (classes := _classes_in(found["classes"])):
        return None
    before, after = text[: found.start()], text[found.end() :]
    levels = [int(n) for n in re.findall(r"\d+", f"{found['classes']} {found['levels'] or ''}")]
    apart = bool(_NAME_ENDS.search(before) or found.re is labelled)
    phrase = found[0]
    if found.re is labelled:
        before, after = _labelled_name(before + "; " + after)
    elif not apart and levels and (own := _OWN_WORDS.fullmatch(before)):
        before, phrase, apart = own[1], own[2] + phrase, True
    elif before and re.match(rf"{_LEVEL}\d|\d+{_ORDINAL}", phrase, re.I):
        apart = True
    elif not (apart or (before and figures)) and phrase == f"{classes[0]} {found['levels']}":
        levels = []  # `Elf 2` and `Goblin Mage 1` are how a GM tells several apart.
    if not levels and (own := _OWN_LEVEL.search(LIST_LABEL.split(after)[0])):
        levels, after = [int(own[1])], after.replace(own[0], ";", 1)
    # With no level, `Thief` or `Guard Thief` is only a name.
    if not (levels or (apart and figures) or (has_level and (apart or not before))):
        return None
    name = _NAME_ENDS.sub("", _NAME_ENDS.sub("", before)).strip(EDGES)
    if not (name and (apart or found["race"])):
        rest_of_name = re.match(r"[^,:;(\n]*", after[: max(0, head_ends - found.end())])
        more = rest_of_name[0] if rest_of_name else ""
        name, after = (before + found[0] + more).strip(EDGES), after[len(more) :]
    race = found["race"] or (own[1] if (own := _OWN_RACE.search(after)) else "")
    says_more = len(classes) > 1 or re.search(
        rf"\(\D+\)|(?:{PATTERNS['adjective']}) ", phrase, re.I
    )
    is_kept = (says_more or found["race"] or phrase != found[0]) and phrase not in name
    if before.endswith("("):
        after = after.replace(")", ";", 1)
    return _Heading(
        name, classes, levels, race, phrase if is_kept else "", after.lstrip(EDGES + "\n")
    )


def _classes_in(text: str) -> list[str]:
    """Without their levels and subclasses. A single letter may stand for no class."""
    names = [re.sub(r"\d| \(.*\)", "", each).strip() for each in text.split("/")]
    return [each for each in names if any(class_called(each, base) for base in HIT_POINT_BASES)]


def _labelled_name(text: str) -> tuple[str, str]:
    """The name and the rest, of a sheet such as `Name: Osric Race: Dwarf Level: 5`."""
    text = re.sub(r"^(?:character )?name: ?", "", text, flags=re.I)
    ends = re.search(rf"[,;:\n]| \w+:|{TELLTALE.pattern}", text, re.I)
    cut = ends.start() if ends else len(text)
    return text[:cut], text[cut:]


def with_listed(sheet: Sheet, character: Character, given: dict[str, Any], base: Base) -> Sheet:
    """With what its class fills in, and then its spells, which may have slots to spend."""
    lists, saves = character.lists, save_fields(base)
    if lists.slots:
        slots = [lists.slots.get(level, 0) for level in range(1, max(lists.slots) + 1)]
        usual = with_class(sheet, Sheet(), given, base).slots
        if game_of(base).stat_blocks == D20 and usual and len(slots) == len(usual) + 1:
            slots = slots[1:]  # That game's lists begin at level 0, which has no limit here.
        sheet = changed(sheet, {"slots": slots})
    if "save" in given and "save" in saves:
        given = given | dict.fromkeys(saves, given["save"])  # One number stands for them all.
    # Those of the class's abilities that it lists stay the class's.
    sheet = with_class(sheet, Sheet(), given, base)
    held = {each.name for each in sheet.abilities}
    new = [
        _as_listed(sheet, ability, lists)
        for name, ability in lists.abilities.items()
        if name not in held
    ]
    if len(held) + len(new) > MAX_ABILITIES:
        raise Refusal(
            f"A sheet holds {MAX_ABILITIES} spells, potions and powers, and this would have "
            f"{len(held) + len(new)}. Leave out those that it won't use in a fight."
        )
    return with_class(sheet.but(abilities=(*sheet.abilities, *new)), sheet, {})


def _as_listed(sheet: Sheet, ability: Ability, lists: Lists) -> Ability:
    count = lists.counts[ability.name]
    if ability.kind == "potion":
        return changed(ability, {"uses": count})
    if ability.save and lists.spell_dc:
        ability = ability.but(dc=lists.spell_dc)
    return running_out(sheet, ability, min(count, 99))


def describe_character(sheet: Sheet, character: Character) -> list[tuple[str, str]]:
    """Lines for the card that says how it was read."""
    own = [each for each in sheet.abilities if each.name in character.lists.abilities]
    potions = [f"{each.name} ×{each.uses}" for each in own if each.kind == "potion"]
    spells = [_spell_text(each) for each in own if each.is_spell]
    names_only = listed((each.name for each in own if each.needs_ruling), MAX_ABILITIES)
    lines = [
        ("Filled in", filled_text(sheet)),
        ("Given", slots_text(sheet.slots) if character.lists.slots else ""),
        ("Spell DC", str(character.lists.spell_dc or "")),
        ("Spells", "; ".join(spells)),
        ("Potions", ", ".join(potions)),
        ("Kept as names", names_only and f"{names_only}, for the GM to rule on"),
    ]
    return [(label, clip(text, 1000)) for label, text in lines if text]


def _spell_text(spell: Ability) -> str:
    if spell.uses:
        return f"{spell.name}, {plural(spell.uses, 'use')}"
    if spell.level:
        return f"{spell.name}, a level {spell.level} slot"
    return f"{spell.name}, at will"
