"""Blows in words. The headline has who hit whom and for how much, and Details the arithmetic."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.core.dice import Roll
from bot.core.narrate import rolls
from bot.core.narrate.story import Stage
from bot.core.narrate.writer import BlowSummary, CardWriter, tells
from bot.core.resolve import blows as b
from bot.core.state.combatant import Combatant
from bot.core.state.names import group_name, sentence
from bot.core.words import listed, plural

TARGETS_IN_A_HEADLINE = 3
Blows = Sequence[tuple[b.BlowResolved, BlowSummary]]


class VolleySoFar:
    def __init__(self) -> None:
        self.planned = 0
        self.last_die: Roll | None = None
        self.blows: list[tuple[b.BlowResolved, BlowSummary]] = []


@tells(b.VolleyBegan)
def _volley_began(card: CardWriter, event: b.VolleyBegan) -> None:
    volley = card.notes(VolleySoFar)
    volley.planned, volley.blows = event.blows, []
    for effects, count in Counter(event.granted_by).items():
        card.detail(effects.capitalize(), plural(count, "extra blow"))


@tells(b.BlowBegan)
def _blow_began(card: CardWriter, event: b.BlowBegan) -> None:
    card.blow, card.notes(VolleySoFar).last_die = BlowSummary(), None
    if not (event.blow.weapon.melee or event.blow.ability or event.attacker.stand_in):
        card.blow.kinds.append(f"the {event.blow.weapon.name}")
    card.shows_sums |= any(who.stand_in for who in (event.attacker, *event.targets))
    if card.notes(VolleySoFar).planned > 1:
        names = " and ".join(who.name for who in event.targets)
        arm = f", {event.blow.weapon.name}" if event.blow.part else ""
        card.detail(f"Blow {event.number}", f"{event.attacker.name} at {names}{arm}")


@tells(b.LeftReach)
def _left_reach(card: CardWriter, event: b.LeftReach) -> None:
    card.befalls(event.target, "is out of reach of any more blows", Stage.STANDING)


@tells(b.AttackRolled)
def _attack_rolled(card: CardWriter, event: b.AttackRolled) -> None:
    attack = event.check
    label = "Attack" if event.single else f"Attack on {event.target.name}"
    if event.verdict == "unjudged":
        card.detail(label, *rolls.rolled(event.attacker, attack))
        return
    verdict = "only the shield stops it" if event.verdict == "deflected" else str(event.verdict)
    if card.blow and card.blow.revealed and not attack.passed:
        card.extend_reveal("The blow still misses.")
    armor = f"AC {rolls.summed(event.armor)}"
    card.detail(label, *rolls.against(event.attacker, attack, event.target, armor, verdict))
    volley = card.notes(VolleySoFar)
    if attack.roll is not volley.last_die:  # Those in a sweep share one.
        rolls.note_check(card, "attack", event.attacker, attack, event.target, "AC ")
    volley.last_die = attack.roll
    card.cite("attacks")
    if any(name == "size" for _, name in attack.modifiers):
        card.cite("size-table")


@tells(b.DamageRolled)
def _damage_rolled(card: CardWriter, event: b.DamageRolled) -> None:
    formula, roll, notes = event.formula, event.roll, ""
    if formula.blow.critical > 1:
        notes += f", ×{formula.blow.critical} critical"
    if formula.halved:
        notes += ", halved"
    shown = rolls.amount(formula.attacker.who, roll, formula.modifiers, formula.plain(roll.total))
    card.detail("Damage", shown, f"{notes} = {event.amount}" if notes else "")
    rolls.note_amount(card, "damage", formula.attacker.who, roll, formula.plain(roll.total), notes)


@tells(b.ExtraRolled)
def _extra_rolled(card: CardWriter, event: b.ExtraRolled) -> None:
    label = "Sneak attack" if event.sneak else f"Plus {event.type or 'more'}"
    card.detail(label, rolls.amount(event.attacker, event.roll, (), max(0, event.roll.total)))
    rolls.note_amount(card, label.lower(), event.attacker, event.roll, max(0, event.roll.total))


@tells(b.DamageTotalled)
def _damage_totalled(card: CardWriter, event: b.DamageTotalled) -> None:
    own = " + ".join(map(str, event.own))
    if event.multiplier > 1:
        own = f"({own})" if len(event.own) > 1 else own
        own += f" × {event.multiplier} backstab"
        card.dice(f"× {event.multiplier} for a backstab")
    card.detail("In all", f"{' + '.join((own, *map(str, event.extra)))} = {event.total}")


@tells(b.Struck)
def _struck(card: CardWriter, event: b.Struck) -> None:
    """For a card that stops here to ask something. The end of the volley writes it again."""
    if card.blow and not card.aside:
        card.headline = f"{event.hit.attacker.who.name} hits {event.hit.target.who.name}"


@tells(b.BlowResolved)
def _blow_resolved(card: CardWriter, event: b.BlowResolved) -> None:
    card.notes(VolleySoFar).blows.append((event, card.blow or BlowSummary()))
    card.blow, card.cause = BlowSummary(), ""


@tells(b.VolleyEnded)
def _volley_ended(card: CardWriter, event: b.VolleyEnded) -> None:
    blows, card.blow = card.notes(VolleySoFar).blows, None
    attackers = _each_once(blow.attacker.who for blow, _ in blows)
    hits = [(blow, summary) for blow, summary in blows if blow.verdict == "hit"]
    deed = _hits(card, hits, len(blows)) if hits else _failure(blows)
    if card.aside:
        card.aside = False
        if blows:
            card.prologue.append(sentence(attackers, "gets in a free blow first", deed))
        return
    card.tone = "hit" if hits else "miss"
    if not blows:
        card.headline = "There is nobody left to strike"
        return
    card.opening(attackers, deed)
    defenders = _each_once(blow.target.who for blow, _ in blows)
    stopped = len(defenders) == 1 and all(blow.verdict == "guarded" for blow, _ in blows)
    if stopped and len(attackers) == 1 and not (card.lead or card.walks):
        strikes = "strike" if len(blows) == 1 else f"{len(blows)} strikes"
        kinds = dict.fromkeys(kind for _, summary in blows for kind in summary.kinds)
        card.headline = f"{defenders[0].name} stops {attackers[0].name}'s {strikes}"
        card.headline += "".join(f", but not its {kind}" for kind in kinds)


def _each_once(combatants: Iterable[Combatant]) -> list[Combatant]:
    return list({who.id: who for who in combatants}.values())


def _failure(blows: Blows) -> str:
    """The clause for blows of which none hit."""
    targets = group_name(_each_once(blow.target.who for blow, _ in blows), TARGETS_IN_A_HEADLINE)
    verdicts = Counter(blow.verdict for blow, _ in blows)
    if through := verdicts["unjudged"]:
        return f"gets past {targets}'s guard{share(through, len(blows))}"
    if verdicts["deflected"] == len(blows):
        return f"hits only {targets}'s shield"
    if verdicts["guarded"] == len(blows):
        return f"is stopped by {targets}'s guard"
    if stopped := verdicts["guarded"] + verdicts["deflected"]:
        return f"lands none of {len(blows)} blows on {targets}, with {stopped} of them stopped"
    return f"misses {targets}"


def share(count: int, blows: int) -> str:
    """` with 2 of 3 blows`."""
    if blows == 1:
        return ""
    if count == blows:
        return " with both blows" if blows == 2 else f" with all {blows} blows"
    return f" with {count} of {blows} blows"


def _hits(card: CardWriter, hits: Blows, blows: int) -> str:
    """The clause for blows of which some hit. Damage that it leaves out goes to the targets'."""
    targets = _each_once(blow.target.who for blow, _ in hits)
    deed = hits[0][1].deed if blows == 1 else ""
    in_headline = not deed and len(targets) <= TARGETS_IN_A_HEADLINE
    costs: dict[str, list[int | None]] = {}
    for blow, summary in hits:
        who, place = blow.target.who, summary.place
        costs.setdefault(f"{who.name}'s {place}" if place else who.name, []).append(summary.damage)
        losses = card.experience(who).losses
        if summary.damage is not None and not in_headline:
            losses[""] += summary.damage
        if blow.damage and summary.damage == 0 and who.hidden:
            card.say(f"Something about {who.name} turns the blow.")
    if deed:
        return deed
    struck = group_name(targets, TARGETS_IN_A_HEADLINE)
    if in_headline:
        struck = listed(name + _cost(amounts) for name, amounts in costs.items())
    # One blow at several targets, as a sweep's or a cleave's, is not several blows.
    count = blows if card.notes(VolleySoFar).planned > 1 else 1
    kinds = listed(dict.fromkeys(kind for _, summary in hits for kind in summary.kinds))
    if kinds:
        kinds = f" with {kinds}" if count == 1 else f", with {kinds}"
    return f"hits {struck}{share(len(hits), count)}{kinds}"


def _cost(amounts: Sequence[int | None]) -> str:
    if None in amounts:
        return ""
    return f" for {sum(filter(None, amounts)) or 'no damage'}"
