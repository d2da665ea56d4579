"""The odds of a declared knock-back."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bot.core.fight.fight import Fight
from bot.core.odds.answer import (
    NUMBERS_USED,
    Answer,
    Bar,
    Chart,
    Line,
    answer,
    bars,
    percent,
    span_and_mean,
)
from bot.core.odds.distributions import Distribution
from bot.core.odds.feints import BlowOdds, guard_checkpoint, was_guarded, with_and_without_feint
from bot.core.odds.outcomes import UnknownDice, chance_of, gathered
from bot.core.odds.trial_blow import Fact, TrialBlow, cast, seated, set_up
from bot.core.odds.trial_fight import TrialFight
from bot.core.odds.visible_table import VisibleTable
from bot.core.resolve.blows import Hit
from bot.core.rules.checks import total
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.knockback.events import Dodged, Hurl, StrengthChecked
from bot.core.rulesets.knockback.flight import Block, Crash, Landing, Mark, Shot
from bot.core.rulesets.knockback.hooks import take_aim
from bot.core.space.trajectory import Bystander, Obstacle, Solid, Trajectory, plot
from bot.core.state.combatant import Combatant
from bot.core.state.names import group_name
from bot.core.systems.hit_points.wording import taken_for_creature
from bot.core.words import signed

MAX_OBSTACLES_SHOWN = 8
ATTACK_ROLL_NUMBERS = {"attack", "ac", "deception", "bluff_defense"}
ADVICE = "With too many creatures along the flight, leave the furthest out or give a distance."


class KnockbackResult(NamedTuple):
    guarded: bool
    hits: bool
    flies: bool
    feet: int
    stopped_by: Obstacle | None
    shot: str
    """How it fared against the mark, if it was aimed and got that far."""


@dataclass(frozen=True, slots=True)
class KnockbackOdds:
    blow: BlowOdds[KnockbackResult]
    flights: Mapping[KnockbackResult, Fraction]
    """As shares of the blows that hit."""
    fight: Fight
    path: Trajectory
    """Its obstacles are in order."""

    def reaches(self, obstacle: Obstacle) -> Fraction:
        so_far = self.path.obstacles[: self.path.obstacles.index(obstacle)]
        return chance_of(
            self.flights, lambda r: r.feet >= obstacle.at and r.stopped_by not in so_far
        )

    def stops(self, obstacle: Obstacle) -> Fraction:
        return chance_of(self.flights, lambda result: result.stopped_by == obstacle)


def knockback_chances(known: VisibleTable, action: Knockback) -> KnockbackOdds:
    table, action = cast(known, action)
    if ATTACK_ROLL_NUMBERS & {*action.who.numbers, *action.targets[0].numbers}:
        table, action = seated(table, action)
    trial = set_up(known, table, action)
    odds = with_and_without_feint(trial, _play, ADVICE)
    hits = odds.chance(lambda result: result.hits)
    flights = {result: chance / hits for result, chance in odds.plain.items() if result.flies}
    fight, blow = trial.fight(), trial.blow
    aim = blow.manoeuvre.aim if isinstance(blow.manoeuvre, Hurl) else None
    toward = aim.who if aim else None
    path = plot(fight, trial.attacker.who, trial.target.who, blow.waypoints, blow.direction, toward)
    if aim:
        take_aim(fight, path, aim, trial.attacker, aim.at + 1)
    path.obstacles = sorted(path.obstacles, key=lambda each: each.at)
    return KnockbackOdds(odds, flights, fight, path)


def _play(trial: TrialBlow, dice: UnknownDice) -> KnockbackResult:
    dodging = {f"react:{who}": ("dodge",) for who in trial.table.combatants}
    fight = trial.fight(dice, {"aim": ("aim",), **dodging})

    def checkpoint(label: str, roller: int | None) -> tuple[object, ...] | None:
        if label == "dodge" and dice.totals[label, roller]:
            return None  # The second die of a roll with advantage depends on the first.
        if label in ("dodge", "push"):
            return label, roller, *_flight_so_far(fight, with_last_met=label == "push")
        return guard_checkpoint(fight, dice, label, roller)

    dice.checkpoint = checkpoint
    trial.play(fight, Landing)
    landing, shot = fight.first(Landing), fight.first(Shot)
    return KnockbackResult(
        guarded=was_guarded(fight, trial.target.who.id),
        hits=bool(fight.all(Hit)),
        flies=landing is not None,
        feet=landing.flown if landing else 0,
        stopped_by=landing.stopped_by if landing else None,
        shot=shot.result if shot else "",
    )


def _flight_so_far(fight: TrialFight, with_last_met: bool) -> tuple[object, ...]:
    """All that the rest of a flight depends on: how far it is bound, and whom it has swept up."""
    feet, last_met, sizes = 0, None, set()
    for event in fight.events:
        match event:
            case StrengthChecked():
                feet = event.feet
            case Crash():
                feet = event.solid.at + event.flies_on
            case Dodged():
                last_met = event.save.who.id, event.check.passed
            case Block():
                feet, last_met = event.who.at + event.flies_on, (event.who.id, True)
                sizes.add(event.who.size)
    return feet, last_met if with_last_met else None, frozenset(sizes)


def obstacle_name(fight: Fight, obstacle: Obstacle) -> str:
    if isinstance(obstacle, Bystander | Mark):
        return f"{fight.get(obstacle.id).name} at {obstacle.at} ft"
    return f"the {obstacle.name if isinstance(obstacle, Solid) else 'ledge'} at {obstacle.at} ft"


def knockback_odds(known: VisibleTable, action: Knockback) -> Answer:
    odds = knockback_chances(known, action)
    blow, moves = odds.blow, sum(odds.flights.values(), Fraction())
    name, rolled = blow.trial.target.who.name, not blow.trial.blow.given
    headline = f"{name} is sent flying: {blow.both(lambda result: result.flies)}"
    lines: list[Line] = []
    if rolled:
        lines += [*blow.guard_lines(), ("Hits", blow.both(lambda result: result.hits))]
        lines.append(("If it hits", f"it flies {percent(moves)} of the time"))
    chart = None
    if moves:
        far = Distribution.of(gathered((result.feet, p) for result, p in odds.flights.items()))
        lines += [("How far", span_and_mean(far, " ft")), *_obstacle_lines(odds)]
        bands = [Bar(bar.label, bar.chance * moves) for bar in bars(far.ways, " ft", most=9)]
        still = [Bar("Not moved", 1 - moves)] if moves < 1 else []
        chart = Chart("Distance, if the blow hits" if rolled else "Distance", (*still, *bands))
    return answer(headline, [*lines, NUMBERS_USED, *_numbers_used(odds)], chart)


def _obstacle_lines(odds: KnockbackOdds) -> list[Line]:
    blow, lines = odds.blow.trial.blow, []
    typed = {point.at for point in blow.waypoints}
    for each in odds.path.obstacles:
        reaches, stops = odds.reaches(each), odds.stops(each)
        if not (reaches or each.at in typed or isinstance(each, Mark)):
            continue
        text = percent(reaches) + ("" if blow.given else " of hits")
        if reaches and isinstance(each, Solid) and each.hp is not None:
            text += f"; breaks it {percent(reaches - stops)}"
        elif reaches and isinstance(each, Mark):
            text += f"; hits it {percent(chance_of(odds.flights, lambda r: r.shot == 'hit'))}"
        elif reaches and isinstance(each, Bystander) and not each.helpless:
            habit = odds.path.reactions.get(each.id) or odds.fight.get(each.id).sheet.reaction
            text += f"; they {'dodge' if habit == 'ask' else habit}, and stop it {percent(stops)}"
        lines.append((f"Reaches {obstacle_name(odds.fight, each)}", text))
    if (more := len(lines) - MAX_OBSTACLES_SHOWN) > 0:
        lines[MAX_OBSTACLES_SHOWN:] = [("", f"and {more} more beyond")]
    return lines


def _numbers_used(odds: KnockbackOdds) -> list[Line]:
    trial = odds.blow.trial
    attacker, target = trial.attacker, trial.target
    ours: list[Fact] = [
        ("strength", "strength", attacker.sheet.strength),
        ("size", "", attacker.sheet.size.label),
    ]
    if attacker.sheet.lifting or trial.is_guessed(attacker):
        ours.append(("lifting", "lifting", attacker.sheet.lifting))
    theirs: list[Fact] = [("weight", "weight", (target.sheet.weight or target.sheet.size).label)]
    if not trial.blow.given:
        ours.append(trial.attack_fact())
        theirs.append(("ac", "ac", target.sheet_ac))
    odds.blow.add_feint_facts(ours, theirs)
    lines = [trial.numbers_used(attacker, *ours), trial.numbers_used(target, *theirs)]
    aimed = any(isinstance(each, Mark) for each in odds.path.obstacles)
    if {"ranged", "hurler"} & {*trial.action.who.numbers} and not aimed:
        lines.append(("", "ranged and proficient count only when you aim, with aim_at or aim_ac."))
    lines += [taken_for_creature(p.name, p.at) for p in trial.blow.waypoints if p.guessed]
    return lines + _others_assumed(odds) + trial.footnotes()


def _others_assumed(odds: KnockbackOdds) -> list[Line]:
    """The hidden creatures along the way, grouped by the numbers that stood in for theirs."""
    groups: dict[str, list[Combatant]] = {}
    guessed = odds.blow.trial.known.guessed
    for each in odds.path.obstacles:
        if isinstance(each, Bystander | Mark) and each.id in guessed and odds.reaches(each):
            numbers = (
                f"aim_ac {each.ac}, aim_touch_ac {each.touch_ac}"
                if isinstance(each, Mark)
                else f"strength {each.strength}, reflex {signed(total(each.reflex))}"
            )
            groups.setdefault(numbers, []).append(odds.fight.get(each.id))
    return [(f"Assumed for {group_name(who, 2)}", numbers) for numbers, who in groups.items()]
