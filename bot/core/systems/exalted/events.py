"""What happens in an Exalted fight, and what is asked."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from bot.core.dice import Roll
from bot.core.fight.hooks import Event, Intent
from bot.core.fight.questions import Prompt
from bot.core.rules.checks import Modifiers
from bot.core.space.pathfinding import Route
from bot.core.state.combatant import Combatant
from bot.core.state.exalted import Harm
from bot.core.systems.exalted.pools import Result

BrawlMove = Literal["swing", "throw", "attack", "grab"]
Purpose = (
    BrawlMove
    | Literal["dodge", "parry", "intercept", "fatigue", "hold", "struggle", "balance", "check"]
)
HarmCause = Literal["blow", "shield", "parry", "anima", "spikes"]
"""Of damage. `shield` is a blow that fell on the body in its target's hands."""


class BrawlDefence(StrEnum):
    DODGE = "dodge"
    PARRY = "parry"
    SPARE = "spare"
    """A parry with a stunt, which leaves a swung body unharmed."""
    NOTHING = "nothing"
    YIELD = "yield"


class BlowOutcome(NamedTuple):
    kind: Literal[
        "hit", "held", "yielded", "miss", "botch", "dodged", "parried", "deflected", "shielded"
    ]
    lost: int = 0
    harm: Harm = Harm.BASHING
    by: Combatant | None = None
    """The held body that deflected the blow or took it."""

    @property
    def hit(self) -> bool:
        """It reached the target."""
        return self.kind in ("hit", "held", "yielded")


# Dice


class PoolToRoll(Intent):
    label: str
    roller: int | None
    count: int
    damage: bool
    result: Result | None = None
    """If this is filled in, as the odds do, no dice are rolled."""


class PoolRolled(Event):
    purpose: Purpose
    who: Combatant
    pool: Modifiers
    result: Result
    difficulty: int = 0
    reacting: bool = False
    """It is someone else's action."""


class PoolCounted(Event):
    """`/roll pool`."""

    roller: str
    size: int
    result: Result
    damage: bool
    difficulty: int | None


class DamageDiceAdded(Event):
    """Too few real dice were entered, and the bot rolled the rest."""


# Attacks


class BrawlAttackBegan(Event):
    move: BrawlMove
    attackers: Sequence[Combatant]
    targets: Sequence[str]
    """The names of combatants or units."""
    body: Combatant | None = None


class Exchanged(Event):
    attacker: Combatant
    target: Combatant
    outcome: BlowOutcome


class BrawlAttackEnded(Event):
    hit: Sequence[Combatant]
    """As they are now."""


class PoolsPreviewed(Event):
    move: BrawlMove
    who: Combatant | None
    pools: Sequence[Modifiers]
    damage: Modifiers
    harm: Harm


class CoverCounted(Event):
    shield: Combatant
    cover: int


class BodyParried(Event):
    body: Combatant
    spared: bool


class Flattened(Event):
    """A thrown body knocked them down."""

    who: Combatant


class BodyLanded(Event):
    body: Combatant
    mapped_feet: int | None
    """The length of the throw, if the map gave it."""


class FlewOff(Event):
    body: Combatant


class CompassionRolled(Event):
    witness: Combatant
    culprit: Combatant
    result: Result
    witnesses: int


class BareBlowBegan(Event):
    move: BrawlMove
    body: str
    strength: int
    feet: int
    """The range of a throw."""


class BareBlowEnded(Event):
    outcome: BlowOutcome | None
    """None if the hold was lost."""
    flew_off: bool = False
    compassion: int | None = None
    """The least Compassion that has to roll."""
    footing: int = 0
    """The difficulty of staying up, if that is still to be rolled."""
    pinned_by: int | None = None
    """The Lift of the body, if it knocked the target down."""


# Health and fatigue


class HarmRolled(Event):
    cause: HarmCause
    source: Combatant
    victim: Combatant
    raw: Modifiers
    soak: int
    result: Result
    harm: Harm


class LevelsChanged(Event):
    who: Combatant


class ShieldRuined(Event):
    body: Combatant
    worn_out: bool
    """By lethal levels, and not by one blow."""


class Exhausted(Event):
    who: Combatant
    dropped: Combatant


class RestTaken(Event):
    who: Combatant
    recovered: bool


# Holds


class Grabbed(Event):
    who: Combatant
    victim: Combatant
    resisted: bool


class ShieldRaised(Event):
    who: Combatant
    shield: Combatant
    cover: int
    with_grab: bool


class HoldLapsed(Event):
    holder: Combatant
    victim: Combatant


class BodiesDropped(Event):
    holders: Sequence[Combatant]
    victims: Sequence[Combatant]
    to_rest: bool = False


class BrokeFree(Event):
    who: Combatant
    holder: Combatant
    own_turn: bool


class EscapeFailed(Event):
    who: Combatant
    holder: Combatant


class ReadyToIntercept(Event):
    who: Combatant
    holder: Combatant


class Heaved(Event):
    """A try at shifting the body that lies on them."""

    who: Combatant
    body: Combatant
    might: int
    lift: int


class GotUp(Event):
    members: Sequence[Combatant]


# Turns


class LevelsRuled(Event):
    """The Storyteller has said how many are lost."""

    who: Combatant
    levels: int
    harm: Harm


class TurnSpent(Event):
    members: Sequence[Combatant]
    on: Literal["holding", "rest", "waiting", "other"]
    body: Combatant | None = None
    what: str = ""


class Strode(Event):
    routes: Sequence[tuple[Combatant, Route]]
    running: bool


class BodyCarried(Event):
    holder: Combatant
    body: Combatant


class OrderRolled(Event):
    turn: int
    rolls: Sequence[tuple[Sequence[Combatant], Roll]]
    scores: Mapping[int, int]


# Questions


class WhichDefence(Prompt):
    who: Combatant
    pools: Mapping[BrawlDefence, Modifiers]
    grab: bool
    held: Combatant | None
    """The body in their own hands."""
    shielded: bool
    swung: Combatant | None
    """The body in the attacker's."""


class WhetherToIntercept(Prompt):
    who: Combatant
    pool: Modifiers
    costs_escape: bool


class WhichHarm(Prompt):
    pass
