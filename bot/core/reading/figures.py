"""A monster's figures, as they are printed, turned into sheet fields."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.core.base_game import game_of
from bot.core.bases.classic.classes import CLASSES as CLASSIC_CLASSES
from bot.core.bases.fifth.figures import proficiency_at
from bot.core.errors import Refusal
from bot.core.reading.hit_dice import WHOLE_NUMBER, OldHitDice, read_hit_dice
from bot.core.reading.labels import FIFTH, OLD, SHADOWDARK, TABLE
from bot.core.rules.checks import Base, SaveKind, d20_modifier, flip_ac
from bot.core.state.sheet import SCORES
from bot.core.words import clip, signed

_SIGNED = rf"[-+]?{WHOLE_NUMBER}"
_AC = re.compile(rf"({_SIGNED})(?: ?[\[(/] ?(?:aac:? ?)?({_SIGNED}) ?[\])]?)?", re.I)
_RATE = r"\d{1,3} ?(?:'|\"|ft\b\.?|feet)?(?: ?\(\d{1,3}'?\))?"
_FLYING = re.compile(
    rf"\b(?:fly(?:ing)?|fl):? ({_RATE})|({_RATE}) \(?(?:when )?fly(?:ing)?\b(?!:? \d)"
    r"|((?:double )?near|close|far) \([^()]*\bfly\b",
    re.I,
)
_BEST_HIT_DICE = (1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 21)
"""The B/X attack table: each of these that a monster exceeds is worth +1."""
_CLASSIC_SAVES = ("death_save", "wands_save", "save", "breath", "spells_save")
_NORMAL_HUMAN = [14, 15, 16, 17, 18]
_D20_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
"""With the fifth-edition save that stands for each."""
DISTANCE = re.compile(rf"\b(?:{'|'.join(TABLE['distances'])})\b", re.I | re.A)
SCORE_NAMES = "|".join(f"{score[:3]}(?:{score[3:]})?" for score in SCORES)
_SCORES_END = re.compile(rf"(?:{SCORE_NAMES}|mod|save|[-+\d ,:()]|[;.](?= ?(?:{SCORE_NAMES})\b))*")
_SEVERAL = re.compile(r" ?(?:/|or|to|-) ?-?\d")


def looks_descending(armor_classes: Iterable[int], base: Base) -> bool:
    """Of ACs that don't say which way they run. Whoever asks must show what was decided."""
    every = list(armor_classes)
    return game_of(base).descending_ac and bool(every) and min(every) < 10 and max(every) <= 10


def both_ways(text: str) -> tuple[int, str] | None:
    """The ascending AC of a pair such as `5 [14]`, and whatever follows the pair."""
    found = _AC.match(text)
    if not found or not found[2] or int(found[1]) + int(found[2]) not in (19, 20, 21):
        return None
    first, second = int(found[1]), int(found[2])
    return first if first > 10 else second, text[found.end() :]


@dataclass(slots=True)
class Figures:
    """Each method reads one figure, and returns the text that it had no use for."""

    base: Base
    family: str = OLD
    ascending_only: bool = False
    """An old-school block with a lone ascending AC, which may be from Basic Fantasy."""
    basic_fantasy: bool = False
    """A bracket after its speed is a turning distance, and its attack bonus is its Hit Dice."""
    swords_and_wizardry: bool = False
    """Its attack bonus is its Hit Dice, up to 15."""
    osric: bool = False
    """Its speed is in feet for a round of a minute, where 120 is the usual 40."""
    has_class: bool = False
    """Its attack bonus comes from that, and not from its Hit Dice."""
    warnings: list[str] = field(default_factory=list)
    numbers: dict[str, Any] = field(default_factory=dict)
    max_hps: tuple[int, ...] = ()
    told: dict[str, str] = field(default_factory=dict)
    """How each sheet field was arrived at."""

    def _set(self, name: str, value: Any, told: str) -> None:
        self.numbers[name], self.told[name] = value, told

    def _first_of_several(self, what: str, rest: str) -> str:
        if _SEVERAL.match(rest):
            self.warnings.append(f"It has more than one {what}. I took the first.")
        return rest

    def armor_class(self, text: str) -> str:
        if self.family != OLD:
            return self._modern_armor_class(text)
        if re.match(r"no hit roll|(?:can )?always (?:be )?hit", text, re.I):
            self._set("ac", 0, "0")
            self.warnings.append("It needs no roll to be hit, so I gave it AC 0.")
            return text
        if not re.match(r"[-+]?\d", text):
            return text
        if pair := both_ways(text):
            self._set("ac", pair[0], f"{pair[0]} ascending")
            return self._first_of_several("AC", pair[1])
        found = _need(_SIGNED, text, "an armour class, such as 5 [14]")
        number = int(found[0])
        if looks_descending([number], self.base):
            how = f"{number} read as descending, which is {flip_ac(number)} ascending"
            self._set("ac", flip_ac(number), f"{how}. If it is ascending, set ac to {number}")
        else:
            mend = f". If it is descending, set descending_ac to {number}" if number <= 11 else ""
            self._set("ac", number, f"{number} read as ascending{mend}")
            if number <= 10:
                self.warnings.append(f"AC {number} could run either way. I read it as ascending.")
        return self._first_of_several("AC", text[found.end() :])

    def _modern_armor_class(self, text: str) -> str:
        rest = self.ascending(text)
        self._first_of_several("AC", re.sub(r"^ ?\([^()]*\)", "", rest))
        if touch := re.search(r"touch:? (-?\d{1,2})", text, re.I):
            self._set("touch_ac", int(touch[1]), touch[1])
            rest = re.sub(rf",? ?{touch[0]}", "", rest, count=1)
        parts = text.partition(")")[0]
        shield = re.search(
            r"\+(\d\d?) [a-z +\d]{0,25}(?:shield|buckler)|[(,+] ?shield$", parts, re.I
        )
        if shield:
            self._set("shield", int(shield[1] or 2), f"+{shield[1] or 2} of its AC")
        return rest

    def ascending(self, text: str) -> str:
        found = _need(_SIGNED, text, "a whole number")
        self._set("ac", int(found[0]), f"{found[0]} ascending")
        return text[found.end() :]

    def descending(self, text: str) -> str:
        found = _need(_SIGNED, text, "a whole number")
        ascending = flip_ac(int(found[0]))
        self._set("ac", ascending, f"{found[0]} descending, which is {ascending} ascending")
        return text[found.end() :]

    def hit_dice(self, text: str) -> str:
        if self.family != OLD:
            return self._modern_hit_dice(text)
        dice = read_hit_dice(text)
        if dice.taken:
            self.warnings.append(f"Its Hit Dice are {dice.printed}. I took {dice.taken}.")
        self._set("level", dice.level, f"{dice.level}, from Hit Dice {dice.printed}")
        self._set("max_hp", max(1, dice.hp), f"{max(1, dice.hp)}, the average for its Hit Dice")
        self._attack_by_hit_dice(dice)
        rest = self._bracket_after_hit_dice(dice)
        return f"{dice.printed} {rest}" if dice.several else rest

    def _attack_by_hit_dice(self, dice: OldHitDice) -> None:
        if self.has_class:
            return
        if self.basic_fantasy:
            bonus, how = dice.level, "its Hit Dice, as in Basic Fantasy"
        elif self.swords_and_wizardry:
            bonus, how = min(dice.level, 15), "by Hit Dice as in Swords & Wizardry"
        elif game_of(self.base).stat_blocks == OLD:
            counted = dice.level + 1 if dice.has_plus else dice.level
            bonus, how = bisect_left(_BEST_HIT_DICE, counted), "by Hit Dice as in B/X"
        else:
            return
        self._set("attack", bonus, f"{signed(bonus)}, {how}")

    def _bracket_after_hit_dice(self, dice: OldHitDice) -> str:
        """`(9hp)` or `(hp 9)`; `(27/31/36hp)`, of which the first is taken; or a bonus, `(+2)`."""
        text, others = dice.rest, r"(?: ?(?:/|to|or|-) ?\d+)*" if dice.several else ""
        if points := re.match(
            rf" ?\((?:({WHOLE_NUMBER}){others} ?hp|hp ({WHOLE_NUMBER}))\)", text, re.I
        ):
            self.hit_points(points[1] or points[2])
            return text[points.end() :]
        if printed := re.match(r" ?\((\+\d{1,2})\)", text):
            self.attack_bonus(printed[1])
            return text[printed.end() :]
        return text

    def _modern_hit_dice(self, text: str) -> str:
        """`9d8+9 (49 hp)`, `2d8 plus 3d10+6 (31 hp)` or `8 HD; 8d10+24`."""
        dice = re.findall(r"(?<![\d/])(\d{1,3}) ?d(\d{1,3})", text)
        stated = re.match(r"(\d{1,3})(?: HD|$| \()", text, re.I)
        level = int(stated[1]) if stated else sum(int(count) for count, _ in dice)
        printed = re.match(r"(?:[-+\d/½¼d ,;]|plus|hd)*", text, re.I)
        end = printed.end() if printed else 0
        self._set("level", level, f"{level}, from Hit Dice {text[:end]}".strip(" ,;"))
        if points := re.search(rf"\(({WHOLE_NUMBER}) ?hp\)|\(hp ({WHOLE_NUMBER})\)", text, re.I):
            self._set("max_hp", int(points[1] or points[2]), points[1] or points[2])
            return text[end : points.start()] + text[points.end() :]
        if dice and "max_hp" not in self.numbers:
            plus = sum(map(int, re.findall(r"[-+]\d{1,4}\b", text.replace(" ", ""))))
            hp = max(1, sum(int(count) * (int(sides) + 1) for count, sides in dice) // 2 + plus)
            self._set("max_hp", hp, f"{hp}, the average for its Hit Dice")
        return text[end:]

    def hit_points(self, text: str) -> str:
        if self.family != OLD:
            text = re.sub(r"^(\d{1,3}),(\d{3})\b", r"\1\2", text)
        found = _need(
            rf"{WHOLE_NUMBER}(?:(?:,| and|, and) ?{WHOLE_NUMBER})*(?! ?[-d/] ?\d)(?: each)?",
            text,
            "a number",
        )
        self.max_hps = tuple(map(int, re.findall(r"\d+", found[0])))
        self._set("max_hp", self.max_hps[0], ", ".join(map(str, self.max_hps)))
        rest = text[found.end() :]
        dice = re.match(r" ?\(([^()]{0,60}?(?:\d ?d\d|\d HD)[^()]{0,60})\)", rest)
        if dice and (self.family != OLD or "level" not in self.numbers):
            return self._modern_hit_dice(dice[1]) + rest[dice.end() :]
        return self._first_of_several("figure for hit points", rest)

    def thac0(self, text: str) -> str:
        found = _need(rf"({_SIGNED})(?: ?[\[(]({_SIGNED})[\])])?", text, "a number, such as 18")
        bonus = int(found[2]) if found[2] else flip_ac(int(found[1]))
        self._set("attack", bonus, f"{signed(bonus)}, from THAC0 {found[1]}")
        return self._first_of_several("THAC0", text[found.end() :])

    def attack_bonus(self, text: str) -> str:
        found = _need(_SIGNED, text, "a bonus, such as +2")
        self._set("attack", int(found[0]), signed(int(found[0])))
        return text[found.end() :]

    def base_attack(self, text: str) -> str:
        found = _need(_SIGNED, text, "a bonus, such as +2")
        self._set("base_attack", int(found[0]), signed(int(found[0])))
        return re.sub(r"^ ?/ ?", ", grapple ", text[found.end() :])

    def level(self, text: str) -> str:
        found = _need(WHOLE_NUMBER, text, "a whole number")
        self._set("level", int(found[0]), found[0])
        return f".{text[found.end() :]}"  # Its talents follow, and are no remark on its level.

    def movement(self, text: str) -> str:
        """The first rate that is not 0, which may be for flying or swimming."""
        if flying := _FLYING.search(text[:120]):
            self._rate("fly", flying[1] or flying[2] or flying[3])
        return self._rate("speed", text)

    def _rate(self, name: str, text: str) -> str:
        if self.family == SHADOWDARK and (word := DISTANCE.match(text)):
            speed = TABLE["distances"][word[0].lower()]
            self._set(name, speed, f"{speed} ft a round, for {word[0]}")
            return text[word.end() :]
        feet = r" ?(?:'|ft\b\.?|feet)"
        rates = re.finditer(
            rf"({WHOLE_NUMBER})({feet})?\"?(?: ?\(({WHOLE_NUMBER})(?:{feet})?\))?", text[:80], re.I
        )
        found = next((each for each in rates if int(each[1])), None)
        if not found:
            if name == "speed" and re.match(r"0|none|nil", text, re.I):
                self._set("speed", 1, "1 ft a round, the least that a sheet can have")
            return text
        rate, bracket = int(found[1]), int(found[3] or 0)
        turning = self.ascending_only and bracket and rate != bracket * 3
        if self.family != OLD or ((self.basic_fantasy or turning) and found[2]):
            speed, how = rate, f", and {bracket} ft is not a speed" if bracket else ""
        elif bracket:
            speed, how = bracket, ""
            if name == "speed" and self.ascending_only and rate < 90:
                self.warnings.append(
                    f"I took {bracket} ft as its speed. In Basic Fantasy it is {rate}."
                )
        elif not found[2] and ((rate <= 24 and (rate % 5 or rate == 15)) or '"' in found[0]):
            speed, how = max(1, rate * 10 // 3), f", from a rate of {rate}, where 12 is 40 ft"
        elif self.osric or (rate >= 90 and not rate % 30 and game_of(self.base).stat_blocks == OLD):
            speed, how = max(1, rate // 3), f", a third of {rate} ft"
        else:
            speed, how = rate, ""
        self._set(name, speed, f"{speed} ft a round{how}")
        return text if found.start() else re.sub(r"^ ?\(\d+ squares?\)", "", text[found.end() :])

    def saves(self, text: str) -> str:
        """Five numbers, one number, or a class and level such as F2."""
        five = r"D ?(\d+),? W ?(\d+),? P ?(\d+),? B ?(\d+),? S ?(\d+)( \([\w -]{1,12}\))?"
        if found := re.match(five, text, re.I):
            *numbers, saves_as = found.groups()
            return self._set_saves([*map(int, numbers)], saves_as or "", text[found.end() :])
        if found := re.match(r"(?:nh|nm|normal (?:man|human)|0[- ]level(?: human)?)\b", text, re.I):
            return self._set_saves(_NORMAL_HUMAN, f", as {found[0]} in B/X", text[found.end() :])
        for name, each in CLASSIC_CLASSES.items():
            if found := re.match(rf"{name}(?::? ?(\d\d?))?(?![\w/-])", text, re.I):
                saves = each.at_level(int(found[1] or 0))["saves"]
                return self._set_saves(saves, f", as {found[0]} in B/X", text[found.end() :])
        if found := re.match(r"(\d{1,2})\+?(?![\d/])", text):
            self._set("save", int(found[1]), found[1])
            return text[found.end() :]
        self.warnings.append("I can't read its saves, so they go by its level.")
        return text

    def _set_saves(self, saves: list[int], how: str, rest: str) -> str:
        self.numbers |= zip(_CLASSIC_SAVES, saves, strict=True)
        self.told["save"] = "D{} W{} P{} B{} S{}".format(*saves) + how
        return rest

    def d20_saves(self, text: str) -> str:
        """The text begins after the label, with Fortitude's bonus."""
        rest = f"Fort {text}"
        for save in _D20_SAVES:
            found = re.search(rf"\b{save[:3]}[a-z]*:? ?([-+]? ?\d\d?)\b", rest, re.I)
            if found:
                bonus = int(found[1].replace(" ", ""))
                self._set(save, bonus, signed(bonus))
                rest = rest.replace(found[0], "", 1)
            else:
                self.warnings.append(f"It has no {save.capitalize()} save, so that goes by level.")
        return text if "(" in rest else rest

    def scores(self, text: str) -> str:
        """The text begins after Str. The six follow a row of names, or each its own."""
        whole = re.sub(r"(?i)\b([dciw]) (ex|on|nt|is|ha)\b", r"\1\2", f"str {text}")
        text = whole.replace("İ", "I").lower()
        one = rf"\b({SCORE_NAMES}):? ?(\d{{1,3}}|-)(?: [-+]?\d\d? ([-+]?\d\d?)\b)?"
        found = re.findall(one, text)
        if row := re.match(r"str dex con int wis cha (.*)", text):
            numbers = re.findall(r"(?<![-+\d])\d{1,2}\b", re.sub(r"\([^()]*\)", " ", row[1]))
            found = [(score[:3], n, "") for score, n in zip(SCORES, numbers, strict=False)]
        printed = {name[:3]: (number, save) for name, number, save in reversed(found)}
        for score in SCORES:
            number, _ = printed.get(score[:3], ("", ""))
            if number.isdigit() and int(number):
                self.numbers[score] = int(number)
            elif not number:
                self.warnings.append(f"It has no {score.capitalize()}, so that is 10.")
            elif score == "intelligence":
                self.numbers["mindless"] = True
        self.told["scores"] = ", ".join(
            f"{score[:3].capitalize()} {self.numbers.get(score, 'none, so 10')}" for score in SCORES
        )
        if self.family == FIFTH:
            for score in SCORES:
                number, bonus = printed.get(score[:3], ("", ""))
                modifier = d20_modifier(int(number)) if number.isdigit() else 0
                self._fifth_save(
                    score, int(bonus or modifier), is_printed=int(bonus or modifier) != modifier
                )
        figures = _SCORES_END.match(text)
        end = figures.end() if figures else 0
        # The row ends after a figure, and not in a word that begins as a score's name does.
        return "." + whole[len(re.sub(r"[a-z ,:(]*$", "", text[:end])) :]

    def modifiers(self, text: str) -> str:
        """Shadowdark's, after the S. Each becomes the score nearest to 10 that gives it."""
        letters = "".join(rf",? {letter} ([-+]\d\d?)" for letter in ("d", "c", "i", "w", "cha?"))
        found = _need(rf"([-+]\d\d?){letters}", text, "six modifiers, from S to Ch")
        for score, printed in zip(SCORES, map(int, found.groups()), strict=True):
            self.numbers[score] = number = min(
                range(1, 51),
                key=lambda n: (abs(game_of(self.base).modifier(n) - printed), abs(n - 10)),
            )
            if game_of(self.base).modifier(number) != printed:
                self.warnings.append(f"No {score.capitalize()} gives {printed:+} on this base.")
        self.told["scores"] = ", ".join(
            f"{score[:3].capitalize()} {self.numbers[score]} for {printed}"
            for score, printed in zip(SCORES, found.groups(), strict=True)
        )
        return text[found.end() :]

    def _fifth_save(self, score: str, bonus: int, is_printed: bool = True) -> bool:
        """Returns whether the base has a place for it. Of the six, only three stand for d20's."""
        if own := game_of(self.base).saves.get(SaveKind(score)):
            if is_printed:
                self._set(own, bonus, signed(bonus))
            return True
        for save, name in _D20_SAVES.items():
            if name == score[:3]:
                self._set(save, bonus, f"{signed(bonus)}, its {name.capitalize()} save")
                return True
        return False

    def fifth_saves(self, text: str) -> str:
        for score in SCORES:
            found = re.search(rf"\b{score[:3]}[a-z]* ?([-+]\d\d?),?", text, re.I)
            if found and self._fifth_save(score, int(found[1])):
                text = text.replace(found[0], "")
        return text

    def proficiency(self, text: str) -> None:
        """From anywhere in a fifth-edition block: as printed, or else by its challenge rating."""
        if found := re.search(r"\b(?:pb|proficiency bonus):? \+(1?\d)\b", text, re.I):
            self._set("proficiency", int(found[1]), f"+{found[1]}")
        elif found := re.search(r"\b(?:cr|challenge(?: rating)?):? ?(\d\d?)", text, re.I):
            bonus = proficiency_at(int(found[1]))
            self._set("proficiency", bonus, f"+{bonus}, by its challenge rating")

    def morale(self, text: str) -> str:
        """AD&D's, such as `Steady (11-12)`, is out of 20."""
        found = re.match(r"([a-z. ]{1,12}\()?(\d\d?)(?![\d%])(?: ?- ?\d\d?)?(?(1)\))", text, re.I)
        if not found or not 2 <= int(found[2]) <= 20:
            if re.search(r"\d", text):
                self.warnings.append("Its morale is not out of 12 or 20, so it is only a note.")
            return text
        morale = int(found[2])
        if found[1] or morale > 12:
            morale = max(2, round(morale * 12 / 20))
            self.warnings.append(f"I took morale {found[2]} as out of 20, which is {morale} of 12.")
        self._set("morale", morale, str(morale))
        return text[found.end() :]


READERS: Mapping[str, Callable[[Figures, str], str]] = {
    "hit_dice": Figures.hit_dice,
    "max_hp": Figures.hit_points,
    "ac": Figures.armor_class,
    "descending_ac": Figures.descending,
    "ascending_ac": Figures.ascending,
    "thac0": Figures.thac0,
    "attack": Figures.attack_bonus,
    "base_attack": Figures.base_attack,
    "speed": Figures.movement,
    "scores": Figures.scores,
    "modifiers": Figures.modifiers,
    "level": Figures.level,
    "save": Figures.saves,
    "d20_saves": Figures.d20_saves,
    "fifth_saves": Figures.fifth_saves,
    "morale": Figures.morale,
}
"""In the order of reading: a printed figure replaces one worked out from Hit Dice."""


def _need(pattern: str, text: str, what: str) -> re.Match[str]:
    if found := re.match(pattern, text, re.I):
        return found
    raise Refusal(f"“{clip(text, 40)}” should be {what}.")
