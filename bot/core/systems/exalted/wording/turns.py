"""Holds, fatigue, moves and the turn order in words."""

from bot.core.effects import conditions as c
from bot.core.narrate.movement import draw_routes
from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter, secret, tells
from bot.core.space.pathfinding import feet_along
from bot.core.state.cards import Part
from bot.core.state.grid import square_name
from bot.core.state.names import group_name
from bot.core.systems.exalted import events as e
from bot.core.systems.exalted.words import BARRED
from bot.core.words import signed


@tells(e.Exhausted)
def _exhausted(card: CardWriter, event: e.Exhausted) -> None:
    card.opening([event.who], "tires", f"drops {event.dropped.name}", "stands panting")
    card.tone = "miss"


@tells(e.RestTaken)
def _rest_taken(card: CardWriter, event: e.RestTaken) -> None:
    card.cite("fatigue")
    short = "is at −2 dice until one more turn of rest"
    card.befalls(event.who, "has their breath back" if event.recovered else short)


@tells(e.Grabbed)
def _grabbed(card: CardWriter, event: e.Grabbed) -> None:
    card.cite("clinch", "wielding")
    card.opening([event.who], f"{'clinches' if event.resisted else 'picks up'} {event.victim.name}")
    card.tone = "hit"
    card.experience(event.victim).conditions.add(c.PRONE)
    card.detail("While wielding", BARRED)


@tells(e.ShieldRaised)
def _shield_raised(card: CardWriter, event: e.ShieldRaised) -> None:
    who, shield = event.who.name, event.shield.name
    card.cite("human-shields")
    if event.with_grab:
        card.befalls(event.who, f"hides behind {shield}")
    else:
        card.opening([event.who], f"hides behind {shield}")
    card.detail("Shield", f"{signed(event.cover)} difficulty to hit {who}; misses fall on {shield}")


@tells(e.HoldLapsed)
def _hold_lapsed(card: CardWriter, event: e.HoldLapsed) -> None:
    card.experience(event.victim)
    card.befalls(event.holder, f"lets go of {event.victim.name}", Stage.UPSHOT)


@tells(e.BodiesDropped)
def _bodies_dropped(card: CardWriter, event: e.BodiesDropped) -> None:
    drops = f"drops {group_name(event.victims)}"
    if event.to_rest:
        card.lead = drops
    else:
        card.opening(event.holders, drops)


@tells(e.BrokeFree)
def _broke_free(card: CardWriter, event: e.BrokeFree) -> None:
    card.opening([event.who], f"breaks free of {event.holder.name}")
    card.tone = "good" if event.own_turn else "miss"


@tells(e.EscapeFailed)
def _escape_failed(card: CardWriter, event: e.EscapeFailed) -> None:
    card.opening([event.who], f"can't break {event.holder.name}'s hold")
    card.tone = "miss"


@tells(e.ReadyToIntercept)
def _ready_to_intercept(card: CardWriter, event: e.ReadyToIntercept) -> None:
    card.cite("human-shields")
    card.opening([event.who], "stops struggling", f"watches for blows at {event.holder.name}")


@tells(e.Heaved)
def _heaved(card: CardWriter, event: e.Heaved) -> None:
    who, enough = event.who, event.might >= event.lift
    card.cite("throwing-people")
    verdict = f"{'is' if enough else 'is not'} enough: it takes {event.lift}"
    card.detail(who.name, "Strength + Athletics ", secret(who, f"{event.might} "), verdict)
    if not enough:
        card.opening([who], f"is not strong enough to shift {event.body.name}")
        card.tone = "miss"


@tells(e.GotUp)
def _got_up(card: CardWriter, event: e.GotUp) -> None:
    card.cite("exalted-dice")
    card.opening(event.members, "gets up")
    for who in event.members:
        card.experience(who).conditions.add(c.PRONE)


@tells(e.TurnSpent)
def _turn_spent(card: CardWriter, event: e.TurnSpent) -> None:
    card.cite("exalted-dice")
    if event.body:
        deed = f"keeps hold of {event.body.name}"
    elif event.what or event.on == "other":
        deed = f"spends the turn on {f'“{event.what}”' if event.what else 'something else'}"
    else:
        deed = "rests" if event.on == "rest" else "waits"
    card.opening(event.members, deed)


@tells(e.LevelsRuled)
def _levels_ruled(card: CardWriter, event: e.LevelsRuled) -> None:
    card.befalls(event.who, f"takes {event.levels} {event.harm}")


@tells(e.Strode)
def _strode(card: CardWriter, event: e.Strode) -> None:
    feet = max(feet_along(route) for _, route in event.routes)
    goes = f"{'runs' if event.running else 'moves'} {feet} ft"
    card.opening(
        [who for who, _ in event.routes], f"{goes} to {square_name(event.routes[0][1][-1])}"
    )
    draw_routes(card, event.routes)


@tells(e.BodyCarried)
def _body_carried(card: CardWriter, event: e.BodyCarried) -> None:
    card.befalls(event.body, f"is carried along by {event.holder.name}")


@tells(e.OrderRolled)
def _order_rolled(card: CardWriter, event: e.OrderRolled) -> None:
    card.cite("exalted-dice")
    card.headline, card.kind = f"Turn {event.turn}", "round"
    for block, roll in event.rolls:
        first, dots = block[0], block[0].dots
        sums = f" +{dots.dexterity_dots} Dexterity +{dots.wits} Wits = {event.scores[first.id]}"
        card.line(group_name(block), roll.text, secret(first, sums), folded=True)
    parts: list[Part] = []
    for block, _ in sorted(event.rolls, key=lambda each: -event.scores[each[0][0].id]):
        name = f", {group_name(block)}" if parts else group_name(block)
        parts += [name, secret(block[0], f" ({event.scores[block[0].id]})")]
    card.line("Order", *parts)
