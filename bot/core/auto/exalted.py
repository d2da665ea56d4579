"""A turn on `auto` in `exalted`."""

from collections.abc import Iterator

from bot.core.actions.base import Action
from bot.core.actions.roles import Role, ids_of
from bot.core.auto import targets
from bot.core.auto.outlook import Outlook
from bot.core.auto.targets import Unit
from bot.core.effects import conditions as c
from bot.core.rules.checks import total
from bot.core.state.combatant import Combatant
from bot.core.systems.exalted import bodies, pools
from bot.core.systems.exalted.actions.blows import Punch, SwingBody, Throw
from bot.core.systems.exalted.actions.holds import Drop, Escape, Grab, Pass, Rise
from bot.core.systems.exalted.actions.moving import Stride
from bot.core.systems.exalted.fighter import Fighter

DICE_TO_WIELD = 3
"""A body is worth lifting if it leaves so many dice."""
DAMAGE_TO_GAIN = 2
SWINGS = 3
"""Turns with a limp body in hand, after which it is thrown if it can be."""


def choose(view: Outlook, up: list[Combatant]) -> Action | None:
    """None if there is nobody to fight."""
    units = targets.ranked(view, up)
    if not units:
        return None
    return view.first_allowed(_wishes(view, up, units)) or wait(view, Role(ids=ids_of(up)))


def wait(view: Outlook, who: Role) -> Action:
    return Pass(who=who)


def _wishes(view: Outlook, up: list[Combatant], units: list[Unit]) -> Iterator[Action]:
    me, who = Fighter(view.table, up[0]), Role(ids=ids_of(up))
    aims = [(Role(ids=ids_of(unit)),) for unit in units]
    if me.prone:
        yield Rise(who=who)
    if me.holder and me.holder.who.team != me.who.team:
        yield Escape(who=who)
    if c.CHARMED in me.conditions:
        return
    if me.victim:
        last = me.who.last_plan
        struggling = me.victim.can_act and last and last.order.kind == SwingBody.kind
        if struggling or me.state.carried >= SWINGS or me.victim.state.ruined:
            yield from (Throw(who=who, targets=aim) for aim in aims)
        yield from (SwingBody(who=who, targets=aim) for aim in aims)
        yield from (Throw(who=who, targets=aim) for aim in aims)
    else:
        yield from (grab for grab, _ in grabs(view, units))
        yield from (Punch(who=who, targets=aim) for aim in aims)
    yield from (Stride(who=who, to=square) for square in targets.steps_towards(view, units))
    if me.victim:
        yield Drop(who=who)


def grabs(view: Outlook, units: list[Unit]) -> list[tuple[Action, Combatant]]:
    """At fallen foes, then fighting ones, who would hit harder than what it has. Never a child."""
    me = Fighter(view.table, view.me)
    dice, stamina = pools.size(me.grab_pool()), pools.size(me.fatigue_pool())
    if dice < DICE_TO_WIELD or me.victim or me.state.winded or me.shoots:
        return []
    standing = [foe for unit in units for foe in unit]
    found = [w for w in view.present() if w.team != me.who.team and view.stats(w.id).out]
    if len(standing) > 1:
        found += standing

    def is_worth_it(who: Combatant) -> bool:
        other = Fighter.alone(who)
        body = other.body if view.user.knows(who) else bodies.BODIES[who.dots.body]
        handy = dice + total(bodies.attack_penalties(body, other.life, False)) >= DICE_TO_WIELD
        harder = body.swung >= me.weapon[0] + DAMAGE_TO_GAIN
        light = body.lift <= me.sheet.strength_dots and 2 * body.fatigue <= stamina
        return handy and harder and light and not (body.compassion or other.state.ruined)

    worth_it = [*filter(is_worth_it, found)][: targets.COMPARED]
    return [(Grab(who=Role(ids=(me.id,)), target=Role(ids=(w.id,))), w) for w in worth_it]
