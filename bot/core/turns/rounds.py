"""Ordinary rounds: everyone has one turn in each, in order, and actions land at once.

A round is `round_segments` on the clock. The places in the order are spread over those segments,
so an effect of so many rounds ends at the place where it began.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.core.dice import Roll
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.stats import Stats, stats_of
from bot.core.rules import initiative
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.rules.traits import TraitKind, trait_of
from bot.core.state.combatant import Combatant, Plan, Purpose, Turn
from bot.core.state.table import Table
from bot.core.turns import clock
from bot.core.turns.order import Members, Movement, TurnOrder, blocks_of


class Entrant(NamedTuple):
    """Those who share an initiative roll."""

    members: Members
    roll: Roll
    modifier: int = 0
    side: str = ""
    """Its name, if they rolled as a side."""

    @property
    def score(self) -> int:
        return self.roll.total + self.modifier


class RoundBegan(Event):
    number: int
    entrants: Sequence[Entrant]
    """In the order that they act. None, if last round's order stands."""


class JoinedRound(Event):
    entrant: Entrant


def round_at(table: Table, segment: int) -> int:
    length = table.setup.rules[ROUND_SEGMENTS]
    return table.clock.round + segment // length - table.clock.now // length


def _length(fight: Fight) -> int:
    return fight.table.setup.rules[ROUND_SEGMENTS]


def _round_end(fight: Fight) -> int:
    return initiative.end_of_round(fight.now, _length(fight))


def _place(turn: Turn) -> int:
    return turn.began or 0


def _turns(fight: Fight) -> list[tuple[Combatant, Turn]]:
    return [(who, who.turn) for who in fight.present() if who.turn]


def _set_clock(fight: Fight, **changes: Any) -> None:
    fight.table = fight.table.but(clock=fight.table.clock.but(**changes))


def require_time(fight: Fight, members: Members, movement: Movement) -> None:
    """A turn has room for a move and an action, or for twice the move."""
    for who in members if movement.feet else ():
        whole = fight.stats(who.id).speed * (2 if movement.running or movement.alone else 1)
        left = max(0, whole - who.feet_moved)
        if movement.feet > left:
            raise Refusal(
                f"That is {movement.feet} ft, and {who.name} can go {left} ft "
                f"{'this turn' if movement.alone else 'and still attack this turn'}."
            )


def spend_turn(fight: Fight, members: Members, plan: Plan, movement: Movement) -> None:
    """A walk within their speed leaves them the rest of the turn."""
    for who in map(fight.get, (each.id for each in members)):
        assert who.turn
        moved = who.turn.moved + movement.feet
        if movement.alone and not movement.running and moved <= fight.stats(who.id).speed:
            fight.update(who.id, turn=who.turn.but(moved=moved))
            continue
        attacked = fight.now if plan.purpose == "attack" else who.turn.attacked
        turn = who.turn.but(at=_round_end(fight), since=fight.now, attacked=attacked, moved=0)
        fight.update(who.id, turn=turn.but(guards_used=0))


class Rounds(TurnOrder):
    winds_up = False
    rolls_each_round: bool

    @abstractmethod
    def groups(self, everyone: Members) -> list[list[Combatant]]:
        """Those who share a roll."""

    @abstractmethod
    def roll(self, fight: Fight, members: Members) -> Entrant: ...

    def _rank(self, fight: Fight, everyone: Members) -> list[Entrant]:
        """Ties go to the higher modifier, then to players, then to whoever came first."""
        entrants = [self.roll(fight, members) for members in self.groups(everyone)]
        entrants.sort(key=lambda e: (-e.score, -e.modifier, not any(w.player for w in e.members)))
        for place, entrant in enumerate(entrants):
            for who in entrant.members:
                turn = fight.get(who.id).turn or Turn(at=fight.now, wounds=who.wounds)
                fight.update(who.id, turn=turn.but(began=place, score=entrant.score))
        return entrants

    def begin(self, fight: Fight) -> None:
        if fight.now % _length(fight):
            clock.advance(fight, _round_end(fight))
        _set_clock(fight, round=1, place=0)
        fight.emit(RoundBegan(1, self._rank(fight, fight.present())))

    def seat(self, fight: Fight, newcomers: Members) -> None:
        """They take their group's place, or roll for one. If it has gone by, they wait a round."""
        new = {who.id for who in newcomers}
        for group in self.groups(fight.present()):
            if not (members := [who for who in group if who.id in new]):
                continue
            turn = next(filter(None, (fight.get(who.id).turn for who in group)), None)
            place, score = (_place(turn), turn.score) if turn else self._make_place(fight, members)
            at = fight.now if place >= fight.table.clock.place else _round_end(fight)
            for who in members:
                fight.update(who.id, turn=Turn(at=at, began=place, score=score, wounds=who.wounds))

    def _make_place(self, fight: Fight, members: Members) -> tuple[int, int]:
        """Behind all who rolled as much. Returns the place and the score."""
        entrant, turns = self.roll(fight, members), _turns(fight)
        ahead = (_place(turn) for _, turn in turns if turn.score >= entrant.score)
        place = max(ahead, default=-1) + 1
        for who, turn in turns:
            if _place(turn) >= place:
                fight.update(who.id, turn=turn.but(began=_place(turn) + 1))
        if place <= fight.table.clock.place:
            _set_clock(fight, place=fight.table.clock.place + 1)
        fight.emit(JoinedRound(entrant))
        return place, entrant.score

    def is_due(self, table: Table, turn: Turn) -> bool:
        return turn.at <= table.clock.now and (turn.called or _place(turn) <= table.clock.place)

    def is_passing(self, table: Table, who: Combatant) -> bool:
        return who.turn is not None and who.turn.passed

    def hindrance(self, who: Combatant, purpose: Purpose) -> str:
        if purpose == "attack" and who.effect(c.ATTACK_LOST):
            return f"{who.name} was pushed back, and has lost this round's attack."
        if purpose == "spell" and who.turn and who.wounds > who.turn.wounds:
            return f"{who.name} took a wound this round, and can cast no spell until the next."
        return ""

    def postpone(self, fight: Fight, members: Members, segments: int) -> int | None:
        length = _length(fight)
        until = _round_end(fight) + max(0, segments - 1) // length * length
        for who in members:
            assert who.turn
            fight.update(who.id, turn=who.turn.but(at=until, since=fight.now, passed=True))
        return until

    def call_up(self, fight: Fight, who: Combatant, at: int) -> None:
        assert who.turn
        fight.update(who.id, turn=who.turn.but(at=at, since=None, passed=False, called=True))

    def _soonest(self, table: Table) -> int | None:
        """The earliest time at which anyone has a turn to take, or a timer runs out."""
        times = [
            who.turn.at
            for who in table.combatants.values()
            if who.turn and not who.staged and stats_of(who, table.setup).can_act
        ]
        timer = clock.next_timer(table)
        return min(times if timer is None else (*times, timer), default=None)

    def has_future(self, table: Table) -> bool:
        return self._soonest(table) is not None

    def tick(self, fight: Fight) -> None:
        """Whoever could not take their turn loses it. Then the next place, or the next round."""
        now = fight.table.clock.place
        fight.emit(clock.TurnsEnded([who for who, turn in _turns(fight) if _place(turn) == now]))
        end, later, places = _round_end(fight), [], 0
        for who, turn in _turns(fight):
            places = max(places, _place(turn) + 1)
            if self.is_due(fight.table, turn):
                fight.update(who.id, turn=turn.but(at=end))
            elif turn.at <= fight.now and not fight.stats(who.id).out:
                later.append(_place(turn))
        if not later:
            self._next_round(fight)
            return
        length, place = _length(fight), min(later)
        for who, turn in _turns(fight):
            if _place(turn) < place and turn.at <= fight.now:  # The fallen, who are passed over.
                fight.update(who.id, turn=turn.but(at=end))
        _set_clock(fight, place=place)
        clock.advance(fight, max(fight.now, end - length + place * length // max(places, length)))

    def _next_round(self, fight: Fight) -> None:
        """Rounds in which nothing could happen are skipped."""
        length = _length(fight)
        soonest = self._soonest(fight.table) or 0
        soonest = min(soonest, clock.next_round_effect(fight.table) or soonest)
        start = max(_round_end(fight), soonest // length * length)
        number = round_at(fight.table, start)
        _set_clock(fight, round=number, place=0)
        entrants: list[Entrant] = []
        if self.rolls_each_round:
            standing = {who.team for who in fight.present() if not fight.stats(who.id).beaten}
            if len(standing) > 1:
                entrants = self._rank(fight, [w for w in fight.present() if w.team in standing])
        fight.emit(RoundBegan(number, entrants))
        clock.advance(fight, start)
        for who, turn in _turns(fight):
            at = max(turn.at, start)
            passed = turn.passed and at > start
            fresh = Turn(at=at, began=turn.began, score=turn.score, wounds=who.wounds)
            fight.update(who.id, turn=fresh.but(passed=passed, guards_used=turn.guards_used))


class D20Rounds(Rounds):
    """d20 + Dexterity for each combatant or block, once. A block's slowest member sets its pace."""

    rolls_each_round = False

    def groups(self, everyone: Members) -> list[list[Combatant]]:
        return blocks_of(everyone)

    def roll(self, fight: Fight, members: Members) -> Entrant:
        roll = fight.dice.roll("initiative", "d20", members[0].id)
        return Entrant(members, roll, min(initiative_bonus(fight.stats(w.id)) for w in members))


def initiative_bonus(stats: Stats) -> int:
    """The sheet's adjustment is in segments, so a negative one is quicker."""
    adjustment = stats.sheet.initiative
    own = stats.modifier(stats.sheet.dexterity) if adjustment is None else -adjustment
    improved = trait_of(stats.sheet.traits, TraitKind.IMPROVED_INITIATIVE)
    return own + (improved.amount if improved else 0)
