"""What the commands that are shared with the hit point games do in an Exalted encounter."""

from typing import Any

from bot.core.actions.base import Action
from bot.core.actions.combatants.editing import Edit
from bot.core.actions.combatants.roster import Add, Recruit
from bot.core.actions.roles import Role, find_own, ids_of
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.rulesets.wounds.actions import Wound
from bot.core.space.positions import require_map
from bot.core.state.creature import SHEET_FIELDS
from bot.core.systems.exalted.actions.blows import Punch, SameAgain
from bot.core.systems.exalted.actions.choosing import AS_DOTS
from bot.core.systems.exalted.actions.health import Breather, HealLevels, LoseLevels
from bot.core.systems.exalted.actions.holds import Pass, Rise
from bot.core.systems.exalted.actions.moving import Stride
from bot.core.systems.exalted.actions.order import NextUp, RollOrder
from bot.core.systems.exalted.actions.stunts import OtherDeed
from bot.core.systems.exalted.fighter import Fighter
from bot.core.systems.exalted.turn_order import those_up
from bot.core.systems.hit_points.acts import Again, Deed, Recover, Wait, Walk
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.health.actions import Heal, Rest
from bot.core.systems.hit_points.move import OFF, Move, Place
from bot.core.systems.hit_points.timing import Initiative, Next
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.words import fold, listed

_SHARED_WITH_ATTACK = {"who", "targets", "count", "bonus", "now", "free", "rolled"}


class _MoveOrPlace(Move):
    """`/move` is a turn, unless it sets out a token or the GM moves someone who is not up."""

    def prepare(self, fight: Fight) -> Action:
        require_map(fight)
        up = [who for who in those_up(fight.table) if fight.user.controls(who)]
        named = self.who if self.who.named else Role(ids=ids_of(up))
        members = [fight.get(who) for who in named.ids] or find_own(fight, named.name, "move")
        on_map = fold(self.to) != OFF and any(who.square for who in members)
        walks = not fight.user.is_gm or self.running or any(who in up for who in members)
        held = all(Fighter(fight.table, who).holder for who in members)
        if not (on_map and (walks or held)):
            return Place(who=named, to=self.to, count=self.count).prepare(fight)
        who = Role(ids=ids_of(members))
        stride = Stride(who=who, to=self.to, running=self.running, count=self.count, now=self.now)
        return stride.but(rolled=self.rolled).prepare(fight)


def in_exalted(action: Action) -> Action:
    """What a command shared with the hit point games means in an `exalted` encounter."""
    match action:
        case Initiative():
            if action.surprised:
                raise Refusal("Exalted has no surprise round here. Leave out surprised.")
            return RollOrder(
                stop=action.stop, name=action.name, score=action.segment, rolled=action.rolled
            )
        case Next():
            return NextUp()
        case Move():
            return _MoveOrPlace(**dict(action))
        case TurnAction():
            return _turn(action)
        case Wound() | Heal() | Rest():
            return _health(action)
        case Add():
            return action.but(recruits=tuple(map(_in_dots, action.recruits)))
        case Edit():
            if action.hp is not None or action.wounds is not None:
                raise Refusal("Exalted counts health levels. The GM sets them with /brawl set.")
            return action.but(numbers={AS_DOTS.get(k, k): v for k, v in action.numbers.items()})
    return action


def _turn(action: TurnAction) -> Action:
    shared: dict[str, Any] = {"who": action.who, "count": action.count, "now": action.now}
    shared["rolled"] = action.rolled
    match action:
        case Attack() if action.kind == Attack.kind:
            given = action.model_dump(exclude_defaults=True).keys() - _SHARED_WITH_ATTACK
            if given:
                raise Refusal(
                    f"An Exalted attack has no use for {listed(sorted(given), last='or')}. "
                    "Its weapon is on the sheet, and /brawl attack takes a stunt."
                )
            shared["now"] = action.now or action.free
            return Punch(targets=action.targets, bonus=action.bonus, **shared)
        case Again():
            return SameAgain(**shared)
        case Wait():
            return Pass(**shared)
        case Recover(what="stand"):
            return Rise(**shared)
        case Deed():
            return OtherDeed(what=action.what, is_stunt=action.is_stunt, **shared)
        case Walk():
            return Stride(feet=action.feet, **shared)
    return action


def _health(action: Wound | Heal | Rest) -> Action:
    if action.hp is not None or action.wounds is not None or action.target.numbers:
        raise Refusal("Exalted counts health levels. Give just a target and a number of them.")
    if isinstance(action, Rest):
        return Breather(target=action.target)
    amount = action.damage if isinstance(action, Wound) else action.amount
    if amount is None or not action.target.named:
        raise Refusal("Give a target, and the number of health levels.")
    if isinstance(action, Wound):
        return LoseLevels(target=action.target, amount=amount, rolled=action.rolled)
    return HealLevels(
        target=action.target, amount=amount, healer=action.healer, rolled=action.rolled
    )


def _in_dots(recruit: Recruit) -> Recruit:
    """Strength, Dexterity and Constitution that were given as scores are read as dots."""
    sheet = recruit.sheet
    if sheet.max_hp is not None or sheet.ac is not None:
        raise Refusal(f"Exalted has no hit points or AC. Add {recruit.name} with /brawl add.")
    numbers: dict[str, int | None] = {}
    for score, dots in AS_DOTS.items():
        if _is_set(recruit, score) and not _is_set(recruit, dots):
            numbers |= {dots: recruit.numbers[score], score: None}
    return recruit.with_numbers(numbers)


def _is_set(recruit: Recruit, field: str) -> bool:
    return bool(recruit.numbers[field] != SHEET_FIELDS[field].default)
