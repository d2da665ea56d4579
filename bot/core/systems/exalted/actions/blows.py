"""Attacks in an `exalted` encounter: with fists or a weapon, and with someone swung or thrown."""

from typing import ClassVar, Self

from pydantic import Field

from bot.core.actions.base import Action, load
from bot.core.actions.roles import Role
from bot.core.effects import conditions as c
from bot.core.errors import FOE_IS_GONE, Refusal
from bot.core.fight.fight import Fight
from bot.core.space import positions
from bot.core.state.combatant import Combatant, Purpose
from bot.core.state.exalted import Harm
from bot.core.systems.exalted import bodies, pools, throwing, upkeep
from bot.core.systems.exalted.actions.turn import (
    BrawlTurn,
    acting,
    nearness,
    out_of_reach,
    require_dice,
    require_reach,
)
from bot.core.systems.exalted.compassion import appal
from bot.core.systems.exalted.events import (
    BlowOutcome,
    BodyLanded,
    BrawlAttackBegan,
    BrawlAttackEnded,
    BrawlMove,
    Flattened,
    FlewOff,
    PoolsPreviewed,
)
from bot.core.systems.exalted.exchange import BrawlBlow, exchange, throw_dice
from bot.core.systems.exalted.fighter import Fighter
from bot.core.systems.exalted.holds import amend, fighter, let_go, release_lapsed
from bot.core.systems.exalted.rolling import attempt
from bot.core.words import listed

MAX_ACTIONS = 6


class Aimed(BrawlTurn):
    moves_on = True

    targets: tuple[Role, ...] = ()
    """Each is an action of its own in a split."""
    also: int = Field(default=0, ge=0, lt=MAX_ACTIONS)
    """Further actions in the split, which are the Storyteller's to judge."""

    @property
    def actions(self) -> int:
        return len(self.targets) + self.also

    def purpose(self) -> Purpose:
        return "attack"

    def aimed_at(self) -> tuple[int, ...]:
        return tuple(who for role in self.targets for who in role.ids)

    def is_ranged(self, me: Fighter) -> bool:
        raise NotImplementedError

    def barrier(self, fight: Fight, me: Fighter, foe: Combatant) -> str:
        return out_of_reach(fight, me.who, foe, self.is_ranged(me))

    def aimed(self, fight: Fight, members: list[Fighter]) -> Self:
        """With the targets found, less the attackers and whoever is in their hands."""
        if not any(role.named for role in self.targets):
            raise Refusal("Name a target.")
        barred = {f.id for each in members for f in (each, each.victim) if f}
        held = {who.brawl_state.hold.victim for who in fight.present() if who.brawl_state.hold}
        first, targets = members[0], []

        def rank(foe: Combatant) -> tuple[bool, bool, float]:
            """Of a unit, those out of reach or in someone's hands are struck last."""
            unreached = bool(self.barrier(fight, first, foe))
            return unreached, foe.id in held, nearness(fight, first.who, foe)

        for role in (each for named in self.targets for each in named.each_bound(fight)):
            if not (others := [who for who in role.cast(fight) if who not in barred]):
                raise Refusal("Choose someone other than the attacker and whoever they hold.")
            others.sort(key=lambda who: rank(fight.get(who)))
            targets.append(role.but(ids=tuple(others)))
            foe = targets[-1].one(fight)
            if all(self.barrier(fight, me, foe) for me in members):
                require_reach(fight, first.who, foe, self.is_ranged(first))
        if len(targets) + self.also > MAX_ACTIONS:
            raise Refusal(f"A turn can be split into {MAX_ACTIONS} such actions at most.")
        return self.but(targets=tuple(targets))

    def foes(self, fight: Fight) -> list[Fighter]:
        return [fighter(fight, role.one(fight).id) for role in self.targets]

    def foe_names(self, fight: Fight) -> list[str]:
        """A unit goes by its own name."""
        firsts = ((role.one(fight), len(role.ids)) for role in self.targets)
        return list(dict.fromkeys(who.unit if n > 1 else who.name for who, n in firsts))


Struck = list[tuple[int, BlowOutcome]]
"""Each target, with what came of the blow."""


def _end_attack(fight: Fight, struck: Struck) -> None:
    hit = dict.fromkeys(who for who, outcome in struck if outcome.hit)
    fight.emit(BrawlAttackEnded([fight.get(who) for who in hit]))


class Punch(Aimed):
    """With fists or the sheet's weapon. Someone who holds a body swings it instead."""

    kind = "brawl attack"
    together = True

    def prepare(self, fight: Fight) -> Action:
        if all(fighter(fight, who.id).victim for who in acting(fight, self.who)):
            return SwingBody.model_validate(self.model_dump()).prepare(fight)
        return super().prepare(fight)

    def hindrance(self, me: Fighter) -> str:
        return super().hindrance(me) or ("has both hands full" if me.victim else "")

    def check(self, fight: Fight, members: list[Fighter]) -> Self:
        """Those of a unit who can reach no target keep their turn."""
        action = self.aimed(fight, members)
        members = [each for each in members if not action.lapse(fight, each)]
        best = max(members, key=lambda each: pools.size(each.attack_pool()))
        require_dice(action.blow(best, len(action.targets)).pool)
        return action.but(who=action.who.but(ids=tuple(each.id for each in members)))

    def is_ranged(self, me: Fighter) -> bool:
        return me.shoots

    def lapse(self, fight: Fight, me: Fighter) -> str:
        barriers = [self.barrier(fight, me, foe.who) for foe in self.foes(fight)]
        return super().lapse(fight, me) or (barriers[0] if all(barriers) else "")

    def blow(self, me: Fighter, nth: int) -> BrawlBlow:
        pool = me.attack_pool() + pools.split(self.actions, nth) + self.extras
        return BrawlBlow(me.id, "attack", pool, me.own_damage(), me.weapon[1], ranged=me.shoots)

    def repeat(self, fight: Fight) -> str:
        return f"attack {listed(self.foe_names(fight), 3)}"

    def act(self, fight: Fight, members: list[Fighter]) -> None:
        names = list(dict.fromkeys(foe.name for foe in self.foes(fight)))
        if len(members) > 1:
            names = self.foe_names(fight)
        fight.emit(BrawlAttackBegan("attack", [each.who for each in members], names))
        struck: Struck = []
        for each in members:
            for nth, role in enumerate(self.targets, 1):
                me, foe = fighter(fight, each.id), fighter(fight, role.one(fight).id)
                if struck and (foe.out or not me.can_act):
                    continue
                if self.barrier(fight, me, foe.who):
                    continue
                blow = self.blow(me, nth)
                struck.append((foe.id, exchange(fight, blow, throw_dice(fight, blow), foe.id)))
                release_lapsed(fight)
        _end_attack(fight, struck)


class Wielding(Aimed):
    """An attack with whoever is in hand."""

    thrown: ClassVar[bool]

    lethal: bool = False

    @property
    def move(self) -> BrawlMove:
        return "throw" if self.thrown else "swing"

    def hindrance(self, me: Fighter) -> str:
        empty = "holds nobody. Take hold of someone first, with /brawl grab"
        return super().hindrance(me) or ("" if me.victim else empty)

    def is_ranged(self, me: Fighter) -> bool:
        return self.thrown

    def lapse(self, fight: Fight, me: Fighter) -> str:
        barriers = (self.barrier(fight, me, foe.who) for foe in self.foes(fight))
        return super().lapse(fight, me) or next(filter(None, barriers), "")

    def check(self, fight: Fight, members: list[Fighter]) -> Self:
        action, me = self.aimed(fight, members), members[0]
        assert me.victim
        can_turn_lethal = self.stunt and (me.victim.body.spined or me.victim.anima)
        if self.lethal and not (can_turn_lethal or me.victim.sheet.spikes or fight.user.is_gm):
            raise Refusal(
                "A body deals bashing damage. It turns lethal by spikes, by a stunt with a spined "
                "hide or an anima, or on the GM's word. Charms don't do it."
            )
        blow = action.blow(me, 1 if self.thrown else len(action.targets))
        if not (blow.flees or self.preview):
            require_dice(blow.pool)
        return action

    def blow(self, me: Fighter, nth: int) -> BrawlBlow:
        victim = me.victim
        assert victim
        return BrawlBlow(
            attacker=me.id,
            move=self.move,
            pool=me.wielding_pool(self.thrown, self.actions, nth) + self.extras,
            damage=me.body_damage(self.thrown),
            harm=Harm.LETHAL if self.lethal or victim.sheet.spikes else Harm.BASHING,
            ranged=self.thrown,
            body=victim.id,
            flees=bodies.can_fly_off(victim.body, victim.life),
        )

    def resolve(self, fight: Fight) -> None:
        if not self.preview:
            super().resolve(fight)
            return
        me = fighter(fight, self.who.one(fight).id)
        blows = [self.blow(me, nth) for nth in range(1, self.actions - self.also + 1)]
        sizes, first = [blow.pool for blow in blows], blows[0]
        fight.reply.audience = "actor"
        fight.emit(PoolsPreviewed(self.move, me.who, sizes, first.damage, first.harm))

    def act(self, fight: Fight, members: list[Fighter]) -> None:
        me, foes = members[0], self.foes(fight)
        victim, hold = me.victim, me.state.hold
        assert victim and hold
        names = list(dict.fromkeys(foe.name for foe in foes))
        fight.emit(BrawlAttackBegan(self.move, [me.who], names, victim.who))
        amend(fight, me.id, hold=hold.but(shield=False))
        split = pools.split(bodies.actions_in_turn(victim.life, self.actions), 1)
        if not upkeep.keeps_hold(fight, me.id, split):
            return
        struck = self.strike(fight, fighter(fight, me.id), victim)
        _end_attack(fight, struck)
        if self.blow(me, 1).flees and not struck[-1][1].hit:
            let_go(fight, me.id)
            fight.lift(victim.id, c.PRONE)
            fight.emit(FlewOff(victim.who))
        appal(fight, me.id, victim.id)

    def strike(self, fight: Fight, me: Fighter, victim: Fighter) -> Struck:
        raise NotImplementedError


class SwingBody(Wielding):
    kind = "brawl swing"
    thrown = False

    def repeat(self, fight: Fight) -> str:
        holding = fighter(fight, self.who.ids[0]).victim
        return f"swing at {listed(self.foe_names(fight), 3)}" if holding else ""

    def strike(self, fight: Fight, me: Fighter, victim: Fighter) -> Struck:
        struck = []
        for nth, role in enumerate(self.targets, 1):
            foe, blow = fighter(fight, role.one(fight).id), self.blow(me, nth)
            struck.append((foe.id, exchange(fight, blow, throw_dice(fight, blow), foe.id)))
            if (blow.flees and not struck[-1][1].hit) or not fighter(fight, me.id).victim:
                break
        return struck


class Throw(Wielding):
    kind = "brawl throw"
    thrown = True

    feet: int | None = Field(default=None, ge=1)
    """The distance, where the map does not give it."""

    @property
    def actions(self) -> int:
        return 1 + self.also

    def foes(self, fight: Fight) -> list[Fighter]:
        """One throw hits nobody twice: a unit that is named again gives another member."""
        chosen: list[int] = []
        for role in self.targets:
            if fresh := tuple(who for who in role.ids if who not in chosen):
                chosen.append(role.but(ids=fresh).one(fight).id)
        return [fighter(fight, who) for who in chosen]

    def check(self, fight: Fight, members: list[Fighter]) -> Self:
        foes = self.aimed(fight, members).foes(fight)
        self._require_flight(fight, members[0], foes)
        if len(foes) > 1 and not (self.stunt or fight.user.is_gm):
            raise Refusal("A throw hits one target. It takes a stunt to bowl over more.")
        return super().check(fight, members)

    def _require_flight(self, fight: Fight, me: Fighter, foes: list[Fighter]) -> None:
        assert me.victim
        gaps = [positions.feet_between(fight.table.grid, me.who, foe.who) for foe in foes]
        feet = max((self.feet or 0) if gap is None else gap for gap in gaps)
        require_range(me.victim.name, me.victim.body, me.sheet.strength_dots, feet)
        for foe in foes:
            throwing.require_clear_flight(fight, me.who, foe.who)

    def lapse(self, fight: Fight, me: Fighter) -> str:
        if cause := super().lapse(fight, me):
            return cause
        try:
            self._require_flight(fight, me, self.foes(fight))
        except Refusal:
            return "out of range"
        return ""

    def strike(self, fight: Fight, me: Fighter, victim: Fighter) -> Struck:
        struck: Struck = []
        blow = self.blow(me, 1)
        attack = throw_dice(fight, blow)
        foes = self.foes(fight)
        for foe in foes:
            outcome = exchange(fight, blow, attack, foe.id)
            if outcome.hit and self._fells(fight, victim, fighter(fight, foe.id)):
                fight.emit(Flattened(foe.who))
            struck.append((foe.id, outcome))
        let_go(fight, me.id)
        if not victim.out:
            fight.impose(victim.id, c.PRONE)
        throwing.land_body(fight, me.who, victim.id, foes[0].who)
        fight.emit(BodyLanded(victim.who, positions.gap(me.who, foes[0].who)))
        return sorted(struck, key=lambda each: each[1].hit)

    def _fells(self, fight: Fight, victim: Fighter, foe: Fighter) -> bool:
        difficulty = bodies.knockdown_difficulty(victim.body)
        if not difficulty or foe.out:
            return False
        result = attempt(fight, "balance", foe.who, foe.balance_pool(), difficulty, reacting=True)
        if result.successes >= difficulty:
            return False
        if not foe.holder:
            fight.impose(foe.id, c.PRONE)
            amend(fight, foe.id, under=victim.id)
        return True


def require_range(name: str, body: bodies.Body, strength: int, feet: int) -> None:
    reach = bodies.throwing_range(body, strength)
    if not reach:
        raise Refusal(f"It takes Strength {body.throw} to throw {name}, and that is {strength}.")
    if feet > reach:
        raise Refusal(
            f"Strength {strength} throws {name} {reach} ft at most, and that is {feet} ft."
        )


class SameAgain(BrawlTurn):
    kind = "brawl again"

    def prepare(self, fight: Fight) -> Action:
        members = acting(fight, self.who)
        plan = members[0].last_plan
        last = load(plan.order) if plan else None
        if not isinstance(last, Aimed):
            raise Refusal(f"{members[0].name} has no attack to repeat.")
        for role in last.targets:
            if all(fighter(fight, who).out for who in role.cast(fight)):
                raise Refusal(FOE_IS_GONE)
        who = Role(ids=tuple(each.id for each in members))
        if isinstance(last, Wielding):
            last = last.but(lethal=False)
        last = last.but(who=who, count=self.count, turn=self.turn, now=self.now)
        return last.but(bonus=0, stunt=self.stunt, rolled=self.rolled).prepare(fight)
