"""Turns in words."""

from collections.abc import Sequence

from bot.core.effects import conditions as c
from bot.core.narrate import rolls
from bot.core.narrate.saves import SaveLayout
from bot.core.narrate.turns import TURN_ORDER
from bot.core.narrate.writer import CardWriter, Wording, asks, secret, shared_secret, tells
from bot.core.resolve.approach import OutOfReach
from bot.core.state.cards import Offer
from bot.core.state.grid import square_name
from bot.core.state.names import group_name, sentence, target_name
from bot.core.systems.hit_points import events as e
from bot.core.systems.hit_points import morale, surprise
from bot.core.systems.hit_points.obstacles import as_a_thing
from bot.core.words import agree, listed, plural, signed


@tells(e.TimeSet)
def _time_set(card: CardWriter, event: e.TimeSet) -> None:
    card.opening(event.members, f"is moved to {event.to.unit} {event.to.number}")


@tells(e.OrderStopped)
def _order_stopped(card: CardWriter, event: e.OrderStopped) -> None:
    card.headline = "The wheel stops" if event.wheel else "The rounds stop"


@tells(e.DeedDone)
def _deed_done(card: CardWriter, event: e.DeedDone) -> None:
    verb = {"spell": "casts", "mutation": "uses", "other": "finishes:"}[event.sort]
    card.opening(event.members, f"{verb} {event.what}")


@tells(e.WalkedWithoutMap)
def _walked_without_map(card: CardWriter, event: e.WalkedWithoutMap) -> None:
    card.opening(event.members, f"{'runs' if event.running else 'moves'} {event.feet} ft")


@tells(e.PickedUp)
def _picked_up(card: CardWriter, event: e.PickedUp) -> None:
    for who in event.members:
        card.experience(who).conditions.add(c.DISARMED)
    weapon = any(who.effect(c.DISARMED) for who in event.members)
    card.opening(event.members, "picks up the weapon" if weapon else "picks it up")


@tells(e.TriedToStand)
def _tried_to_stand(card: CardWriter, event: e.TriedToStand) -> None:
    card.opening(event.risen or event.members, "stands up" if event.risen else "stays down")
    lay_on = {who.id: who.square for who in event.members}
    for who in event.risen:
        card.experience(who).conditions |= {c.PRONE, "stood over"}
        if who.square and who.square != lay_on[who.id]:
            card.befalls(who, f"steps to {square_name(who.square)} to find room")


@tells(e.Waited)
def _waited(card: CardWriter, event: e.Waited) -> None:
    time = event.until
    until = f"until {time.unit} {time.number}" if time else "for the next thing to happen"
    card.opening(event.members, f"waits {until}")
    if not card.by_person:
        card.kind = "declaration"


@tells(e.Aborted)
def _aborted(card: CardWriter, event: e.Aborted) -> None:
    card.opening(event.members, "breaks off")


@tells(e.WoundUp)
def _wound_up(card: CardWriter, event: e.WoundUp) -> None:
    card.cite("wheel")
    card.kind = "declaration"
    card.opening(event.members, f"starts to {event.deed}")
    card.say(f"It will take {plural(event.lands - event.now, 'segment')}.")
    sums = f"{event.now} + speed {event.speed}"
    if event.lost:
        sums += f" + {event.lost} for the lost attack"
    if adjustment := event.lands - event.now - event.speed - event.lost:
        sums += f" {signed(adjustment)} Dexterity"
    keeper = next((who for who in event.members if who.hidden), event.members[0])
    card.detail(f"Segment {event.lands}", secret(keeper, sums))


@tells(e.LandedAnyway)
def _landed_anyway(card: CardWriter, event: e.LandedAnyway) -> None:
    card.say(f"All on one segment happens at once, so {sentence(event.members, 'still acts')}.")


@tells(e.Exerted)
def _exerted(card: CardWriter, event: e.Exerted) -> None:
    card.cause = "acting while disabled"
    card.detail("Exertion", f"{event.who.name} is disabled, and pays 1 hp")


@tells(e.ActedOutOfTurn)
def _acted_out_of_turn(card: CardWriter, event: e.ActedOutOfTurn) -> None:
    cost = "takes no time on the wheel" if event.wheel else "costs no turn"
    card.say(f"It is out of turn, and {cost}.")


@tells(e.TargetGone)
def _target_gone(card: CardWriter, event: e.TargetGone) -> None:
    gone = f"strikes no blow, with {event.target} no longer fighting"
    card.opening(event.members, "needs a new target" if event.may_turn else gone)
    card.tone = "miss"


@asks(e.WhomToStrike)
def _whom_to_strike(prompt: e.WhomToStrike) -> Wording:
    labels = {str(foe[0].id): target_name(foe) for foe in prompt.foes}
    return Wording("whom to strike instead?", labels | {"none": "Nobody"})


@tells(e.Retargeted)
def _retargeted(card: CardWriter, event: e.Retargeted) -> None:
    card.lead = "turns from a fallen foe"
    card.detail("New target", f"{target_name(event.foe)}, since the first is gone")


def _foes(foes: Sequence[e.Members]) -> str:
    return listed(map(target_name, foes), 3)


@tells(e.AttackBegan)
def _attack_began(card: CardWriter, event: e.AttackBegan) -> None:
    card.opening(event.members, f"strikes at {_foes(event.foes)}")


@tells(e.AttackFailed)
def _attack_failed(card: CardWriter, event: e.AttackFailed) -> None:
    how = "is stopped short of" if event.why == "stopped" else "can no longer reach"
    card.opening(event.members, f"{how} {_foes(event.foes)}")
    card.take_back(OutOfReach)  # The headline has said it.


@tells(e.SaveTotalled)
def _save_totalled(card: CardWriter, event: e.SaveTotalled) -> None:
    who, check = event.save.who, event.check
    card.headline, card.shows_sums = f"{str(event.save.kind).capitalize()} save", True
    if check.fails or not who.hidden:
        card.befalls(who, "fails" if check.fails else f"rolls {rolls.number(check.total)}")
    card.detail(who.name, *rolls.rolled(who, check))


@tells(e.SavesCalled)
def _saves_called(card: CardWriter, event: e.SavesCalled) -> None:
    card.opening(event.caught, "rolls to save")


@tells(e.HazardRolled)
def _hazard_rolled(card: CardWriter, event: e.HazardRolled) -> None:
    full = max(0, event.roll.total)
    sums = f"{event.roll.text} = {full}" if event.roll.faces else str(full)
    on_a_save = full // 2 if event.halves else 0
    card.detail("Damage", f"{sums}, or {on_a_save or 'none'} on a save")
    if event.roll.faces:
        card.dice(f"damage {sums}")


@tells(e.SavesSettled)
def _saves_settled(card: CardWriter, event: e.SavesSettled) -> None:
    result = card.notes(SaveLayout).result
    assert result
    caught, saved = result.caught, len(result.caught) - len(result.failed)
    if 0 < saved < len(caught):
        card.headline = f"Of {group_name(caught, 2)}, {saved} {agree('saves', saved)}"
        return
    outcome = "saves" if saved else "fails to save"
    card.opening(caught, outcome)
    for who in caught:
        card.experience(who).clauses.pop(outcome, None)


@tells(surprise.SurpriseRolled)
def _surprise_rolled(card: CardWriter, event: surprise.SurpriseRolled) -> None:
    label = f"Surprise, {event.side or group_name(event.members, 2)}"
    outcome = "surprised" if event.surprised else "alert"
    if event.side:
        card.detail(label, f"{event.roll.text}, {outcome}")
        return
    wisdom = f" {signed(event.modifier)} Wisdom" if event.modifier else ""
    sums = f"{event.roll.text}{wisdom} against {surprise.NOTICE_DC}, "
    card.detail(label, shared_secret(sums, "", *event.members), outcome)


@tells(surprise.Surprised)
def _surprised(card: CardWriter, event: surprise.Surprised) -> None:
    card.cite("surprise")
    if not event.members:
        card.say("Nobody gains by surprise.")
        return
    card.take_back(TURN_ORDER)  # It is no longer what the dice gave.
    if not event.lose_round:
        card.opening(event.members, "is surprised", "is slow to start")
        return
    card.opening(event.members, "is surprised for a round")
    for who in event.members:
        card.experience(who).conditions.add(c.SURPRISED)


@tells(morale.MoraleDue)
def _morale_due(card: CardWriter, event: morale.MoraleDue) -> None:
    who = event.member
    card.offers.append(Offer(kind="morale", side=who.team, member=who.id, fallen=event.fallen))


@tells(morale.MoraleChecked)
def _morale_checked(card: CardWriter, event: morale.MoraleChecked) -> None:
    sums = "no check needed, "
    if event.roll:
        bonus = rolls.added(event.modifiers)
        sums = f"{event.roll.text} = {event.roll.total} against {event.score}{bonus}, "
    outcome = "morale breaks" if event.fate else "morale holds"
    card.detail(group_name(event.members), shared_secret(sums, "", *event.members), outcome)


@tells(morale.MoraleSettled)
def _morale_settled(card: CardWriter, event: morale.MoraleSettled) -> None:
    card.cite("morale")
    if any(check.fate for check in event.checks):
        card.headline = "Morale breaks"
    else:
        everyone = [who for each in event.checks for who in each.members]
        card.opening(everyone, "passes a morale check", "fights on")


def taken_for_creature(name: str, at: int) -> tuple[str, str]:
    return (
        "In the way",
        f"{name} is taken for a creature. For a thing, write {as_a_thing(name, at)}",
    )


@tells(e.TakenForCreature)
def _taken_for_creature(card: CardWriter, event: e.TakenForCreature) -> None:
    card.line(*taken_for_creature(event.name, event.at))
