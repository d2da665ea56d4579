"""Strikes against guards: who is asked for a secret pick, and what the picks come to."""

from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.questions import Ask
from bot.core.fight.reruns import opening_stats
from bot.core.fight.stats import Stats
from bot.core.resolve.blows import Blow, Swing, Volley
from bot.core.resolve.d20_tests import roll_check
from bot.core.resolve.possible_outcomes import PossibleOutcomes
from bot.core.rulesets.guards import arithmetic, choosing, memory, turn_picks
from bot.core.rulesets.guards import events as e
from bot.core.rulesets.guards.choosing import can_be_guarded
from bot.core.rulesets.guards.switches import ANY_GUARD, RISKY_FEINTS, RULES
from bot.core.state.combatant import Combatant, PickHabit
from bot.core.state.picks import Line, Pick, read_picks
from bot.core.state.prompts import AT_RANDOM


class Picks:
    """The strikes and guards that were chosen for this run, and how many have been used."""

    def __init__(self) -> None:
        self.formal = False
        self.strikes: dict[int, tuple[Pick, ...]] = {}
        self.guards: dict[int, tuple[Pick, ...]] = {}
        self.struck: dict[int, int] = {}
        self.guarded: dict[int, int] = {}


def _guards_used(fight: Fight, defender: Stats) -> int:
    turn = defender.who.turn
    return turn.guards_used if turn else fight.notes(Picks).guarded.get(defender.who.id, 0)


def guards_left(fight: Fight, defender: Stats) -> int:
    return arithmetic.guards_held(defender) - _guards_used(fight, defender)


def _meets_a_guard(fight: Fight, blow: Blow, target: Stats) -> bool:
    return can_be_guarded(fight, blow, target) and guards_left(fight, target) > 0


@RULES.before(PossibleOutcomes)
def foresee_guards(fight: Fight, possible: PossibleOutcomes) -> None:
    possible.may_meet_a_guard |= any(map(choosing.is_guardable, possible.blows))


@RULES.before(Volley)
def ask_for_picks(fight: Fight, volley: Volley) -> None:
    incoming: dict[int, list[Blow]] = {}
    outgoing: dict[int, list[list[Stats]]] = {}
    for blow, ids in volley.aimed:
        targets = [opening_stats(fight, who) for who in ids]
        facing = [target for target in targets if _meets_a_guard(fight, blow, target)]
        for target in facing:
            incoming.setdefault(target.who.id, []).append(blow)
        if facing and blow.pick is None:
            outgoing.setdefault(blow.attacker, []).append(facing)
    for who in {blow.attacker for blow, _ in volley.aimed if blow.guarded}:
        locked_in = turn_picks.take_strikes(fight, who)
        if locked_in is not None and not _was_typed(fight, f"strikes:{who}"):
            fight.notes(Picks).strikes[who] = locked_in
            outgoing.pop(who, None)
    if not incoming:
        return
    picks = fight.notes(Picks)
    picks.formal = volley.formal
    strikes = (_strike_question(fight, *each, volley.formal) for each in outgoing.items())
    guards = (_guard_question(fight, *each, volley.formal) for each in incoming.items())
    asks = [ask for ask in (*strikes, *guards) if ask]
    if not asks:
        return
    for ask, answer in zip(asks, questions.ask(fight, *asks), strict=True):
        if ask.who and answer != AT_RANDOM:
            chosen = picks.strikes if ask.kind == "strikes" else picks.guards
            chosen[ask.who.id] = read_picks(" ".join(answer))


def _was_typed(fight: Fight, key: str) -> bool:
    """An answer to the blow's own question counts before the picks of the turn."""
    return fight.job.answers.get(key, AT_RANDOM) != AT_RANDOM


def _is_asked(fight: Fight, key: str, stats: Stats, standing: PickHabit, has_reader: bool) -> bool:
    """A pick that has been made counts, even if the foe has since become too weak to read."""
    has_reader = has_reader or key in fight.job.answers
    return choosing.is_asked(stats, standing, has_reader, fight.notes(Picks).formal)


def _strike_question(fight: Fight, who: int, blows: list[list[Stats]], formal: bool) -> Ask | None:
    attacker, foes = opening_stats(fight, who), [foe for facing in blows for foe in facing]
    read = [f.who for f in foes if choosing.is_worth_reading(f, f.who.standing.guards, formal)]
    if not _is_asked(fight, f"strikes:{who}", attacker, attacker.who.standing.strikes, bool(read)):
        return None
    feints = choosing.offers_feint(foes)
    prompt = e.WhereToStrike([foe.who for foe in foes], feints, memory.of(fight.table, read))
    return Ask(f"strikes:{who}", "strikes", attacker.who, prompt, count=len(blows), feints=feints)


def _guard_question(fight: Fight, who: int, blows: list[Blow], formal: bool) -> Ask | None:
    if turn_picks.guards_locked_in(fight, who) and not _was_typed(fight, f"guards:{who}"):
        return None
    defender, foes = opening_stats(fight, who), [opening_stats(fight, b.attacker) for b in blows]
    read = [
        foe.who
        for foe, blow in zip(foes, blows, strict=True)
        if blow.pick or choosing.is_worth_reading(foe, foe.who.standing.strikes, formal)
    ]
    if not _is_asked(fight, f"guards:{who}", defender, defender.who.standing.guards, bool(read)):
        return None
    prompt = e.WhereToGuard([foe.who for foe in foes], memory.of(fight.table, read))
    left = guards_left(fight, defender)
    count = left if fight.rules[ANY_GUARD] else min(len(blows), left)
    return Ask(f"guards:{who}", "guards", defender.who, prompt, count=count)


@RULES.before(Swing)
def meet_the_guard(fight: Fight, swing: Swing) -> None:
    facing = []
    for target in swing.targets:
        if not can_be_guarded(fight, swing.blow, target):
            continue
        if guards_left(fight, target) > 0:
            facing.append(target)
        else:
            fight.emit(e.Unguarded(target.who))
    if not facing:
        return
    by_hand = bool(swing.blow.pick or fight.notes(Picks).strikes.get(swing.attacker.who.id))
    strike = swing.blow.pick or _next_strike(fight, swing.attacker, facing[0].who)
    for target in facing:
        chosen = by_hand or _guards_by_hand(fight, target.who.id)
        revealed = _reveal(fight, strike, swing.attacker, target, chosen)
        if revealed.stopped:
            swing.stopped.add(target.who.id)
        if revealed.stopped and not revealed.spoiled:
            swing.parried.add(target.who.id)


def _guards_by_hand(fight: Fight, who: int) -> bool:
    locked_in = turn_picks.guards_locked_in(fight, who)
    return bool(fight.notes(Picks).guards.get(who) or (locked_in and locked_in.guards))


def _next_strike(fight: Fight, attacker: Stats, foe: Combatant) -> Pick:
    who, picks = attacker.who, fight.notes(Picks)
    number, chosen = picks.struck.get(who.id, 0), picks.strikes.get(who.id, ())
    picks.struck[who.id] = number + 1
    if number < len(chosen):
        return chosen[number]
    if isinstance(who.standing.strikes, tuple):
        return who.standing.strikes[number % len(who.standing.strikes)]
    return choosing.bots_strike(fight, attacker, foe)


def _next_guards(fight: Fight, defender: Stats, foe: Combatant) -> list[Line]:
    """The guard that meets this strike, and under `any_guard` those behind it."""
    who, picks = defender.who, fight.notes(Picks)
    count = guards_left(fight, defender) if fight.rules[ANY_GUARD] else 1
    used, plan = _guards_used(fight, defender), who.standing.guards
    met = picks.guarded.get(who.id, 0)
    held = list(picks.guards.get(who.id, ())[met : met + count])
    held = held or list(turn_picks.use_guard(fight, who.id)[:count])
    if isinstance(plan, tuple) and not held:
        held = [plan[(used + ahead) % len(plan)] for ahead in range(count)]
    held += [choosing.bots_guard(fight, defender, foe) for _ in range(count - len(held))]
    picks.guarded[who.id] = met + 1
    if turn := fight.get(who.id).turn:
        fight.update(who.id, turn=turn.but(guards_used=turn.guards_used + 1))
    return [pick.line for pick in held]


def _reveal(
    fight: Fight, strike: Pick, attacker: Stats, defender: Stats, chosen: bool
) -> e.Revealed:
    lines, feint = _next_guards(fight, defender, attacker.who), None
    if strike.feint and (defense := arithmetic.bluff_defense(defender)) is not None:
        feint = roll_check(
            fight, attacker, "feint", "charisma", arithmetic.deception(attacker), defense
        )
    stopped, formal = arithmetic.is_stopped(strike, lines, feint), fight.notes(Picks).formal
    revealed = e.Revealed(attacker.who, defender.who, strike, lines, feint, stopped, formal)
    revealed.chosen = chosen
    if fight.rules[RISKY_FEINTS] and feint and not feint.passed and not stopped:
        revealed.stopped = revealed.spoiled = True
    fight.emit(revealed)
    return revealed
