"""`/attack`, and the base of actions that are one blow at one foe."""

from collections.abc import Sequence
from typing import Self

from bot.core.actions.base import Action, AnywhereAction
from bot.core.errors import Refusal
from bot.core.fight.arms import Arms
from bot.core.fight.fight import Fight
from bot.core.resolve.approach import Targets, can_strike
from bot.core.resolve.blows import Blow
from bot.core.rules.checks import modifiers
from bot.core.space import positions
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET
from bot.core.systems.hit_points.strike import Strike


class SingleBlow(Strike):
    """One creature's blow at one foe, in an encounter or from numbers alone."""

    statuses = AnywhereAction.statuses
    stand_in = "Attacker"

    @property
    def one_blow(self) -> bool:
        return True

    def prepare(self, fight: Fight) -> Action:
        """Of a unit, one member strikes."""
        return super(SingleBlow, self.but(count=1)).prepare(fight)

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        action = super().check(fight, members)
        if len(action.targets) > 1:
            raise Refusal("This is one blow at one foe. Name a single target.")
        return action


class Attack(Strike):
    kind = "attack"

    cleave: bool = False
    crushing_blow: int = 0
    free: bool = False

    @property
    def one_blow(self) -> bool:
        return self.free

    def prepare(self, fight: Fight) -> Action:
        return (
            self.but(now=True).prepare(fight)
            if self.free and not self.now
            else super().prepare(fight)
        )

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        action = super().check(fight, members)
        if self.crushing_blow and not members[0].stand_in:
            fight.user.require_gm("give a Crushing Blow its bonus")
            fight.reply.discreet |= members[0].hidden
        if self.cleave:
            action._check_cleave(fight, members, action.foes(fight))
        return action

    def foes(self, fight: Fight) -> list[Combatant]:
        """The combatants that it names, if they are still here."""
        return [fight.get(who) for who in self.aimed_at() if fight.is_present(who)]

    def _check_cleave(
        self, fight: Fight, members: Sequence[Combatant], foes: list[Combatant]
    ) -> None:
        if not (fight.user.is_gm or all(who.sheet.cleave for who in members)):
            raise Refusal("Cleave is the GM's to grant, in the sheet's Skills form.")
        if not self.arm(fight, members[0], members).melee:
            raise Refusal("A cleave is a plain melee attack.")
        if len({foe.id for foe in foes}) < 2 or len(self.targets) > 2:
            raise Refusal("A cleave needs two different foes.")
        if len(foes) == 2 and not positions.within(fight, foes[0], foes[1], FEET):
            raise Refusal(f"{foes[0].name} and {foes[1].name} must be adjacent for a cleave.")

    def lapse(self, fight: Fight, who: Combatant) -> str:
        foes = self.foes(fight) if self.cleave else []
        standing = len(foes) == 2 and not any(fight.stats(foe.id).out for foe in foes)
        parted = standing and not can_strike(fight, foes[0], foes[1], FEET)
        return super().lapse(fight, who) or ("facing foes who have moved apart" if parted else "")

    def manner(self, arms: str, foes: str) -> str:
        return super().manner("cleave" if self.cleave else arms, foes)

    def again(self) -> Self:
        return super().again().but(crushing_blow=0)

    def shape(self, fight: Fight, blow: Blow, targets: Targets, arms: Arms) -> list[Blow]:
        if self.free or self.crushing_blow:
            crushing = modifiers((self.crushing_blow, "Crushing Blow"))
            blow = blow._replace(free=self.free, guarded=not self.free, extra_damage=crushing)
        if self.free:
            return [blow]
        blows = super().shape(fight, blow, targets, arms)
        if self.cleave:
            return [each._replace(targets=(targets[0], targets[-1])) for each in blows]
        return blows
