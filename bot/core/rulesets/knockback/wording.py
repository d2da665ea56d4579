"""A knock-back in words."""

from bot.core.narrate import rolls
from bot.core.narrate.movement import lands_prone, mark_impact, not_reached
from bot.core.narrate.writer import CardWriter, Wording, asks, secret, tells
from bot.core.rulesets.knockback import events as e
from bot.core.rulesets.knockback import flight as f
from bot.core.space.trajectory import Bystander, Ledge, Solid
from bot.core.state.combatant import Combatant
from bot.core.words import capitalised, listed


class FlightSoFar:
    attacker: Combatant
    victim: Combatant
    everyone: dict[int, Combatant]
    broken: list[str]
    swept: list[Combatant]


@tells(e.TooFirm)
def _too_firm(card: CardWriter, event: e.TooFirm) -> None:
    card.cite("knockback")
    card.befalls(event.who, "cannot be moved")


@tells(e.StrengthChecked)
def _strength_checked(card: CardWriter, event: e.StrengthChecked) -> None:
    attacker, target, check, feet = event.attacker, event.target, event.check, event.feet
    card.cite("knockback")
    if len(event.strength) > 1:
        card.detail("Effective Strength", secret(attacker, rolls.summed(event.strength)))
    dc, verdict = f"DC {check.target} ({event.weight.label})", "success" if feet else "fails"
    card.detail("Check", *rolls.against(attacker, check, target, dc, verdict))
    rolls.note_check(card, "Strength", attacker, check, target, "DC ")
    if not feet:
        card.say(f"{attacker.name} fails the Strength check to send {target.name} flying.")
        return
    full = f.distance(check)
    sums = f"5 + {check.margin} = {full} ft" + (f", held to {feet} ft" if feet < full else "")
    keeper = attacker if attacker.hidden else target
    card.detail("Flight", secret(keeper, sums, f"{feet} ft"), f", apex {f.apex(feet):g} ft")
    card.headline = f"{attacker.name} sends {target.name} flying {feet} ft"


@tells(e.AimLost)
def _aim_lost(card: CardWriter, event: e.AimLost) -> None:
    card.cite("aimed-knockback")
    if event.feet is None:
        card.say(f"The mark, {event.name}, has left the fight.")
    elif event.feet < event.at:
        card.say(f"{event.name} is {event.at} ft away, beyond the flight.")
    else:
        card.say(f"The flight would reach {event.name} with 0 ft left, and deal nothing.")


@asks(e.AimAnyway)
def _aim_anyway(prompt: e.AimAnyway) -> Wording:
    labels = {"direction": "Just send it flying", "aim": "Aim anyway"}
    return Wording("aim anyway, or let those in the way dodge and block?", labels)


@asks(e.DodgeOrBlock)
def _dodge_or_block(prompt: e.DodgeOrBlock) -> Wording:
    text = f"{prompt.flyer.name} is coming, with {prompt.feet_left} ft left. Dodge or block?"
    if prompt.aimed_past:
        text = f"{prompt.flyer.name} is aimed past you. Dodge, or block to give cover?"
    return Wording(text, {"dodge": "Dodge", "block": "Block"})


@tells(e.FlightBegan)
def _flight_began(card: CardWriter, event: e.FlightBegan) -> None:
    flight = card.notes(FlightSoFar)
    flight.attacker, flight.victim = event.attacker, event.target
    flight.everyone = event.others | {event.target.id: event.target}
    flight.broken, flight.swept = [], []


@tells(f.Crash)
def _crash(card: CardWriter, crash: f.Crash) -> None:
    card.cite("collisions")
    solid = crash.solid
    name = capitalised(solid.name)
    card.detail(f"{name} at {solid.at} ft", f"{crash.left} ft left, so {crash.left} damage to both")
    text = f"{crash.dealt} past hardness {solid.hardness}, of {solid.hp} hp"
    if crash.broke:
        card.detail(f"{name} breaks", f"{text}; {crash.flies_on} ft to go")
        card.notes(FlightSoFar).broken.append(solid.name)
    elif solid.hp is not None:
        card.detail(f"{name} holds", text)


@tells(e.Dodged)
def _dodged(card: CardWriter, event: e.Dodged) -> None:
    card.cite("dodge-and-block")
    who, verdict = event.save.who, "clear" if event.check.passed else "too slow"
    parts = rolls.against(who, event.check, None, f"DC {event.save.needs}", verdict)
    card.detail(f"{who.name} dodges at {event.at} ft", *parts)
    card.befalls(who, "dodges clear" if event.check.passed else "fails to dodge")


@tells(f.Block)
def _block(card: CardWriter, block: f.Block) -> None:
    flight = card.notes(FlightSoFar)
    who = flight.everyone[block.who.id]
    card.cite("dodge-and-block")
    verdict = f"swept along {block.flies_on} ft" if block.flies_on else "holds, unhurt"
    card.detail(f"Push at {block.who.at} ft", *rolls.rolled(flight.attacker, block.push))
    card.detail(f"{who.name} blocks", *rolls.rolled(who, block.block), f": {verdict}")
    mark_impact(card, who)
    card.befalls(who, f"is swept along {block.flies_on} ft" if block.flies_on else "holds firm")
    if block.flies_on:
        flight.swept.append(who)


@tells(f.WentBy)
def _went_by(card: CardWriter, event: f.WentBy) -> None:
    text = {
        "helpless": "helpless, and passed over",
        "cover": f"stands firm, giving +{f.COVER} cover",
        "aside": "steps aside",
        "spent": "it lands at their feet",
    }[event.why]
    who = card.notes(FlightSoFar).everyone[event.who.id]
    card.detail(f"{who.name} at {event.who.at} ft", text)


@tells(f.Shot)
def _shot(card: CardWriter, shot: f.Shot) -> None:
    flight = card.notes(FlightSoFar)
    mark, cover = flight.everyone[shot.mark.id], f" (+{shot.cover} cover)" if shot.cover else ""
    needs = f"AC {shot.attack.target}, touch {shot.mark.touch_ac + shot.cover}{cover}"
    verdict = {
        "hit": f"hit, {shot.left} damage to both",
        "touch": "only a touch, so unhurt",
        "miss": "miss",
    }[shot.result]
    card.cite("aimed-knockback")
    card.detail("Aim", *rolls.rolled(flight.attacker, shot.attack))
    card.detail(f"{mark.name} at {shot.mark.at} ft", secret(mark, f"{needs}: "), verdict)
    rolls.note_check(card, "aim", flight.attacker, shot.attack, mark, "AC ")
    card.cause = "the crash"
    if shot.result == "hit":
        mark_impact(card, mark)
    elif shot.result == "touch":
        card.befalls(mark, "is only jostled")
    else:
        card.say(f"The aim at {mark.name} goes wide.")


@tells(f.Landing)
def _landing(card: CardWriter, landing: f.Landing) -> None:
    flight, sums = card.notes(FlightSoFar), landing.roll.text
    if landing.collisions:
        sums += f" +{landing.collisions} collision"
    if landing.fall:
        sums += f" + fall {landing.fall.text}"
    card.cause = (
        "the fall" if landing.fall else "the crash" if landing.collisions else "the landing"
    )
    label = f"{flight.everyone[landing.who].name} lands" if flight.swept else "Landing"
    card.detail(label, f"{sums} = {landing.damage} damage")


@tells(e.FlightEnded)
def _flight_ended(card: CardWriter, event: e.FlightEnded) -> None:
    flight, card.moment = card.notes(FlightSoFar), True
    name = flight.victim.name
    words = f"sends {name} flying {event.feet} ft" if event.feet else f"slams {name}"
    if not card.blow:
        words = f"flies {event.feet} ft" if event.feet else "slams"
    if flight.broken:
        words += f" through the {listed(flight.broken, 3)}"
    match event.stopped_by:
        case Solid(name=solid):
            words += f" into the {solid}"
        case Ledge(drop=drop):
            words += f" off a {drop} ft drop"
        case Bystander(id=who) | f.Mark(id=who):
            words += f" into {flight.everyone[who].name}"
        case None:
            not_reached(card, event.waypoints, event.feet)
    if card.blow:
        card.blow.deed = words
    else:
        card.befalls(flight.victim, words)
    if event.prone:
        for each in (flight.victim, *flight.swept):
            lands_prone(card, each)
