"""The odds of one Exalted blow: a swing, a throw, a grab or a plain attack."""

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from bot.core.errors import Refusal
from bot.core.fight.hooks import Event
from bot.core.odds.answer import (
    NUMBERS_USED,
    Answer,
    Bar,
    Chart,
    Line,
    answer,
    bars,
    number,
    percent,
    span,
)
from bot.core.odds.brawl_setup import BrawlAction, BrawlGuesses, TrialBrawl, set_up_brawl
from bot.core.odds.distributions import Distribution
from bot.core.odds.outcomes import UnknownDice, chance_of, every_outcome, gathered
from bot.core.odds.pools import PoolFight
from bot.core.odds.trial_fight import TrialFight
from bot.core.odds.visible_table import HIDDEN_NOTE, VisibleTable
from bot.core.systems.exalted import events as e
from bot.core.systems.exalted import pools
from bot.core.systems.exalted.actions.blows import Aimed
from bot.core.systems.exalted.actions.numbers import BareBlow
from bot.core.systems.exalted.bodies import Life, knockdown_difficulty
from bot.core.systems.exalted.fighter import Fighter
from bot.core.systems.exalted.holds import fighter
from bot.core.systems.exalted.words import dice, pool_text

ADVICE = "Use smaller pools."


class BrawlResult(NamedTuple):
    """As far as the blow's damage roll."""

    lasts: bool
    holds: bool
    botch: bool
    hits: bool
    levels: int


class BrawlAftermath(NamedTuple):
    out: bool
    felled: bool


@dataclass
class BrawlOdds:
    """Each chance is a share of all tries, so it counts tiring and losing the hold as failures."""

    known: VisibleTable
    trial: TrialBrawl
    guesses: BrawlGuesses
    results: Mapping[BrawlResult, Fraction] = field(default_factory=dict)
    aftermath: Mapping[BrawlAftermath, Fraction] = field(default_factory=dict)
    rolled: dict[str, int] = field(default_factory=dict)
    """The pools that some run rolled before the damage, with their dice."""
    cover: int = 0

    def chance(self, test: Callable[[BrawlResult], object]) -> Fraction:
        return chance_of(self.results, test)

    @property
    def levels(self) -> dict[int, Fraction]:
        """The health levels that the blow takes, for the tries that hit."""
        hits = ((result.levels, p) for result, p in self.results.items() if result.hits)
        return gathered(hits) if self.trial.damage else {}

    def play_blow(self, dice: UnknownDice) -> BrawlResult:
        fight = PoolFight(self.known, self.trial.table, dice, self.guesses.pools())
        fight.play(lambda: self.trial.play(fight), _ends_the_blow)
        self.rolled |= {each.label: each.count for each in fight.all(e.PoolToRoll)}
        self.cover = max([self.cover, *(each.cover for each in fight.all(e.CoverCounted))])
        attack = [each for each in fight.all(e.PoolRolled) if each.purpose == self.trial.move]
        harm = next((each for each in fight.all(e.HarmRolled) if each.cause == "blow"), None)
        exchanged = fight.first(e.Exchanged)
        hits = bool(harm or fight.all(e.Grabbed) or (exchanged and exchanged.outcome.hit))
        return BrawlResult(
            lasts=not fight.all(e.Exhausted),
            holds=bool(attack) or hits,
            botch=any(each.result.botch for each in attack),
            hits=hits,
            levels=harm.result.successes if harm else 0,
        )

    def play_aftermath(self, dice: UnknownDice) -> BrawlAftermath:
        fight, foe = (
            PoolFight(self.known, self.trial.table, dice, self.guesses.pools()),
            self.trial.foe,
        )

        def once_hit(label: str, roller: int | None) -> tuple[object, ...] | None:
            """What follows a hit depends on the injuries, and no longer on the successes."""
            if not any(each.cause == "blow" for each in fight.all(e.HarmRolled)):
                return None
            rolls = tuple(each.label for each in fight.all(e.PoolToRoll))
            return (
                rolls,
                pickle.dumps([fight.get(who).brawl for who in sorted(fight.touched)]),
                frozenset(fight.imposed),
            )

        def is_last(event: Event) -> bool:
            if not fight.shortcuts:
                return False
            if isinstance(event, e.Exchanged):
                return not (event.outcome.hit and self.trial.move == "throw")
            return isinstance(event, e.BodyLanded | e.BareBlowEnded)

        dice.checkpoint = once_hit
        fight.play(lambda: self.trial.play(fight), is_last)
        if foe is None:
            return BrawlAftermath(
                False, any(each.pinned_by is not None for each in fight.all(e.BareBlowEnded))
            )
        felled = any(each.who.id == foe.id for each in fight.all(e.Flattened))
        return BrawlAftermath(fighter(fight, foe.id).out, felled)


def _ends_the_blow(event: Event) -> bool:
    if isinstance(event, e.HarmRolled):
        return event.cause in ("blow", "shield")
    return isinstance(event, e.Exchanged | e.Grabbed | e.BareBlowEnded)


def brawl_chances(known: VisibleTable, action: BrawlAction, guesses: BrawlGuesses) -> BrawlOdds:
    if known.table.grid and not TrialFight(known).shortcuts:
        raise Refusal("These odds leave the map out, and a rule may read it, so I can't be exact.")
    odds = BrawlOdds(known, set_up_brawl(known, action, guesses), guesses)
    odds.results = every_outcome(odds.play_blow, ADVICE)
    if odds.levels:
        odds.aftermath = every_outcome(odds.play_aftermath, ADVICE)
    return odds


def brawl_odds(known: VisibleTable, action: BrawlAction, guesses: BrawlGuesses) -> Answer:
    odds = brawl_chances(known, action, guesses)
    trial, chart, hits = odds.trial, None, odds.chance(lambda result: result.hits)
    lines: list[Line] = []
    if odds.levels:
        lines.append(("Harms", percent(odds.chance(lambda result: result.levels))))
        if _can_fell(trial) and (trial.foe or guesses.balance is not None):
            lines.append(("Knocks down", percent(chance_of(odds.aftermath, lambda a: a.felled))))
        if trial.foe and not trial.foe.out:
            lines.append(("Out of the fight", percent(chance_of(odds.aftermath, lambda a: a.out))))
        lost = Distribution.of(odds.levels)
        average = f"{span(lost.low, lost.high)} {trial.harm}, {number(lost.mean)} on average"
        lines.append(("Levels on a hit", average))
        bands = [Bar(bar.label, bar.chance * hits) for bar in bars(lost.ways, most=9)]
        chart = Chart("Health levels lost", (Bar("No hit", 1 - hits), *bands))
    if "fatigue" in odds.rolled:
        lines.append(("Too tired to try", percent(odds.chance(lambda r: not r.lasts))))
    if "hold" in odds.rolled:
        lines.append(
            ("Loses the hold first", percent(odds.chance(lambda r: r.lasts and not r.holds)))
        )
    if hits < 1:
        lines.append(("Botch", percent(odds.chance(lambda result: result.botch))))
    return answer(
        f"{_success(trial)}: {percent(hits)}", [*lines, NUMBERS_USED, *_numbers_used(odds)], chart
    )


def _success(trial: TrialBrawl) -> str:
    if isinstance(trial.action, BareBlow):
        return f"A {trial.move} with {trial.action.name} hits"
    assert trial.me and trial.foe
    verb = {"grab": " gets hold of", "attack": " hits"}.get(trial.move, f"'s {trial.move} hits")
    return f"{trial.me.name}{verb} {trial.foe.name}"


def _can_fell(trial: TrialBrawl) -> bool:
    held = trial.me and trial.me.victim
    body = trial.action.load if isinstance(trial.action, BareBlow) else held and held.body
    return trial.move == "throw" and bool(body and knockdown_difficulty(body))


def _numbers_used(odds: BrawlOdds) -> list[Line]:
    trial, rolled, me, foe = odds.trial, odds.rolled, odds.trial.me, odds.trial.foe
    if foe and odds.chance(lambda result: result.hits) == 1:
        return [(foe.name, "is taken not to resist")]

    def line(who: Fighter | None, label: str, text: str) -> Line:
        return f"{label}, assumed" if who and who.id in odds.known.guessed else label, text

    lines = [line(me, trial.move.capitalize(), pool_text(trial.pool))]
    if trial.damage:
        lines.append(line(me, "Damage", pool_text(trial.damage)))
    if isinstance(trial.action, BareBlow):
        return lines + _bare_numbers(odds, trial.action)
    assert me and foe
    if me.victim and "fatigue" in rolled:
        lines.append(
            line(me, "Fatigue", f"{dice(rolled['fatigue'])}, needing {me.victim.body.fatigue}")
        )
    if me.victim and "hold" in rolled:
        lines.append(line(me, "Hold", dice(rolled["hold"])))
        lines.append(line(me.victim, me.victim.name, f"struggle {rolled['struggle']}"))
    lines.append(line(foe, foe.name, ", ".join(_defences(odds, me, foe))))
    if (
        isinstance(trial.action, Aimed)
        and len(trial.action.targets) * len(trial.action.who.ids) > 1
    ):
        lines.append(("", "These are the odds of the first blow."))
    if not odds.known.guessed.isdisjoint(each.id for each in (me, foe, me.victim) if each):
        lines.append(HIDDEN_NOTE)
    return lines


def _bare_numbers(odds: BrawlOdds, action: BareBlow) -> list[Line]:
    lines: list[Line] = []
    if "hold" in odds.rolled:
        lines.append(("Hold", f"{dice(odds.rolled['hold'])} against {action.struggle}"))
    elif action.state is Life.RESISTING:
        lines.append(("Hold", "taken as kept. Give struggle to count it"))
    target = f"defends with {dice(action.dodge or 0)}, soak {action.soak}"
    if _can_fell(odds.trial) and action.balance is None:
        target += ". Give balance for the chance of a knock-down"
    return [*lines, ("Target", target)]


def _defences(odds: BrawlOdds, me: Fighter, foe: Fighter) -> list[str]:
    trial, how = odds.trial, "parry" if "parry" in odds.rolled else "dodge"
    facts = [f"{how} {odds.rolled.get(how, 0)}"]
    if odds.cover:
        facts.append(f"cover {odds.cover}")
    if trial.damage:
        facts.append(f"soak {foe.soak(trial.harm)}")
    if _can_fell(trial):
        facts.append(
            f"balance {odds.guesses.pools().get('balance', pools.size(foe.balance_pool()))}"
        )
    if foe.id in odds.known.guessed and trial.damage:
        facts.append("an unhurt mortal's health levels")
    if foe.victim and foe.victim.id != me.id and foe.victim.can_act:
        facts.append(f"no intercept by {foe.victim.name}")
    return facts
