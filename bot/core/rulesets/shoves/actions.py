"""`/attack` with a manoeuvre: an attack that is meant to push or to fell."""

from collections.abc import Sequence
from typing import Any, Self

from pydantic import Field

from bot.core.errors import Refusal
from bot.core.fight.arms import Arms
from bot.core.fight.fight import Fight, require_module
from bot.core.resolve.approach import Targets
from bot.core.resolve.blows import Blow
from bot.core.rulesets.shoves.arithmetic import ShoveKind
from bot.core.rulesets.shoves.events import Shove, ShoveWeakened
from bot.core.rulesets.shoves.switches import RULES
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.attack import Attack
from bot.core.turns import wheel
from bot.core.turns.order import began_ahead


class ShoveAttack(Attack):
    kind = "shove"
    moves_the_foe = True

    shove: ShoveKind
    attempts: int | None = Field(default=None, ge=1)
    """A fighter's shoves at a body of weak foes."""
    outpaced: bool = False
    """Set by `check`: a hidden foe is too quick to shove, which shows only when the blow lands."""

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        action, first = super().check(fight, members), members[0]
        if self.cleave:
            raise Refusal("A cleave is a plain melee attack.")
        require_module(fight, RULES.module)
        foes = action.foes(fight)
        if not self.arm(fight, first, members).melee:
            raise Refusal("Only a melee attack can push a foe or knock it down.")
        if (self.attempts or 1) > 1:
            if not first.sheet.warrior or (self.attempts or 1) > first.sheet.level:
                raise Refusal("Only a warrior gets several attempts, one for each level.")
            if any(foe.sheet.level > 1 and fight.user.knows(foe) for foe in foes):
                raise Refusal("Several attempts work only against foes of 1 Hit Die or less.")
        return action.but(outpaced=action._is_outpaced(fight, members, foes))

    def _is_outpaced(
        self, fight: Fight, members: Sequence[Combatant], foes: list[Combatant]
    ) -> bool:
        """Refuses if the actor could have known: a free refusal must not measure a hidden speed."""
        if not self.takes_turn:
            return False
        lands, outpaced = self.lands_on(fight, members), False
        for foe in foes:
            if not foe.turn or not fight.stats(foe.id).can_act or began_ahead(members[0], foe):
                continue
            if lands is None:
                raise Refusal(
                    f"That needs superior initiative, and you are not ahead of {foe.name} "
                    "this round. Make a plain attack."
                )
            if lands >= wheel.next_landing(fight, foe):
                outpaced = True
                if foe.turn.plan or fight.user.knows(foe):
                    raise Refusal(
                        f"That needs superior initiative. It would land on segment {lands}, "
                        f"which is not before {foe.name}'s next action, and you did not begin "
                        "the fight ahead. Make a plain attack."
                    )
        return outpaced

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        strong = (self.attempts or 1) > 1 and any(foe.sheet.level > 1 for foe in self.foes(fight))
        super(ShoveAttack, self.but(attempts=1) if strong else self).land(fight, members)
        if (self.outpaced or strong) and fight.dice.thrown:  # Only a roll may tell a hidden number.
            fight.emit(ShoveWeakened("too slow" if self.outpaced else "too strong"))

    def manner(self, arms: str, foes: str) -> str:
        return f"push {foes}" if self.shove == "back" else f"knock {foes} down"

    def deed(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return self.intent(fight, members)

    def shape(self, fight: Fight, blow: Blow, targets: Targets, arms: Arms) -> list[Blow]:
        if self.outpaced:
            return super().shape(fight, blow, targets, arms)
        blows = super().shape(fight, blow._replace(manoeuvre=Shove(self.shove)), targets, arms)
        if self.free or not self.attempts:
            return blows
        standing = dict.fromkeys(who for ids in targets for who in ids if not fight.stats(who).out)
        foes = sorted(standing, key=lambda who: fight.stats(who).target_rank)
        return [blows[0]._replace(targets=((who,),)) for who in foes][: self.attempts]


def attack_with(
    shove: ShoveKind | None = None, attempts: int | None = None, **options: Any
) -> Attack:
    """`/attack` as its options describe it: a shove, or else a plain attack."""
    if shove:
        return ShoveAttack(shove=shove, attempts=attempts, **options)
    if attempts:
        raise Refusal("attempts is for pushing foes or knocking them down. Choose a manoeuvre too.")
    return Attack(**options)
