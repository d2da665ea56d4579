"""The battle wheel: actions are wound up, and land so many segments later."""

from collections.abc import Sequence

from bot.core.dice import Roll
from bot.core.fight.arms import arms_of
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.stats import stats_of
from bot.core.rules import initiative
from bot.core.state.combatant import Combatant, Plan, Turn
from bot.core.state.table import Job, Table
from bot.core.turns import clock
from bot.core.turns.order import Members, TurnOrder, blocks_of


class InitiativeRolled(Event):
    blocks: Sequence[tuple[Members, Roll, int]]
    """Each with its roll, and the segment on which it is first up."""


class JoinedLate(Event):
    members: Members
    roll: Roll
    at: int


def landing_segment(fight: Fight, members: Members, speed: int) -> int:
    """A block keeps one clock, so its slowest member sets the pace."""
    adjustment = max(
        fight.stats(who.id).initiative if who.turn and who.turn.first else 0 for who in members
    )
    return initiative.lands(fight.now, speed, adjustment)


def declare(fight: Fight, members: Members, lands: int, plan: Plan, repeatable: bool) -> None:
    for who in members:
        assert who.turn
        turn = who.turn.but(at=lands, plan=plan, since=fight.now, guards_used=0)
        fight.update(who.id, turn=turn, last_plan=plan if repeatable else who.last_plan)


def next_landing(fight: Fight, who: Combatant) -> int:
    """When what they are winding up lands, or else a plain attack begun at their next chance."""
    assert who.turn
    if who.turn.plan:
        return who.turn.at
    stats = fight.stats(who.id)
    speed = arms_of(stats).as_one_weapon(stats).speed
    return who.turn.at + landing_segment(fight, [who], speed) - fight.now


class Wheel(TurnOrder):
    winds_up = True

    def begin(self, fight: Fight) -> None:
        blocks = blocks_of(fight.present())
        rolls = [fight.dice.roll("initiative", "1d10", block[0].id) for block in blocks]
        starts = [fight.now + at for at in initiative.starts([roll.total for roll in rolls])]
        for block, start in zip(blocks, starts, strict=True):
            for who in block:
                fight.update(who.id, turn=Turn(at=start, began=start))
        fight.emit(InitiativeRolled(list(zip(blocks, rolls, starts, strict=True))))

    def seat(self, fight: Fight, newcomers: Members) -> None:
        """They take their block's place on the wheel, or roll for one."""
        # The fallen keep their old times, so those who can act speak for a block.
        seated = sorted(fight.present(), key=lambda who: not fight.stats(who.id).can_act)
        turns = {who.initiative_group: who.turn for who in reversed(seated) if who.turn}
        for block in blocks_of(newcomers):
            turn = turns.get(block[0].initiative_group)
            if turn is None:
                roll = fight.dice.roll("initiative", "1d10", block[0].id)
                start = initiative.late_start(fight.now, roll.total)
                turn = Turn(at=start, began=start)
                fight.emit(JoinedLate(block, roll, start))
            theirs = Turn(at=max(fight.now, turn.at), first=turn.first, began=turn.began)
            for who in block:
                fight.update(who.id, turn=theirs)

    def is_due(self, table: Table, turn: Turn) -> bool:
        return not turn.plan and turn.at <= table.clock.now and turn.since != table.clock.now

    def is_passing(self, table: Table, who: Combatant) -> bool:
        turn, now = who.turn, table.clock.now
        return turn is not None and not turn.plan and turn.at <= now and turn.since == now

    def postpone(self, fight: Fight, members: Members, segments: int) -> int | None:
        """Those who pass are up on the next segment that the wheel stops at."""
        for who in members:
            assert who.turn
            fight.update(who.id, turn=who.turn.but(at=fight.now + segments, since=fight.now))
        return fight.now + segments if segments else None

    def call_up(self, fight: Fight, who: Combatant, at: int) -> None:
        turn = who.turn or Turn(at=at)
        fight.update(who.id, turn=turn.but(at=at, plan=None, since=None))

    def _next_segment(self, table: Table) -> int | None:
        now, soonest = table.clock.now, clock.next_timer(table)
        for who in table.combatants.values():
            turn = who.turn
            could_be_next = turn and now < turn.at and (soonest is None or turn.at < soonest)
            if turn and could_be_next and not who.staged and stats_of(who, table.setup).can_act:
                soonest = turn.at
        if soonest is None and any(self.is_passing(table, w) for w in table.combatants.values()):
            return now + 1
        if soonest is None:
            # An endless effect must not keep the wheel turning when nobody will act again.
            return None
        return min(soonest, clock.next_round_effect(table) or soonest)

    def has_future(self, table: Table) -> bool:
        now = table.clock.now
        # Usually someone has an action under way, and there is no need to find the soonest.
        for who in table.combatants.values():
            later = who.turn and now < who.turn.at
            if later and not who.staged and stats_of(who, table.setup).can_act:
                return True
        return self._next_segment(table) is not None

    def tick(self, fight: Fight) -> None:
        """Effects run out, and what is due is launched."""
        now = self._next_segment(fight.table)
        assert now is not None
        clock.advance(fight, now)
        due: dict[int, tuple[Plan, list[int]]] = {}
        for who in list(fight.table.combatants.values()):
            if (turn := who.turn) and turn.at <= now and (plan := turn.plan):
                due.setdefault(plan.ticket, (plan, []))[1].append(who.id)
                attacked = now if plan.purpose == "attack" else turn.attacked
                fight.update(who.id, turn=turn.but(plan=None, first=False, attacked=attacked))
        for plan, members in due.values():
            job = Job(order=plan.order, landing=tuple(members), holds_wheel=True)
            fight.next_jobs.append((None, job))
