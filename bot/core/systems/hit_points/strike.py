"""What all attacking actions share: choosing targets, closing with them, and making blows."""

from collections.abc import Sequence
from itertools import cycle
from typing import ClassVar, Self

from pydantic import Field

from bot.core.actions.roles import Role, ids_of
from bot.core.dice import Entry, parse, parse_rolled
from bot.core.dice.entered import faces_for
from bot.core.errors import Refusal
from bot.core.fight.arms import SNEAKS, Arms, arms_of
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import BLOW_LABELS
from bot.core.fight.reruns import opening_stats
from bot.core.resolve import approach, attacks
from bot.core.resolve.approach import Targets
from bot.core.resolve.blows import Blow, Declaration
from bot.core.resolve.possible_outcomes import PossibleOutcomes
from bot.core.rules import initiative
from bot.core.rules.switches import RUN_THEN_SWING
from bot.core.rules.traits import TraitKind
from bot.core.rules.weapons import Amount, Weapon
from bot.core.space.trajectory import Waypoint, chosen_heading
from bot.core.state import names
from bot.core.state.combatant import Combatant, Purpose
from bot.core.state.picks import read_picks
from bot.core.state.sheet import most_attacks
from bot.core.systems.hit_points import events as e
from bot.core.systems.hit_points import permissions, sneaks
from bot.core.systems.hit_points.obstacles import Obstacles
from bot.core.systems.hit_points.targets import (
    can_be_struck,
    choose_foe,
    foes_of,
    still_standing,
    without_sleepers,
)
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.turns.order import Movement
from bot.core.words import fold, listed

MAX_BLOWS = 500
MAX_BLOWS_AND_RIDERS = 2000
MAX_PAIRS_ON_A_MAP = 5000


def _blows_and_riders(who: Combatant) -> int:
    riders = sum(bool(each.on_hit) for each in who.sheet.abilities)
    return most_attacks(who.sheet) * (1 + riders)


def most_attackers(members: Sequence[Combatant]) -> int:
    """How many of these are sure to be allowed in one action."""
    by_blows = MAX_BLOWS // max(most_attacks(who.sheet) for who in members)
    return min(by_blows, MAX_BLOWS_AND_RIDERS // max(map(_blows_and_riders, members)))


def _require_bounded(members: Sequence[Combatant], targets: Targets) -> None:
    """One action must not hold up every other table."""
    if sum(most_attacks(who.sheet) for who in members) > MAX_BLOWS:
        raise Refusal(f"One action makes {MAX_BLOWS} blows at most. Attack with a lower count.")
    if sum(map(_blows_and_riders, members)) > MAX_BLOWS_AND_RIDERS:
        raise Refusal(
            f"One action has {MAX_BLOWS_AND_RIDERS:,} blows and riders at most. "
            "Attack with a lower count."
        )
    if members[0].square and len(members) * sum(map(len, targets)) > MAX_PAIRS_ON_A_MAP:
        raise Refusal(
            f"On a map, attackers times targets can be {MAX_PAIRS_ON_A_MAP:,} at most in one "
            "action. Attack with a lower count."
        )


class Strike(TurnAction):
    labels = BLOW_LABELS
    moves_on = True
    formal: ClassVar[bool] = False
    moves_the_foe: ClassVar[bool] = False
    """That is what it is for, so what is in the way matters."""

    targets: tuple[Role, ...] = ()
    weapon: str = ""
    bonus: int = 0
    damage: Amount | None = None
    critical: int = Field(default=1, ge=1, le=10)
    location: str = ""
    picks: str = ""
    """The attacker's secret strikes, if given beforehand."""
    move: int = Field(default=0, ge=0)
    charge: bool = False
    direction: str = ""
    obstacles: Obstacles = Obstacles()
    waypoints: tuple[Waypoint, ...] = ()
    spares_sleepers: bool = False
    """It goes to another foe, or to nobody, if its target is asleep when it lands."""
    finishing: bool = False
    """Set by `check`: the target was down already, so nobody is asked for another."""

    def shape(self, fight: Fight, blow: Blow, targets: Targets, arms: Arms) -> list[Blow]:
        """One attacker's blows, from a plain one at the first target."""
        attacks = arms.made_now(opening_stats(fight, blow.attacker))
        if attacks == [(blow.weapon, blow.part, blow.granted_by)] and blow.targets == (targets[0],):
            return [blow]
        return [
            blow._replace(targets=(target,), weapon=weapon, part=part, granted_by=effects)
            for target, (weapon, part, effects) in zip(cycle(targets), attacks)
        ]

    @property
    def one_blow(self) -> bool:
        """Of a routine, it makes only the first attack."""
        return False

    def purpose(self) -> Purpose:
        return "attack"

    def aimed_at(self) -> tuple[int, ...]:
        return tuple(who for role in self.targets for who in role.ids)

    def first_roll(self) -> str:
        """The label to suggest for a number that is entered with none."""
        return "attack"

    def again(self) -> Self:
        """What was typed for one blow alone is not repeated."""
        plain = self.but(bonus=0, damage=None, critical=1, move=0, charge=False, finishing=False)
        weapon = "" if fold(self.weapon) in SNEAKS else self.weapon
        return plain.but(rolled="", picks="", direction="", waypoints=(), weapon=weapon)

    def without_picks(self) -> Self:
        return self.but(picks="")

    def in_effect(self, fight: Fight) -> Self:
        members = [*map(fight.get, self.who.cast(fight, self.stand_in))]
        targets = [role.cast(fight, "Target") for role in self.targets]
        possible = fight.propose(
            PossibleOutcomes(self.blows(fight, members, [targets] * len(members)))
        )
        moves = self.moves_the_foe or possible.may_move_the_foe
        return self.but(
            picks=self.picks if possible.may_meet_a_guard else "",
            waypoints=self.waypoints if moves else (),
            direction=self.direction if moves and fight.table.grid else "",
        )

    def default_actor(self, fight: Fight) -> Role:
        """With no attacker named a stand-in strikes, but not for a player at someone else."""
        targets = [each for role in self.targets for each in role.each_bound(fight)]
        theirs = all(fight.user.controls(fight.get(who)) for role in targets for who in role.ids)
        return self.who if self.stand_in and theirs else super().default_actor(fight)

    def arms(self, fight: Fight, who: Combatant, must_have: bool = False) -> Arms:
        """In a block, those who don't have the named weapon or routine use their own."""
        stats = opening_stats(fight, who.id)
        try:
            arms = arms_of(stats, self.weapon)
        except Refusal:
            if must_have:
                raise
            arms = arms_of(stats)
        return arms.first_only() if self.one_blow else arms

    def arm(self, fight: Fight, who: Combatant, members: Sequence[Combatant]) -> Weapon:
        """The weapon that sets the action's speed and reach."""
        arms = self.arms(fight, who, must_have=who.id == members[0].id)
        return arms.as_one_weapon(fight.stats(who.id))

    def _armed(self, fight: Fight, members: Sequence[Combatant]) -> tuple[list[Arms], list[Weapon]]:
        """Each member's `arms`, and each one's `arm`."""
        arms, weapons = [], []
        for who in members:
            arms.append(self.arms(fight, who, must_have=who.id == members[0].id))
            weapons.append(arms[-1].as_one_weapon(fight.stats(who.id)))
        return arms, weapons

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        roles = [each for role in self.targets for each in role.each_bound(fight)]
        if not roles or not (self.stand_in or roles[0].named):
            raise Refusal("Name a target.")
        if not any(role.name for role in self.targets):
            roles = still_standing(fight, members[0], roles)
        acting = ids_of(list(members))
        if any(role.ids and set(role.ids) <= set(acting) for role in roles):
            raise Refusal(f"{names.group_name(members)} can't be both attacker and target.")
        roles = [role.but(ids=tuple(i for i in role.ids if i not in acting)) for role in roles]
        targets = [role.cast(fight, "Target") for role in roles]
        down = [ids for ids in targets if all(fight.stats(who).beaten for who in ids)]
        if any(len(ids) > 1 for ids in down):
            raise Refusal("Nobody in that unit is still standing. Name another target.")
        action = self.but(
            targets=tuple(roles),
            finishing=bool(down),
            waypoints=self.waypoints or self.obstacles.waypoints(fight),
            obstacles=Obstacles(),
        )
        entries = parse_rolled(self.rolled, {action.first_roll(): None, **self.labels})
        action._check_entered(fight, members[0], {entry.label for entry in entries})
        return action._check_blows(fight, members, targets, entries)

    def _check_entered(self, fight: Fight, attacker: Combatant, entered: set[str]) -> None:
        foes = [*map(fight.get, self.aimed_at())]
        bystanders = [fight.get(point.who) for point in self.waypoints if point.who]
        permissions.require_attacker(fight, attacker, bystanders)
        permissions.require_own_dice(fight, entered, foes, bystanders)
        # Beside the card's total, the natural damage dice would show the modifier.
        revealing = self.damage or self.bonus or "damage" in entered
        fight.reply.discreet |= bool(self.picks or (attacker.hidden and revealing))
        fight.reply.discreet |= "backlash" in entered and any(who.hidden for who in foes)

    def _check_blows(
        self, fight: Fight, members: Sequence[Combatant], targets: Targets, entries: Sequence[Entry]
    ) -> Self:
        """Everything that could be refused later is refused now, before any die or pick."""
        first, target = members[0], fight.get(targets[0][0])
        _require_bounded(members, targets)
        arms, weapons = self._armed(fight, members)
        if arms[0].name == TraitKind.BACKSTAB and not weapons[0].melee:
            raise Refusal("A backstab needs a melee weapon in hand.")
        if self.direction:
            chosen_heading(first, target, self.direction)
        feet = approach.feet_needed(fight, members, weapons, targets, self.charge, self.timed)
        action = self.but(move=self.move if feet is None else feet)
        approach.check_movement(fight, members, weapons, action.move, action.charge)
        lands = action.lands_on(fight, members)
        fight.propose(Declaration(members, weapons, target, self.location, lands))
        blows = action._blows_with(fight, members, arms, [targets] * len(members))
        if len(read_picks(self.picks)) > len(blows):
            raise Refusal(f"That is more strikes than the {len(blows)} being made.")
        entered = [entry for entry in entries if entry.label == "damage"]
        formulas = (attacks.damage_formula(fight.stats(b.attacker), b) for b in blows if entered)
        dice = {formula.dice if formula else "0" for formula in formulas}
        if len(dice) == 1 and (expression := parse(dice.pop())).pools:
            for entry in entered:
                faces_for(entry, expression)
        return action

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        return max(
            initiative.with_attack(
                initiative.move_speed(self.move, fight.stats(who.id).speed, self.charge),
                self.arm(fight, who, members).speed,
                self.charge and fight.rules[RUN_THEN_SWING],
            )
            for who in members
        )

    def movement(self, fight: Fight, members: Sequence[Combatant]) -> Movement:
        return Movement(self.move, self.charge)

    def ready(self, fight: Fight, members: Sequence[Combatant]) -> None:
        for who in members:
            if self.weapon and not who.stand_in:
                fight.update(who.id, wielding=self.arms(fight, who).attacks[0][0].name)
            elif who.wielding and who.sheet.routines:  # It has gone back to its first routine.
                fight.update(who.id, wielding="")

    def manner(self, arms: str, foes: str) -> str:
        return f"{'attack' if arms == 'weapon' else arms} at {foes}"

    def foes_named(self, fight: Fight) -> str:
        present = (role.cast(fight, "Target") for role in self.targets)
        foes = (names.target_name([*map(fight.get, ids)]) for ids in present if ids)
        return listed(foes, 3) or "a foe"

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        """A mere approach is left out, since the distance is soon stale."""
        arms = self.arms(fight, members[0]).name if len(members) == 1 else "attack"
        charge = f"charge {self.move} ft, " if self.charge and self.move else ""
        place = f" ({self.location})" if self.location else ""
        return f"{charge}{self.manner(arms, self.foes_named(fight))}{place}"

    def deed(self, fight: Fight, members: Sequence[Combatant]) -> str:
        arms = self.arms(fight, members[0]).name if len(members) == 1 else "weapon"
        using = "" if arms in ("weapon", "attack") else f" with the {arms}"
        place = f"'s {self.location}" if self.location else ""
        verb = "attack"
        if self.charge:
            verb = f"charge {self.move} ft at" if self.move else "charge"
        return f"{verb} {self.foes_named(fight)}{place}{using}"

    def blows(
        self, fight: Fight, members: Sequence[Combatant], targets: Sequence[Targets]
    ) -> list[Blow]:
        return self._blows_with(fight, members, [self.arms(fight, who) for who in members], targets)

    def _blows_with(
        self,
        fight: Fight,
        members: Sequence[Combatant],
        their_arms: Sequence[Arms],
        targets: Sequence[Targets],
    ) -> list[Blow]:
        blows = []
        for who, arms, theirs in zip(members, their_arms, targets, strict=True):
            if theirs:
                weapon, part = arms.attacks[0]
                plain = Blow(
                    who.id,
                    (theirs[0],),
                    weapon,
                    part=part,
                    sneak=arms.sneak,
                    bonus=self.bonus,
                    damage=self.damage,
                    critical=self.critical,
                    location=self.location if fight.get(theirs[0][0]).behemoth else "",
                    waypoints=self.waypoints,
                    direction=self.direction,
                )
                blows += self.shape(fight, plain, theirs, arms)
        for number, pick in enumerate(read_picks(self.picks)[: len(blows)] if self.picks else ()):
            blows[number] = blows[number]._replace(pick=pick)
        return blows

    def lapse(self, fight: Fight, who: Combatant) -> str:
        """Reach is left to `approach.close_in`, since they may yet walk there."""
        if cause := super().lapse(fight, who):
            return cause
        if self.charge and (cause := approach.cannot_go(fight, who, running=True)):
            return cause
        try:
            if self.weapon and self.who.ids == (who.id,):
                self.arms(fight, who, must_have=True)
        except Refusal:
            return "without that weapon"
        return ""

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        named = filter(fight.is_present, self.aimed_at() if fight.dice.strict else ())
        if not all(fight.user.controls(fight.get(who)) for who in named):
            # Refusing an entered die now would be a free look at whether the blow hits.
            fight.dice.strict = False
        targets = self._targets_at_landing(fight, members)
        if not targets:
            fight.emit(e.TargetGone(members, self.foes_named(fight)))
            return
        foes = [[*map(fight.get, ids)] for ids in targets]
        fight.emit(e.AttackBegan(members, foes))
        for point in self.waypoints:
            if point.guessed:
                fight.emit(e.TakenForCreature(point.name, point.at))
        arms, weapons = self._armed(fight, members)
        reached, moved = approach.close_in(
            fight, members, weapons, targets, self.move, self.timed, self.charge
        )
        beaten = {fight.stats(who).beaten for theirs in reached for ids in theirs for who in ids}
        if beaten == {True} and fight.job.landing and not self.finishing:
            fight.emit(e.LandedAnyway(members))
        self.ready(fight, members)
        blows = self._blows_with(fight, members, arms, reached)
        blows = [sneaks.as_allowed(fight, blow) for blow in blows]
        attacks.ready(fight, blows, self.formal)
        stopped = approach.announce(fight, moved)
        if not attacks.strike(fight, [blow for blow in blows if blow.attacker not in stopped]):
            fight.emit(e.AttackFailed(members, foes, "stopped" if stopped else "out of reach"))
        for who in members:
            if who.sheet.routines and self.arms(fight, who).alternates:
                fight.update(who.id, extra_attack_due=not who.extra_attack_due)

    def _targets_at_landing(self, fight: Fight, members: Sequence[Combatant]) -> Targets:
        targets = [ids for role in self.targets if (ids := role.cast(fight, "Target"))]
        if self.finishing or not fight.job.landing:
            return targets
        if self.spares_sleepers:
            targets = [*without_sleepers(fight, members[0], targets)]
        if standing := [ids for ids in targets if can_be_struck(fight, ids)]:
            return standing
        fight.emit(e.TargetGone(members, self.foes_named(fight), may_turn=True))
        weapon = self.arm(fight, members[0], members)
        foes = [
            near
            for ids in foes_of(fight, members[0])
            if (
                near := tuple(
                    i for i in ids if approach.could_reach(fight, members, weapon, fight.get(i))
                )
            )
        ]
        if self.spares_sleepers:
            foes = [*without_sleepers(fight, members[0], foes)]
        chosen = choose_foe(fight, members[0], foes)
        if chosen:
            fight.emit(e.Retargeted([*map(fight.get, chosen)]))
        return [chosen] if chosen else []
