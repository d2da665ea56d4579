"""The table may change between choosing an action and its landing, so it is judged again then."""

from collections.abc import Callable, Collection, Sequence

from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.resolve.aftermath import ActionLost
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Square
from bot.core.state.people import Actor

GO_AHEAD, HOLD_BACK = "go ahead", "hold back"


class CatchChanged(questions.Prompt):
    """An area would catch others than its preview showed."""

    user: Combatant
    what: str
    foes: Sequence[Combatant]
    allies: Sequence[Combatant]
    harmful: bool
    area: Collection[Square]


class LandingRefused(Event):
    """A rule refused an action that had been wound up, or had waited for an answer."""

    author: Actor
    reason: str
    """It may hold what only the author may know."""


def lost_caption(fight: Fight, members: Sequence[Combatant]) -> str:
    """As it was announced. A new one could name a hidden weapon, or a foe who has left."""
    plan, order = members[0].last_plan, fight.job.order
    return plan.text if plan and plan.order == order else order.kind


def refuse(fight: Fight, reason: str) -> None:
    """Whoever wound up the job's action loses it."""
    members = [*map(fight.get, filter(fight.is_present, fight.job.landing))]
    if members:
        what = lost_caption(fight, members)
        fight.emit(ActionLost(members, what, "unable to go through with it", whole=True))
    fight.emit(LandingRefused(fight.actor, reason))


def those_still_able(
    fight: Fight,
    members: Sequence[Combatant],
    lapse: Callable[[Combatant], str],
    caption: Callable[[Sequence[Combatant]], str],
) -> list[Combatant]:
    """The members for whom `lapse` gives no cause. The others lose the action."""
    by_cause: dict[str, list[Combatant]] = {}
    for who in members:
        by_cause.setdefault(lapse(who), []).append(who)
    able = by_cause.pop("", [])
    for cause, losers in by_cause.items():
        fight.emit(ActionLost(losers, caption(losers), cause, whole=len(losers) == len(members)))
    return able


def is_agreed(
    fight: Fight,
    user: Combatant,
    what: str,
    previewed: Collection[int],
    caught: Sequence[Combatant],
    area: Collection[Square],
    harmful: bool = True,
) -> bool:
    """Whether an area goes off. Its user is asked again if it catches others than were previewed.

    Those who have fallen or left since the preview are not missed.
    """
    ids = {who.id for who in caught}
    missed = (who for who in previewed if who not in ids and fight.is_present(who))
    if ids.issubset(previewed) and all(fight.stats(who).out for who in missed):
        return True
    foes = [who for who in caught if who.team != user.team]
    allies = [who for who in caught if who.team == user.team]
    # An answer holds for that catch alone.
    key = f"preview {user.id} {sorted(ids)}"
    prompt = CatchChanged(user, what, foes, allies, harmful, area)
    return questions.choose(fight, key, user, prompt, (GO_AHEAD, HOLD_BACK)) == GO_AHEAD
