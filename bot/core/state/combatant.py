"""One creature in an encounter."""

from typing import Literal

from bot.core.model import Frozen
from bot.core.state.abilities import Spent
from bot.core.state.behemoth import Behemoth, Climb
from bot.core.state.creature import Creature
from bot.core.state.effects import Effect
from bot.core.state.exalted import FRESH, BrawlState
from bot.core.state.exalted import Habit as Defence
from bot.core.state.grid import Square
from bot.core.state.picks import Habit, Pick, TurnPicks
from bot.core.state.prompts import Order

PLAYERS_SIDE = "Players"
GM_SIDE = "Foes"


Purpose = Literal["attack", "spell", "other"]


class Plan(Frozen):
    """An action being wound up. Those who declared it together share its ticket."""

    ticket: int
    text: str
    order: Order
    purpose: Purpose = "other"
    targets: tuple[int, ...] = ()


class Turn(Frozen):
    at: int
    """When the plan lands, or with no plan, when they are next up."""
    plan: Plan | None = None
    since: int | None = None
    """When they last declared."""
    first: bool = True
    guards_used: int = 0
    began: int | None = None
    """What their initiative roll gave them: a segment, or a place in the round. Lower is first."""
    attacked: int | None = None
    """When their last attack landed."""

    # Ordinary rounds alone use the rest.
    score: int = 0
    """Their initiative total."""
    moved: int = 0
    """Feet of movement spent in a turn that is not over."""
    wounds: int = 0
    """Those that they began the round with."""
    passed: bool = False
    called: bool = False
    """They are up whatever their place."""


class Morale(Frozen):
    passes: int = 0
    fallen: int = 0
    """How many of its side were out at its last check."""


class Dying(Frozen):
    """How it has gone for them since they dropped. It is forgotten once they have a hit point."""

    passed: int = 0
    failed: int = 0
    """Death saves."""
    stabilised: bool = False


PickHabit = Literal["ask", "random"] | tuple[Pick, ...] | None


class Standing(Frozen):
    """Secret standing orders. With None, units and the weakest pick at random; others are asked."""

    guards: PickHabit = None
    strikes: PickHabit = None
    feint: bool | None = None
    give_ground: int = 0
    habit: Habit | None = None
    picks_ahead: TurnPicks | None = None
    """For the action that is declared ahead, for as long as it is."""


StandingOrder = Literal["ask", "keep attacking", "auto"]


class Vitals(Frozen):
    """How they were at their last attack. `keep attacking` stops if any of it gets worse."""

    wounds: int = 0
    bloodied: bool = False
    conditions: tuple[str, ...] = ()


class Plans(Frozen):
    """All that a combatant has chosen in secret beforehand."""

    standing: Standing = Standing()
    defends: Defence | None = None
    orders: StandingOrder = "ask"
    declared: Order | None = None


class Combatant(Creature):
    id: int
    """Negative for a stand-in made from typed numbers, which is never stored."""
    hp: int | None = None
    wounds: int = 0
    player: int | None = None
    hidden: bool = False
    staged: bool = False
    side: str = ""
    unit: str = ""
    block: str = ""
    effects: tuple[Effect, ...] = ()
    shrugged: tuple[str, ...] = ()
    """Conditions from the wound table that the GM has lifted, until hp or wounds change."""
    spent: tuple[Spent, ...] = ()
    standing: Standing = Standing()
    orders: StandingOrder = "ask"
    declared: Order | None = None
    """What its player has chosen, in secret, for its next turn."""
    repeating: Vitals | None = None
    why_asked: str = ""
    """Why its orders, or what was declared, could not be followed this turn."""
    morale: Morale = Morale()
    wielding: str = ""
    closed_with: tuple[int, ...] = ()
    """With no map, the foes whom it has attacked in melee, and so need not close with again."""
    extra_attack_due: bool = False
    """Its next routine of 3/2 attacks is the longer one."""
    regeneration_stopped: bool = False
    dying: Dying = Dying()
    seen_immune: tuple[str, ...] = ()
    """The damage types, conditions and sorts of weapon that everyone has seen fail against it."""
    turn: Turn | None = None
    last_plan: Plan | None = None
    square: Square | None = None
    left: tuple[int, Square] | None = None
    """The last segment on which it was moved, and the square on which it began that segment."""
    behemoth: Behemoth | None = None
    climb: Climb | None = None
    brawl: BrawlState | None = None
    """None until something has happened to it in an Exalted fight."""

    @property
    def brawl_state(self) -> BrawlState:
        return self.brawl or FRESH

    @property
    def stand_in(self) -> bool:
        return self.id < 0

    @property
    def is_repeating(self) -> bool:
        return self.orders == "keep attacking" and self.repeating is not None

    @property
    def has_orders(self) -> bool:
        """Whether its next turn can be taken without asking anyone."""
        return self.orders == "auto" or self.declared is not None or self.is_repeating

    @property
    def team(self) -> str:
        return self.side or (GM_SIDE if self.player is None else PLAYERS_SIDE)

    @property
    def in_party(self) -> bool:
        return self.player is not None or self.side == PLAYERS_SIDE

    @property
    def initiative_group(self) -> str | int:
        """Those in the same one share a roll and a clock."""
        return self.block or self.unit or self.id

    @property
    def feet_moved(self) -> int:
        return self.turn.moved if self.turn else 0

    @property
    def temp_hp(self) -> int:
        return sum(each.temp_hp for each in self.effects)

    def last_attacked(self, foe: "Combatant") -> bool:
        """Whether its latest action is an attack on that foe."""
        plan = self.last_plan
        return plan is not None and plan.purpose == "attack" and foe.id in plan.targets

    def climbs(self, other: "Combatant") -> bool:
        return self.climb is not None and self.climb.host == other.id

    def effect(self, name: str) -> Effect | None:
        for each in self.effects:
            if each.name == name:
                return each
        return None
