"""`/act other` in an Exalted fight, and the Storyteller's ruling on it."""

from typing import ClassVar, Self

from bot.core.dice import Labels
from bot.core.fight.fight import Fight
from bot.core.resolve import rulings
from bot.core.resolve.damage import Damage, deal
from bot.core.rules.checks import Modifiers
from bot.core.state.exalted import Harm
from bot.core.state.names import checked_stunt
from bot.core.state.rulings import Ruling
from bot.core.systems.exalted.actions.holds import Pass
from bot.core.systems.exalted.events import LevelsRuled, TurnSpent
from bot.core.systems.exalted.fighter import Fighter
from bot.core.systems.exalted.rolling import POOL_LABELS, attempt


class OtherDeed(Pass):
    """A Charm, a stunt, or anything else whose effect is the Storyteller's to tell."""

    kind = "brawl deed"
    labels: ClassVar[Labels] = {**POOL_LABELS, "check": None, "rounds": None, "fall": None}
    idle = False

    what: str = ""
    is_stunt: bool = False
    """It waits for a ruling."""

    def check(self, fight: Fight, members: list[Fighter]) -> Self:
        return self.but(what=checked_stunt(self.what)) if self.what else self

    def spent(self, members: list[Fighter]) -> TurnSpent:
        return TurnSpent([each.who for each in members], "other", what=self.what)

    def act(self, fight: Fight, members: list[Fighter]) -> None:
        super().act(fight, members)
        if not self.is_stunt:
            return
        me = members[0]
        fight.emit(rulings.StuntTried([each.who for each in members], self.what))
        ruling = rulings.ask_for_ruling(fight)
        worked = True
        if ruling.roll and ruling.needs:
            pool = _pool(me, ruling) + self.extras
            result = attempt(fight, "check", me.who, pool, ruling.needs)
            worked = result.successes >= ruling.needs
        fight.emit(rulings.Ruled(ruling, worked))
        victims = rulings.targets_of(fight, ruling) if worked else []
        if ruling.damage and victims:
            levels = max(0, fight.dice.roll("damage", ruling.damage).total)
            harm = Harm.LETHAL if ruling.lethal else Harm.BASHING
            for who in victims:
                fight.emit(LevelsRuled(who, levels, harm))
                deal(fight, Damage(who.id, levels, harm))
        rulings.apply_consequences(fight, ruling, me.who, victims)


def _pool(me: Fighter, ruling: Ruling) -> Modifiers:
    if ruling.roll == "attack":
        return me.attack_pool()
    return me.balance_pool() if ruling.rolled_with == "strength" else me.agility_pool()
