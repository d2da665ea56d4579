"""`/behemoth slam` and `/behemoth sweep`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar, Self

from bot.core.actions.roles import Role
from bot.core.dice import Labels
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight import questions
from bot.core.fight.fight import Fight, require_module
from bot.core.fight.hooks import BLOW_LABELS
from bot.core.fight.reruns import opening_stats
from bot.core.fight.stats import Stats
from bot.core.resolve import attacks, landing
from bot.core.resolve.approach import can_strike
from bot.core.resolve.blows import Blow, Declaration, Hit
from bot.core.resolve.damage import WEAPON, Damage, deal
from bot.core.resolve.forced_moves import knock_prone
from bot.core.resolve.saves import Save, save_of, save_or_suffer
from bot.core.rules import initiative
from bot.core.rules.checks import SaveKind, modifiers
from bot.core.rules.sizes import Size
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.rulesets.behemoths import areas, arithmetic
from bot.core.rulesets.behemoths import events as e
from bot.core.rulesets.behemoths.areas import Facing
from bot.core.rulesets.behemoths.limbs import require_an_arm
from bot.core.rulesets.behemoths.switches import RULES
from bot.core.space import positions
from bot.core.state.combatant import Combatant, Purpose
from bot.core.state.grid import Grid, Square
from bot.core.systems.hit_points.abilities import figures
from bot.core.systems.hit_points.abilities.events import AbilityAimed
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.words import plural


class AreaAttack(TurnAction):
    kind: ClassVar[e.AreaKind]
    labels: ClassVar[Labels] = BLOW_LABELS
    moves_on = True

    caught: Role = Role()
    """Named beforehand. Otherwise the map says, or the GM ticks."""
    near: tuple[int, ...] = ()
    """Set by `check`: those of the named who were in range. They escape by getting out of it."""

    def feet(self, giant: Stats) -> int:
        raise NotImplementedError

    def squares(self, grid: Grid, giant: Stats) -> set[Square]:
        raise NotImplementedError

    def spares(self, victim: Stats) -> bool:
        return False

    def default_actor(self, fight: Fight) -> Role:
        return Role(ids=(areas.default_giant(fight.table, fight.user.controls).id,))

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        require_module(fight, RULES.module)
        giant, weapon = members[0], areas.melee_weapon(fight.stats(members[0].id))
        if len(members) > 1 or not (giant.behemoth or giant.sheet.size.above(Size.MEDIUM) > 0):
            raise Refusal(
                f"A {self.kind} takes one behemoth, or one creature of Large size or more."
            )
        if not weapon.melee:
            raise Refusal(f"{giant.name} has no melee weapon, so can't {self.kind}.")
        fight.propose(Declaration(members, [weapon], None, "", self.lands_on(fight, members)))
        named = self.caught.each_bound(fight) if self.caught.named else []
        ids, feet = [who for role in named for who in role.ids], self.feet(fight.stats(giant.id))
        near = (who for who in ids if positions.within(fight, giant, fight.get(who), feet))
        return self.but(caught=Role(ids=tuple(ids)), near=tuple(near))

    def again(self) -> Self:
        return self.but(rolled="", caught=Role(), near=())

    def purpose(self) -> Purpose:
        return "attack"

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        return initiative.BEHEMOTH

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return self.kind

    def victims(self, fight: Fight, giant: Stats) -> list[Combatant]:
        feet = self.feet(giant)
        grid, everyone = fight.table.grid, (fight.stats(who.id) for who in fight.present())
        exposed = [
            each.who
            for each in everyone
            if areas.exposed(giant.who, each) and not self.spares(opening_stats(fight, each.who.id))
        ]
        mapped = grid and giant.who.square and not self.caught.named
        squares = self.squares(grid, giant) if grid and mapped else set()
        fight.emit(e.AreaAttackBegan(giant.who, self.kind, sorted(squares)))
        if self.caught.named:
            return [
                who
                for who in exposed
                if who.id in self.caught.ids
                and (who.id not in self.near or can_strike(fight, giant.who, who, feet))
            ]
        within_height = [who for who in exposed if positions.rise(grid, giant.who, who) <= feet]
        if mapped:
            return areas.inside(squares, within_height)
        prompt = e.WhoIsCaught(giant.who, self.kind, feet, within_height)
        return questions.tick(fight, "caught", prompt, within_height)


def _save_or_be_hit(
    fight: Fight,
    blow: Blow,
    caught: Sequence[Combatant],
    save_for: Callable[[Stats], Save],
    hit_by: Callable[[Hit], None],
) -> None:
    attempt = attacks.Attempt(fight, blow) if caught else None

    def suffer(victim: Stats, damage: int, failed: bool) -> None:
        assert attempt
        hit_by(Hit(blow, attempt.attacker, victim, None, False, damage, attempt.extra))

    if attempt:
        save_or_suffer(fight, caught, save_for, lambda: attempt.roll_damage() or 0, suffer)
    fight.emit(e.AreaAttackEnded(len(caught), attempt.damage if attempt else None))


def _stun_save(giant: Stats, victim: Stats) -> Save:
    return save_of(victim, victim.game.stun_save, giant.strength_dc, giant)


class Slam(AreaAttack):
    kind = "slam"

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        recharge = members[0].effect(e.SLAM_RECHARGING)
        if recharge and not self.now:
            left = plural(fight.table.rounds_until(recharge.until) or 1, "round")
            raise Refusal(f"{members[0].name} can't slam again for {left}.")
        return super().check(fight, members)

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        """It takes longer if it would otherwise land within a round of the last attack."""
        turn, usual = members[0].turn, super().speed(fight, members)
        if turn is None or turn.attacked is None:
            return usual
        return max(usual, turn.attacked + fight.rules[ROUND_SEGMENTS] - fight.now)

    def feet(self, giant: Stats) -> int:
        return areas.slam_radius(giant)

    def squares(self, grid: Grid, giant: Stats) -> set[Square]:
        return areas.slam_squares(grid, giant)

    def spares(self, victim: Stats) -> bool:
        aloft = victim.who.climb is not None and victim.who.climb.height > 0
        return aloft or not victim.can_act or c.AIRBORNE in victim.conditions

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        giant = opening_stats(fight, members[0].id)
        scale = arithmetic.scale(giant.sheet.size)
        caught = self.victims(fight, giant)

        def save_for(victim: Stats) -> Save:
            save = _stun_save(giant, victim)
            penalty = modifiers((scale.save, giant.sheet.size.label))
            if giant.game.saves_have_dc:  # The penalty stands for its might, in place of Strength.
                save = replace(save, needs=save.needs - giant.modifier(giant.sheet.strength))
            return replace(save, modifiers=save.modifiers + penalty)

        def knock_down(hit: Hit) -> None:
            who = hit.target.who
            deal(fight, Damage(who.id, hit.damage or 0, WEAPON, hit))
            if fight.stats(who.id).out or not knock_prone(fight, who.id):
                return
            rounds = fight.dice.roll("prone", scale.prone, who.id)
            if fight.table.clock.running:
                fight.impose(who.id, e.FLOORED, fight.after_rounds(rounds.total))
            fight.emit(e.Floored(who, rounds))

        blow = Blow(giant.who.id, (), areas.melee_weapon(giant), area=True)
        _save_or_be_hit(fight, blow, caught, save_for, knock_down)
        self._recover(fight, giant.who)

    def _recover(self, fight: Fight, giant: Combatant) -> None:
        if not fight.table.clock.running:
            fight.emit(e.SlamUntimed())
            return
        fight.impose(
            giant.id, e.SLAM_RECHARGING, fight.after_rounds(arithmetic.SLAM_RECHARGE_ROUNDS)
        )
        free_at, turn = fight.after_rounds(1), fight.get(giant.id).turn
        fight.impose(giant.id, e.SLAMMING, free_at)
        if fight.job.landing and turn and not turn.plan:
            # It is called when its quickest attack would land just as the round is up.
            up_at = max(turn.at, free_at - _quickest_attack(fight.stats(giant.id)))
            fight.update(giant.id, turn=turn.but(at=up_at))


def _quickest_attack(giant: Stats) -> int:
    powers = (each for each in giant.sheet.abilities if each.aim in ("foes", "anyone"))
    speeds = (*(each.speed for each in giant.weapons), *map(figures.speed, powers))
    return min((initiative.BEHEMOTH, *speeds))


@RULES.after(AbilityAimed)
def count_as_an_attack(fight: Fight, event: AbilityAimed) -> None:
    """A breath or a spell at foes keeps a slam from landing within a round, as a blow does."""
    user = fight.get(event.user.id)
    at_foes = any(who.team != user.team for who in event.targets)
    if at_foes and user.turn and user.sheet.size.above(Size.MEDIUM) > 0:
        fight.update(user.id, turn=user.turn.but(attacked=fight.now))


class Sweep(AreaAttack):
    kind = "sweep"

    facing: Facing | None = None
    method: arithmetic.SweepMethod = "attack"
    previewed: int | None = None
    """The table's revision at the preview, so that a double tap sweeps once."""
    shown: tuple[int, ...] | None = None
    """Set by `check`: whom the preview showed it to catch."""

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        if self.previewed not in (None, fight.table.seats.revision):
            raise Refusal("Something has happened since that preview. Ask for the sweep again.")
        giant, facing = fight.stats(members[0].id), self.facing
        require_an_arm(giant, areas.melee_weapon(giant))
        if members[0].square and not (facing or self.caught.named):
            facing = areas.best_facing(fight.table, members[0])
        shown = self.shown
        if self.previewed is not None and facing and members[0].square:
            shown = tuple(who.id for who in areas.swept(fight.table, members[0], facing))
        return super().check(fight, members).but(previewed=None, facing=facing, shown=shown)

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return f"sweep {self.facing or ''}".strip()

    def in_effect(self, fight: Fight) -> Self:
        by_the_map = fight.get(self.who.ids[0]).square and not self.caught.named
        return self if by_the_map else self.but(facing=None)

    def feet(self, giant: Stats) -> int:
        return giant.reach(areas.melee_weapon(giant))

    def squares(self, grid: Grid, giant: Stats) -> set[Square]:
        return areas.sweep_squares(grid, giant, self.facing or "north")

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        giant = opening_stats(fight, members[0].id)
        weapon = areas.melee_weapon(giant)
        caught = self.victims(fight, giant)
        previewed = self.shown if giant.who.square else None
        area = (
            self.squares(fight.table.grid, giant) if fight.table.grid and giant.who.square else ()
        )
        if previewed is not None and not landing.is_agreed(
            fight, giant.who, "the sweep", previewed, caught, area
        ):
            fight.emit(e.SweepHeldBack(giant.who))
            return
        targets = tuple((who.id,) for who in caught)
        blow = Blow(giant.who.id, targets, weapon, guarded=False, area=True)

        def sweep(hit: Hit) -> None:
            attacks.land(fight, hit)
            fight.emit(e.Swept(hit.target.who))

        if caught and self.method == "attack":
            attacks.volley(fight, [blow])
        else:
            _save_or_be_hit(fight, blow, caught, lambda victim: self._save(giant, victim), sweep)

    def _save(self, giant: Stats, victim: Stats) -> Save:
        if self.method == "stun":
            return _stun_save(giant, victim)
        sheet = giant.sheet
        dc = arithmetic.sweep_dc(self.method, sheet.strength, giant.base_attack, sheet.level)
        return Save(victim.who, victim.reflex, dc, giant.who, kind=SaveKind.DEXTERITY)
