"""Breath, poison and the like, from the sentence or the bracket that gives their figures."""

import re
from typing import Any

from pydantic import ValidationError

from bot.core.errors import Refusal
from bot.core.rules.checks import SaveKind
from bot.core.rules.damage_types import DAMAGE_TYPES
from bot.core.state.abilities import Ability
from bot.core.state.sheet import SCORES
from bot.core.words import clip

TYPES = "|".join(DAMAGE_TYPES)
AMOUNT = r"\d{1,3}(?:d\d{1,3}(?: ?[-+] ?\d{1,3})?)?"
_SAVES = {name[:3]: SaveKind(name) for name in (*SCORES, "fortitude", "reflex", "will")}
_SAVE = rf"(fort(?:itude)?|ref(?:lex)?|will|{'|'.join(SCORES)}|str|dex|con|int|wis|cha)"
_DC = re.compile(
    rf"\bdc (\d\d?) {_SAVE}\b|\b{_SAVE}(?: sav[a-z ]{{1,12}}| half)?[:,]? \(?dc (\d\d?)"
)
_SAVE_WORDS = re.compile(r"\bdc \d|saving throw|\bhalf\b|\d rounds|\bbreath")
_DAMAGE = re.compile(
    rf"(\d{{1,3}}d\d{{1,3}}(?: ?[-+] ?\d{{1,3}})?)\)?(?: points of)?(?: ({TYPES})\b| damage|$)"
)
_AREA = re.compile(
    r"(\d{1,3})[- ]{1,2}(?:foot|feet|ft\.?)(?:-long, \d+-foot-wide)?[- ]{1,2}"
    r"(cone|line|radius|burst|emanation)"
    r"|(cone|line)\b[a-z ,]{0,25}(\d{1,3}) ?f(?:eet|t\.?)(?! wide)"
)
_SENTENCE_END = re.compile(r"(?<!ft)\. ")
_SAVE_ENDS = re.compile(
    r"(?<!ft)\. (?!failure|(?:[^.]{0,120}\. )?first failure|success|on a |a \w+ takes)"
)
_AROUND = re.compile(r"\beach [^.]{1,80}?within (\d{1,3}) (?:feet|ft\.?) of (that point)?")
_RECHARGE = re.compile(r"recharge ([2-6])|every (\d{1,2}(?:d\d{1,2})?(?:\+\d)?) rounds")
_USES = re.compile(r"([1-9])/day|recharges after")
_SAVES_AGAIN = re.compile(r"repeats? the sav\w+(?: throw)? at the end of each of its turns")
_SECOND_FAILURE = re.compile(
    r"second failure: the target has the (petrified|unconscious) condition([^.]{0,60})"
)
_CONDITIONS = {"paralyzed": "paralysed", "knocked prone": "prone"}
_WITH_NO_SAVE = re.compile(
    r"(?:and|if the target is an? (?P<size>\w+) or smaller creature,) (?:it|the target) has the "
    r"(?:prone condition|(?P<name>poisoned|paralyzed|frightened|blinded|charmed|incapacitated)"
    r" condition until the (?:start|end) of [\w' -]{1,40} next turn)(?=\.|$)"
)
_CONDITION = re.compile(
    r"(?:\bor (?:be|become|fall)|failure:[^.]{0,120}? has the) (paraly[sz]ed|poisoned|(?:knocked )?"
    r"prone|frightened|stunned|blinded|charmed|restrained|incapacitated|grappled|deafened|nauseated"
    r"|sickened|shaken|dazed|unconscious)"
    r"([^.]{0,60})"
)
_LASTS = re.compile(r"(\d{1,2}(?:d\d{1,2})?(?:\+\d)?) (round|minute|hour)")
_ROUNDS_IN = {"round": "", "minute": "*10", "hour": "*600"}
_PARALYSIS = ("paralysis", "paralyzation", "paralysation", "paralyze", "paralyse")


def _effect(name: str, text: str) -> dict[str, Any]:
    if found := _CONDITION.search(text):
        condition, how_long = found[1], found[2]
    elif name in _PARALYSIS:
        condition, how_long = "paralysed", text
    else:
        return {}
    return {"effect": {"name": _as_known(name, condition)}, "lasts": _rounds(how_long)}


def _as_known(power: str, condition: str) -> str:
    """Those whom a sleep leaves unconscious wake when they are hurt."""
    if condition == "unconscious" and "sleep" in power:
        return "asleep"
    return _CONDITIONS.get(condition, condition)


def _rounds(how_long: str) -> str | None:
    if lasts := _LASTS.search(how_long):
        return lasts[1] + _ROUNDS_IN[lasts[2]]
    return "1" if "next turn" in how_long else None


def _figures(name: str, text: str) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    if save := _DC.search(text):
        figures = {"dc": int(save[1] or save[4]), "save": _SAVES[(save[2] or save[3])[:3]]}
    elif (dc := re.search(r"\bdc (\d\d?)", text)) and name in (*_PARALYSIS, "poison"):
        figures = {"dc": int(dc[1]), "save": SaveKind.FORTITUDE}
    elif "breath" in name:
        figures = {"save": SaveKind.BREATH}
    elif name in _PARALYSIS:
        figures = {"save": SaveKind.PARALYSIS}
    if "save" not in figures:
        return {}
    saves_again, second = _SAVES_AGAIN.search(text), _SECOND_FAILURE.search(text)
    if "second failure" in text and not second:
        return {}
    if save:
        # Later sentences are about other things, such as being swallowed.
        before = _SENTENCE_END.split(text[: save.start()])[-1]
        text = before + _SAVE_ENDS.split(text[save.start() :])[0]
    if damage := _DAMAGE.search(text):
        halves = "half" in text or not save
        figures |= {
            "damage": damage[1].replace(" ", ""),
            "damage_type": damage[2],
            "on_a_save": "half" if halves else "nothing",
        }
    effect = _effect(name, text)
    if effect and second:
        effect |= {"second_failure": _as_known(name, second[1]), "lasts": _rounds(second[2])}
    return figures | effect | {"save_ends": bool(effect and (saves_again or second))}


def clauses_read(text: str) -> list[str]:
    """The clauses of a description that give an ability its figures."""
    text = text.lower()
    again = (
        re.findall(rf"[^.,]{{0,80}}{_SAVES_AGAIN.pattern}[^.]*", text) if _effect("", text) else []
    )
    again += [
        found[0] for found in (_SECOND_FAILURE.search(text), _WITH_NO_SAVE.match(text)) if found
    ]
    if save := _DC.search(text):
        text = text[: save.start()] + _SAVE_ENDS.split(text[save.start() :])[0]
    patterns = (_SAVE_WORDS, _DAMAGE, _AREA, _RECHARGE, _CONDITION)
    clauses = re.split(r"[,;]|(?<!ft)\. |^\(recharge [-\d]+\)", text)
    clauses = [each for each in clauses if any(pattern.search(each) for pattern in patterns)]
    return clauses + again


def _ability(name: str, figures: dict[str, Any]) -> Ability | None:
    try:
        return Ability.model_validate({"name": clip(name, 40), "kind": "power"} | figures)
    except (Refusal, ValidationError):
        return None


def read_rider(name: str, text: str, weapons: list[str]) -> Ability | None:
    """What follows a hit. With no figures it is a reminder, on which the GM rules."""
    figures = _figures(name, text.lower())
    if not figures and (found := _WITH_NO_SAVE.match(text.lower())):
        effect = {"name": _as_known(name, found["name"] or "prone")}
        figures = {"effect": effect, "lasts": _rounds(found[0]), "max_size": found["size"]}
    return _ability(name, figures | {"on_hit": tuple(weapons)})


def read_power(name: str, text: str, bonus_action: bool = False) -> Ability | None:
    """None unless the text gives a save, and damage or a condition."""
    name, text = name.lower(), text.lower()
    figures = _figures(name, text)
    if not (figures.get("damage") or figures.get("effect")):
        return None
    if area := _AREA.search(text):
        shape = area[2] or area[3]
        shape = shape if shape in ("cone", "line") else "burst"
        figures["area"] = {"shape": shape, "feet": int(area[1] or area[4])}
    elif around := _AROUND.search(text):
        figures["area"] = {"shape": "burst", "feet": int(around[1])}
        figures["range"] = None if around[2] else 0
    if "emanation" in text:
        figures["range"] = 0
    if "choice" in text or "each enemy" in text:
        figures["affects"] = "foes"
    if recharge := _RECHARGE.search(text):
        figures["recharge"] = f"{recharge[1]}-6" if recharge[1] else recharge[2]
    elif uses := _USES.search(text):
        figures |= {"uses": int(uses[1] or 1), "short_rest": "after a short" in text}
    figures["bonus_action"] = bonus_action
    if "breath" in name:
        figures["kind"] = "breath"
    return _ability(name, figures)
