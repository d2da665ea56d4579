"""A blow, and the queries, intents and events through which rule sets take part in it."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import ClassVar, Literal, NamedTuple

from bot.core.dice import Roll
from bot.core.fight.hooks import Event, Intent, Query, Record
from bot.core.fight.stats import Stats
from bot.core.rules.checks import Check, Modifiers, total
from bot.core.rules.damage_types import DamageType
from bot.core.rules.routines import RoutineAttack
from bot.core.rules.weapons import Weapon
from bot.core.space.trajectory import Waypoint
from bot.core.state.combatant import Combatant
from bot.core.state.picks import Pick

Verdict = Literal["guarded", "miss", "deflected", "hit", "unjudged"]
"""`unjudged` is for numbers alone, where the attack bonus or the AC was left out."""


class Manoeuvre(Record):
    """What a blow is declared to do besides damage. Only the rule set that defines it acts."""

    may_be_critical: ClassVar[bool] = False


class Blow(NamedTuple):
    attacker: int
    targets: tuple[tuple[int, ...], ...]
    """Those who share one attack roll. Each is the first of its list who is still standing."""
    weapon: Weapon
    guarded: bool = True
    area: bool = False
    """It is aimed at an area, however few it catches."""
    free: bool = False
    """It costs no time, and sets off no further shove."""
    pick: Pick | None = None
    given: Literal["hit", "deflected"] | None = None
    """The result is known already, so there is no attack roll."""
    part: RoutineAttack | None = None
    """Its place in a routine, which may change its attack bonus."""
    granted_by: str = ""
    """The effects that give it, if it is an extra attack."""
    sneak: bool = False
    """The attacker says that the target is off guard."""
    bonus: int = 0
    damage: str | None = None
    """In place of the weapon's, exactly as typed."""
    extra_damage: Modifiers = ()
    critical: int = 1
    location: str = ""
    manoeuvre: Manoeuvre | None = None
    explain: bool = False
    """Rule sets report why they do not apply."""
    waypoints: tuple[Waypoint, ...] = ()
    direction: str = ""
    ability: bool = False
    """It is the attack roll of a spell or power, and its weapon only stands for that."""

    @property
    def is_plain(self) -> bool:
        """A weapon's, and meant only to do damage."""
        return not (self.manoeuvre or self.ability)


# Queries


class AttackBonus(Query):
    blow: Blow
    attacker: Stats
    target: Stats
    modifiers: Modifiers


class Guardable(Query):
    """Whether the target can guard against this attacker at all."""

    attacker: Combatant
    target: Combatant
    allowed: bool = True


class DamageFormula(Query):
    blow: Blow
    attacker: Stats
    dice: str
    strength: Modifiers
    others: Modifiers
    halved: bool = False
    fixed: int | None = None
    """Dealt in place of any roll."""

    @property
    def modifiers(self) -> Modifiers:
        return self.strength + self.others

    def plain(self, rolled: int) -> int:
        """The dice and their modifiers. Unless typed, it is the game's least damage or more."""
        if self.dice == "0":  # A touch that only carries a rider.
            return 0
        least = 0 if self.blow.damage else self.attacker.game.least_damage
        return max(least, rolled + total(self.modifiers))

    def dealt(self, rolled: int) -> int:
        """Before any reduction by the target."""
        if self.fixed is not None:
            return self.fixed
        damage = self.plain(rolled) * self.blow.critical
        return max(1, damage // 2) if self.halved and damage else damage


# Intents, in the order that they come


class Declaration(Intent):
    """An attack being checked, before any die or pick. Rule sets refuse what they forbid."""

    members: Sequence[Combatant]
    weapons: Sequence[Weapon]
    target: Combatant | None
    location: str
    lands: int | None
    """The segment, if it goes on the wheel."""


class Volley(Intent):
    """Every blow of one action, each with those it is aimed at."""

    aimed: Sequence[tuple[Blow, Sequence[int]]]
    formal: bool
    """A declared exchange, in which minions are asked for their picks too."""


class Pursuit(Intent):
    """An attacker's earlier blow has driven the target of this one out of reach."""

    blow: Blow
    target: int
    followed: bool = False


class Swing(Intent):
    """One blow on its way, before the attack roll."""

    blow: Blow
    attacker: Stats
    targets: Sequence[Stats]
    stopped: set[int]
    """Those whom it cannot hit."""
    parried: set[int] = field(default_factory=set)
    """Those of them whose guard takes the blow."""


class Parry(Intent):
    blow: Blow
    attacker: Stats
    target: Stats
    forceful: bool = False
    """Its damage is to be rolled, though none is dealt."""


class Miss(Intent):
    blow: Blow
    attacker: Stats
    target: Stats
    attack: Check
    deflected: bool = False
    """It struck the shield, and its damage is to be rolled."""


class DamageBoost(Intent):
    """A blow has hit its one target, and its damage is about to be rolled."""

    blow: Blow
    attacker: Stats
    target: Stats
    attack: Check | None
    rolls: int = 1
    """How many times the weapon's damage is rolled."""
    multiplier: int = 1
    sneak_dice: str | None = None
    off_guard: bool | None = None
    """Whether a sneak attack applies, if the base game has its own rule for that."""
    dice_twice: bool = False
    """Every die of its damage is rolled twice, and modifiers are added once."""

    @property
    def critical(self) -> bool:
        return self.rolls > 1 or self.dice_twice


class Hit(Intent):
    """A blow that has hit and has had its damage rolled, but not yet dealt."""

    blow: Blow
    attacker: Stats
    target: Stats
    attack: Check | None
    single: bool
    """It is aimed at this target alone."""
    damage: int | None
    extra: Mapping[DamageType, int] = field(default_factory=dict)
    """The parts of the damage that are not of the weapon's own type."""
    overwhelming: bool = False
    """The target cannot soften it by giving way."""
    moved: bool = False
    """A rule has moved or felled the target, so no other does."""
    intercepted: bool = False
    """Someone else has taken it, so it does nothing to its target."""


# Events, in the order that they come


class VolleyBegan(Event):
    blows: int
    targets: int
    granted_by: Sequence[str]
    """For each extra attack, the effects that give it."""


class BlowBegan(Event):
    number: int
    attacker: Combatant
    targets: Sequence[Combatant]
    blow: Blow


class AttackRolled(Event):
    attacker: Combatant
    target: Combatant
    check: Check
    armor: Modifiers
    verdict: Verdict
    single: bool


class Threatened(Event):
    """A hit may be a critical."""

    attacker: Combatant
    target: Combatant
    confirmation: Check | None
    """None if the target is immune."""
    multiplier: int


class CriticalHit(Event):
    """A hit is a critical with no second roll."""

    attacker: Combatant
    target: Combatant
    helpless: str
    """The target's condition, if that and not the die made it one."""


class DamageRolled(Event):
    formula: DamageFormula
    roll: Roll
    amount: int


class ExtraRolled(Event):
    attacker: Combatant
    roll: Roll
    type: DamageType | None
    sneak: bool = False


class DamageTotalled(Event):
    """A hit's damage came in several rolls, or was multiplied by a backstab."""

    own: Sequence[int]
    multiplier: int
    extra: Sequence[int]
    total: int


class LeftReach(Event):
    """A blow is not made at a target whom an earlier one drove away."""

    attacker: Combatant
    target: Combatant


class Deflected(Event):
    """A shield or a guard has taken the force of a blow."""

    blow: Blow
    attacker: Stats
    target: Stats
    damage: int
    extra: Mapping[DamageType, int]
    """As in `Hit`."""


class Struck(Event):
    """A hit's damage has been dealt. On-hit rules react to this."""

    hit: Hit
    harmless: bool = False
    """All of its damage was stopped."""


class BlowResolved(Event):
    """How one blow ended for one of its targets."""

    blow: Blow
    attacker: Stats
    target: Stats
    verdict: Verdict
    damage: int | None
    """As rolled, if it was."""


class VolleyEnded(Event):
    pass
