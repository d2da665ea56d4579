"""The one way that a blow is resolved: the swing, the attack roll, the damage roll and the hit."""

from collections.abc import Callable, Collection, Sequence

from bot.core.dice import Roll
from bot.core.fight.fight import Fight
from bot.core.fight.reruns import pinned_stats, pinned_targets
from bot.core.fight.stats import Stats
from bot.core.resolve import blows as b
from bot.core.resolve.attack_rolls import attack_test, roll_attack
from bot.core.resolve.blows import Blow, DamageFormula, Hit, Verdict
from bot.core.resolve.damage import WEAPON, Damage, deal
from bot.core.resolve.damage_dice import roll_damage_dice
from bot.core.resolve.defences import shares
from bot.core.resolve.effects import end_effects
from bot.core.resolve.pursuit import Driven
from bot.core.rules.checks import modifiers, total
from bot.core.rules.damage_types import DamageType


def ready(fight: Fight, blows: Sequence[Blow], formal: bool = False) -> None:
    """Let the rule sets ask whatever they must before any die is rolled."""
    fight.propose(b.Volley([(blow, standing_targets(fight, blow)) for blow in blows], formal))


def strike(fight: Fight, blows: Sequence[Blow]) -> int:
    """Resolve blows that have been through `ready`. Returns how many found a target."""
    granted_by = [blow.granted_by for blow in blows if blow.granted_by]
    fight.emit(b.VolleyBegan(len(blows), sum(len(blow.targets) for blow in blows), granted_by))
    made, driven = 0, Driven(fight)
    for number, blow in enumerate(blows, 1):
        chosen = standing_targets(fight, blow)
        if gone := driven.out_of_reach(blow, chosen):
            chosen = standing_targets(fight, blow, gone)
        if targets := pinned_targets(fight, chosen):
            foes = [*map(fight.get, targets)]
            fight.emit(b.BlowBegan(number, fight.get(blow.attacker), foes, blow))
            first_event = len(fight.events)
            Attempt(fight, blow).resolve(targets)
            if number < len(blows):
                driven.note(blow.attacker, fight.events[first_event:])
            made += 1
    fight.emit(b.VolleyEnded())
    return made


def volley(fight: Fight, blows: Sequence[Blow]) -> int:
    ready(fight, blows)
    return strike(fight, blows)


def standing_targets(fight: Fight, blow: Blow, gone: Collection[int] = ()) -> list[int]:
    """Someone named alone is struck even when down, unless this very action downed them."""
    chosen: list[int] = []
    for candidates in blow.targets:
        left = [who for who in candidates if who not in chosen and who not in gone]
        who = next((who for who in left if fight.stats(who).can_act), None)
        who = who or next((who for who in left if not fight.stats(who).out), None)
        who = who or next((who for who in left if not fight.stats(who).beaten), None)
        if who is None and len(candidates) == 1 and left and _was_out(fight, left[0]):
            who = left[0]
        if who:
            chosen.append(who)
    return chosen


def _was_out(fight: Fight, who: int) -> bool:
    return (fight.touched.get(who) or fight.stats(who)).out


def damage_formula(attacker: Stats, blow: Blow) -> DamageFormula | None:
    """None for a stand-in whose damage was left out."""
    weapon = blow.weapon
    if blow.damage:
        return attacker.ask(DamageFormula(blow, attacker, blow.damage, (), blow.extra_damage))
    if attacker.who.stand_in:
        return None
    strength = () if weapon.complete else modifiers(attacker.game.damage_bonus(attacker, weapon))
    effects = (
        attacker.bonuses("damage", "melee_damage") if weapon.melee else attacker.bonuses("damage")
    )
    others = effects + blow.extra_damage
    return attacker.ask(DamageFormula(blow, attacker, weapon.damage, strength, others))


def land(fight: Fight, hit: Hit) -> None:
    """Deal a hit's damage, and let on-hit rules react."""
    if fight.propose(hit).intercepted:
        return
    harmless = False
    if hit.damage is not None:
        damage = Damage(hit.target.who.id, hit.damage, WEAPON, hit)
        deal(fight, damage)
        harmless = hit.damage > 0 and not (damage.amount or damage.on_temp_hp or damage.absorbed)
    fight.emit(b.Struck(hit, harmless))


class Attempt:
    """One attack roll and one damage roll, against one target or several."""

    def __init__(self, fight: Fight, blow: Blow) -> None:
        self.fight, self.blow = fight, blow
        self.attacker = pinned_stats(fight, blow.attacker)
        self.dice: list[Roll] = []
        self.damage: int | None = None
        self.extra: dict[DamageType, int] = {}
        self.single = not blow.area

    def resolve(self, ids: list[int]) -> None:
        fight = self.fight
        targets = [pinned_stats(fight, who) for who in ids]
        self.single = self.single and len(targets) == 1
        swing = fight.propose(b.Swing(self.blow, self.attacker, targets, set()))
        for target in targets:
            if target.who.id in swing.parried:
                self._parried_by(target)
            verdict = "guarded" if target.who.id in swing.stopped else self._against(target)
            fight.emit(b.BlowResolved(self.blow, self.attacker, target, verdict, self.damage))
        if self.attacker.who.effects:
            end_effects(fight, self.blow.attacker, "attacks")

    def _parried_by(self, target: Stats) -> None:
        if self.fight.propose(b.Parry(self.blow, self.attacker, target)).forceful:
            damage = self.roll_damage() or 0
            self.fight.emit(b.Deflected(self.blow, self.attacker, target, damage, self.extra))

    def _against(self, target: Stats) -> Verdict:
        fight, blow = self.fight, self.blow
        verdict: Verdict
        if blow.given:
            verdict, attack = blow.given, None
        else:
            test = attack_test(blow, self.attacker, target)
            verdict, attack = roll_attack(fight, test, self.single, self.dice)
        boost = None
        if verdict == "hit" and self.single:
            boost = fight.propose(b.DamageBoost(blow, self.attacker, target, attack))
        damage = None if verdict == "miss" else self.roll_damage(boost)
        if verdict == "deflected":
            fight.emit(b.Deflected(blow, self.attacker, target, damage or 0, self.extra))
        elif verdict == "hit":
            hit = Hit(blow, self.attacker, target, attack, self.single, damage, self.extra)
            land(fight, hit)
            verdict = "miss" if hit.intercepted else verdict
        return verdict

    def roll_damage(self, boost: b.DamageBoost | None = None) -> int | None:
        """It is rolled once, however many it hits."""
        formula = damage_formula(self.attacker, self.blow) if self.damage is None else None
        if formula and formula.fixed is not None:
            self.damage = formula.fixed
        elif formula:
            multiplier = boost.multiplier if boost else 1
            own = [self._roll_own(formula, boost) for _ in range(boost.rolls if boost else 1)]
            extra = self._roll_extra(boost)
            single_roll = len(own) == multiplier == 1 and not extra
            self.damage = own[0] if single_roll else self._add_up(own, multiplier, extra)
        return self.damage

    def _roll_own(self, formula: DamageFormula, boost: b.DamageBoost | None) -> int:
        hand, multiplier = (
            self.fight.dice.of(self.attacker.who.id),
            boost.multiplier if boost else 1,
        )
        roll = roll_damage_dice(hand, "damage", formula.dice, boost)
        amount = formula.dealt(roll.total)
        self.fight.emit(b.DamageRolled(formula, roll, amount))
        if roll.by_type:
            # Modifiers go to the first type, as a number in the roll does.
            (first, part), *others = roll.by_type
            by_type = ((first, part + total(formula.modifiers)), *others)
            self._note_types({t: n * multiplier for t, n in shares(by_type, amount).items()})
        return amount

    def _note_types(self, amounts: dict[DamageType, int]) -> None:
        for kind, amount in amounts.items():
            if kind is not self.blow.weapon.damage_type:
                self.extra[kind] = self.extra.get(kind, 0) + amount

    def _roll_extra(self, boost: b.DamageBoost | None) -> list[b.ExtraRolled]:
        """The dice that are never multiplied. Typed damage takes the place of the weapon's."""
        fight, who, blow, rolled = self.fight, self.attacker.who, self.blow, []
        for each in () if blow.damage or blow.area else blow.weapon.extra:
            roll = roll_damage_dice(fight.dice.of(who.id), "extra", each.dice, boost)
            rolled.append(b.ExtraRolled(who, roll, each.type))
        if boost and boost.sneak_dice:
            roll = roll_damage_dice(fight.dice.of(who.id), "sneak", boost.sneak_dice, boost)
            rolled.append(b.ExtraRolled(who, roll, None, sneak=True))
        for event in rolled:
            fight.emit(event)
        return rolled

    def _add_up(self, own: list[int], multiplier: int, extra: list[b.ExtraRolled]) -> int:
        amounts = [max(0, each.roll.total) for each in extra]
        by_type: dict[DamageType | None, list[int]] = {None: [each * multiplier for each in own]}
        for each, amount in zip(extra, amounts, strict=True):
            kind = None if each.type is self.blow.weapon.damage_type else each.type
            by_type.setdefault(kind, []).append(amount)
        # Where its own roll names types, the rules look at the parts of that roll again.
        add_up: Callable[[list[int]], int] = sum if self.extra else self.fight.dice.add_up
        sums = {kind: add_up(parts) for kind, parts in by_type.items()}
        self._note_types({kind: amount for kind, amount in sums.items() if kind})
        damage = sum(sums.values())
        self.fight.emit(b.DamageTotalled(own, multiplier, amounts, damage))
        return damage
