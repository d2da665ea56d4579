"""A stat block cut into its name and its labelled fields, by the table in data/stat_blocks.toml."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import data
from bot.core.errors import Refusal
from bot.core.rules.sizes import Size
from bot.core.state.names import MAX_NAME
from bot.core.words import without_colour_codes, without_direction_controls

TABLE = data.load("stat_blocks")
OLD, D20, FIFTH, SHADOWDARK = "old", "d20", "fifth", "shadowdark"
EDGES = " ,;:.|*"

_SIGNS = str.maketrans("−–—\u2011\u2010\u2012’\u2032”\u2033", "------''\"\"")
_PRINT = str.maketrans(
    {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl", "\u2044": "/", "•": " "}
    | {"\uf0d7": "×", "\uf0b4": "×"}  # As a PDF's symbol font has it.
    | dict.fromkeys("\u00ad\u200b\ufeff\\")
    | {chr(code): " " for code in range(32) if chr(code) != "\n"}
)
_MARKUP = re.compile(
    r"</?[a-z]{1,6} ?/?>|&nbsp;|:?[-=_]{3,}:?|:-+:|::|`|\{\{\S*|\}\}"
    r"|(?<!\S)(?:#+(?= )(?! (?i:at[tk]?\b|attacks|of ))|>+)|^ ?[-+] (?=[*A-Z])| - (?=\*\*)"
    r"|(?<![^\W_])_+|_+(?![^\W_])",
    re.M,
)
_LINK = re.compile(r"\[([^\[\]\n]{1,80})\]\((?:https?:|[#/])[^()\s]*\)")
_EMPHASIS = re.compile(r"\*(?:(?<!\d\*)|(?!\d))(?:(?<![a-z]\*)|(?! \(|, [A-Z]))")
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])")
_LIGATURE_GAP = re.compile(r"(ﬁ|ﬂ|\bf[il]|\bRefl) (?=[a-z])")
_FAMILIES = {name: re.compile(sign) for name, sign in TABLE["families"].items()}
LABELS = {
    family: re.compile(
        r"(?<![\w#])(?=[a-z#%])(?:"
        + "|".join(f"(?P<{key}>{words})" for key, words in labels.items()).replace("\n", "")
        + r")(?![^\W\d])\.?[:=]? ?"
    )
    for family, labels in TABLE["labels"].items()
}
TELLTALE = re.compile(r"\b(?:[ad]?ac|hd|hp|armou?r class|hit dice|hit points)[:=]? ?[-\d½¼]", re.I)
_FIGURE = re.compile(r"[-+\d½¼.]|by |weapon|d\d")
_TAKE_WORDS = ("other", "special", "save", "size", "attacks")
_FIRST_LABEL = re.compile("ac\\b|armo|h[dp]|hit |init|size|speed|cr|xp|challenge|defense ")
_SIZES = "|".join(Size)
KIND = re.compile(
    rf"(?:\b(?:(?:always|usually|often) )?(?:[LNC][GNE]|N) )?\b({_SIZES})(?:-sized?)?"
    rf"(?: or (?:{_SIZES}))? (swarm of \w+ \w+|aberration|animal|beast|celestial|construct|dragon"
    r"|elemental|fey|fiend|giant|humanoid|magical beast|monstro\w+(?: humanoid)?"
    r"|ooze|outsider|plant|undead"
    r"|vermin|shapechanger)\b",
    re.I,
)
"""The line of size and type: `NE Large aberration`."""
_SENTENCE = re.compile(r"\n(?=[A-Z▶][^\n]{0,60}?(?: [a-z]+,?){5})")
_COUNT = re.compile(r"(\d{1,6}) ?[x×]? (?P<a>.+)|(?P<b>.+?) ?(?:\((\d{1,6})\)| [x×] ?(\d{1,6}))")
_SECOND_CREATURE = {
    OLD: re.compile(r"\b(?:ac|armou?r class)[:=]? ?-?\d.{0,80}?\b(?:hd|hit dice)[:=]? ?[\d½¼]"),
    D20: re.compile(r"\binit(?:iative)?:? ?[-+]\d"),
    FIFTH: re.compile(r"\b(?:hp|hit points):? \d+ \([^()]{1,20}\) speed"),
    SHADOWDARK: _FAMILIES[SHADOWDARK],
}


class Field(NamedTuple):
    key: str
    label: str
    """As printed."""
    value: str

    def __str__(self) -> str:
        return f"{self.label} {self.value}".strip()


@dataclass(frozen=True, slots=True)
class StatBlock:
    family: str
    name: str
    count: int | None
    fields: list[Field]
    name_is_guessed: bool


def plain_signs(text: str) -> str:
    return " ".join(text.translate(_SIGNS).split())


def without_markup(text: str) -> str:
    """Without Markdown, rules, ligatures and empty lines."""
    text = without_colour_codes(without_direction_controls(unicodedata.normalize("NFC", text)))
    text = _LINK.sub(r"\1", text.replace("\r\n", "\n"))
    text = _LIGATURE_GAP.sub(r"\1", text.replace("|", " ") if text.count("|") > 1 else text)
    text = _EMPHASIS.sub("", _MARKUP.sub(" ", text.translate(_PRINT)))
    lines = (" ".join(line.split()).replace(" :", ":") for line in text.split("\n"))
    return _BROKEN_WORD.sub("", "\n".join(filter(None, lines)))


def take_apart(text: str) -> StatBlock | None:
    """Of a text `without_markup`. None if it is no stat block."""
    # These three are of one length, so that a place in one is the same place in the others.
    line = text.translate(_SIGNS).replace("\n", " ")
    lower = line.replace("İ", "I").lower()
    telltale = TELLTALE.search(lower)
    if not telltale:
        return None
    family = next((name for name, sign in _FAMILIES.items() if sign.search(lower)), OLD)
    if len(_SECOND_CREATURE[family].findall(lower)) > 1:
        raise Refusal("That has more than one creature. Paste one creature's line at a time.")
    end = len(text)
    if family == OLD:
        end = _prose_start(text, lower)
        labels = _old_labels(line[:end], lower[:end], telltale.start())
    else:
        labels = _modern_labels(line, lower, family)
    if not labels:
        return None
    head = text[: labels[0].start()].rstrip()
    if family == OLD and head.endswith(("(", "[")):
        end = len(re.sub(r"[)\]][ .]{0,3}$", "", line[:end].rstrip()))
    fields = [
        Field(
            label.lastgroup or "",
            line[label.start() : label.end()].strip(EDGES),
            line[label.end() : stop].strip(" ,;:"),
        )
        for label, stop in zip(labels, [*(each.start() for each in labels[1:]), end], strict=True)
    ]
    if prose := line[end:].lstrip(" .)]"):
        fields.append(Field("prose", "", prose))
    return _named(family, head, fields)


def _prose_start(text: str, lower: str) -> int:
    """Where the description under an old-school block begins."""
    first = TELLTALE.search(lower)
    for found in _SENTENCE.finditer(text, first.end() if first else 0):
        if not LABELS[OLD].match(lower, found.end()):
            return found.start()
    return len(text)


def _outside_brackets(line: str, last: re.Match[str], label: re.Match[str]) -> bool:
    start, end = last.end(), label.start()
    return line.count("(", start, end) <= line.count(")", start, end)


def _old_labels(line: str, lower: str, telltale: int) -> list[re.Match[str]]:
    """Those that begin a figure: not words of the name, nor words in a figure's brackets."""
    found: list[re.Match[str]] = []
    for label in LABELS[OLD].finditer(lower):
        spelled_out = label[0].startswith(("armo", "hit dice")) or ":" in label[0]
        if not found:
            if label.start() >= telltale or _opens(line, label, telltale):
                found.append(label)
        elif label.start() == found[-1].end() and label.lastgroup == found[-1].lastgroup:
            found[-1] = label
        elif _outside_brackets(line, found[-1], label):
            capital = line[label.start()].isupper()
            figure = _FIGURE.match(lower, label.end()) or spelled_out
            in_a_value = not capital and line[found[-1].start()].isupper() and not figure
            if label.lastgroup in _TAKE_WORDS and in_a_value:
                figure = (
                    line[: label.start()].endswith((", ", "; ")) and label.lastgroup != "special"
                )
            elif label.lastgroup in _TAKE_WORDS or (capital and len(label[0]) > 5):
                figure = label.start() > found[-1].end() or bool(figure)
            if figure:
                found.append(label)
    return found


def _opens(line: str, label: re.Match[str], telltale: int) -> bool:
    """Whether a label ahead of AC and Hit Dice is the first figure, as AL or MV can be."""
    before, value = line[: label.start()].rstrip(), line[label.end() : telltale]
    if label[0].startswith(("armor class", "armour class", "hit dice", "frequency")):
        return True
    if before and ":" in label[0] and len(label[0]) > 4 and value.strip():
        return True
    after_name = before.endswith((":", "(", "[", ",", ";", "-"))
    return after_name and not re.search(r"\w: *$", value)


def _modern_labels(line: str, lower: str, family: str) -> list[re.Match[str]]:
    """These blocks have sentences among their figures, so a label needs its capital letter."""
    found: list[re.Match[str]] = []
    keys: set[str | None] = set()
    any_case = line[MAX_NAME:].islower()
    # A bracket that is never closed must not hide the rest of the block.
    balanced = line.count("(") <= line.count(")")
    for label in LABELS[family].finditer(lower):
        key, last = label.lastgroup, found[-1] if found else None
        if not (line[label.start()].isupper() or key == "max_hp" or any_case):
            continue
        if last and last.lastgroup == "tactics" and key != "heading":
            continue
        if last and balanced and not _outside_brackets(line, last, label):
            continue
        if not last and not _FIRST_LABEL.match(label[0]):
            continue
        found.append(label)
        keys.add(key)
        if key in ("prose", "level") and "ac" in keys:
            break
    return found


def _named(family: str, head: str, fields: list[Field]) -> StatBlock:
    """The name is what comes before the figures, less any size, type and description."""
    lines = head.split("\n")
    if fields[0].label.upper() == "CR" and len(lines) > 1 and len(lines[-1]) <= MAX_NAME:
        lines.insert(0, lines.pop())
    name, rest = lines[0], " ".join(lines[1:])
    if family == SHADOWDARK:
        # The name is in capitals, and a description may follow on its line.
        if capitals := re.match(r"[^a-z]{2,}?(?= (?:A |[A-Z])[a-z])", name):
            name, rest = capitals[0], f"{name[capitals.end() :]} {rest}"
    elif family != OLD:
        kinds = [each.start() for each in KIND.finditer(name) if each.start()]
        sex = re.search(r"(?<=[^,] )(?:Male|Female) (?=[a-zA-Z])", name)
        if not rest and fields[0].label.upper() != "CR" and (sex or kinds):
            cut = sex.start() if sex else kinds[-1]
            name, rest = name[:cut], name[cut:]
    name = name.rstrip(" *,;:([-–—").strip()
    if not name:
        raise Refusal("Put a name before the figures, as in Gnoll: AC 5 [14], HD 2.")
    guessed = len(name) > MAX_NAME
    if guessed:
        # A description has run into it. Its first word has a capital too.
        words = re.split(r"[:.]| (?=\S+ [a-z])", name[:MAX_NAME], maxsplit=1)[0] or name[:MAX_NAME]
        name, rest = words.strip(), f"{name[len(words) :]} {rest}"
    count = None
    if counted := _COUNT.fullmatch(name):
        name, count = counted["a"] or counted["b"], int(counted[1] or counted[4] or counted[5])
    if rest := plain_signs(rest).strip(EDGES + "("):
        fields.insert(0, Field("other", "", rest))
    return StatBlock(family, name, count, fields, guessed)
