"""What those on `auto` do by themselves, where the GM would be offered a button."""

from collections.abc import Callable

from bot.core.actions.base import Action
from bot.core.actions.roles import ids_of
from bot.core.fight.fight import Fight
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.morale import CheckMorale, MoraleDue


def take_up(fight: Fight, on_auto: Callable[[Combatant], bool]) -> list[tuple[Combatant, Action]]:
    """The actions to take, each with whose it is. Their offers are taken out of the events."""
    taken: list[tuple[Combatant, Action]] = []
    for due in [each for each in fight.events if type(each) is MoraleDue]:
        side = [w for w in fight.present() if w.team == due.member.team and w.player is None]
        able = [who for who in side if fight.stats(who.id).can_act]
        if able and all(map(on_auto, able)):
            fight.events.remove(due)
            taken.append((able[0], CheckMorale(ids=ids_of(able))))
    return taken
