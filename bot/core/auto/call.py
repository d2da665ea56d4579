"""What a turn's call offers. Each choice is tried first, with the rights of whoever is up.

So only what can be done is offered, each with its time, and no secret decides either.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.core.actions.roles import Role
from bot.core.auto import behemoths, targets
from bot.core.auto.hit_points import is_stranded
from bot.core.auto.manoeuvres import best_manoeuvre
from bot.core.auto.outlook import Outlook, outlook_of
from bot.core.errors import FOE_IS_GONE, Refusal
from bot.core.fight import arms
from bot.core.resolve.approach import distance_to
from bot.core.rules import initiative
from bot.core.rulesets import behemoths as behemoth_rules
from bot.core.rulesets import knockback, shoves
from bot.core.rulesets.behemoths.area_attacks import Slam, Sweep
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.shoves.actions import attack_with
from bot.core.state.grid import FEET
from bot.core.state.table import Table
from bot.core.systems.hit_points.acts import Again
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.climbing_out import ClimbOut
from bot.core.systems.hit_points.dying import HelpDying, is_dying
from bot.core.systems.hit_points.flying import Fly
from bot.core.systems.hit_points.leaving import Flee
from bot.core.systems.hit_points.move import Move
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.turns import wheel
from bot.core.turns.current import order_of
from bot.core.views.cards import Viewer
from bot.core.views.situation import Situation, see_situation
from bot.core.views.turns import CallView, TargetView, see_call, see_own_call

MOST_TRIED, MOST_TRIED_ON_A_MAP, LARGEST_GROUP_TRIED = 25, 4, 4
"""Other targets, and those of a larger group, are offered untried and with no time."""
MOST_DYING = 2
MANOEUVRES = {"send flying": "hurl", "push": "back", "knock down": "down", "climb": "climb"}
"""By name, what stands for each in a control's id."""


class AtFoe(NamedTuple):
    """One choice at one target."""

    target: TargetView
    segments: int | None = None
    """Until it lands. None off the wheel, or where that is a secret."""
    instead: str = ""
    """What an attack is made with, where the usual way would not reach."""


class Best(NamedTuple):
    how: str
    aim: AtFoe
    beats_attack: bool


@dataclass(frozen=True, slots=True)
class Choices:
    call: CallView
    situation: Situation
    attacks: Sequence[AtFoe]
    routines: Sequence[tuple[int, str, Sequence[AtFoe]]]
    best: Best | None
    towards: AtFoe | None
    """A move, for when no foe can be struck."""
    others: dict[str, int | None]
    """Whatever else can be done, with its segments if they are known already."""
    again: str
    """What the last action would be if it were taken again from here."""
    ability_segments: dict[str, int]
    giants: Sequence[TargetView]
    """The foes who have places to aim at."""
    losing: bool
    """For all to see, they are badly hurt or half their side is out."""
    stranded: bool
    dying: Sequence[tuple[int, str, int | None]]
    """The friends who can be helped: each one's id and name, and the segments that it takes."""


class _Trials:
    def __init__(self, table: Table, call: CallView, private: bool) -> None:
        self.call, self.who = call, Role(ids=call.ids)
        self.members = [table.combatants[who] for who in call.ids]
        self.view: Outlook = outlook_of(table, self.members[0])
        self.may_try = (private or not call.hidden) and len(call.ids) <= LARGEST_GROUP_TRIED
        """Whether choices are tried at all. A hidden combatant's weapons and speed are secret."""

    def ready(self, action: TurnAction) -> TurnAction | None:
        ready = self.view.allowed(action.but(who=self.who))
        return ready if isinstance(ready, TurnAction) else None

    def segments(self, ready: TurnAction) -> int | None:
        lands = ready.lands_on(self.view, [*map(self.view.get, ready.who.ids)])
        return None if lands is None else lands - self.view.now

    def at_speed(self, speed: int) -> int | None:
        if not (self.may_try and order_of(self.view.table).winds_up):
            return None
        return wheel.landing_segment(self.view, self.members, speed) - self.view.now

    def ways(
        self, how: str, detail: str, foes: tuple[Role, ...]
    ) -> Iterator[tuple[str, TurnAction]]:
        """The usual way first. A plain attack that would not reach is made some other way."""
        if how == "climb":
            giant = self.view.get(foes[0].ids[0])
            if giant.behemoth:
                yield "", behemoths.climb(self.view, giant)
            return
        if how == "towards":
            squares = targets.steps_towards(self.view, [[self.view.get(foes[0].ids[0])]])
            yield from (("", Move(to=square)) for square in squares)
            return
        stats = self.view.stats(self.members[0].id)
        options: dict[str, dict[str, Any]] = {
            "weapon": {"weapon": dict(enumerate(arms.choices(stats))).get(int(detail or 0), "")},
            "charge": {"charge": True, "move": int(detail or 0)},
            "back": {"shove": "back"},
            "down": {"shove": "down"},
        }
        action = Knockback() if how == "hurl" else attack_with(**options.get(how, {}))
        sheathed = arms.sheathed_weapon(stats) if how == "attack" and self.call.mapped else ""
        if sheathed and distance_to(self.members[0], self.view.get(foes[0].ids[0])) <= FEET:
            yield sheathed, Attack(targets=foes, weapon=sheathed)
        yield "", action.but(targets=foes)
        if how == "attack":
            carried = (name for name in arms.usable_choices(stats) if name != "unarmed")
            yield from ((name, Attack(targets=foes, weapon=name)) for name in carried)
            if self.call.mapped:
                yield "charge", Attack(targets=foes, charge=True)

    def aims(self, how: str, detail: str = "") -> Iterator[AtFoe]:
        call = self.call
        most = MOST_TRIED_ON_A_MAP if call.mapped else MOST_TRIED
        foes = self.giants() if how == "climb" else call.targets
        if not call.can_strike:
            return
        for number, target in enumerate(foes):
            if not self.may_try or number >= most:
                yield AtFoe(target)
            elif aim := self.aim(how, detail, target):
                yield aim

    def aim(self, how: str, detail: str, target: TargetView) -> AtFoe | None:
        for instead, action in self.ways(how, detail, (Role(ids=target.ids),)):
            if ready := self.ready(action):
                return AtFoe(target, self.segments(ready), instead)
        return None

    def best(self) -> Best | None:
        if not (self.may_try and len(self.members) == 1 and self.call.targets):
            return None
        prospect = best_manoeuvre(self.view.table, self.members[0])
        for target in self.call.targets:
            if prospect and prospect.foe.id in target.ids:
                how = MANOEUVRES[prospect.kind]
                aim = self.aim(how, "", target)
                return Best(how, aim, prospect.beats_attack) if aim else None
        return None

    def others(self) -> Iterator[tuple[str, int | None]]:
        call, rules, stats = self.call, self.call.rules, self.view.stats(self.members[0].id)
        giants = rules[behemoth_rules.RULES.module] and call.can_strike
        aimed = {
            "charge": True,
            "hurl": rules[knockback.RULES.module],
            "back": rules[shoves.RULES.module],
            "down": rules[shoves.RULES.module],
            "climb": giants,
        }
        for how in (each for each, on in aimed.items() if on):
            asked_later = how == "charge" and not call.mapped  # How far it is to go.
            if aim := next(self.aims(how, str(FEET) if asked_later else ""), None):
                yield how, None if call.mapped or asked_later else aim.segments
        for how, action, on in (
            ("again", Again(), call.again and call.can_strike),
            ("slam", Slam(), giants and call.behemoth),
            ("sweep", Sweep(), giants and call.behemoth),
        ):
            if on and not self.may_try:
                yield how, None
            elif on and (ready := self.ready(action)):
                yield how, self.segments(ready)
        for how, up in (("take off", True), ("land", False)):
            may_fly = self.may_try and (stats.sheet.fly or stats.who.effects)
            if may_fly and (ready := self.ready(Fly(up=up))):
                yield how, self.segments(ready)
        if call.mapped and (ready := self.ready(ClimbOut())):
            yield "climb out", self.segments(ready) if self.may_try else None
        if call.can_strike and call.targets:
            yield "weapon", None
        if call.can_strike and (call.hidden or any(each.is_spell for each in call.abilities)):
            yield "spell", None
        if not (stats.prevented("walk") or stats.who.climb):
            yield "move", None
            if not stats.prevented("run"):
                yield "run", None
            if call.mapped and call.targets and self.view.game.safe_withdrawal is not None:
                yield "withdraw", None
        for how, on in (
            ("other", True),
            ("stand", call.can_stand),
            ("pick up", call.can_pick_up),
        ):
            if on:
                yield how, self.at_speed(initiative.OTHER)
        potions = {each.name for each in stats.sheet.abilities if each.kind == "potion"}
        friends = (who for who in self.view.present() if who.team == stats.who.team)
        if any(each.name in potions for each in call.abilities) and len([*friends]) > 1:
            yield "give", None
        if call.targets:
            if not Flee().hindrance(self.view, self.members[0]):
                yield "flee", self.at_speed(initiative.OTHER)
            yield "surrender", None

    def is_losing(self) -> bool:
        first, view = self.members[0], self.view
        side = [view.stats(who.id) for who in view.present() if who.team == first.team]
        me = view.stats(first.id)
        hurt = not first.hidden and first.hp is not None and first.hp * 2 <= me.max_hp
        return hurt or sum(each.out for each in side) * 2 >= len(side)

    def dying(self) -> Iterator[tuple[int, str, int | None]]:
        view, team = self.view, self.members[0].team
        friends = (who for who in view.present() if who.team == team)
        for who in [who for who in friends if is_dying(view, who.id)][:MOST_DYING]:
            if not self.may_try:
                yield who.id, who.name, None
            elif ready := self.ready(HelpDying(target=Role(ids=(who.id,)))):
                yield who.id, who.name, self.segments(ready)

    def is_far(self, foe: Role) -> bool:
        me = self.members[0]
        return distance_to(me, self.view.get(foe.ids[0])) > self.view.stats(me.id).speed

    def giants(self) -> list[TargetView]:
        return [each for each in self.call.targets if self.view.get(each.ids[0]).behemoth]

    def choices(self) -> Choices:
        call, attacks = self.call, list(self.aims("attack"))
        may_walk = call.mapped and self.may_try and call.targets and not attacks
        speeds = ((each.key, self.at_speed(each.speed)) for each in call.abilities)
        again = self.ready(Again()) if call.again and self.may_try else None
        return Choices(
            call=call,
            situation=see_situation(self.view.table, call.ids),
            attacks=attacks,
            routines=[(n, name, list(self.aims("weapon", str(n)))) for n, name in call.routines],
            best=self.best(),
            towards=self.aim("towards", "", call.targets[0]) if may_walk else None,
            others=dict(self.others()),
            again=again.caption(self.view) if again else call.again,
            ability_segments={key: segments for key, segments in speeds if segments},
            giants=self.giants() if call.can_strike else (),
            losing=self.is_losing(),
            stranded=is_stranded(self.view),
            dying=list(self.dying()),
        )


def see_choices(table: Table, token: str) -> Choices:
    """As the channel sees them."""
    return _Trials(table, see_call(table, token), private=False).choices()


def see_own_choices(table: Table, viewer: Viewer, token: str) -> Choices:
    return _own(table, viewer, token).choices()


def see_aims(table: Table, viewer: Viewer, token: str, how: str, detail: str) -> list[AtFoe]:
    """Whom it could be aimed at. If nobody, the refusal says why not."""
    trials = _own(table, viewer, token)
    if aims := list(trials.aims(how, detail)):
        return aims
    keys = [each.key for each in trials.call.targets[:1]]
    chosen_action(table, viewer, token, how, detail, keys).prepare(trials.view)
    raise Refusal("There is nobody to aim that at.")


def _own(table: Table, viewer: Viewer, token: str) -> _Trials:
    return _Trials(table, see_own_call(table, viewer, token), private=True)


def chosen_action(
    table: Table, viewer: Viewer, token: str, how: str, detail: str, keys: Sequence[int]
) -> TurnAction:
    """What a control does at these targets. If nothing can be done, it is refused when played."""
    trials = _own(table, viewer, token)
    foes = tuple(Role(ids=foe.ids) for foe in trials.call.targets if foe.key in keys)
    if not foes:
        raise Refusal(FOE_IS_GONE)
    ways = [action for _, action in trials.ways(how, detail, foes)]
    if not ways:
        raise Refusal("There is no way to that foe.")
    if how == "attack" and trials.call.hidden and trials.is_far(foes[0]):
        # Its attacks were offered untried, so one that can't reach is a walk towards the foe.
        ways += (move for _, move in trials.ways("towards", "", foes))
    way = ways[0]
    if trials.may_try and len(ways) > 1:
        way = next(filter(trials.ready, ways), way)
    return way.but(who=trials.who, turn=token)
