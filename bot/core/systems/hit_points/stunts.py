"""Playing out the GM's ruling: its check, save or attack, and what follows."""

from collections import ChainMap
from collections.abc import Sequence

from bot.core.dice import Roll
from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import BLOW_LABELS, Event
from bot.core.fight.reruns import opening_stats
from bot.core.fight.stats import Stats
from bot.core.narrate import rolls
from bot.core.narrate.writer import CardWriter, tells
from bot.core.resolve.attack_rolls import attack_test, roll_attack
from bot.core.resolve.blows import Blow
from bot.core.resolve.d20_tests import roll_check
from bot.core.resolve.damage import UNTYPED, Damage, deal
from bot.core.resolve.effects import end_effects
from bot.core.resolve.rulings import Ruled, apply_consequences, ask_for_ruling, targets_of
from bot.core.resolve.saves import GroupSaveBegan, VictimBegan, roll_save, save_of
from bot.core.rules.checks import Check, SaveKind
from bot.core.rules.weapons import Weapon
from bot.core.state.combatant import Combatant
from bot.core.state.rulings import Ruling

RULING_LABELS = ChainMap[str, str | None]({"rounds": None}, BLOW_LABELS)
ANY_RANGE = 10_000


class StuntChecked(Event):
    who: Combatant
    score: str
    check: Check


class StuntMissed(Event):
    """Those whom an attack missed, where it hit others."""

    missed: Sequence[Combatant]


class StuntDamageRolled(Event):
    roll: Roll


def play_ruling(fight: Fight, actor: Combatant, aimed_at: Sequence[Combatant] = ()) -> None:
    """Wait for the GM's ruling, and play it. Of a unit, one member rolls for all."""
    ruling = ask_for_ruling(fight, aimed_at)
    targets, me = targets_of(fight, ruling), opening_stats(fight, actor.id)
    victims, worked = targets, True
    if ruling.roll == "check":
        worked = _passes_check(fight, ruling, me)
        victims = targets if worked else []
    elif ruling.roll:
        if ruling.roll == "attack":
            victims = _those_hit(fight, ruling, me, targets)
        else:
            victims = _those_failing(fight, ruling, targets)
        worked = bool(victims)
    fight.emit(Ruled(ruling, worked))
    if ruling.has_consequences and any(who.team != actor.team for who in targets):
        end_effects(fight, actor.id, "attacks")
    hurt = targets if ruling.roll == "save" and ruling.halves else victims
    if ruling.damage and hurt:
        _deal_damage(fight, ruling.damage, hurt, in_full={who.id for who in victims})
    apply_consequences(fight, ruling, actor, victims)


def _passes_check(fight: Fight, ruling: Ruling, me: Stats) -> bool:
    score = ruling.rolled_with
    effects = me.exertion if score in ("strength", "dexterity") else me.bonuses("checks")
    questions.ask_for_dice(fight, "check", [me.who])
    terms = me.given_or_score(None, "", score) + effects
    check = roll_check(fight, me, "check", score, terms, ruling.needs or 0)
    fight.emit(StuntChecked(me.who, score, check))
    return check.passed


def _those_hit(
    fight: Fight, ruling: Ruling, me: Stats, targets: list[Combatant]
) -> list[Combatant]:
    """One die serves for all of them. The GM has judged that they are in reach."""
    how = ruling.rolled_with
    reach = ANY_RANGE if how == "ranged" else 0
    weapon = Weapon(name="stunt", range=reach, touch_attack=how == "touch")
    questions.ask_for_dice(fight, "attack", [me.who])
    die: list[Roll] = []
    hit = []
    for who in targets:
        blow = Blow(me.who.id, ((who.id,),), weapon, guarded=False, ability=True)
        test = attack_test(blow, me, opening_stats(fight, who.id))
        if roll_attack(fight, test, len(targets) == 1, die)[0] == "hit":
            hit.append(who)
    if hit:
        fight.emit(StuntMissed([who for who in targets if who not in hit]))
    return hit


def _those_failing(fight: Fight, ruling: Ruling, targets: list[Combatant]) -> list[Combatant]:
    kind, dc = SaveKind(ruling.rolled_with), ruling.needs or 0
    fight.emit(GroupSaveBegan(targets))
    questions.ask_for_dice(fight, "save", targets)
    saves = (save_of(opening_stats(fight, who.id), kind, dc, None) for who in targets)
    return [save.who for save in saves if not roll_save(fight, save).passed]


def _deal_damage(fight: Fight, dice: str, hurt: list[Combatant], in_full: set[int]) -> None:
    roll = fight.dice.roll("damage", dice)
    fight.emit(StuntDamageRolled(roll))
    for who in hurt:
        fight.emit(VictimBegan(who, len(hurt)))
        amount = roll.total if who.id in in_full else roll.total // 2
        if amount > 0:
            deal(fight, Damage(who.id, amount, UNTYPED, by_type=roll.by_type))


@tells(StuntChecked)
def _stunt_checked(card: CardWriter, event: StuntChecked) -> None:
    name, check = f"{event.score.capitalize()} check", event.check
    verdict = "success" if check.passed else "fails"
    card.detail(name, *rolls.against(event.who, check, None, str(check.target), verdict))
    rolls.note_check(card, name, event.who, check, None)


@tells(StuntMissed)
def _stunt_missed(card: CardWriter, event: StuntMissed) -> None:
    for who in event.missed:
        card.befalls(who, "is missed")


@tells(StuntDamageRolled)
def _stunt_damage_rolled(card: CardWriter, event: StuntDamageRolled) -> None:
    if event.roll.faces:
        sums = f"{event.roll.text} = {max(0, event.roll.total)}"
        card.detail("Damage", sums)
        card.dice(f"damage {sums}")
