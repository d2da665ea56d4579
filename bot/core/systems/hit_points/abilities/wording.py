"""Abilities in words."""

from bot.core.narrate import rolls
from bot.core.narrate.conditions import lost
from bot.core.narrate.saves import SaveLayout
from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter, Wording, asks, secret, tells
from bot.core.state.abilities import OWN_HP, Ability
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Sketch
from bot.core.state.names import group_name, target_name
from bot.core.systems.hit_points.abilities import events as e
from bot.core.words import plural, with_full_stop


class AbilitySummary:
    """What the headline says of an ability. The wording of its events fills it in."""

    def __init__(self) -> None:
        self.users: list[Combatant] = []
        self.targets: dict[int, Combatant] = {}
        self.reached: set[int] = set()
        """Those of them whom it did not miss."""
        self.worked = False
        """It has hurt, healed or changed somebody."""
        self.heals = False
        self.kept = False


@tells(e.AbilityBegan)
def _began(card: CardWriter, event: e.AbilityBegan) -> None:
    card.cite("abilities")
    summary = card.notes(AbilitySummary)
    summary.users, summary.heals = list(event.users), bool(event.ability.healing)
    card.opening(event.users, _verb(event.ability))


@tells(e.AbilityAimed)
def _aimed(card: CardWriter, event: e.AbilityAimed) -> None:
    summary = card.notes(AbilitySummary)
    # Where the later missiles go is known only as they land.
    aimed = event.targets[:1] if event.ability.missiles else event.targets
    summary.targets |= {who.id: who for who in aimed}
    if event.squares:
        card.draw(Sketch(area=tuple(event.squares)))
    if len(summary.users) > 1:
        card.detail(event.user.name, f"at {group_name(event.targets)}")
    elif event.ability.area and event.ability.aim != "allies" and event.targets:
        card.detail("Caught", group_name(event.targets, 20))


@tells(e.NoTargetLeft)
def _no_target_left(card: CardWriter, event: e.NoTargetLeft) -> None:
    card.notes(AbilitySummary).kept = True
    if event.meant_for:
        card.say(f"It was meant for {group_name(event.meant_for)}, now fallen or out of reach.")
    else:
        card.say("There is nobody left for it to affect.")


@tells(e.HeldBack)
def _held_back(card: CardWriter, event: e.HeldBack) -> None:
    card.notes(AbilitySummary).kept = True
    if event.allies:
        card.befalls(event.user, f"wants to spare {group_name(event.allies, 3)}")
    card.befalls(event.user, "spends no use", Stage.UPSHOT)


@tells(e.HitDiceRolled)
def _hit_dice_rolled(card: CardWriter, event: e.HitDiceRolled) -> None:
    card.detail("Hit Dice", rolls.amount(event.user, event.roll, (), event.roll.total))
    rolls.note_amount(card, "Hit Dice", event.user, event.roll, event.roll.total)


@tells(e.Unaffected)
def _unaffected(card: CardWriter, event: e.Unaffected) -> None:
    already = {who.id for who in event.already}
    for who in event.spared:
        card.notes(AbilitySummary).reached.add(who.id)
        card.befalls(who, "is already under it" if who.id in already else "is beyond its power")


@tells(e.AmountRolled)
def _amount_rolled(card: CardWriter, event: e.AmountRolled) -> None:
    ability, full = event.ability, max(0, event.roll.total)
    label = "Healing" if ability.healing else "Missile" if ability.missiles else "Damage"
    card.detail(label, rolls.amount(event.user, event.roll, (), full))
    rolls.note_amount(card, label.lower(), event.user, event.roll, full)
    if ability.damage_type:
        card.extend_line(f" {ability.damage_type}")
    if ability.damage == OWN_HP:
        card.extend_line(secret(event.user, " (its hit points)"))
    if ability.halves:
        card.extend_line(f", or {full // 2} on a save")


@tells(e.Affected)
def _affected(card: CardWriter, event: e.Affected) -> None:
    summary, who = card.notes(AbilitySummary), event.who
    summary.targets[who.id] = who
    summary.reached.add(who.id)
    summary.worked |= bool(event.amount or event.gained)
    if summary.heals and event.amount and not card.experience(who).gains:
        card.befalls(who, "is healed" if who.hidden else "has no hit points to regain")


@tells(e.Cured)
def _cured(card: CardWriter, event: e.Cured) -> None:
    card.notes(AbilitySummary).worked = True
    for name in event.conditions:
        card.leaves(event.who, name, lost(name))


@tells(e.UseSpent)
def _use_spent(card: CardWriter, event: e.UseSpent) -> None:
    parts = [] if event.left is None else [f"{plural(event.left, 'use')} left"]
    if event.rounds:
        dice = " ".join(roll.text for roll in event.recharge if roll.faces)
        parts.append(f"ready in {plural(event.rounds, 'round')}" + (f": {dice}" if dice else ""))
    if parts:
        card.detail("", secret(event.who, f"{event.ability.name}: {', '.join(parts)}"))


@tells(e.SpellLost)
def _spell_lost(card: CardWriter, event: e.SpellLost) -> None:
    card.befalls(event.who, f"wastes a use of {event.ability.name}", Stage.UPSHOT)


@tells(e.RiderBegan)
def _rider_began(card: CardWriter, event: e.RiderBegan) -> None:
    ability = event.ability
    card.cite("abilities")
    card.cause = ability.name
    note = secret(event.user, f". {ability.note}") if ability.note else ""
    if ability.needs_ruling:
        card.say(f"The hit brings {ability.name}, for the GM to rule on.")
    card.detail("On a hit", ability.name, note)


@tells(e.AbilityEnded)
def _ended(card: CardWriter, event: e.AbilityEnded) -> None:
    summary, ability = card.notes(AbilitySummary), event.ability
    users, targets, deed = summary.users, list(summary.targets.values()), _verb(ability)
    if summary.kept and not targets:
        card.opening(users, f"holds back {ability.name}")
        card.tone = "miss"
        return
    if targets and [who.id for who in targets] != [who.id for who in users]:
        friendly = all(who.team == users[0].team for who in targets)
        deed += f" {'on' if friendly else 'at'} {group_name(targets, 3)}"
        if friendly and ability.kind == "potion":
            deed = f"gives {ability.name} to {group_name(targets, 3)}"
    if ability.note and ability.needs_ruling:
        card.say(secret(users[0], with_full_stop(ability.note)))
    elif ability.note:
        card.detail("", secret(users[0], ability.note))
    if ability.needs_ruling and not ability.save:
        card.opening(users, deed)
        return
    card.tone = "hit" if summary.worked else "miss"
    card.moment |= summary.worked and bool(ability.area and ability.damage)
    has_saves = card.notes(SaveLayout).result is not None
    missed = [who for who in targets if who.id not in summary.reached and not has_saves]
    if ability.attack and missed and len(missed) == len(targets):
        card.opening(users, deed, "misses")
        return
    if ability.attack:
        for who in missed:
            card.befalls(who, "is missed")
    card.opening(users, deed if summary.worked or has_saves else f"{deed}, to no effect")


@asks(e.OtherTarget)
def _other_target(prompt: e.OtherTarget) -> Wording:
    labels = {str(group[0].id): target_name(group) for group in prompt.groups}
    text = f"{prompt.ability.name} has no target now. Whom instead?"
    return Wording(text, labels | {"none": "Nobody: keep it"})


def _verb(ability: Ability) -> str:
    return f"{'casts' if ability.is_spell else 'uses'} {ability.name}"
