"""Which events show that a rule came into play.

Every event that a rule set defines is counted under the name of its class, so a new rule set needs
nothing here. One that has rows in `_NAMED` is counted by those alone.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from bot.core.fight.hooks import Event, RuleSet
from bot.core.resolve.aftermath import Interrupted
from bot.core.resolve.blows import AttackRolled, CriticalHit, Threatened
from bot.core.rulesets.behemoths import events as behemoths
from bot.core.rulesets.guards import events as guards
from bot.core.rulesets.knockback import events as knockback
from bot.core.rulesets.massive import events as massive
from bot.core.rulesets.reach.hooks import FreeAttack
from bot.core.rulesets.shoves import events as shoves
from bot.core.rulesets.wounds import events as wounds
from bot.core.systems.exalted import events as exalted
from bot.core.systems.hit_points.morale import MoraleChecked


class Counted(NamedTuple):
    rule: str
    what: str


BLOWS = Counted("", "attack rolls")
_EXALTED_ATTACKS = ("attack", "swing", "throw", "grab")


class _Count(NamedTuple):
    event: type[Event]
    rule: str
    what: str
    times: Callable[[Any], int] = lambda event: 1


_NAMED = (
    _Count(AttackRolled, *BLOWS),
    _Count(exalted.PoolRolled, *BLOWS, lambda event: event.purpose in _EXALTED_ATTACKS),
    _Count(guards.Revealed, "guards", "blows stopped", lambda event: event.stopped),
    _Count(guards.Revealed, "guards", "feints", lambda event: event.feint is not None),
    _Count(
        Threatened,
        "criticals",
        "critical hits",
        lambda event: bool(event.confirmation and event.confirmation.passed),
    ),
    _Count(CriticalHit, "criticals", "critical hits"),
    _Count(knockback.StrengthChecked, "knockback", "attempts"),
    _Count(knockback.FlightBegan, "knockback", "flights"),
    _Count(massive.MassiveTested, "massive", "massive blows", lambda event: not event.unmet),
    _Count(massive.ThrownBack, "massive", "thrown back"),
    _Count(shoves.ShoveTriggered, "not_just_damage", "shoves", lambda event: not event.immune),
    _Count(shoves.Pushed, "not_just_damage", "pushed back"),
    _Count(shoves.KnockedDown, "not_just_damage", "knocked down"),
    _Count(behemoths.LocationHit, "behemoths", "hits on a location"),
    _Count(behemoths.LocationHit, "behemoths", "hits on a weak spot", lambda e: e.place.weak),
    _Count(behemoths.LimbHit, "behemoths", "limbs wounded", lambda event: event.wounds > 0),
    _Count(behemoths.Toppled, "behemoths", "times felled"),
    _Count(
        behemoths.HoldTried,
        "behemoths",
        "climbs",
        lambda event: event.rounds is not None and event.climber.climb is None,
    ),
    _Count(behemoths.AreaAttackBegan, "behemoths", "slams and sweeps"),
    _Count(behemoths.PoolLost, "behemoths", "pools lost"),
    _Count(wounds.Wounded, "wounds", "wounds dealt", lambda event: event.wounds),
    _Count(FreeAttack, "reach", "free attacks"),
    _Count(Interrupted, "wheel", "actions interrupted"),
    _Count(MoraleChecked, "morale", "checks"),
    _Count(exalted.Grabbed, "people as weapons", "grabs"),
    _Count(
        exalted.BrawlAttackBegan, "people as weapons", "bodies swung", lambda e: e.move == "swing"
    ),
    _Count(exalted.BodyLanded, "people as weapons", "bodies thrown"),
    _Count(exalted.BodyParried, "people as weapons", "bodies parried"),
    _Count(exalted.ShieldRaised, "people as weapons", "human shields"),
)


Counting = Callable[[Event, Counter[Counted]], None]


class _Counters(dict[type[Event], Counting | None]):
    def __missing__(self, kind: type[Event]) -> Counting | None:
        self[kind] = _counter_for(kind)
        return self[kind]


COUNTERS = _Counters()
"""By its class, the function that adds an event to the counts, if it is counted at all."""


def _counter_for(kind: type[Event]) -> Counting | None:
    rows = [each for each in _NAMED if each.event is kind] or _by_class_name(kind)
    if not rows:
        return None

    def count(event: Event, counts: Counter[Counted]) -> None:
        for row in rows:
            if number := row.times(event):
                counts[Counted(row.rule, row.what)] += number

    return count


def _by_class_name(kind: type[Event]) -> list[_Count]:
    """A rule set is the `RULES` of the event's module, or of the package that holds it."""
    named = {each.rule for each in _NAMED}
    for module in (kind.__module__, kind.__module__.rpartition(".")[0]):
        rules = vars(sys.modules[module]).get("RULES") if module else None
        if isinstance(rules, RuleSet) and rules.module.description:
            words = re.sub(r"(?<=.)(?=[A-Z])", " ", kind.__name__).lower()
            return [] if rules.module.name in named else [_Count(kind, rules.module.name, words)]
    return []
