"""Massive blows in words."""

from collections.abc import Sequence

from bot.core.effects import conditions as c
from bot.core.fight.stats import Stats
from bot.core.narrate import rolls
from bot.core.narrate.movement import falls, lands_prone, mark_impact, not_reached
from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter, Wording, asks, secret, tells
from bot.core.rulesets.massive import events as e
from bot.core.rulesets.massive.arithmetic import THRESHOLD, TUMBLE_DC, Requirement
from bot.core.rulesets.massive.switches import MIN_SIZE
from bot.core.space.trajectory import Ledge, Obstacle, Solid
from bot.core.state.combatant import Combatant
from bot.core.state.grid import COMPASS, Sketch, square_name
from bot.core.words import listed, signed

_STAYS_UP = "stays up under the force of the blow"


def why_not(unmet: Sequence[Requirement], attacker: Stats, target: Stats, damage: int) -> str:
    ours, theirs = attacker.sheet.size.label, target.sheet.size.label
    reasons: dict[Requirement, str] = {
        "damage": f"{damage} damage is under {THRESHOLD}",
        "size gap": f"{ours} is not two sizes larger than {theirs}",
        "size": f"the attacker is smaller than {attacker.rules[MIN_SIZE].label}",
        "melee": "it is not a normal melee attack",
        "kinetic": "it is not kinetic",
    }
    return listed(reasons[each] for each in unmet)


class MassiveBlow:
    target: Combatant


@tells(e.MassiveTested)
def _tested(card: CardWriter, event: e.MassiveTested) -> None:
    card.cite("massive")
    ours, theirs, damage = event.attacker.sheet.size, event.target.sheet.size, event.damage
    if not event.unmet:
        over = damage - THRESHOLD
        card.detail("Massive", f"{damage} damage, {over} over; {ours.label} on {theirs.label}")
        card.notes(MassiveBlow).target = event.target.who
        if card.blow:
            card.blow.kinds.append("massive force")
        return
    reasons = why_not(event.unmet, event.attacker, event.target, damage)
    if event.blow.explain:
        card.say(f"Not massive: {reasons}.")
    elif not event.target.who.stand_in:
        card.detail("Not massive", reasons)


@tells(e.ShieldBattered)
def _shield_battered(card: CardWriter, event: e.ShieldBattered) -> None:
    card.cite("shields")
    who, sheet, test = event.target.who, event.target.sheet, event.test
    needs = f"{test.save.target}" + ("" if sheet.shield_save else f" ({sheet.shield_material})")
    verdict = "holds" if test.save.passed else "breaks"
    card.detail("Shield save", *rolls.against(who, test.save, who, needs, verdict))
    if test.distance:
        verdict = f"is torn away and flies {test.distance.total} ft"
    card.say(f"Under a massive blow, {who.name}'s shield {verdict}.")
    card.experience(who).conditions |= {c.SHIELD_LOST, c.SHIELD_BROKEN}
    if test.grip:
        chance = secret(who, f" vs {test.chance}% ({sheet.defender})")
        card.detail("Grip", test.grip.text, chance, ": torn away" if test.distance else ": kept")
    if not (test.distance and test.direction):
        return
    feet, way = test.distance.total, list(COMPASS)[test.direction.total - 1]
    card.detail("Shield flies", f"{test.distance.text} = {feet} ft, {test.direction.text} = {way}")
    if who.square and event.lands_on:
        card.extend_line(f", to {square_name(event.lands_on)}")
        card.draw(Sketch(paths=((who.square, event.lands_on),)))


@tells(e.Unmoved)
def _unmoved(card: CardWriter, event: e.Unmoved) -> None:
    card.befalls(card.notes(MassiveBlow).target, "cannot be moved")


@tells(e.Staggered)
def _staggered(card: CardWriter, event: e.Staggered) -> None:
    who, sheet, result = event.target.who, event.target.sheet, event.result
    penalty = event.target.bonuses("strength")
    score = f"({sheet.strength}{rolls.added(penalty)})" if penalty else sheet.strength
    sums = f" vs {rolls.number(result.target)} (4 × {score} − 4 × {event.damage - THRESHOLD})"
    card.detail("Strength", result.roll.text, secret(who, sums))
    if result.stance == "up":
        card.extend_line(": stays up")
        if c.PRONE not in card.experience(who).conditions:
            card.befalls(who, _STAYS_UP, Stage.STANDING)
        return
    card.experience(who).clauses.pop(_STAYS_UP, None)  # An earlier blow's.
    card.extend_line(": fails", secret(who, f" by {result.roll.total - result.target}"))
    if result.prone and not result.distance:
        card.leaves(who, c.PRONE, "is knocked prone by the force of the blow")
    elif not result.distance:
        card.befalls(who, "reels from the force of the blow without falling")
    if result.acrobatics and sheet.acrobatics is not None:
        skill = f" vs {sheet.acrobatics}%"
        if not event.target.game.percent_skills:
            skill = f" {signed(sheet.acrobatics)} vs DC {TUMBLE_DC}"
        outcome = ": falls" if result.prone else ": keeps their feet"
        card.detail("Acrobatics", result.acrobatics.text, secret(who, skill), outcome)
    if result.distance:
        card.detail("Thrown", f"{result.distance.text} = {result.distance.total} ft")


def _name(obstacle: Obstacle, other: Combatant | None) -> str:
    if isinstance(obstacle, Solid):
        return f"the {obstacle.name}"
    return other.name if other else "the ledge"


@tells(e.Impacted)
def _impacted(card: CardWriter, event: e.Impacted) -> None:
    against = f"{_name(event.obstacle, event.other)} at {event.obstacle.at} ft"
    card.detail("Impact", f"{event.roll.text} = {event.roll.total}, against {against}")
    card.cause = "the impact"
    if event.other:
        mark_impact(card, event.other)


@tells(e.ThrownBack)
def _thrown_back(card: CardWriter, event: e.ThrownBack) -> None:
    who, obstacle, card.moment = card.notes(MassiveBlow).target, event.obstacle, True
    if obstacle is None:
        way = f"{event.feet} ft"
        not_reached(card, event.waypoints, event.feet)
    elif isinstance(obstacle, Ledge):
        way = f"{obstacle.at} ft off a {obstacle.drop} ft drop"
        card.experience(who).clauses.pop(falls(obstacle.drop), None)
    else:
        way = f"{obstacle.at} ft into {_name(obstacle, event.other)}".removeprefix("0 ft ")
    card.befalls(who, f"is thrown {way}")
    if event.prone or isinstance(obstacle, Ledge):
        lands_prone(card, who)
    else:
        card.befalls(who, "lands upright", Stage.STANDING)


@asks(e.WhetherToTakeTheBlow)
def _whether_to_take_the_blow(prompt: e.WhetherToTakeTheBlow) -> Wording:
    blow = f"a massive blow from {prompt.attacker.name} is about to hit {prompt.ally.name}"
    labels = {"intercept": "Take it on my shield", "pass": "Pass"}
    return Wording(f"{blow}. If you are beside them, you can take it on your shield.", labels)


@tells(e.Intercepted)
def _intercepted(card: CardWriter, event: e.Intercepted) -> None:
    card.cite("shields")
    card.befalls(event.master, f"steps in to take the blow that was meant for {event.ally.name}")
