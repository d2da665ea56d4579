"""Which ability to use, if any, judged by its data alone."""

from collections.abc import Iterator
from functools import lru_cache

from bot.core import work
from bot.core.actions.base import Action
from bot.core.actions.roles import Role, ids_of
from bot.core.auto.outlook import Outlook
from bot.core.auto.targets import Unit
from bot.core.dice import parse
from bot.core.effects import conditions as c
from bot.core.effects.stacking import combine
from bot.core.fight.arms import arms_of
from bot.core.rules.sizes import Size
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.effects import HEALING, EffectSpec
from bot.core.systems.hit_points.abilities import aiming, figures, uses
from bot.core.systems.hit_points.abilities.affecting import is_plainly_proof
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.views.queries import Hurt

MOST_NAMED = 24
MOST_BUFFS = 2
HITS, FAILS_A_SAVE = 0.6, 0.5
"""Rough chances, since a foe's own figures may be hidden."""
DISABLING, DISABLING_ONE_OF_A_UNIT, HINDERING = 20, 5, 3
"""What an effect on one foe is worth, in hit points."""
SAVED_UNLESS = 1.25
"""What has limited uses must beat a plain attack by this much."""
MOST_WORK = 100_000
"""Once a choice has taken this much, no more abilities are weighed."""


@lru_cache(maxsize=1024)
def _middle(dice: str) -> float:
    return sum(parse(dice).root.bounds()) / 2


def usable(view: Outlook) -> list[Ability]:
    stats = view.stats(view.me.id)
    return [
        each
        for each in stats.sheet.abilities
        if not (each.on_hit or each.needs_ruling or uses.unavailable(view.table, stats, each))
        if not each.lingers  # It can't judge what an area is worth later on.
        if not (each.concentration and c.CONCENTRATING in stats.conditions)
    ]


def choose(view: Outlook, units: list[Unit]) -> Action | None:
    """Healing first, then help at the start of a fight, then harm that beats a plain attack."""
    ready = usable(view)
    # A bonus action goes first, since an action would end the turn.
    for bonus in (True, False):
        some = [each for each in ready if each.bonus_action is bonus]
        if some and (use := _best_use(view, some, units)):
            return use
    return None


def _best_use(view: Outlook, ready: list[Ability], units: list[Unit]) -> Action | None:
    if cure := view.first_allowed(_cures(view, ready)):
        return cure
    buff = view.first_allowed(_buffs(view, ready))
    if buff is None:
        return _best_harm(view, ready, units)
    # On a map an area can't wait, since allies will soon be in it. A behemoth has room for both.
    is_urgent = view.me.square and not units[0][0].behemoth
    areas = [each for each in ready if each.area and is_urgent]
    return (_best_harm(view, areas, units) if areas else None) or buff


def _use(view: Outlook, ability: Ability, targets: list[Combatant]) -> UseAbility:
    who = Role(ids=(view.me.id,))
    return UseAbility(who=who, ability=ability.name, targets=Role(ids=ids_of(targets)))


def _most(view: Outlook, ability: Ability) -> int:
    most = figures.most_targets(view.stats(view.me.id), ability)
    return MOST_NAMED if most is None else min(most, MOST_NAMED)


def _unclaimed(view: Outlook, ability: Ability, among: list[Combatant]) -> list[Combatant]:
    """Without those at whom an ally is already winding up the same thing."""
    plans = (who.turn.plan for who in view.allies() if who.turn and who.turn.plan)
    same = (plan for plan in plans if plan.order.options.get("ability") == ability.name)
    claimed = {who for plan in same for who in plan.targets}
    return [who for who in among if who.id not in claimed]


# Helping


def patients(view: Outlook, ability: Ability) -> list[Combatant]:
    """Allies who have what it cures, or are at half hit points or less. The worst come first."""
    if not (ability.healing or ability.cures) or ability.aim == "foes":
        return []

    def need(who: Combatant) -> int:
        conditions = view.stats(who.id).conditions
        if {c.DEAD, c.FLED, c.SURRENDERED}.intersection(conditions):
            return 0
        if set(ability.cures).intersection(conditions):
            return Hurt.NEAR_DEATH
        dropped = {c.DOWN, c.UNCONSCIOUS, c.DYING, c.STABILISED}.intersection(conditions)
        fallen = dropped and not who.effect(c.UNCONSCIOUS)
        return (Hurt.NEAR_DEATH if fallen else view.hurt(who)) if ability.healing else 0

    among = [view.me] if ability.aim == "self" else view.allies()
    needy = [who for who in among if need(who) >= Hurt.BLOODIED]
    return sorted(_unclaimed(view, ability, needy), key=need, reverse=True)


def _cures(view: Outlook, ready: list[Ability]) -> Iterator[Action]:
    for ability in ready:
        if near := _in_range(view, ability, patients(view, ability)):
            yield _use(view, ability, near[: _most(view, ability)])


def _buffs(view: Outlook, ready: list[Ability]) -> Iterator[Action]:
    buffs = [each for each in ready if each.aim in ("self", "allies") and _helps(view, each)]
    for ability in buffs if buffs and _is_early(view) else ():
        assert ability.effect
        among = [view.me] if ability.aim == "self" else view.standing(ids_of(view.allies()))
        lacking = [who for who in among if not who.effect(ability.effect.name)]
        lacking.sort(key=lambda who: who.id != view.me.id)
        if near := _in_range(view, ability, _unclaimed(view, ability, lacking)):
            yield _use(view, ability, near[: _most(view, ability)])


def _in_range(view: Outlook, ability: Ability, among: list[Combatant]) -> list[Combatant]:
    return [who for who in among if aiming.in_range(view, view.me, ability, who)]


def _helps(view: Outlook, ability: Ability) -> bool:
    """Invisibility is left out, since its next attack would end it. So is help for one round."""
    effect = None if ability.lasts == "1" else ability.only_effect
    if effect is None or effect.name in c.INVISIBLE or _prevents(view, effect):
        return False
    harms = effect.each_round and effect.each_round.type != HEALING
    return not harms and sum(effect.bonuses.values()) >= 0


def _prevents(view: Outlook, effect: EffectSpec) -> set[str]:
    return set(combine((effect.name,), view.game).prevented)


def _is_early(view: Outlook) -> bool:
    """It has not attacked, nobody is bloodied or down, and few have its help yet."""
    me, everyone = view.me, view.present()
    if me.last_plan and me.last_plan.purpose == "attack":
        return False
    given = [each for who in view.allies() for each in who.effects if each.source == me.id]
    if len(given) >= MOST_BUFFS:
        return False
    return not any(view.stats(who.id).out or view.hurt(who) >= Hurt.BLOODIED for who in everyone)


# Harming


def _best_harm(view: Outlook, ready: list[Ability], units: list[Unit]) -> Action | None:
    stats = view.stats(view.me.id)
    plain = HITS * sum(_middle(weapon.damage) for weapon, _ in arms_of(stats).attacks)
    foes = [foe for unit in units for foe in unit]
    best, best_worth, search = None, 0.0, work.WorkCount()
    for ability in (each for each in ready if each.aim in ("foes", "anyone") and not each.healing):
        if search.units > MOST_WORK:
            break
        work.spend(50 + 10 * len(foes))
        open_to_it = [foe for foe in foes if _worth(view, ability, foe)]
        if not ability.damage:
            open_to_it = _unclaimed(view, ability, open_to_it)
        named = _in_range(view, ability, open_to_it)[: _caught_at_most(view, ability)]
        use = view.allowed(_use(view, ability, named)) if named else None
        if not isinstance(use, UseAbility):
            continue
        caught = use.caught(view, view.me, ability)[1]
        if any(who.team == view.me.team for who in caught):
            continue
        if ability.damage and any(map(view.lets_sleep, caught)):
            continue
        worth = sum(_worth(view, ability, foe) for foe in caught)
        if ability.missiles and caught:
            worth *= _most(view, ability) / len(caught)
        limited = uses.is_limited(view.me, ability)
        if limited and _is_wasted(view, ability, caught, foes):
            continue
        to_beat = 0 if ability.bonus_action else plain * (SAVED_UNLESS if limited else 1)
        if worth > max(best_worth, to_beat):
            best, best_worth = use.but(spares_allies=ability.area is not None), worth
    return best


def _caught_at_most(view: Outlook, ability: Ability) -> int:
    """With no map, an area catches a foe for each 5 ft of a burst, or 10 ft of a cone or line."""
    area = ability.area
    if area is None or view.me.square:
        return _most(view, ability)
    return min(_most(view, ability), max(2, area.feet // (5 if area.shape == "burst" else 10)))


def _is_wasted(
    view: Outlook, ability: Ability, caught: list[Combatant], foes: list[Combatant]
) -> bool:
    """On those who are nearly dead, or as an area on one foe of several."""
    lone = ability.area is not None and len(caught) == 1 < len(foes)
    return lone or all(view.hurt(foe) == Hurt.NEAR_DEATH for foe in caught)


def _is_too_strong(view: Outlook, ability: Ability, foe: Combatant) -> bool:
    """For an ability with a limit on Hit Dice. Anything Huge plainly has too many."""
    if ability.max_level is None:
        return False
    if view.user.knows(foe):
        return foe.sheet.level > ability.max_level
    return foe.sheet.size.above(Size.LARGE) > 0


def _worth(view: Outlook, ability: Ability, foe: Combatant) -> float:
    """In hit points. What the side does not know about a foe is taken to be no obstacle."""
    effect, damage = ability.effect, 0.0
    if _is_too_strong(view, ability, foe) or is_plainly_proof(ability, foe):
        return 0
    if ability.only and view.type_of(foe) not in ability.only:
        return 0
    if ability.damage and not view.is_immune(foe, ability.damage_type or ""):
        damage = _middle(figures.amount(view.stats(view.me.id), ability))
    worth = damage
    if effect and view.stats(foe.id).can_act and not view.is_immune(foe, effect.name):
        disables = {"act", "attack"} & _prevents(view, effect) or ability.second_failure
        if not (foe.effect(effect.name) or foe.effect(c.TURNED)):
            disabling = DISABLING_ONE_OF_A_UNIT if foe.unit else DISABLING
            worth += disabling if disables else HINDERING
    if ability.save:
        worth = worth * FAILS_A_SAVE + (damage / 2 * (1 - FAILS_A_SAVE) if ability.halves else 0)
    return worth * HITS if ability.attack else worth
