"""How a sentence says that a condition has come or gone."""

from bot.core.effects import conditions as c
from bot.core.effects.definitions import COOLDOWNS, DEFINITIONS
from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter, tells
from bot.core.resolve.aftermath import ConditionsChanged
from bot.core.state.combatant import Combatant
from bot.core.words import listed

_GAINED = {
    c.DEAD: "falls dead",
    c.DOWN: "goes down",
    c.DYING: "goes down dying",
    c.AIRBORNE: "takes to the air",
    c.UNCONSCIOUS: "falls unconscious",
    c.FLED: "flees",
    c.SURRENDERED: "surrenders",
    c.SHIELD_LOST: "loses the shield",
    c.SHIELD_BROKEN: "has a broken shield",
    "asleep": "falls asleep",
}
_LOST = {
    c.SHIELD_LOST: "has the shield again",
    c.SHIELD_BROKEN: "has a shield again",
    c.FLED: "comes back",
    c.SURRENDERED: "takes up the fight again",
    "asleep": "wakes",
    c.AIRBORNE: "comes down to the ground",
    "floored": "is able to get up again",
}
_OF_INJURY = (c.FATIGUED, c.EXHAUSTED, c.SICKENED, c.NAUSEATED, c.DISABLED)


def _is_adjective(name: str) -> bool:
    """`prone` and `bleeding badly` are. `shield` and `mage armour` are not."""
    first = name.split()[0]
    return name in DEFINITIONS or first in DEFINITIONS or first.endswith(("ed", "ing"))


def gained(name: str) -> str:
    """The clause: `is prone`, `flees`, `gains the effect of mage armour`."""
    if name in _GAINED:
        return _GAINED[name]
    return f"is {name}" if _is_adjective(name) else f"gains the effect of {name}"


def lost(name: str) -> str:
    if name in _LOST:
        return _LOST[name]
    return f"is no longer {name}" if _is_adjective(name) else f"loses the effect of {name}"


@tells(ConditionsChanged)
def _conditions_changed(card: CardWriter, event: ConditionsChanged) -> None:
    """Whatever the run's other events have not told."""
    for who, was, now in event.changes:
        came = [name for name in now if name not in was and name not in COOLDOWNS]
        went = [name for name in was if name not in now and name not in COOLDOWNS]
        if came or went:
            _tell_change(card, who, came, went, is_out=not c.OUT.isdisjoint(now))


def _tell_change(
    card: CardWriter, who: Combatant, came: list[str], went: list[str], is_out: bool
) -> None:
    experience = card.experience(who)
    injuries = [name for name in came if name in _OF_INJURY and not who.effect(name)]
    for name in (each for each in went if each not in experience.conditions and not is_out):
        if name in (c.DOWN, c.UNCONSCIOUS, c.DYING, c.STABILISED, c.DEAD):
            card.befalls(who, "is back in the fight", Stage.STATE)
        elif not (injuries and name in _OF_INJURY):
            card.befalls(who, lost(name), Stage.STATE)
    for name in (each for each in came if each not in experience.conditions):
        if name in c.OUT:
            experience.fall = experience.fall or gained(name)
        elif name not in injuries:
            card.befalls(who, gained(name), Stage.STATE)
    if injuries:
        state = listed(injuries)
        if experience.gains:
            state = f"only {state}"
        elif who.player:
            state += " from injury"
        card.befalls(who, f"is now {state}", Stage.STANDING)
