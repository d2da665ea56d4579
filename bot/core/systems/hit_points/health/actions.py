"""`/heal` and `/rest`, and what they share with `/wound`."""

from typing import ClassVar, Self

from pydantic import Field

from bot.core.actions.base import Action, AnywhereAction
from bot.core.actions.roles import Role, ids_of, own, require_open
from bot.core.dice import Labels
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.resolve.damage import WoundThreshold
from bot.core.resolve.effects import end_at_rest
from bot.core.resolve.healing import Healing, heal
from bot.core.rules.weapons import Amount
from bot.core.state.combatant import Combatant
from bot.core.state.names import are_one
from bot.core.state.sheet import MAX_HP, max_hp_of
from bot.core.state.table import RestsTaken
from bot.core.systems.hit_points.abilities.uses import restore_uses
from bot.core.systems.hit_points.health import events as e
from bot.core.systems.hit_points.health.hit_dice import spend_hit_dice


class HealthAction(AnywhereAction):
    bases = HIT_POINT_BASES
    needs_max_hp: ClassVar[bool] = True
    """Otherwise, someone given only `hp` is taken to be unhurt."""

    target: Role = Role()
    hp: int | None = Field(default=None, ge=-MAX_HP)
    wounds: int | None = Field(default=None, ge=0, le=MAX_HP)

    def prepare(self, fight: Fight) -> Action:
        target = self.target.bound(fight)
        if not target.named and "max_hp" not in target.numbers:
            if self.hp is not None:
                if self.hp <= 0 or self.needs_max_hp:
                    raise Refusal("Give max_hp too.")
                target = target.but(numbers=target.numbers | {"max_hp": self.hp})
            elif self.needs_max_hp and self.wounds:
                raise Refusal("Give hp and max_hp too: wounds heal only at full hit points.")
        for who in map(fight.get, target.ids):
            self.require_rights(fight, who)
            fight.reply.discreet |= who.hidden and self.sets_track
        return self.but(target=target)

    @property
    def sets_track(self) -> bool:
        return self.hp is not None or self.wounds is not None

    @property
    def has_patient(self) -> bool:
        return bool(self.target.named or self.target.numbers or self.sets_track)

    def for_own_combatant(self, fight: Fight) -> Self:
        mine = own(fight)
        if not (mine and are_one(mine)):
            raise Refusal("Name a target, or give hp, max_hp and wounds.")
        require_open(fight)
        return self.but(target=Role(ids=ids_of(mine)))

    def require_rights(self, fight: Fight, who: Combatant) -> None:
        fight.user.require_control(who, self.kind)

    def patient(self, fight: Fight, who: Combatant) -> Combatant:
        """The combatant, with the hit points and wounds that were typed."""
        if not who.stand_in:
            most = max_hp_of(fight.table.combatants[who.id].sheet)
            if max(self.hp or 0, who.sheet.max_hp or 0) > most:
                raise Refusal(f"{who.name} has {most} hp at most. Raise it with /combatant edit.")
        if (self.hp or 0) > max_hp_of(who.sheet):
            raise Refusal("hp can't be more than max_hp.")
        hp = who.sheet.max_hp if who.stand_in else who.hp
        wounds = who.wounds if self.wounds is None else self.wounds
        fight.update(who.id, hp=hp if self.hp is None else self.hp, wounds=wounds)
        after = fight.get(who.id)
        if who.stand_in:
            fight.touched.pop(who.id, None)
        elif (after.hp, after.wounds) != (who.hp, who.wounds):
            fight.emit(e.HealthSet(after))
        return after


def _roll_healing(fight: Fight, dice: str, roller: Combatant | None = None) -> int:
    roll = fight.dice.roll("healing", dice, roller.id if roller else None)
    fight.emit(e.HealthRolled("healing", roll, roller))
    return max(0, roll.total)


def _at_full(fight: Fight, who: Combatant) -> bool:
    return who.hp is None or who.hp >= fight.stats(who.id).max_hp


def _dead(fight: Fight, who: Combatant) -> Refusal:
    if who.stand_in:
        stats = fight.stats(who.id)
        return Refusal(
            f"With those numbers, death comes at −{stats.ask(WoundThreshold(stats)).death} hp. "
            "If they are tougher, give constitution, level and warrior."
        )
    return Refusal(f"{who.name} is dead. The GM can set hit points with /combatant edit.")


class Heal(HealthAction):
    kind = "heal"
    labels: ClassVar[Labels] = {"healing": None}

    amount: Amount
    magic: bool = True
    healer: Role = Role()
    others: tuple[Role, ...] = ()
    """The rest of a list or a side. They share the roll."""

    def prepare(self, fight: Fight) -> Action:
        action = self if self.has_patient else self.for_own_combatant(fight)
        action = action.but(healer=self.healer.bound(fight))
        if self.healer.named:
            healer = action.healer.one(fight)
            fight.user.require_control(healer)
            if not fight.stats(healer.id).can_act:
                raise Refusal(f"{healer.name} is in no state to heal anyone.")
        first, *others = action.target.each_bound(fight, apart=True)
        if others and (self.sets_track or first.numbers):
            raise Refusal("hp, wounds and other numbers are for one target. Leave them out.")
        for who in (each for role in others for each in role.ids):
            self.require_rights(fight, fight.get(who))
        return super(Heal, action.but(target=first, others=tuple(others))).prepare(fight)

    def require_rights(self, fight: Fight, who: Combatant) -> None:
        """A player heals others through a combatant of their own."""
        if self.sets_track:
            fight.user.require_control(who, "change the numbers of")
        elif not (self.healer.named or fight.user.controls(who)):
            raise Refusal(
                f"{who.name} is not yours. To heal it, name your own combatant as healer."
            )

    def _neediest(self, fight: Fight, role: Role) -> Combatant:
        """Of a unit, the living member who is worst hurt."""
        members = [fight.stats(who) for who in role.cast(fight, "Target")]
        living = [each.who for each in members if c.DEAD not in each.conditions]
        if len(living) < 2:
            return living[0] if living else role.one(fight, "Target")
        return min(living, key=lambda who: (who.hp or 0, -who.wounds))

    def resolve(self, fight: Fight) -> None:
        found = (self._neediest(fight, role) for role in (self.target, *self.others))
        named = [self.patient(fight, who) for who in {who.id: who for who in found}.values()]
        living = [who for who in named if c.DEAD not in fight.stats(who.id).conditions]
        if not living:
            raise _dead(fight, named[0])
        healer = self.healer.one(fight) if self.healer.named else None
        amount = _roll_healing(fight, self.amount)
        for who in living:
            heal(fight, Healing(who.id, amount, self.magic))
        who = living[0]
        if len(named) > 1:
            dead = [each for each in named if each not in living]
            fight.emit(e.CuresGiven(living, dead, amount, healer))
        else:
            fight.emit(e.CureGiven(who, fight.get(who.id), amount, healer))
        if who.stand_in:
            fight.emit(e.HealthShown(fight.stats(who.id)))


class Rest(HealthAction):
    """It works in a fight that is over too, which the party's saved characters still follow."""

    kind = "rest"
    statuses = (*HealthAction.statuses, "ended")
    labels: ClassVar[Labels] = {"healing": None}

    length: e.RestLength = "short"
    care: int = Field(default=1, ge=1, le=3)
    amount: Amount | None = None
    after: int | None = None
    """The log entry whose button this is, so that a double tap counts once."""

    def prepare(self, fight: Fight) -> Action:
        target, seats = self.target, fight.table.seats
        if self.after is not None:
            fight.user.require_gm("rest the whole party. Rest your own with /rest")
            if seats.status != "ended" or self.after <= seats.ended_after:
                raise Refusal("The fight has gone on since then. For a rest, use /rest.")
            if (self.after, self.length) in fight.table.rests.buttons:
                raise Refusal("The party has had that rest. For another, use /rest.")
        if not self.has_patient:
            party = [w for w in fight.present() if w.in_party] if fight.user.is_gm else own(fight)
            if not party or seats.status == "paused":
                raise Refusal("Name who rests, or give hp, max_hp and wounds.")
            target = target.but(ids=ids_of(party))
        if target.named and self.care > 1:
            fight.user.require_gm("grant medical care")
        if target.named and fight.table.clock.running and seats.status != "ended":
            fight.user.require_gm("call a rest in the middle of a fight")
        return super(Rest, self.but(target=target)).prepare(fight)

    def resolve(self, fight: Fight) -> None:
        party = [self.patient(fight, fight.get(who)) for who in self.target.cast(fight, "Target")]
        living = [who for who in party if c.DEAD not in fight.stats(who.id).conditions]
        if not living:
            raise _dead(fight, party[0])
        if self.after is not None:
            rests = (*fight.table.rests.buttons, (self.after, self.length))
            fight.table = fight.table.but(rests=RestsTaken(buttons=rests))
        for who in living:
            self._rest(fight, who)
        hp = sum((fight.get(who.id).hp or 0) - (who.hp or 0) for who in living)
        wounds = sum(who.wounds - fight.get(who.id).wounds for who in living)
        hurt = None
        if self.length == "short" and not (self.amount or hp):
            hurt = next((who for who in living if not _at_full(fight, who)), None)
        uses = any(isinstance(event, e.UsesRestored) for event in fight.events)
        fight.emit(e.Rested(living, self.length, hp, wounds, uses, hurt))
        if living[0].stand_in:
            fight.emit(e.HealthShown(fight.stats(living[0].id)))

    def _rest(self, fight: Fight, who: Combatant) -> None:
        end_at_rest(fight, who.id, long=self.length == "long")
        restore_uses(fight, who.id, long=self.length == "long")
        left = {each.name for each in fight.get(who.id).spent}
        if restored := [each.name for each in who.spent if each.name not in left]:
            fight.emit(e.UsesRestored(who, restored))
        if _at_full(fight, who):
            fight.propose(e.RestingAtFull(who, self.length, self.care))
            return
        amount = 0
        if self.length == "long":
            amount = fight.stats(who.id).max_hp - (who.hp or 0)
        elif self.amount:
            amount = _roll_healing(fight, self.amount, who)
        else:
            amount = spend_hit_dice(fight, fight.stats(who.id))
        heal(fight, Healing(who.id, amount, magic=False))
