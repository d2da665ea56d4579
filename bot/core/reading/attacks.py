"""Lists of attacks: `2 × claw (1d4), 1 × bite (1d8)`, `#AT 2, D 1-4/1-4`, `bite +8 (1d8+4)`."""

import re
from dataclasses import dataclass, replace

from bot.core.rules.weapons import is_catalogued, read_weapon
from bot.core.words import with_bonus

DICE = re.compile(
    r"\b\d{0,3}d\d{1,3}(?: ?[-+x×*] ?(?:\d{0,3}d\d{1,3}|\d{1,3})\b(?!/r(?:oun)?d| per round))*"
    r"|\b(\d{1,3}) ?- ?(\d{1,3})\b"
    r"(?: ?\+ ?(\d{1,3})\b)?|^\d{1,3}(?=$| ?hp| (?:points?|plus|or|damage)\b| ?[+/])",
    re.I,
)
_ALTERNATIVES = r"\bor\b(?! by weapon)"
_TOGETHER = (
    r"[,;&]|/(?! ?[-+]\d|round|rd|day|turn)|\band\b|\bplus(?= \d+ [a-z]+s _)"
    # The plus of `+1 lance` joins nothing.
    r"|(?<!^)(?<!and )(?<![,;&] )\+(?= ?(?:\d+ ?[x×]? ?)?(?!x ?\d)[a-ce-z])"
)
_MODERN_TOGETHER = r"[,;&]|\band\b|(?<=\)) plus(?= \d* ?[a-z ]{1,30}[-+]\d)"
_BONUSES = re.compile(
    r"([-+] ?\d{1,3}(?: ?/ ?[-+]? ?\d{1,3}){0,11})"
    r"((?: incorporeal)? (?:melee|ranged)\b.*|(?: (?:touch|incorporeal|attack|to hit)){0,3}$)",
    re.I,
)
_FOR_EACH = re.compile(r"([-+\dd ]*\d) \(?(?:each|per attack)\b\)?(.*)", re.I)
_COUNT = re.compile(r"(\d{1,3})(?: ?(?:to|-) ?(\d{1,2}))?(?: ?[x×](?![a-z])| |$)", re.I)


@dataclass(frozen=True, slots=True)
class PrintedAttack:
    count: int
    name: str
    damage: str = ""
    """As written."""
    bonuses: tuple[int, ...] = ()
    """One for each blow of `+11/+6`."""
    range: int | None = None
    """0 in melee, and None where the block doesn't say."""
    touch: bool = False
    counted: bool = True
    doubt: str = ""
    alternate: bool = False
    """The last blow comes every second round, as in `3/2`."""
    remark: str = ""
    """The brackets that describe the weapon, such as `(near)` or `(+4 Str bonus)`."""
    short_range: int = 0

    def thrown(self, feet: int) -> "PrintedAttack":
        """The same weapon at a distance."""
        return replace(self, name=f"thrown {self.name}", range=feet)


Choices = list[list[PrintedAttack]]
"""The routines that a creature can choose from."""
UNKNOWN_RANGE = -1


def range_as_dice(low: int, high: int) -> str | None:
    """`2-8` is 2d4, and `2-7` is 1d6+1."""
    if not 0 <= low < high:
        return None
    sides = (6, 4, 8, 10, 12, 20, 3, 2, 100)
    if low and not high % low and high // low in sides[:6]:
        return f"{low}d{high // low}"
    for die in sides:
        count, rest = divmod(high - low, die - 1)
        if not rest and count <= max(low, 1):
            return with_bonus(f"{count}d{die}", low - count)
    return with_bonus(f"1d{high - low + 1}", low - 1)


def split(text: str, separator: str) -> list[str]:
    """Never inside brackets."""
    masked = text
    for _ in range(2):
        masked = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", lambda m: f"{'_' * (len(m[0]) - 1)}\0", masked)
    masked = masked.replace("\0", ")")
    cuts = [0, *(n for found in re.finditer(separator, masked, re.I) for n in found.span()), None]
    pieces = (
        text[start:end].strip(" ,;") for start, end in zip(cuts[::2], cuts[1::2], strict=True)
    )
    return [re.sub(r"^\[([^\[\]]*)\]$", r"\1", piece) for piece in pieces if piece]


def singular(name: str) -> str:
    if re.search(r"(?:ch|sh|ss|x)es$", name):
        return name[:-1] if name.endswith("axes") else name[:-2]
    if re.search(r"[^su]s$", name):
        return re.sub(r"(?<=[hH])oove$", "oof", name[:-1])
    return name


def _count_first(text: str, modern: bool) -> str:
    """`1 bow (1d6) x2` is `2 bow (1d6)`. In a d20 block, `(x2)` is a critical multiplier."""
    repeat = re.search(r"(?<=\)) ?(?:[x×] ?([2-8])|\([x×] ?([2-8])\))\.?$", text, re.I)
    if not repeat or (modern and repeat[2]):
        return text
    attack = re.sub(r"^\d ?[x×]? ", "", text[: repeat.start()])
    return f"{repeat[1] or repeat[2]} {attack}"


def _attack(text: str, modern: bool) -> PrintedAttack:
    text = _count_first(text, modern)
    brackets = re.findall(r"\(((?:[^()]|\([^()]*\))*)\)", text)
    text = " ".join(re.sub(r"\((?:[^()]|\([^()]*\))*\)", " ", text).split())
    text = re.sub(r"^(?:[a-z]+:|att) (?=\d)", "", text, flags=re.I)
    number, doubt = 1, ""
    count = _COUNT.match(text) or re.search(r"(?<![a-z])[x×] ?(\d{1,2})()$", text, re.I)
    if count:
        number, text = int(count[1]), text.replace(count[0], "", 1).strip()
        doubt = f"The number of attacks varies. I took {number}." if count[2] else ""
    elif (
        brackets
        and (rolled := re.match(r"(\d)d(\d\d?) (?=[a-z])", text))
        and (modern or text.endswith("s"))
    ):
        number, text = int(rolled[1]) * (int(rolled[2]) + 1) // 2, text[rolled.end() :]
        doubt = f"The number of attacks is {rolled[0].strip()}. I took {number}."
    remarks: list[str] = []
    if modern:
        # Brackets before the damage describe the weapon: `longbow (+4 Str bonus) +9 (1d8+4)`.
        damages = [each for each in brackets if re.search(r"\dd\d|^\d+\b(?! ?ft)", each)]
        kept = damages[:1] or brackets[-1:]
        brackets, remarks = kept, [each for each in brackets if each not in kept]
        text, _, rider = text.partition(" plus ")
        brackets += [f"plus {rider}"] if rider else []
    damage = " ".join(brackets)
    if (dice := DICE.search(text)) and not (modern and dice[1]):
        after = " ".join(f"({each})" for each in brackets)
        text, damage = text[: dice.start()], f"{text[dice.start() :]} {after}"
    name, how = text.strip(" ."), ""
    bonuses: tuple[int, ...] = ()
    if (found := _BONUSES.search(name)) and (
        modern or found[2] or "/" in found[1] or not is_catalogued(read_weapon(name[-36:]))
    ):
        name, how = name[: found.start()].strip(), found[2].lower()
        bonuses = tuple(int(each) for each in found[1].replace(" ", "").split("/"))
    if damage and not (name or bonuses) and not DICE.search(damage):
        name, damage = damage, ""
    reach = UNKNOWN_RANGE if "ranged" in how else 0 if "melee" in how else None
    name = singular(name) if number > 1 else name
    touch = "touch" in how or bool(modern and re.search(r"(?i)\btouch|incorporeal", name + how))
    attack = PrintedAttack(number, name, damage.strip(), bonuses, reach, touch, bool(count), doubt)
    return replace(attack, remark=", ".join(remarks)) if remarks else attack


def _damages(text: str) -> list[str]:
    """One for each attack: `1d4 x2/1d8` is three."""
    found = []
    for piece in split(text, r"[,;]|/(?! ?[a-ce-z]|\d\d-20)|\+(?= ?\d+d\d+/round)"):
        repeat = re.search(r" ?\(?[x×] ?([2-8])\)?$", piece)
        found += [piece[: repeat.start()]] * int(repeat[1]) if repeat else [piece]
    return found


def _in_order(attacks: list[PrintedAttack], text: str, unused: list[str]) -> list[PrintedAttack]:
    """Damage listed apart goes with the attacks in order: one for each, or one for each kind."""
    damages = _damages(text)
    if len(damages) == 1 and (shared := _FOR_EACH.fullmatch(text)):
        damages = [shared[1] + shared[2]] * len(attacks)
    if len(attacks) == 1 and not attacks[0].name and len(damages) > attacks[0].count:
        attacks = [replace(attacks[0], count=len(damages))]
    if len(attacks) != len(damages) == sum(each.count for each in attacks):
        attacks = [replace(each, count=1) for each in attacks for _ in range(each.count)]
    if spare := damages[len(attacks) :]:
        unused += spare
        if any(map(DICE.search, spare)):
            attacks[0] = replace(attacks[0], doubt="It has more damage figures than attacks.")
    damages += [""] * len(attacks)
    return [
        replace(attack, damage=f"{damage} {attack.damage}".strip())
        for attack, damage in zip(attacks, damages, strict=False)
    ]


def _likeness(name: str, damage: str) -> int:
    """How many words they share, the attack's last word counting most."""
    printed = re.findall(r"[a-z]{3,}", re.sub(r"\bby weapon", "", damage.lower()))
    words = re.findall(r"[a-z]{3,}", name.lower())
    shared = [word for word in words if any(word in each or each in word for each in printed)]
    return len(shared) + (words[-1] in shared if shared else 0)


def _by_name(choices: Choices, damages: list[str], unused: list[str]) -> Choices:
    """Basic Fantasy names each damage: `1d4 claw, 1d8 bite`."""
    names = dict.fromkeys(attack.name for routine in choices for attack in routine)
    best = {name: max(damages, key=lambda each: _likeness(name, each)) for name in names}
    best = {name: damage for name, damage in best.items() if _likeness(name, damage)}
    spare = [each for each in damages if each not in best.values()]
    for name in names:
        if name not in best and spare:
            best[name] = spare.pop(0)
    unused += spare
    doubt = "It has more damage figures than attacks." if any(map(DICE.search, spare)) else ""

    def damaging(attack: PrintedAttack) -> PrintedAttack:
        damage = best.get(attack.name, "")
        for word in re.findall(r"[a-z]{3,}", damage, re.I):
            if _likeness(attack.name, word) and word != "weapon":
                damage = re.sub(rf" ?(?:per )?\b{word}\b", "", damage)
        damage = f"{damage} {attack.damage}".strip()
        return replace(attack, damage=damage, doubt=attack.doubt or doubt)

    def is_extra_damage(attack: PrintedAttack) -> bool:
        """As the heat is in `1 fist + heat`, whose damage is `3d10 fist + 1d10 heat`."""
        added = rf"\+ ?\d+d\d+ {re.escape(attack.name)}"
        return not attack.counted and bool(re.search(added, best.get(attack.name, "")))

    blows = ([each for each in routine if not is_extra_damage(each)] for routine in choices)
    return [[*map(damaging, routine)] for routine in blows if routine]


def _joined(choices: Choices) -> Choices:
    """Mends an `or` about one attack: `talons or beak (1d6)`, `1 bite or breath, 1 tail`."""
    joined, apart = choices[:1], []
    for first, *rest in choices[1:]:
        last = joined[-1][-1]
        if last.counted and not last.name and not last.damage and first.counted and first.name:
            doubt = f"The number of attacks varies. I took {last.count}."
            joined[-1][-1:] = [replace(first, count=last.count, doubt=doubt), *rest]
        elif not first.counted and first.damage and not (last.damage or last.bonuses):
            joined[-1][-1:] = [replace(first, name=last.name, count=last.count), *rest]
        elif last.counted and not (first.counted or first.damage) and rest and rest[0].counted:
            joined[-1] += rest
            apart.append([first])
        else:
            joined.append([first, *rest])
    return joined + apart


def _each_hand(attack: PrintedAttack) -> list[PrintedAttack]:
    """`2 swords (1d6+2, 1d6+1)` has a damage for each."""
    damages = split(attack.damage, r"[,;](?= \d+d\d)")
    if len(damages) > 1 and len(damages) == attack.count:
        return [replace(attack, count=1, damage=each) for each in damages]
    return [attack]


def read_attacks(attacks: str, damage: str, modern: bool, unused: list[str]) -> Choices:
    """`modern` is for d20 blocks, where a number after a weapon is always the attack bonus."""
    named = re.fullmatch(r"\d+ ?\(((?:\d+ )?[^\W\d][^()]*)\)", attacks)
    if named and (re.search(rf"{_TOGETHER}|\bor\b", named[1]) or named[1][0].isdigit()):
        attacks = named[1]
    listed = re.fullmatch(r"(\d+) ?\((\d[-+d\d ]*(?:/ ?\d[-+d\d ]*)+)\)", attacks)
    if listed and not damage:
        attacks, damage = listed.groups()
    if halves := re.fullmatch(r"([357])/2", attacks):
        dice = (_damages(damage) or [""])[0]
        return [[PrintedAttack(int(halves[1]) // 2 + 1, "", dice, alternate=True)]]
    attacks = re.sub(r"(?<=[x×] )([a-z]+)/([a-z]+)(?= \()", r"\1 or \2", attacks)
    together = _MODERN_TOGETHER if modern else _TOGETHER
    choices = [
        [each for piece in split(choice, together) for each in _each_hand(_attack(piece, modern))]
        for choice in split(attacks, _ALTERNATIVES)
    ]
    choices = _joined(list(filter(None, choices))) or [[PrintedAttack(1, "")]]
    alternatives = split(damage, _ALTERNATIVES)
    damages = [each for text in alternatives for each in _damages(text)]
    names = {attack.name for routine in choices for attack in routine}
    if any(_likeness(name, each) for name in names for each in damages if DICE.search(each)):
        return _by_name(choices, damages, unused)
    if len(alternatives) == 1 and len(damages) == len(choices) == sum(map(len, choices)):
        alternatives = damages
    unused += [f"or {each}" for each in alternatives[len(choices) :]]
    for number, text in enumerate(alternatives[: len(choices)]):
        choices[number] = _in_order(choices[number], text, unused)
    return choices
