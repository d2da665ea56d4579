"""Abilities in words."""

from bot.core.narrate import rolls
from bot.core.narrate.saves import SaveLayout
from bot.core.narrate.writer import CardWriter, Wording, asks, secret, tells
from bot.core.state.abilities import OWN_HP
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Sketch
from bot.core.state.names import group_name, target_name, with_verb
from bot.core.systems.hit_points.abilities import events as e
from bot.core.systems.hit_points.abilities.use import CARRY_ON
from bot.core.words import listed, plural


class AbilitySummary:
    """What the headline says of an ability. The wording of its events fills it in."""

    def __init__(self) -> None:
        self.users: list[Combatant] = []
        self.targets: dict[int, Combatant] = {}
        self.worked = False
        """It has hurt, healed or changed somebody."""
        self.gained: dict[int, Combatant] = {}
        """Those who gained its effect."""
        self.amounts: dict[int, int] = {}
        self.kept = False


@tells(e.AbilityBegan)
def _began(card: CardWriter, event: e.AbilityBegan) -> None:
    card.cite("abilities")
    card.notes(AbilitySummary).users = list(event.users)
    verb = "casts" if event.ability.is_spell else "uses"
    card.headline = f"{with_verb(event.users, verb)} {event.ability.name}"


@tells(e.AbilityAimed)
def _aimed(card: CardWriter, event: e.AbilityAimed) -> None:
    summary = card.notes(AbilitySummary)
    # Where the later missiles go is known only as they land.
    aimed = event.targets[:1] if event.ability.missiles else event.targets
    summary.targets |= {who.id: who for who in aimed}
    if event.squares:
        card.draw(Sketch(area=tuple(event.squares)))
    if len(summary.users) > 1:
        card.line(event.user.name, f"at {group_name(event.targets)}")
    elif event.ability.area and event.ability.aim != "allies" and event.targets:
        card.line("Caught", group_name(event.targets, 20))


@tells(e.NoTargetLeft)
def _no_target_left(card: CardWriter, event: e.NoTargetLeft) -> None:
    card.notes(AbilitySummary).kept = True
    card.line(event.user.name, "has no target for it, and spends no use")


@tells(e.HeldBack)
def _held_back(card: CardWriter, event: e.HeldBack) -> None:
    card.notes(AbilitySummary).kept = True
    spared = f" to spare {group_name(event.allies, 3)}" if event.allies else ""
    text = f"holds it back{spared}, and spends no use"
    card.line(event.user.name, text, major=True)


@tells(e.HitDiceRolled)
def _hit_dice_rolled(card: CardWriter, event: e.HitDiceRolled) -> None:
    card.line("Hit Dice", rolls.amount(event.user, event.roll, (), event.roll.total))


@tells(e.Unaffected)
def _unaffected(card: CardWriter, event: e.Unaffected) -> None:
    card.line("Unaffected", group_name(event.spared, 20))


@tells(e.AmountRolled)
def _amount_rolled(card: CardWriter, event: e.AmountRolled) -> None:
    ability, full = event.ability, max(0, event.roll.total)
    label = "Healing" if ability.healing else "Missile" if ability.missiles else "Damage"
    card.line(label, rolls.amount(event.user, event.roll, (), full))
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
    summary.amounts[who.id] = summary.amounts.get(who.id, 0) + event.amount
    summary.worked |= bool(event.amount or event.gained)
    if event.gained and not summary.users:  # A rider, which the headline of its blow tells.
        card.blow.outcome = card.blow.outcome or f"is {event.gained}"
    if event.gained:
        summary.gained[who.id] = who


@tells(e.Cured)
def _cured(card: CardWriter, event: e.Cured) -> None:
    card.notes(AbilitySummary).worked = True
    card.line(event.who.name, f"is no longer {listed(event.conditions)}")


@tells(e.UseSpent)
def _use_spent(card: CardWriter, event: e.UseSpent) -> None:
    parts = [] if event.left is None else [f"{plural(event.left, 'use')} left"]
    if event.rounds:
        dice = " ".join(roll.text for roll in event.recharge if roll.faces)
        parts.append(f"ready in {plural(event.rounds, 'round')}" + (f": {dice}" if dice else ""))
    if parts:
        card.line("", secret(event.who, f"{event.ability.name}: {', '.join(parts)}"))


@tells(e.SpellLost)
def _spell_lost(card: CardWriter, event: e.SpellLost) -> None:
    card.line(event.who.name, f"loses {event.ability.name}")


@tells(e.RiderBegan)
def _rider_began(card: CardWriter, event: e.RiderBegan) -> None:
    ability = event.ability
    card.cite("abilities")
    note = secret(event.user, f". {ability.note}") if ability.note else ""
    ruling = ", for the GM to rule on" if ability.needs_ruling else ""
    card.line("On a hit", f"{ability.name}{ruling}", note)


@tells(e.AbilityEnded)
def _ended(card: CardWriter, event: e.AbilityEnded) -> None:
    summary, ability = card.notes(AbilitySummary), event.ability
    targets = list(summary.targets.values())
    if summary.kept and not targets:
        card.headline = f"{with_verb(summary.users, 'holds')} back {ability.name}"
        card.tone = "miss"
        return
    if targets and [who.id for who in targets] != [who.id for who in summary.users]:
        friendly = all(who.team == summary.users[0].team for who in targets)
        card.headline += f" {'on' if friendly else 'at'} {group_name(targets, 3)}"
    if ability.note:
        card.line("", secret(summary.users[0], ability.note))
    if ability.needs_ruling and not ability.save:
        return
    card.tone = "hit" if summary.worked else "miss"
    card.headline += _outcome(card, event, targets)
    if fallen := [who for who in targets if card.fate(who)]:
        card.headline += f". Down: {group_name(fallen, 3)}"
        card.tone = "grave"


def _outcome(card: CardWriter, event: e.AbilityEnded, targets: list[Combatant]) -> str:
    summary, ability, saves = card.notes(AbilitySummary), event.ability, card.notes(SaveLayout)
    amounts, words = summary.amounts.values(), ""
    if any(amounts):
        up_to = "up to " if len(set(amounts)) > 1 else ""
        words = f" for {sum(amounts)}" if ability.missiles else f" for {up_to}{max(amounts)}"
    if saves.result and len(summary.users) == 1:
        caught, failed = len(saves.result.caught), len(saves.result.failed)
        if caught > 1:
            words += f". {caught - failed} of {caught} save"
        elif not failed:
            words += f". {saves.result.caught[0].name} saves"
        elif not summary.worked:
            words += ", to no effect"
    elif not summary.worked:
        return ", and misses" if ability.attack and not summary.amounts else ", to no effect"
    if ability.effect and ability.aim in ("foes", "anyone") and summary.gained:
        victims = group_name(summary.gained.values(), 3)
        words += f". {ability.effect.name.capitalize()}: {victims}"
    return words


@asks(e.Ruling)
def _ruling(prompt: e.Ruling) -> Wording:
    text = f"what does {group_name(prompt.users, 2)}'s {prompt.what} do? Apply it, then carry on"
    return Wording(text, {CARRY_ON: "GM: carry on"})


@asks(e.OtherTarget)
def _other_target(prompt: e.OtherTarget) -> Wording:
    labels = {str(group[0].id): target_name(group) for group in prompt.groups}
    text = f"{prompt.ability.name} has no target now. Whom instead?"
    return Wording(text, labels | {"none": "Nobody: keep it"})
