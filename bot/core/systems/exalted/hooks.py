"""Where Exalted plugs into the shared steps."""

from bot.core.fight.fight import Fight
from bot.core.resolve.aftermath import Settling
from bot.core.resolve.damage import Damage
from bot.core.state.exalted import Harm
from bot.core.systems.exalted import holds, injury, levels
from bot.core.systems.exalted.switches import RULES


@RULES.before(Damage)
def take_health_levels(fight: Fight, damage: Damage) -> None:
    """Each point is a level. Damage of a type that Exalted does not know is bashing."""
    harm = Harm(damage.type) if damage.type in tuple(Harm) else Harm.BASHING
    victim = holds.fighter(fight, damage.target)
    injuries = levels.injured(victim.track, victim.state.injuries, harm, damage.amount)
    injury.set_injuries(fight, victim.id, injuries)
    damage.absorbed = True


@RULES.before(Settling)
def settle_holds(fight: Fight, settling: Settling) -> None:
    holds.release_lapsed(fight)
    holds.carry_bodies(fight)
    holds.release_parted(fight)
