"""The odds of a massive blow: for whoever it hits, and for a shield that stops it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from bot.core.dice import parse
from bot.core.fight.stats import Stats
from bot.core.odds.answer import NUMBERS_USED, Answer, Bar, Chart, Line, answer, percent, span
from bot.core.odds.knockback import obstacle_name
from bot.core.odds.outcomes import UnknownDice, chance_of, every_outcome, gathered
from bot.core.odds.trial_blow import Fact, TrialBlow, cast, set_up, with_numbers
from bot.core.odds.visible_table import VisibleTable
from bot.core.rulesets.massive import events as e
from bot.core.rulesets.massive.actions import Massive
from bot.core.rulesets.massive.arithmetic import DISTANCE, Requirement
from bot.core.rulesets.massive.wording import why_not
from bot.core.words import signed


class MassiveResult(NamedTuple):
    unmet: tuple[Requirement, ...]
    """Why the blow was not massive."""
    small_damage: int
    """Its damage in that case."""
    stance: str
    """Up, down or thrown; or out, if the damage alone put the target out of the fight."""
    prone: bool
    meets: str
    shield: str


@dataclass(frozen=True, slots=True)
class MassiveOdds:
    """Each is empty if it was not asked for."""

    trial: TrialBlow
    hit: Mapping[MassiveResult, Fraction]
    deflected: Mapping[MassiveResult, Fraction]

    def stance(self, name: str) -> Fraction:
        return chance_of(self.hit, lambda result: result.stance == name)

    def shield(self, fate: str) -> Fraction:
        return chance_of(self.deflected, lambda result: result.shield == fate)


def massive_chances(known: VisibleTable, action: Massive) -> MassiveOdds:
    table, action = cast(known, action)
    struck = action.targets[0]
    if not known.guessed.isdisjoint(struck.ids):
        # Whether it has a shield is hidden too, so the asker's word is taken for it.
        action = action.but(targets=(with_numbers(struck, {"shield": 1}),))
    trial = set_up(known, table, action)
    hit = {} if action.deflected else every_outcome(partial(_play, trial))
    if not (trial.target.shield or trial.target.who.stand_in):
        return MassiveOdds(trial, hit, {})
    stopped = trial.but(given="deflected", waypoints=())
    return MassiveOdds(trial, hit, every_outcome(partial(_play, stopped)))


def _play(trial: TrialBlow, dice: UnknownDice) -> MassiveResult:
    fight = trial.fight(dice)

    def once_thrown(label: str, roller: int | None) -> tuple[object, ...] | None:
        """What the target meets depends on the distance, and no longer on the damage."""
        staggered = fight.first(e.Staggered)
        if staggered and staggered.result.distance and label in ("impact", "fall"):
            return label, staggered.result.prone, staggered.result.distance.total
        return None

    dice.checkpoint = once_thrown
    trial.play(fight, e.ThrownBack, e.ShieldBattered)
    test, staggered = fight.all(e.MassiveTested)[0], fight.first(e.Staggered)
    thrown, battered = fight.first(e.ThrownBack), fight.first(e.ShieldBattered)
    unmoved = "out" if fight.stats(trial.target.who.id).out else "up"
    return MassiveResult(
        unmet=tuple(test.unmet),
        small_damage=test.damage if test.unmet else 0,
        stance=staggered.result.stance if staggered else unmoved,
        prone=bool(staggered and staggered.result.prone),
        meets=obstacle_name(fight, thrown.obstacle) if thrown and thrown.obstacle else "",
        shield=battered.test.result if battered else "kept",
    )


def massive_odds(known: VisibleTable, action: Massive) -> Answer:
    odds = massive_chances(known, action)
    attacker, target, results = odds.trial.attacker, odds.trial.target, odds.hit or odds.deflected
    name, massive = target.who.name, chance_of(results, lambda result: not result.unmet)
    if not massive:
        best = max(results, key=lambda result: result.small_damage)
        why = why_not(best.unmet, attacker, target, best.small_damage)
        return answer("That blow can't be massive", [("Why", why), *_numbers_used(odds)])
    kept, torn, broken = map(odds.shield, ("kept", "torn", "broken"))
    if action.deflected:
        outcomes = [Bar("Kept", kept), Bar("Torn away", torn), Bar("Broken", broken)]
        headline, title = f"{name} keeps the shield {percent(kept)} of the time", "The shield"
        lines = [(bar.label, percent(bar.chance)) for bar in outcomes[1:]]
    else:
        up, down, thrown = map(odds.stance, ("up", "down", "thrown"))
        outcomes = [Bar("Stays up", up), Bar("Down", down), Bar("Thrown", thrown)]
        headline, title = f"{name} stays up {percent(up)} of the time", "The target"
        lines = _footing_lines(odds)
        if out := odds.stance("out"):
            outcomes.append(Bar("Out", out))
            lines.append(("Dropped by the damage", percent(out)))
    if massive < 1:
        lines.append(("Massive", f"{percent(massive)} of such blows"))
    if odds.hit and odds.deflected:
        fates = f"kept {percent(kept)}, torn away {percent(torn)}, broken {percent(broken)}"
        lines.append(("If a shield stops it", fates))
    return answer(headline, lines + _numbers_used(odds), Chart(title, tuple(outcomes)))


def _footing_lines(odds: MassiveOdds) -> list[Line]:
    meets = gathered((result.meets, p) for result, p in odds.hit.items() if result.meets)
    lines = [
        ("Knocked down", percent(odds.stance("down"))),
        ("Thrown", f"{percent(odds.stance('thrown'))}, {span(*parse(DISTANCE).root.bounds())} ft"),
        *((f"Thrown as far as {what}", percent(chance)) for what, chance in meets.items()),
    ]
    if odds.trial.target.sheet.acrobatics is not None:
        prone = chance_of(odds.hit, lambda result: result.prone)
        lines.append(("Prone, after Acrobatics", percent(prone)))
    return lines


def _numbers_used(odds: MassiveOdds) -> list[Line]:
    trial, attacker, target = odds.trial, odds.trial.attacker, odds.trial.target
    facts = _footing_facts(target) if odds.hit else []
    facts += _shield_facts(target) if odds.deflected else []
    return [
        NUMBERS_USED,
        trial.numbers_used(attacker, ("size", "", attacker.sheet.size.label), trial.damage_fact()),
        trial.numbers_used(target, ("size", "", target.sheet.size.label), *facts),
        *trial.footnotes(),
    ]


def _footing_facts(target: Stats) -> list[Fact]:
    skill, percent = target.sheet.acrobatics, target.game.percent_skills
    shown = "none" if skill is None else f"{skill}%" if percent else signed(skill)
    return [("strength", "strength", target.sheet.strength), ("acrobatics", "acrobatics", shown)]


def _shield_facts(target: Stats) -> list[Fact]:
    sheet = target.sheet
    facts: list[Fact] = [("shield", "shield_material", sheet.shield_material)]
    if sheet.shield_save:
        facts = [("shield_save", "shield_save", sheet.shield_save)]
    if sheet.shield_magic:
        facts.append(("shield_magic", "shield_magic", signed(sheet.shield_magic)))
    return [*facts, ("defender", "defender", sheet.defender)]
