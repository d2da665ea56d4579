"""Reading the GM's ruling, from its form or from the words given to `/answer`."""

import re
from collections.abc import Mapping
from typing import Any

from bot.core.actions.combatants.set_condition import condition_named
from bot.core.actions.roles import find_several, ids_of
from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.fight.fight import Fight
from bot.core.rules.checks import Base
from bot.core.state.effects import EffectSpec
from bot.core.state.prompts import Question
from bot.core.state.rulings import MAX_CONDITIONS, REFUSED, WORKS, Ruling
from bot.core.views.rulings import ALL_REACHED, WHOLE_UNIT, roll_choice, roll_choices, standing_of
from bot.core.words import clip, match, one_line

EXAMPLE = "dexterity check; needs 12; for Orc; damage 2d6 fire; condition prone; push 10"
_PARTS = ("needs", "for", "damage", "condition", "push", "flight")
_WITH_ROUNDS = re.compile(r"(.+?)(?: for)? (\d[\dd+]*)(?: rounds?)?", re.I)
_NONE_ON_A_SAVE = re.compile(r"(.+?),? or none", re.I)
_HARM = re.compile(r"(.+) (bashing|lethal)", re.I)

Form = Mapping[str, str]


def read_typed(fight: Fight, typed: str) -> tuple[str, Form]:
    """As in `EXAMPLE`. Returns the verdict, and the rest as its form would give it."""
    first, *parts = (one_line(part) for part in typed.split(";"))
    verdicts = {each.key: each.key for each in roll_choices(fight.base)}
    verdict = match(first, {WORKS: WORKS, REFUSED: REFUSED} | verdicts, "ruling")
    form: dict[str, str] = {}
    for part in filter(None, parts):
        name, _, value = part.lower().partition(" ")
        if name not in _PARTS or not value:
            raise Refusal(f"“{clip(part, 60)}” is no part of a ruling. Write it as: {EXAMPLE}.")
        field = "move" if name in ("push", "flight") else name
        if field in form:
            raise Refusal(f"A ruling takes one {field}. Give it once.")
        form[field] = f"{name} {value}" if field == "move" else part.partition(" ")[2]
    if "for" in form:
        form["for"] = ", ".join(map(str, ids_of(find_several(fight, form["for"]))))
    if verdict == REFUSED and form:
        raise Refusal("Nothing follows from a refusal. Give refuse alone.")
    return verdict, form


def read_ruling(fight: Fight, question: Question, verdict: str, form: Form) -> Ruling:
    roll = roll_choice(fight.base, verdict)
    needs = form.get("needs", "").strip()
    if bool(needs) != bool(roll and roll.has_difficulty):
        cause = "has no difficulty to give" if needs else "needs a difficulty, as in needs 12"
        raise Refusal(f"{roll.label if roll else 'What simply works'} {cause}.")
    values = {
        "roll": roll.kind if roll else None,
        "rolled_with": roll.rolled_with if roll else "",
        "needs": needs or None,
        "targets": _targets(fight, question, form.get("for", "")),
        "conditions": _conditions(form.get("condition", "")),
        **_damage(fight, one_line(form.get("damage", ""))),
        **_movement(fight, form.get("move", "")),
    }
    ruling = changed(Ruling(), values)
    if not ruling.halves and ruling.roll != "save":
        raise Refusal("“or none” is what a save leaves of the damage, and this calls for no save.")
    if not ruling.targets and (ruling.has_consequences or ruling.roll in ("save", "attack")):
        raise Refusal("Choose for whom it is. Nothing was ruled yet.")
    return ruling


def _targets(fight: Fight, question: Question, chosen: str) -> tuple[int, ...]:
    ids: list[int] = []
    for key in filter(None, chosen.split(", ")):
        if key == ALL_REACHED:
            ids += (int(each.value) for each in question.options)
            continue
        who = int(key.removeprefix(WHOLE_UNIT))
        if not fight.is_present(who):
            raise Refusal("One of those chosen has left the encounter. Choose again.")
        whole = key.startswith(WHOLE_UNIT)
        ids += ids_of(standing_of(fight.table, fight.get(who).unit)) if whole else [who]
    return tuple(dict.fromkeys(ids))


def _conditions(typed: str) -> tuple[EffectSpec, ...]:
    """`prone, blinded for 2 rounds`."""
    parts = [one_line(part) for part in typed.split(",") if part.strip()]
    if len(parts) > MAX_CONDITIONS:
        raise Refusal(f"A ruling brings {MAX_CONDITIONS} conditions at most.")
    specs = []
    for part in parts:
        timed = _WITH_ROUNDS.fullmatch(part)
        name, rounds = timed.groups() if timed else (part, None)
        if rounds == "0":
            raise Refusal("A condition lasts 1 round at least. With no number, it has no end.")
        specs.append(changed(EffectSpec(name=condition_named(name)), {"rounds": rounds}))
    return tuple(specs)


def _damage(fight: Fight, typed: str) -> dict[str, Any]:
    if fight.base is Base.EXALTED and (harm := _HARM.fullmatch(typed)):
        return {"damage": harm[1], "lethal": harm[2].lower() == "lethal"}
    if whole := _NONE_ON_A_SAVE.fullmatch(typed):
        return {"damage": whole[1], "halves": False}
    return {"damage": typed or None}


def _movement(fight: Fight, typed: str) -> dict[str, Any]:
    """`push 10` or `flight 30 ft`."""
    how, _, feet = typed.partition(" ")
    if how == "flight" and fight.base is Base.EXALTED:
        raise Refusal("Exalted has no flights. Rule a push, and the damage.")
    return {"feet": feet.removesuffix("ft").strip() or 0, "flies": how == "flight"}
