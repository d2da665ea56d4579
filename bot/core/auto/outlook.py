"""What a side knows of the fight. The policy reads other people's numbers through this alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from bot.core.actions.base import Action
from bot.core.auto.orders import GoOn
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.stats import stats_of
from bot.core.fight.user import User
from bot.core.rules.creature_types import CreatureType, traits_by_name, type_by_name
from bot.core.rules.traits import is_immune
from bot.core.rules.weapons import Weapon
from bot.core.state.combatant import Combatant
from bot.core.state.people import Actor, Server
from bot.core.state.prompts import Order
from bot.core.state.table import Job, Table
from bot.core.systems.hit_points.targets import is_fighting, would_wake
from bot.core.views.queries import Hurt
from bot.core.views.table import how_hurt


class Survey:
    """Who was standing when a batch of turns began, so that each turn need not look at everyone."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._foes: dict[str, list[list[int]]] = {}
        self.attackers: defaultdict[int, int] = defaultdict(int)
        """By a unit's first member: how many have chosen to attack it in this batch."""

    @cached_property
    def _units(self) -> dict[tuple[str, str | int], list[int]]:
        units: dict[tuple[str, str | int], list[int]] = {}
        for who in self._table.combatants.values():
            if not (who.staged or stats_of(who, self._table.setup).beaten):
                units.setdefault((who.team, who.unit or who.id), []).append(who.id)
        return units

    @cached_property
    def engaged(self) -> Counter[int]:
        """By combatant: how many aimed their last attack at it alone."""
        plans = (who.last_plan for who in self._table.combatants.values() if who.last_plan)
        return Counter(p.targets[0] for p in plans if p.purpose == "attack" and len(p.targets) == 1)

    def foes_of(self, team: str) -> list[list[int]]:
        if team not in self._foes:
            self._foes[team] = [ids for (side, _), ids in self._units.items() if side != team]
        return self._foes[team]


class Outlook(Fight):
    """A fight that is only looked at, with the rights of one combatant's player or GM's side."""

    me: Combatant
    survey: Survey

    @property
    def user(self) -> User:
        return side_of(self.me)

    def allowed(self, action: Action) -> Action | None:
        """The action made ready, unless it is refused. No refusal depends on a secret."""
        try:
            return action.prepare(self)
        except Refusal:
            return None

    def first_allowed(self, actions: Iterable[Action]) -> Action | None:
        return next(filter(None, map(self.allowed, actions)), None)

    def standing(self, ids: Iterable[int]) -> list[Combatant]:
        present = map(self.stats, filter(self.is_present, ids))
        return [each.who for each in present if not each.beaten]

    def to_fight(self, ids: Iterable[int]) -> list[Combatant]:
        return [who for who in self.standing(ids) if not (who.effects and self.lets_sleep(who))]

    def foes(self) -> list[Combatant]:
        return self.to_fight(who for ids in self.survey.foes_of(self.me.team) for who in ids)

    def allies(self) -> list[Combatant]:
        """With the fallen, and the combatant itself."""
        return [who for who in self.present() if who.team == self.me.team]

    def hurt(self, who: Combatant) -> Hurt:
        stats = self.stats(who.id)
        return Hurt.UNHURT if stats.out else how_hurt(stats)

    def lets_sleep(self, foe: Combatant) -> bool:
        """A blow would wake it, and other foes are still fighting."""
        return would_wake(foe) and foe.team != self.me.team and self._some_foe_is_fighting

    @cached_property
    def _some_foe_is_fighting(self) -> bool:
        ids = (who for unit in self.survey.foes_of(self.me.team) for who in unit)
        return any(is_fighting(self, who) for who in filter(self.is_present, ids))

    def is_immune(self, foe: Combatant, harm: str) -> bool:
        """To a damage type or a condition: by its sheet, or by its name and what has been seen."""
        if self.user.knows(foe):
            return is_immune(self.stats(foe.id).traits, harm)
        usual = self.game.traits_of_type.get(self.type_of(foe), ())
        return harm in foe.seen_immune or is_immune(
            usual + traits_by_name(foe.unit or foe.name), harm
        )

    def worth_trying(self, foe: Combatant, arms: dict[str, Weapon]) -> dict[str, Weapon]:
        """Without those that everyone has seen do the foe no harm, unless that leaves none."""
        failed = set(foe.seen_immune)
        useful = {
            name: weapon
            for name, weapon in arms.items()
            if name != "unarmed" and failed.isdisjoint((weapon.sort, weapon.damage_type))
        }
        return useful if failed and useful else arms

    def type_of(self, foe: Combatant) -> CreatureType:
        """By its sheet, or by its name if that is hidden."""
        if self.user.knows(foe):
            return self.stats(foe.id).creature_type
        return type_by_name(foe.unit or foe.name)


def outlook_of(table: Table, who: Combatant) -> Outlook:
    """Outside any run, as when a turn's buttons are chosen."""
    order = Order(kind=GoOn.kind, options={}, user=who.player or 0)
    view = Outlook(table, Actor(order.user), Server(), Dice(lambda sides: 1), Job(order=order))
    view.me, view.survey = who, Survey(table)
    return view


def side_of(who: Combatant) -> User:
    """The GM knows everything, and a side of the GM's only what a player in its place would."""
    return User(who.player or 0, is_gm=False, side="" if who.player else who.team)
