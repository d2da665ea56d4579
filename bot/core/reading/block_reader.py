"""Reading the fields of a stat block into figures, attacks, traits, abilities and notes."""

import re
from dataclasses import replace
from typing import Any

from bot.core.base_game import game_of
from bot.core.errors import Refusal
from bot.core.reading.arms import PrintedArms
from bot.core.reading.attacks import UNKNOWN_RANGE, Choices, read_attacks, singular, split
from bot.core.reading.characters import Character
from bot.core.reading.fifth import read_actions
from bot.core.reading.figures import READERS, Figures, both_ways
from bot.core.reading.labels import (
    D20,
    EDGES,
    FIFTH,
    KIND,
    OLD,
    SHADOWDARK,
    Field,
    StatBlock,
)
from bot.core.reading.leftovers import rules_in, unaccounted
from bot.core.reading.powers import read_power, read_rider
from bot.core.reading.shadowdark import talents, with_distances
from bot.core.reading.specials import Specials
from bot.core.reading.spellcasting import read_spellcasting
from bot.core.rules.checks import Base, d20_modifier
from bot.core.rules.creature_types import TYPE_WORDS
from bot.core.rules.routines import write_attacks
from bot.core.rules.sizes import Size
from bot.core.rules.traits import write_traits
from bot.core.rules.weapons import is_catalogued, read_weapon, write_weapon
from bot.core.state.abilities import MAX_ABILITIES, Ability
from bot.core.state.classes import class_called, filled_parts
from bot.core.state.sheet import MAX_NOTES, SCORES, Sheet
from bot.core.views.sheet import value_text
from bot.core.words import clip, listed

_SIZES = {size.value: size for size in Size} | {size.value[0]: size for size in Size}
_ATTACK_KEYS = ("attacks", "damage", "full_attack", "melee", "ranged")
_LISTS = ("immune", "resist", "vulnerable")
_SELDOM_NEEDED = ("ac", "base_attack")
_SNEAK_ATTACK = re.compile(
    r"\bSneak Attack[^.]{0,12}\. ([^.]{0,60} extra \d+ \((\d+d\d+)\)(?:ft\.|[^.])*)"
)
_EMPTY = re.compile(r"(?:none|nil|n/a|-+|standard)?", re.I)
_IS_UNDEAD = re.compile(
    r"(?:[;.▶] ?|\b(?:type|special|sq|sd):? )undead(?:[:;,.]| traits|$)|(?-i: Undead:)", re.I
)
_HEADING = re.compile(r"((?:[A-Z][\w'-]{0,20} ){1,4})\((?:Ex|Su|Sp)\)")


class BlockReader:
    def __init__(self, block: StatBlock, base: Base, character: Character | None) -> None:
        self.block, self.base, self.character = block, base, character
        self.figures = Figures(base, block.family)
        self.arms = PrintedArms(modern=block.family != OLD, of_character=character is not None)
        self.specials = Specials()
        self.first: dict[str, Field] = {}
        self.notes: list[str] = []
        """Those that matter in a fight. They come first, since notes can run out of room."""
        self.asides: list[str] = []
        self.unapplied: list[str] = []
        """The warning about notes that sound like rules, if there are any."""
        for field in block.fields:
            self._sort(field)
        if character:
            self._take_character(character)
        self._read_figures()
        self._read_size()
        self._read_creature_type()
        self._read_attacks()
        self._add_scores_to_attacks()
        if block.family == FIFTH:
            self._read_fifth_edition()
        self._read_traits()
        self._read_abilities()
        self._write_notes()

    def _take_character(self, character: Character) -> None:
        figures, numbers = self.figures, character.numbers | character.lists.numbers
        figures.numbers |= numbers
        figures.has_class = bool(class_called(numbers.get("character_class", ""), self.base))
        figures.warnings += character.warnings + character.lists.warnings
        figures.told |= {key: value_text(numbers[key]) for key in numbers if key not in SCORES}
        if scores := [f"{key[:3].capitalize()} {numbers[key]}" for key in SCORES if key in numbers]:
            figures.told["scores"] = ", ".join(scores)
        if unused := figures.fifth_saves(character.saves).strip(EDGES):
            self.notes.append(f"Saves {unused}")
        self.notes += character.lists.notes
        for trait in character.lists.traits:
            self.specials.add(trait)
        self.arms.modern = game_of(self.base).stat_blocks != OLD

    def _value(self, key: str) -> str:
        return self.first[key].value if key in self.first else ""

    def _texts(self, *keys: str) -> list[str]:
        return [str(field) for field in self.block.fields if field.key in keys]

    def _sort(self, field: Field) -> None:
        if field.key != "prose":
            field = field._replace(
                value=re.sub(r"(?<!\d)\*|\*(?!\d)", "", field.value).strip(EDGES)
            )
        key = field.key
        if key == "attacks" and re.fullmatch(r"[-+]\d+", field.value):
            key = "attack"
        if key in _LISTS:
            if left := self.specials.take_list(key, field.value):
                self.notes.append(f"{field.label} {left}")
        elif key in ("melee", "ranged") and key in self.first:
            joint = " " if self._value(key).endswith((" and", " or")) else " or "
            self.first[key] = field._replace(value=self._value(key) + joint + field.value)
        elif key in (*READERS, *_ATTACK_KEYS, "size") and key not in self.first:
            self.first[key] = field
        elif key == "prose" and self.block.family == FIFTH:
            return
        elif not _EMPTY.fullmatch(field.value):
            (self.notes if key == "special" else self.asides).append(str(field))
            if key in ("ac", "hit_dice", "max_hp"):
                self.figures.warnings.append(f"It has {field.label} twice. I took the first.")

    def _read_figures(self) -> None:
        figures, ac = self.figures, self._value("ac")
        # Of the old-school games, only Basic Fantasy prints a lone ascending AC.
        if not both_ways(ac) and not re.match(r"-?\d\b", ac) and "thac0" not in self.first:
            in_table = self.first.get("attacks", Field("", "", "")).label.lower().startswith("no")
            figures.ascending_only = ac[:1].isdigit() and not ac.startswith("10")
            figures.basic_fantasy = in_table and '"' not in self._value("speed")
        labels = " ".join(field.label.lower() for field in self.block.fields)
        figures.swords_and_wizardry = bool(re.search("cl/xp|challenge level", labels))
        figures.osric = bool(re.search("lair (?:probability|chance)", labels))
        for key, reader in READERS.items():
            if key not in self.first:
                continue
            label, value = self.first[key][1:]
            try:
                rest = reader(figures, value)
            except Refusal as refusal:
                if re.match(r"[-+]?\d", value):
                    raise Refusal(f"I can't read {label} in that stat line: {refusal}") from None
                figures.warnings.append(f"I can't read its {label}.")
                rest = value
            # What follows a stop is no remark on the figure, so it goes without the label.
            label = "" if rest.lstrip().startswith((",", ";", ".")) else label
            rest = rest.strip(EDGES)
            if key in ("ac", "hit_dice", "max_hp") and figures.family == OLD:
                rest = self._unlabelled(rest)
            if re.search(r"\w", rest):
                (self.asides if key in _SELDOM_NEEDED else self.notes).append(f"{label} {rest}")

    def _unlabelled(self, text: str) -> str:
        """Weapons, damage and a save may follow with no label: `AC 6 1d3/1d3/1d8 + pounce F2`."""
        if "save" not in self.first and (save := re.search(r"\b(?:F|MU|C|T)\d\d?$", text)):
            self.first["save"] = Field("save", "Save", save[0])
            text = text[: save.start()].strip(EDGES)
        if not self.first.keys() & _ATTACK_KEYS and re.match(r"[^(]{0,30}\(?\b\d*d\d", text):
            key = "damage" if re.match(r"\d*d\d", text) else "attacks"
            if not text.startswith("("):
                self.first[key] = Field(key, "", text)
                return ""
        if not self.first.keys() & _ATTACK_KEYS:
            pieces = split(text, ",")
            if weapons := [each for each in pieces if _is_weapon(each)]:
                self.first["attacks"] = Field("attacks", "", " or ".join(weapons))
                return ", ".join(each for each in pieces if each not in weapons)
        return text

    def _read_size(self) -> None:
        printed = self._value("size")
        size = _SIZES.get(re.split(r"[ ,(-]", printed.lower().replace("man", "medium"))[0])
        if not size and self.block.family in (D20, FIFTH):
            before = self._texts("other", "prose")[:5]
            kind = KIND.search(" ".join(before))
            size = Size(kind[1].lower()) if kind else None
        if size:
            self.figures.numbers["size"], self.figures.told["size"] = size, size.label
        if printed and (not size or " " in printed):
            self.asides.append(f"size {printed}")

    def _read_creature_type(self) -> None:
        """From the line of size and type. An old-school block has none, but may say `undead`."""
        found = KIND.search(" ".join([self._value("size"), *self._texts("other", "prose")[:5]]))
        word = found[2].lower() if found else ""
        if word.startswith("swarm"):
            word = word.split()[-1].replace("ies", "y").removesuffix("s")
        if not word and _IS_UNDEAD.search("; ".join(map(str, self.block.fields))):
            word = "undead"
        if kind := TYPE_WORDS.get(word):
            self.figures.numbers["creature_type"], self.figures.told["creature_type"] = kind, kind

    def _listed_attacks(self) -> Choices:
        modern, unused = self.arms.modern, self.arms.unused
        texts = {}
        for key in _ATTACK_KEYS:
            texts[key], *prose = re.split(r"(?<!ft)\. (?=[A-Z])", self._value(key), maxsplit=1)
            self.asides += prose
            if _EMPTY.fullmatch(texts[key]):
                texts[key] = ""
        choices: Choices = []
        if (usual := texts["full_attack"] or texts["attacks"]) or texts["damage"]:
            choices = read_attacks(usual, texts["damage"], modern, unused)
        if texts["full_attack"] and texts["attacks"]:
            names = " ".join(attack.name for routine in choices for attack in routine).lower()
            singles = read_attacks(texts["attacks"], "", modern, unused)
            choices += [each for each in singles if singular(each[0].name.lower()) not in names]
        for key, reach in (("melee", 0), ("ranged", UNKNOWN_RANGE)):
            for routine in read_attacks(texts[key], "", modern, unused) if texts[key] else ():
                # Pathfinder lists weapons with commas too, but no one shoots two at once.
                attacks = [replace(each, range=reach) for each in routine]
                apart = reach and len({each.name for each in attacks}) > 1
                choices += [[each] for each in attacks] if apart else [attacks]
        return choices

    def _read_attacks(self) -> None:
        arms, figures = self.arms, self.figures
        if self.block.family == FIFTH:
            self.notes += read_actions(" ".join(self._texts("prose")), arms)
        elif self.block.family == SHADOWDARK:
            arms.take(with_distances(self._listed_attacks(), arms.unused))
        else:
            arms.take(self._listed_attacks())
        if self.character:
            arms.take(self.character.lists.attacks)
        numbers = arms.numbers()
        figures.numbers |= numbers
        if "attack" in numbers:
            figures.told.pop("attack", None)
        if weapons := numbers.get("weapons"):
            # A printed attack bonus is told with its routine.
            told = (re.sub(r" hit [-+−]\d+", "", write_weapon(each)) for each in weapons)
            figures.told["weapons"] = "; ".join(told)
        if routines := numbers.get("routines"):
            figures.told["routines"] = "; or ".join(map(write_attacks, routines))
        elif "attacks" in numbers:
            figures.told["attacks"] = f"{numbers['attacks']} in an action"
        elif bonuses := [each[0] for each in arms.routines if each[0].printed is not None]:
            figures.told["to hit"] = ", ".join(
                f"{each.weapon} {each.printed:+}" for each in bonuses
            )

    def _read_fifth_edition(self) -> None:
        figures, whole = self.figures, " ".join(map(str, self.block.fields))
        titles = "Pack Tactics|Magic Resistance|Evasion"
        for trait in re.finditer(rf"\b({titles})\. ((?:ft\.|[^.])*)", whole):
            self.specials.add(trait[1])
            self.specials.understood += [trait[1].lower(), trait[2].lower()]
        if sneak := _SNEAK_ATTACK.search(whole):
            self.specials.add(f"sneak attack {sneak[2]}")
            self.specials.understood.append(sneak[1].lower())
        if printed := re.search(r"\bInitiative:? ([-+]\d+)", whole):
            beyond_dexterity = int(printed[1]) - d20_modifier(figures.numbers.get("dexterity", 10))
            if beyond_dexterity > 0:
                self.specials.add(f"improved initiative {beyond_dexterity}")
        if game_of(self.base).stat_blocks != FIFTH:
            return
        figures.proficiency(whole)
        slots, spells, understood = read_spellcasting(" ".join(self._texts("prose")), self.base)
        if understood:
            figures.warnings.append("Its spells that are not under Abilities are only notes.")
        self.arms.powers += spells
        self.arms.understood += understood
        if slots:
            figures.numbers["slots"], figures.told["slots"] = slots, ", ".join(map(str, slots))

    def _add_scores_to_attacks(self) -> None:
        """An old-school character's THAC0 or attack bonus is without Strength and Dexterity."""
        numbers, told = self.figures.numbers, self.figures.told
        before_scores = self.block.family == OLD and "scores" in told
        if self.character:
            is_base = "attack" in self.first and self.first["attack"].label.lower() == "bab"
            before_scores = is_base or game_of(self.base).stat_blocks == OLD
            before_scores &= "attack" not in self.character.lists.numbers
        if before_scores and "attack" in told:
            numbers["base_attack"] = numbers.pop("attack")
            told["base_attack"] = f"{told.pop('attack')}, before Strength or Dexterity"

    def _described(self) -> dict[str, str]:
        """The text of each special ability, by name: from its bracket, then from its paragraph."""
        described: dict[str, str] = {}
        for field in self.block.fields:
            for item in split(field.value, "[,;]") if field.key == "special" else ():
                name, _, figures = item.partition("(")
                described[name.strip().lower()] = figures.rstrip(")")
        names = {*described, *self.arms.riders, "breath weapon", "poison", "paralysis"}
        paragraphs = (
            f"{field.label.lower()}: {field.value}" if field.label else field.value
            for field in self.block.fields
            if field.key in ("prose", "other") or _HEADING.search(field.value)
        )
        _, *parts = _HEADING.split(" ".join(paragraphs))
        for title, text in zip(parts[::2], parts[1::2], strict=True):
            name = _ability_name(title, names)
            described[name] = f"{described.get(name, '')}  {text}"
        return described

    def _read_traits(self) -> None:
        figures, specials = self.figures, self.specials
        specials.search_sentences([str(each) for each in self.block.fields])
        for text in self._texts("special", "max_hp", "hit_dice", "d20_saves"):
            specials.search_list(text)
        if mark := re.match(r"\d+ \(([ms])\)", self._value("ac")):
            specials.add(
                "harmed only by magic" if mark[1] == "m" else "harmed only by silver or magic"
            )
        # Pathfinder lets criticals harm these, and prints no Hit Dice label.
        bloodless = re.search("(?:undead|construct|plant) traits", " ".join(self.notes), re.I)
        if bloodless and "hit_dice" in self.first:
            specials.add("immune criticals, sneak attacks")
        if traits := specials.traits():
            figures.numbers["traits"], figures.told["traits"] = traits, write_traits(traits)

    def _read_abilities(self) -> None:
        figures, arms, described = self.figures, self.arms, self._described()
        for name, weapons in arms.riders.items():
            text = described.pop(name, "") or talents(self._value("level")).get(name, "")
            arms.add_power(read_rider(name, text, weapons), text)
        for name, text in described.items():
            if name not in ("poison", "paralysis"):
                arms.add_power(read_power(name, text), text)
        abilities: dict[str, Ability] = {}
        for ability in arms.powers:
            abilities.setdefault(ability.name, ability)
        if len(abilities) > MAX_ABILITIES:
            figures.warnings.append(f"A sheet has {MAX_ABILITIES} abilities. The rest are notes.")
        if kept := tuple(abilities.values())[:MAX_ABILITIES]:
            figures.numbers["abilities"] = kept
            if game_of(self.base).saves_have_dc:
                no_dc = (each.name for each in kept if each.save and not each.dc)
                figures.warnings += [
                    f"Its {name} has no DC, so that goes by level." for name in no_dc
                ]
            figures.told["abilities"] = listed(map(_summary, kept))

    def _write_notes(self) -> None:
        figures, arms = self.figures, self.arms
        understood = [*self.specials.understood, *arms.understood]
        first = [*arms.unused, *self.notes]
        shown = [*figures.told.values(), *map(write_weapon, arms.weapons), *arms.printed]
        shown += [*figures.warnings, *arms.warnings, *understood]
        missed = unaccounted(self.block.fields, [*first, *self.asides], shown)
        pieces = dict.fromkeys(each.strip(EDGES) for each in (*first, *missed, *self.asides))
        notes = "; ".join(filter(None, pieces))
        if rules := [f"“{clip(each, 70)}”" for each in rules_in(notes, understood)]:
            self.unapplied.append(f"I did not apply {listed(rules, 6)}. See its notes.")
        if len(notes) > MAX_NOTES:
            self.figures.warnings.append(f"Its notes are cut short at {MAX_NOTES:,} characters.")
        if notes:
            self.figures.numbers["notes"] = clip(notes, MAX_NOTES)

    def warnings(self, options: dict[str, Any], sheet: Sheet) -> list[str]:
        family, given = self.block.family, {*self.figures.numbers, *options, *filled_parts(sheet)}
        missing = {
            "ac": "I found no AC, so it has 10.",
            "max_hp": "I found no hit points or Hit Dice, so it has those of its level.",
            "level": "I found no Hit Dice, so it is level 1.",
            "weapons": "I found no attack with damage, so it has one blow of 1d6.",
            "speed": "I found no speed, so it has 30 ft.",
        }
        has_d20_figures = family in (D20, FIFTH)
        if self.character:
            # People leave these out, and the usual figures are right.
            del missing["speed"]
            missing["level"] = "I found no level, so it is 1."
            has_d20_figures &= not self.figures.has_class
        if has_d20_figures:
            missing["size"] = "I found no size, so it is Medium."
        if has_d20_figures and "d20_saves" not in self.first:
            missing["strength" if family == FIFTH else "fortitude"] = (
                "I found no saves, so they go by its level."
            )
        if "damage" in options:
            given.add("weapons")
        warnings = [text for field, text in missing.items() if field not in given]
        if self.block.name_is_guessed:
            warnings.append("I could not tell where its name ends.")
        is_old_school = game_of(self.base).stat_blocks == OLD
        if family == FIFTH and game_of(self.base).stat_blocks != FIFTH:
            warnings.append(
                f"This is a fifth-edition block, and here it plays by the {self.base} rules. "
                "For its own, start the encounter with base:fifth."
            )
        elif family == D20 and game_of(self.base).stat_blocks == FIFTH:
            warnings.append("This is a d20 block. Its bonuses and AC run high for fifth edition.")
        if has_d20_figures and is_old_school:
            kind = "Its" if family == FIFTH else "This is a d20 block in a classic fight, so its"
            warnings.append(f"{kind} saves go by level.")
        no_bonus = not (given & {"attack", "base_attack"} or self.figures.has_class)
        if family == OLD and not is_old_school and no_bonus:
            warnings.append("I found no attack bonus, so it has +0.")
        warnings += self.figures.warnings + self.arms.warnings + self.specials.warnings
        return warnings + self.unapplied


def _is_weapon(text: str) -> bool:
    return bool(re.fullmatch(r"[a-z -]{3,30}(?: \+\d)?", text, re.I)) and is_catalogued(
        read_weapon(text)
    )


def _ability_name(title: str, names: set[str]) -> str:
    """Without line breaks, the words before a title run into it, as in `Any Paralysis`."""
    words = re.sub(
        r"^(?:.*special abilities|.*combat|any|none|standard) ", "", title.lower()
    ).split()
    endings = [" ".join(words[start:]) for start in range(len(words))]
    return next((each for each in endings if each in names), " ".join(words))


def _summary(ability: Ability) -> str:
    save = f"{ability.save} save" if ability.save else None
    figures = (
        ability.area,
        ability.damage,
        ability.damage_type,
        f"heals {ability.healing}" if ability.healing else None,
        ability.effect.name if ability.effect else None,
        f"DC {ability.dc} {save}" if ability.dc else save,
        "save ends" if ability.save_ends else None,
        "bonus action" if ability.bonus_action else None,
        "for you to rule on" if ability.needs_ruling else None,
    )
    return f"{ability.name} ({', '.join(str(each) for each in figures if each)})"
