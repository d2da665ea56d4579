"""Taking hold, hiding behind someone, letting go, breaking free, getting up and resting."""

from typing import Self

from bot.core.actions.base import Action
from bot.core.actions.roles import Role, ids_of
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.rules.switches import HouseRules
from bot.core.state.exalted import Hold
from bot.core.state.names import sentence
from bot.core.systems.exalted import upkeep
from bot.core.systems.exalted.actions.moving import HELD
from bot.core.systems.exalted.actions.turn import (
    BrawlTurn,
    acting,
    nearness,
    out_of_reach,
    require_dice,
    require_reach,
)
from bot.core.systems.exalted.bodies import Body, Life
from bot.core.systems.exalted.compassion import appal
from bot.core.systems.exalted.events import (
    BodiesDropped,
    BrawlAttackBegan,
    BrawlAttackEnded,
    BrokeFree,
    EscapeFailed,
    GotUp,
    Grabbed,
    Heaved,
    HoldLapsed,
    ReadyToIntercept,
    ShieldRaised,
    TurnSpent,
)
from bot.core.systems.exalted.exchange import BrawlBlow, exchange, throw_dice
from bot.core.systems.exalted.fighter import Fighter
from bot.core.systems.exalted.holds import amend, fighter, let_go
from bot.core.systems.exalted.rolling import attempt
from bot.core.systems.exalted.switches import CHILD_BODIES


def require_liftable(
    name: str, body: Body, strength: int, dexterity: int, rules: HouseRules
) -> None:
    if body.compassion and not rules[CHILD_BODIES]:
        raise Refusal("Children are not weapons at this table: child_bodies is off in /gm rules.")
    if strength < body.lift:
        raise Refusal(f"It takes Strength {body.lift} to lift {name}, and that is {strength}.")
    if dexterity < body.dexterity:
        raise Refusal(
            f"It takes Dexterity {body.dexterity} to keep hold of {name}, and that is {dexterity}."
        )


def _raise_shield(fight: Fight, who: int, with_grab: bool) -> None:
    me = fighter(fight, who)
    assert me.victim and me.state.hold
    amend(fight, who, hold=me.state.hold.but(shield=True))
    fight.emit(ShieldRaised(me.who, me.victim.who, me.victim.body.cover, with_grab))
    appal(fight, who, me.victim.id)


class Grab(BrawlTurn):
    kind = "brawl grab"
    moves_on = True

    target: Role
    shield: bool = False
    held: bool = False
    """On the Storyteller's word, with no roll."""

    def hindrance(self, me: Fighter) -> str:
        if me.victim:
            return f"already holds {me.victim.name}. /brawl drop is free"
        return super().hindrance(me) or (HELD if me.holder else "")

    def victim(self, fight: Fight, me: Fighter) -> Fighter:
        others = (fighter(fight, who) for who in self.target.cast(fight) if who != me.id)
        free = [each for each in others if not each.holder]
        if not free:
            raise Refusal("Choose someone else, who is not already in anyone's hands.")
        free.sort(key=lambda each: nearness(fight, me.who, each.who))
        return min(free, key=lambda f: (bool(out_of_reach(fight, me.who, f.who)), f.out))

    def lapse(self, fight: Fight, me: Fighter) -> str:
        return super().lapse(fight, me) or out_of_reach(fight, me.who, self.target.one(fight))

    def check(self, fight: Fight, members: list[Fighter]) -> Self:
        if not self.target.named:
            raise Refusal("Name whom to grab.")
        me, action = members[0], self.but(target=self.target.bound(fight))
        victim, sheet = action.victim(fight, me), me.sheet
        if self.held:
            fight.user.require_gm("mark someone as held without a roll")
        require_reach(fight, me.who, victim.who)
        require_liftable(
            victim.name, victim.body, sheet.strength_dots, sheet.dexterity_dots, fight.rules
        )
        if self.shield and victim.state.ruined:
            raise Refusal(f"{victim.name} is of no more use as a shield.")
        if victim.can_act and not self.held and victim.who.team != me.who.team:
            require_dice(me.grab_pool() + self.extras)
        return action.but(target=Role(ids=(victim.id,)))

    def blow(self, me: Fighter) -> BrawlBlow:
        return BrawlBlow(me.id, "grab", me.grab_pool() + self.extras)

    def act(self, fight: Fight, members: list[Fighter]) -> None:
        me = members[0]
        victim = self.victim(fight, me)
        fight.emit(BrawlAttackBegan("grab", [me.who], [victim.name]))
        willing = False
        if victim.can_act and not self.held:
            blow = self.blow(me)
            outcome = exchange(fight, blow, throw_dice(fight, blow), victim.id)
            if not outcome.hit:
                fight.emit(BrawlAttackEnded(()))
                return
            willing = outcome.kind == "yielded"
        if victim.victim:
            fight.emit(HoldLapsed(victim.who, victim.victim.who))
        let_go(fight, victim.id)
        fight.lift(victim.id, c.PRONE)
        amend(fight, me.id, hold=Hold(victim=victim.id, willing=willing))
        fight.emit(Grabbed(me.who, victim.who, resisted=not (willing or victim.out)))
        if self.shield and fighter(fight, me.id).victim:
            _raise_shield(fight, me.id, with_grab=True)


class Shield(BrawlTurn):
    kind = "brawl shield"

    def hindrance(self, me: Fighter) -> str:
        if me.victim and me.victim.state.ruined:
            return f"can't hide behind what is left of {me.victim.name}"
        empty = "holds nobody. Use /brawl grab with shield set"
        return super().hindrance(me) or ("" if me.victim else empty)

    def act(self, fight: Fight, members: list[Fighter]) -> None:
        me = members[0]
        assert me.victim
        if upkeep.keeps_hold(fight, me.id, self.extras):
            _raise_shield(fight, me.id, with_grab=False)


def _drop_bodies(fight: Fight, who: Role, to_rest: bool) -> None:
    members = (fighter(fight, each) for each in who.cast(fight))
    held = {me.id: me.victim.who for me in members if me.victim}
    for holder in held:
        let_go(fight, holder)
    if held:
        fight.emit(BodiesDropped([*map(fight.get, held)], [*held.values()], to_rest))


class Drop(Action):
    """It takes no turn."""

    kind = "brawl drop"

    who: Role = Role()

    def prepare(self, fight: Fight) -> Action:
        members = acting(fight, self.who)
        if not (holders := [who for who in members if fighter(fight, who.id).victim]):
            raise Refusal(sentence(members, "holds nobody."))
        return self.but(who=Role(ids=ids_of(holders)))

    def resolve(self, fight: Fight) -> None:
        _drop_bodies(fight, self.who, to_rest=False)


class HeldTurn(BrawlTurn):
    def hindrance(self, me: Fighter) -> str:
        return super().hindrance(me) or ("" if me.holder else "is not held by anyone")


class Escape(HeldTurn):
    kind = "brawl escape"

    def hindrance(self, me: Fighter) -> str:
        spent = "gave up this turn's try by intercepting a blow" if me.state.aborted else ""
        return super().hindrance(me) or spent

    def check(self, fight: Fight, members: list[Fighter]) -> Self:
        if members[0].life is Life.RESISTING:
            require_dice(members[0].clinch_pool() + self.extras)
        return self

    def act(self, fight: Fight, members: list[Fighter]) -> None:
        me, holder = members[0], members[0].holder
        assert holder
        if me.life is Life.RESISTING:
            mine = attempt(fight, "struggle", me.who, me.clinch_pool() + self.extras)
            theirs = attempt(fight, "hold", holder.who, holder.clinch_pool(), reacting=True)
            if mine.successes <= theirs.successes:
                fight.emit(EscapeFailed(me.who, holder.who))
                return
        let_go(fight, holder.id)
        fight.emit(BrokeFree(me.who, holder.who, own_turn=True))


class Intercept(HeldTurn):
    """Give up breaking free, to meet the blows that are aimed at the holder."""

    kind = "brawl intercept"

    def act(self, fight: Fight, members: list[Fighter]) -> None:
        me, holder = members[0], members[0].holder
        assert holder
        amend(fight, me.id, guarding=True, stunt=self.stunt or me.state.stunt)
        fight.emit(ReadyToIntercept(me.who, holder.who))


class Rise(BrawlTurn):
    kind = "brawl rise"
    together = True
    on_foot = False

    def hindrance(self, me: Fighter) -> str:
        return super().hindrance(me) or ("" if me.prone else "is not on the ground")

    def act(self, fight: Fight, members: list[Fighter]) -> None:
        risen = []
        for me in members:
            if me.under:
                might = me.sheet.strength_dots + me.sheet.athletics + self.stunt + self.bonus
                fight.emit(Heaved(me.who, me.under.who, might, me.under.body.lift))
                if might < me.under.body.lift:
                    continue
            fight.lift(me.id, c.PRONE)
            risen.append(me.who)
        if risen:
            fight.emit(GotUp(risen))


class Pass(BrawlTurn):
    """No action. A holder keeps holding, and anyone else rests."""

    kind = "brawl pass"
    together = True
    on_foot = False
    idle = True

    def spent(self, members: list[Fighter]) -> TurnSpent:
        everyone, victim = [each.who for each in members], members[0].victim
        if victim:
            return TurnSpent(everyone, "holding", victim.who)
        return TurnSpent(everyone, "rest" if any(me.state.winded for me in members) else "waiting")

    def act(self, fight: Fight, members: list[Fighter]) -> None:
        kept = [upkeep.keeps_hold(fight, each.id) for each in members]
        if all(kept):
            fight.emit(self.spent(members))


class TakeRest(Pass):
    """A turn of no action, with any body set down first."""

    kind = "brawl rest"

    def spent(self, members: list[Fighter]) -> TurnSpent:
        return TurnSpent([each.who for each in members], "rest")

    def resolve(self, fight: Fight) -> None:
        _drop_bodies(fight, self.who, to_rest=True)
        super().resolve(fight)
