"""Bookkeeping: sheets, health levels and fatigue by hand, Charms, and how someone defends."""

from typing import Any, ClassVar

from pydantic import Field

from bot.core.actions.base import Action, BookkeepingAction
from bot.core.actions.combatants.roster import Add
from bot.core.actions.roles import Role, find_own, ids_of, own
from bot.core.dice import Labels
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.questions import choose
from bot.core.model import Frozen
from bot.core.narrate.notices import Notice, NoticeLine
from bot.core.resolve.damage import Damage, deal
from bot.core.rules.weapons import Amount
from bot.core.state.creature import field_title
from bot.core.state.exalted import Habit, Harm, Injuries
from bot.core.state.names import group_name, sentence
from bot.core.systems.exalted import injury, levels, pools
from bot.core.systems.exalted.actions.holds import TakeRest
from bot.core.systems.exalted.actions.turn import require_exalted
from bot.core.systems.exalted.events import WhichHarm
from bot.core.systems.exalted.holds import amend, fighter
from bot.core.systems.exalted.words import BARRED
from bot.core.words import listed, plural


class AddBrawlers(Add):
    kind = "brawl add"

    def prepare(self, fight: Fight) -> Action:
        require_exalted(fight)
        return super().prepare(fight)


class LevelsAction(Action):
    target: Role
    amount: Amount

    def prepare(self, fight: Fight) -> Action:
        target = self.target.bound(fight)
        fight.user.require_control(target.one(fight), "wound or heal")
        return self.but(target=target)

    def levels(self, fight: Fight) -> int:
        (label,) = self.labels
        roll = fight.dice.roll(label, self.amount)
        if roll.faces:
            fight.emit(Notice(lines=[(label.capitalize(), f"{roll.text} = {roll.total}")]))
        return max(0, roll.total)


class LoseLevels(LevelsAction):
    kind = "brawl wound"
    labels: ClassVar[Labels] = {"damage": None}

    def resolve(self, fight: Fight) -> None:
        who, count = self.target.one(fight), self.levels(fight)
        headline = f"{who.name} loses {plural(count, 'health level')}"
        fight.emit(Notice(headline, tone="hit", topic="health-levels"))
        asked = who.but(player=None) if fight.user.is_gm else who
        harm = choose(fight, "harm", asked, WhichHarm(), (Harm.BASHING, Harm.LETHAL))
        fight.emit(Notice(f"{who.name} takes {count} {harm}"))
        deal(fight, Damage(who.id, count, harm))


class HealLevels(LevelsAction):
    kind = "brawl heal"
    labels: ClassVar[Labels] = {"healing": None}

    healer: Role = Role()

    def prepare(self, fight: Fight) -> Action:
        if not self.healer.named:
            return super().prepare(fight)
        healer = self.healer.bound(fight).one(fight)
        fight.user.require_control(healer)
        if not fighter(fight, healer.id).can_act:
            raise Refusal(f"{healer.name} is in no state to heal anyone.")
        return self.but(target=self.target.bound(fight))

    def resolve(self, fight: Fight) -> None:
        who, count = fighter(fight, self.target.one(fight).id), self.levels(fight)
        if c.DEAD in who.conditions:
            raise Refusal(f"{who.name} is dead. The GM can set health levels with /brawl set.")
        injury.set_injuries(fight, who.id, levels.healed(who.state.injuries, count))
        headline = f"{who.name} is healed for {plural(count, 'level')}, bashing first"
        fight.emit(Notice(headline, tone="good"))


class Breather(Action):
    """`/rest`. In a fight it is one turn's rest, and between fights it ends fatigue."""

    kind = "brawl breather"

    target: Role = Role()

    def prepare(self, fight: Fight) -> Action:
        if fight.table.brawl.turn:
            return TakeRest(who=self.target).prepare(fight)
        party = [who for who in fight.present() if who.player] if fight.user.is_gm else own(fight)
        target = self.target.bound(fight) if self.target.named else Role(ids=ids_of(party))
        if not target.named:
            raise Refusal("Name who rests.")
        for who in target.ids:
            fight.user.require_control(fight.get(who))
        return self.but(target=target)

    def resolve(self, fight: Fight) -> None:
        party = self.target.cast(fight)
        for who in party:
            amend(fight, who, hold=None, winded=False, rested=0, carried=0, defences=0)
        healing = "", "Health levels come back at the Storyteller's pace, with /heal."
        headline = f"{group_name(map(fight.get, party))}: rested"
        fight.emit(Notice(headline, [healing], "good", "fatigue"))


class StateChanges(Frozen):
    """What is left out stays as it is."""

    winded: bool | None = None
    carried: int | None = None
    ruined: bool | None = None


class SetState(BookkeepingAction):
    kind = "brawl set"

    name: str
    bashing: int | None = Field(default=None, ge=0)
    lethal: int | None = Field(default=None, ge=0)
    changes: StateChanges = StateChanges()

    def resolve(self, fight: Fight) -> None:
        require_exalted(fight)
        fight.user.require_gm("set health levels and fatigue by hand")
        members = find_own(fight, self.name, "change")
        if self.bashing is None and self.lethal is None and self.changes == StateChanges():
            raise Refusal("Give something to set.")
        for me in (fighter(fight, who.id) for who in members):
            old = me.state.injuries
            lethal = old.lethal if self.lethal is None else self.lethal
            bashing = old.bashing if self.bashing is None else self.bashing
            new = levels.injured(me.track, Injuries(), Harm.LETHAL, lethal)
            injury.set_injuries(fight, me.id, levels.injured(me.track, new, Harm.BASHING, bashing))
            if self.changes.winded is not None:
                amend(fight, me.id, winded=self.changes.winded)
            if self.changes.carried is not None:
                amend(fight, me.id, carried=self.changes.carried)
            if self.changes.ruined is not None:
                amend(fight, me.id, ruined=self.changes.ruined)
        if any(who.hidden for who in members):
            fight.reply.audience = "gms"
        fight.emit(Notice(sentence(members, "is updated")))


class SetCharms(BookkeepingAction):
    """Numbers that hold until they are changed. What they cost is the table's to keep."""

    kind = "brawl charm"

    name: str = ""
    numbers: dict[str, Any] = Field(default_factory=dict)

    def resolve(self, fight: Fight) -> None:
        require_exalted(fight)
        fight.user.require_gm("enter Charms, spikes and anima")
        members = find_own(fight, self.name, "change")
        if not self.numbers:
            raise Refusal("Give at least one number. 0 ends it.")
        for who in members:
            fight.update(who.id, exalted=who.with_numbers(self.numbers).exalted)
        if any(who.hidden for who in members):
            fight.reply.audience = "gms"
        lines = (
            ("", listed(f"{field_title(k)} {v}" for k, v in self.numbers.items())),
            ("While wielding", BARRED + "; no Charm makes a body lethal"),
            ("While held", "any Charm, at −2 dice unless it is to break free"),
        )
        headline = f"{group_name(members)}: until further notice"
        fight.emit(Notice(headline, lines, topic="spikes-and-anima"))


class SetDefence(BookkeepingAction):
    kind = "brawl defend"

    name: str = ""
    habit: Habit | None = None
    stunt: int | None = Field(default=None, ge=0, le=pools.MAX_STUNT)

    def resolve(self, fight: Fight) -> None:
        require_exalted(fight)
        members = find_own(fight, self.name, "plan for")
        if self.habit is None and self.stunt is None:
            raise Refusal("Say how to meet attacks, or give a stunt for the next defence.")
        fight.reply.audience = "actor"
        for who in members:
            planned = who.with_dots(who.dots.but(defends=self.habit or who.dots.defends))
            fight.update(who.id, exalted=planned.exalted)
            amend(fight, who.id, stunt=who.brawl_state.stunt if self.stunt is None else self.stunt)
        lines: list[NoticeLine] = [("When attacked", self.habit)] if self.habit else []
        if self.stunt is not None:
            lines.append(("Stunt", f"+{self.stunt} on the next dodge, parry or interception"))
        fight.emit(Notice(f"{group_name(members)}: defence", lines))
