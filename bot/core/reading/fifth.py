"""The traits and actions of a fifth-edition block, which are sentences under headings."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.core.reading.arms import CONDITIONAL, PrintedArms
from bot.core.reading.attacks import UNKNOWN_RANGE, Choices, PrintedAttack, singular
from bot.core.reading.powers import AMOUNT, TYPES, read_power, read_rider

_SECTION = r"(?:Bonus |Legendary |Lair |Mythic )?Actions|Reactions|Traits"
_SECTIONS = re.compile(rf"\b({_SECTION}|{_SECTION.upper()})\b:?(?= [A-Z])")
_WORD = r"[A-Z][\w'/-]{0,25}"
_LIMIT = r"( \([^()]{1,80}\))?"
_BEFORE_AN_ATTACK = r"[.:](?= (?:Melee|Ranged) )"
_TITLE = re.compile(
    r"(?:^|(?<=[.)\d] )|(?<=damage )|(?<=weapons: ))"
    r"(?!(?:Hit|Miss|(?:First |Second )?Failure|Success|DC|XP|Melee|Ranged)\b)(\+\d )?"
    rf"({_WORD}(?:,? (?:{_WORD}|of|the|and|or|with|in|\+\d)){{0,5}}"
    rf"|{_WORD}(?: [a-z]+){{1,2}}(?={_BEFORE_AN_ATTACK}))"
    rf"{_LIMIT}(?:\.(?= [A-Z(])|{_BEFORE_AN_ATTACK}|:(?= The))"
)
_ATTACK = re.compile(
    r"(melee or ranged|melee|ranged)(?: weapon| spell)? attack(?: roll)?[:.]? ?([-+] ?\d{1,2})",
    re.I,
)
_AMOUNT = rf"(?:\d{{0,3}} ?\( ?({AMOUNT}) ?\)|({AMOUNT}))"
_HIT = re.compile(rf"(?:the target takes )?{_AMOUNT}(?: ({TYPES}))?(?: damage)?(?![\w-])", re.I)
_PLUS = re.compile(rf",? (?:plus|and) {_AMOUNT} ({TYPES})(?: or \w+)? damage", re.I)
_USUAL_AIM = re.compile(
    r"to hit|reach 5 (?:ft|feet)\.?(?: or\b)?|range \d+(?:/\d+)? (?:ft|feet)"
    r"|one (?:target|creature)(?=\.|$)"
)
_NUMBERS = {"a": 1, "once": 1, "twice": 2} | {
    word: n
    for n, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
    )
}
_NUMBER = re.compile(rf"\b({'|'.join(_NUMBERS)}|\d)\b")


def _entries(prose: str) -> Iterator[tuple[str, str, str]]:
    """The section, title and text of each. What has no title has an empty one."""
    parts = ["Traits", *_SECTIONS.split(prose)]
    for section, text in zip(parts[::2], map(str.strip, parts[1::2]), strict=True):
        titles = list(_TITLE.finditer(text))
        ends = [*(each.start() for each in titles), len(text)]
        yield section.lower(), "", text[: ends[0]].strip()
        for title, end in zip(titles, ends[1:], strict=True):
            name = (title[1] or "") + title[2]
            yield section.lower(), name, f"{title[3] or ''}{text[title.end() : end]}".strip()


def _attack(name: str, text: str, found: re.Match[str]) -> tuple[list[PrintedAttack], str, str]:
    """In melee, at range or both. Then what else its text says, before the damage and after."""
    aim, rest = (*re.split(r"\bHit[:.] ?", text[found.end() :], maxsplit=1), "")[:2]
    damage = ""
    if hit := _HIT.match(rest):
        damage, rest = f"{hit[1] or hit[2]} {hit[3] or 'bludgeoning'} damage", rest[hit.end() :]
        # Extra dice may come after the damage for two hands: `, or 8 (1d10+3) ..., plus 3 (1d6)`.
        for plus in _PLUS.finditer(re.split(r"\. |must| if the attack", rest)[0]):
            extra = f" plus {plus[1] or plus[2]} {plus[3]}"
            if extra not in damage and not CONDITIONAL.match(rest.partition(plus[0])[2]):
                damage, rest = damage + extra, rest.replace(plus[0], "", 1)
    feet = re.search(r"range (\d{1,4})(?: ?(?:ft\.?)? ?/ ?(\d{1,4}))?", aim)
    short = int(feet[1]) if feet else 0
    reach = max(short, int(feet[2] or 0)) if feet else UNKNOWN_RANGE
    melee = PrintedAttack(1, name, damage, (int(found[2].replace(" ", "")),), 0, short_range=short)
    attacks = {
        "melee": [melee],
        "ranged": [replace(melee, range=reach)],
    }.get(found[1].lower(), [melee, melee.thrown(reach)])
    return attacks, _USUAL_AIM.sub("", aim).strip(" .,"), rest.strip(" .,")


def _named_in(text: str, attacks: list[PrintedAttack]) -> list[PrintedAttack]:
    """In the order of the text. A whole name counts before one word of a name."""
    for part in (slice(None), slice(-1, None), slice(1)):
        places = {}
        for attack in attacks:
            stem = singular(" ".join(attack.name.lower().split()[part])).removesuffix("f")
            if found := re.search(rf"\b{re.escape(stem)}", text):
                places[attack] = found.start()
        if places:
            return sorted(places, key=places.__getitem__)
    return []


def _routines(text: str, attacks: list[PrintedAttack]) -> tuple[Choices, bool]:
    """Of one alternative, such as `three attacks: one with its bite and two with its claws`.

    The second value is whether they add up to the number that it states.
    """
    text, _, limited = text.partition("only one of which")
    attacks = [each for each in attacks if each not in _named_in(limited, attacks)]
    _, *parts = _NUMBER.split(text)
    counted = [
        (_NUMBERS.get(word) or int(word), _named_in(words, attacks), words)
        for word, words in zip(parts[::2], parts[1::2], strict=True)
    ]
    named = [(count, options) for count, options, _ in counted if options]
    if not counted or not (named or "attack" in text):
        return [], False
    total, first_named, words = counted[0]
    if len(named) == 1 and (first_named or named[0][0] == total):
        return [[replace(each, count=named[0][0])] for each in named[0][1]], True
    if named:
        routine = [replace(options[0], count=count) for count, options in named]
        return [routine], bool(first_named) or total == sum(count for count, _ in named)
    fitting = [each for each in attacks if ("ranged" if not each.range else "melee") not in words]
    return [[replace(each, count=total)] for each in fitting], len(counted) == 1


def _multiattack(text: str, attacks: list[PrintedAttack], arms: PrintedArms) -> Choices:
    choices: Choices = []
    sentences = [each for each in text.lower().split(". ") if re.search("makes?|attacks", each)]
    sure = bool(sentences)
    for number, sentence in enumerate(sentences):
        if number and not re.match("or |alternatively|in ", sentence):
            sure = sure and "make" not in sentence
            continue
        sentence = re.sub(r"^.{0,120}?\b(?:makes?|attacks(?= twice| once| three))\b", "", sentence)
        for alternative in re.split(rf"\bor (?:it )?(?:makes )?(?={_NUMBER.pattern})", sentence)[
            ::2
        ]:
            routines, adds_up = _routines(alternative, attacks)
            choices += routines
            sure = sure and adds_up
    if not (sure and choices) or "as many" in text:
        arms.warnings.append("I could not follow all of its Multiattack. Check the routines.")
    else:
        arms.understood.append(sentences[0])
    return choices


def read_actions(prose: str, arms: PrintedArms) -> list[str]:
    """Gives `arms` the attacks and powers, and returns the rest, to be kept as notes."""
    attacks: list[PrintedAttack] = []
    multiattack, notes = "", []
    rests: dict[str, str] = {}
    thrown: dict[str, PrintedAttack] = {}
    shared = ""  # The recharge of several breaths under one title.
    for section, name, text in _entries(prose):
        whole = f"{name}. {text}" if name else text
        if section not in ("traits", "actions"):
            notes.append(whole if name else f"{section.capitalize()}: {text}")
            if section == "bonus actions" and name:
                arms.add_power(read_power(name, text, bonus_action=True), text)
        elif name.lower() == "multiattack":
            multiattack = multiattack or text
            notes.insert(0, whole)
        elif found := _ATTACK.search(text):
            (attack, *at_range), aim, rest = _attack(name or "weapon", text, found)
            attacks += [attack, *at_range]
            rests |= {each.name: rest for each in (attack, *at_range)}
            if at_range:
                thrown[attack.name] = at_range[0]
            if besides := ", ".join(filter(None, (text[: found.start()].strip(), aim, rest))):
                notes.append(f"{name}: {besides}")
            if len(_ATTACK.findall(text)) > 1:
                arms.warnings.append(f"An attack after {attack.name} is only a note.")
        else:
            notes.append(whole)
            if name.startswith("Breath Weapon"):
                shared = text.partition(")")[0]
            elif name.endswith(" Breath") and not text.startswith("("):
                text = f"{shared}) {text}"
            if (section == "actions" or attacks) and name:
                arms.add_power(read_power(name, text), text)
    routines = _multiattack(multiattack, attacks, arms) if multiattack else []
    routines += [
        [replace(thrown[each.name], count=each.count) for each in routine]
        for routine in routines
        if all(each.name in thrown for each in routine)
    ]
    used = {attack.name for routine in routines for attack in routine}
    arms.take(routines + [[each] for each in attacks if each.name not in used])
    for name, rest in rests.items():
        weapon = arms.weapon_names.get(name)
        if weapon and re.search(r"saving throw|DC \d|condition", rest, re.I):
            arms.add_power(read_rider(f"{weapon} effect", rest, [weapon]), rest)
    return [each for each in notes if each]
