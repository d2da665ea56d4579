"""Pushes and knock-downs in words."""

from bot.core.effects import conditions as c
from bot.core.narrate.movement import pushed_how_far
from bot.core.narrate.saves import save_line
from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter, Wording, asks, tells
from bot.core.rulesets.shoves import events as e
from bot.core.rulesets.shoves.arithmetic import Cause
from bot.core.state.grid import square_name

_CAUSES: dict[Cause, str] = {
    "intended": "Intended",
    "twenty on a push": "A natural 20 turns the push into a fall",
    "twenty": "Natural 20",
    "only a twenty": "Only a 20 could hit",
    "exact": "Exact hit",
}
_BY: dict[Cause, str] = {
    "intended": "",
    "twenty on a push": " by a natural 20",
    "twenty": " by a natural 20",
    "only a twenty": " by a natural 20",
    "exact": " by an exact hit",
}


class ShoveSoFar:
    began: e.ShoveTriggered


@tells(e.ShoveWeakened)
def _weakened(card: CardWriter, event: e.ShoveWeakened) -> None:
    if event.why == "too slow":
        card.say("With no superior initiative, it is a plain attack.")
    else:
        card.say("There is one attempt, since several work only against foes of 1 Hit Die or less.")


@tells(e.ShoveTriggered)
def _triggered(card: CardWriter, event: e.ShoveTriggered) -> None:
    card.cite("intended-shoves" if event.intended else "shoves")
    card.notes(ShoveSoFar).began = event
    label, name = f"Knock-{event.trigger.kind}", event.target.name
    if event.intended and card.blow:
        card.blow.kinds.append("a push" if event.trigger.kind == "back" else "a knock-down")
    if not event.immune:
        card.detail(label, f"{_CAUSES[event.trigger.cause]}, on {name}")
    elif event.intended:
        card.befalls(event.target, "cannot be moved")
    else:
        card.detail(label, f"{name} cannot be moved")


@tells(e.ShoveResisted)
def _resisted(card: CardWriter, event: e.ShoveResisted) -> None:
    """A save against a chance shove is news only if it fails."""
    began = card.notes(ShoveSoFar).began
    save_line(card, "Save", event, in_dice_line=began.intended)
    if event.check.passed and began.intended:
        card.befalls(event.save.who, f"saves against being knocked {began.trigger.kind}")


@tells(e.Brutalised)
def _brutalised(card: CardWriter, event: e.Brutalised) -> None:
    card.cite("brutality")


@tells(e.KnockedDown)
def _knocked_down(card: CardWriter, event: e.KnockedDown) -> None:
    card.leaves(event.who, c.PRONE, f"is knocked prone{_by(card)}")


@tells(e.Pushed)
def _pushed(card: CardWriter, event: e.Pushed) -> None:
    way = pushed_how_far(card, event.who, event.feet, event.drop)
    card.befalls(event.who, f"is pushed back {way}{_by(card)}")
    if event.unordered:
        card.line("Attack lost", f"if {event.who.name} has not yet attacked this round")
    if event.unmapped:
        card.detail("Follow", f"{event.attacker.name} may follow, free of counterattacks")


@tells(e.AttackLost)
def _attack_lost(card: CardWriter, event: e.AttackLost) -> None:
    card.befalls(event.who, "loses the next attack this round", Stage.STANDING)


@tells(e.GaveGround)
def _gave_ground(card: CardWriter, event: e.GaveGround) -> None:
    card.cite("giving-ground")
    sums = f"{event.damage} − {event.saved} = {event.damage - event.saved}"
    card.detail("Gives ground", f"{event.feet} ft: {sums}")
    card.befalls(event.who, f"gives {event.feet} ft of ground to soften it")


@tells(e.FoeIsDown)
def _foe_is_down(card: CardWriter, event: e.FoeIsDown) -> None:
    card.cite("free-strikes")
    card.headline = f"{event.foe.name} is on the ground"


@asks(e.HowToFollowUp)
def _how_to_follow_up(prompt: e.HowToFollowUp) -> Wording:
    labels = {"strike": "Free strike", "stand": "Stand over", "both": "Both", "pass": "Pass"}
    return Wording("follow up?", labels)


@asks(e.WhoIsAdjacent)
def _who_is_adjacent(prompt: e.WhoIsAdjacent) -> Wording:
    text = f"who else is next to {prompt.foe.name}? Its allies prevent free strikes; foes join in."
    return Wording(text, {str(who.id): who.name for who in prompt.others})


@tells(e.FollowedUp)
def _followed_up(card: CardWriter, event: e.FollowedUp) -> None:
    if event.how == "strike":
        card.lead = f"takes a free strike as {event.foe.name} falls"
    elif event.how == "stand":
        card.opening([event.attacker], f"stands over {event.foe.name}")
        card.experience(event.foe).conditions.add(e.STOOD_OVER)
    else:
        card.opening([event.attacker], f"lets {event.foe.name} be")


@tells(e.StoodOver)
def _stood_over(card: CardWriter, event: e.StoodOver) -> None:
    foe, victor = event.foe.name, event.attacker.name
    card.say(f"{foe} can't get up until {victor} moves, is pushed or falls.")


@tells(e.Covered)
def _covered(card: CardWriter, event: e.Covered) -> None:
    card.opening([event.protector], f"covers {event.foe.name}, so there is no free strike")


@tells(e.FoeIsBack)
def _foe_is_back(card: CardWriter, event: e.FoeIsBack) -> None:
    card.cite("shoves")
    card.headline = f"{event.foe.name} is pushed back"


@asks(e.WhetherToFollow)
def _whether_to_follow(prompt: e.WhetherToFollow) -> Wording:
    text = "follow, to strike again?" if prompt.between_blows else "follow?"
    return Wording(text, {"follow": "Follow", "pass": "Stay"})


@tells(e.Followed)
def _followed(card: CardWriter, event: e.Followed) -> None:
    words = "follows" if event.followed else "stays put"
    if event.followed and event.to:
        words += f" to {square_name(event.to)}"
    card.befalls(event.attacker, words)
    if not event.between_blows:
        card.headline = ""  # It was the question's. The sentence takes its place.


def _by(card: CardWriter) -> str:
    return _BY[card.notes(ShoveSoFar).began.trigger.cause]
