"""Settling an ability's targets: when none are named, when they are, and when they are gone."""

from itertools import count

from bot.core.errors import Refusal
from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.names import group_name, target_name
from bot.core.systems.hit_points.abilities import aiming, figures, uses
from bot.core.systems.hit_points.abilities import events as e
from bot.core.systems.hit_points.abilities.aiming import Groups
from bot.core.words import listed, plural


def obvious_targets(fight: Fight, user: Combatant, ability: Ability) -> Groups:
    """Whom it goes to when nobody is named, where there is only one thing that can be meant."""
    if ability.needs_ruling:
        return ()
    if ability.kind == "potion" and ability.aim == "allies":
        return ((user.id,),)
    groups = aiming.candidates(fight, user, ability)
    most = figures.most_targets(fight.stats(user.id), ability)
    all_fit = ability.aim == "allies" and (most is None or sum(map(len, groups)) <= most)
    if groups and (len(groups) == 1 or all_fit):
        return groups
    if not groups:
        raise Refusal(f"Nobody is within reach of {ability.name}. Move, or name a target.")
    names = listed((target_name([*map(fight.get, ids)]) for ids in groups), last="or")
    raise Refusal(f"Name the targets of {ability.name}, with /use: {names}.")


def require_reach(fight: Fight, user: Combatant, ability: Ability, groups: Groups) -> None:
    most = figures.most_targets(fight.stats(user.id), ability)
    if most and len(groups) > most:
        raise Refusal(f"{ability.name} takes {plural(most, 'target')} at most. Name fewer.")
    able = [[who for who in ids if aiming.can_affect(fight, ability, who)] for ids in groups]
    if groups and not any(able):
        raise Refusal("That target has fallen or left. Choose another.")
    for members in ([*map(fight.get, ids)] for ids in able if ids):
        if not any(aiming.in_range(fight, user, ability, who) for who in members):
            limit = "sight" if ability.range is None else f"sight or beyond {ability.range} ft"
            raise Refusal(
                f"{group_name(members)} is out of {limit}. Move first, or choose another."
            )


def other_target(fight: Fight, user: Combatant, ability: Ability) -> Groups:
    """All whom it was meant for are gone. Its user picks another, or keeps it for later."""
    groups = aiming.candidates(fight, user, ability)
    if aiming.is_mapped(fight, user, ability):
        groups = tuple(ids for ids in groups if aiming.best_aim(fight, user, ability, ids))
    free = not uses.is_limited(user, ability) and ability.aim != "allies"
    if not groups or (free and len(groups) == 1):
        return groups
    prompt = e.OtherTarget(ability, [[*map(fight.get, ids)] for ids in groups])
    options = [*(str(ids[0]) for ids in groups), "none"]
    for attempt in count():  # The one who was chosen may have fallen too by now.
        answer = questions.choose(fight, f"retarget {user.id} {attempt}", user, prompt, options)
        chosen = tuple(ids for ids in groups if answer in map(str, ids))
        if chosen or answer == "none":
            break
    return chosen
