"""What an ability does to those it is aimed at: attack rolls, saves, damage, healing, effects."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.effects.conditions import DEAD
from bot.core.effects.definitions import known_name
from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.reruns import opening_stats
from bot.core.fight.stats import Stats
from bot.core.resolve.attack_rolls import AttackTest, attack_test, roll_attack
from bot.core.resolve.blows import Blow, DamageBoost, Hit, Struck
from bot.core.resolve.damage import UNTYPED, Damage, deal
from bot.core.resolve.damage_dice import added_up, roll_damage_dice
from bot.core.resolve.effects import Affliction, apply_effect
from bot.core.resolve.healing import Healing, heal
from bot.core.resolve.saves import (
    GroupSaveEnded,
    Save,
    VictimBegan,
    roll_save,
    save_of,
    save_or_suffer,
)
from bot.core.rules.checks import NO_EDGE, Edge, SaveKind, modifiers
from bot.core.rules.weapons import Critical, Weapon
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.effects import EndingSave
from bot.core.systems.hit_points.abilities import events as e
from bot.core.systems.hit_points.abilities import figures
from bot.core.systems.hit_points.abilities.turning import Destroyed, within_budget

_MELEE = ("melee", "touch")


class RiderSaves:
    """How many riders have called for a save in this run. Each real die is asked for apart."""

    count = 0


def attack_against(user: Stats, ability: Ability, target: Stats) -> AttackTest:
    weapon = Weapon(
        name=ability.name,
        range=0 if ability.attack in _MELEE else ability.range or 1,
        spell=True,
        touch_attack=ability.attack in ("touch", "ranged touch"),
        own_critical=Critical(),
    )
    blow = Blow(user.who.id, ((target.who.id,),), weapon, guarded=False, ability=True)
    return attack_test(blow, user, target)


def save_against(user: Stats, ability: Ability, target: Stats) -> Save:
    assert ability.save
    bonus = modifiers((ability.save_bonus, ability.name))
    save = save_of(target, ability.save, figures.save_dc(user, ability), user, bonus)
    edge = Edge((ability.name,), ()) if ability.save_advantage else NO_EDGE
    return replace(save, magical=ability.is_spell, edge=edge)


def amount_label(ability: Ability) -> str:
    """The name in `rolled` of its damage or healing. A rider's is apart from its weapon's."""
    if ability.on_hit:
        return "rider"
    return "damage" if ability.damage else "healing"


class Casting:
    """One use of one ability by one combatant."""

    def __init__(self, fight: Fight, user: Stats, ability: Ability) -> None:
        if ability.turning:  # The game's own way counts, whichever game it was written for.
            ability = ability.but(save=None if fight.game.turning else SaveKind.WISDOM)
        self.fight, self.user, self.ability = fight, user, ability
        self.by_type: Sequence[tuple[str, int]] = ()
        """The types that its latest roll named."""
        self.hits: dict[int, Hit] = {}
        """By target, where it makes an attack roll."""
        self.boost: DamageBoost | None = None

    def affect(self, targets: Sequence[Combatant]) -> None:
        """They share one roll of damage or healing."""
        fight, ability = self.fight, self.ability
        targets = self._open_to_it(targets)
        if ability.attack:
            self.hits, self.boost = {}, None
            targets = [who for who in targets if self._hits(who, single=len(targets) == 1)]
        if not targets:
            return
        if ability.save:
            save_or_suffer(fight, targets, self._save, self._roll, self._suffer, ability.halves)
        else:
            amount = self._roll()
            for who in targets:
                fight.emit(VictimBegan(who, len(targets)))
                self._suffer(fight.stats(who.id), amount, True)
            fight.emit(GroupSaveEnded())
        for hit in self.hits.values():
            fight.emit(Struck(hit))

    def ride(self, target: Combatant) -> None:
        """As `affect`, in the middle of a blow."""
        fight, ability, failed = self.fight, self.ability, True
        if not self._open_to_it([target]):
            return
        if ability.save:
            saves = fight.notes(RiderSaves)
            saves.count += 1
            questions.ask_for_dice(fight, "save", [target], f"rider {saves.count}:")
            failed = not roll_save(fight, self._save(opening_stats(fight, target.id))).passed
        if failed or ability.halves:
            amount = self._roll()
            self._suffer(fight.stats(target.id), amount if failed else amount // 2, failed)

    def _open_to_it(self, targets: Sequence[Combatant]) -> Sequence[Combatant]:
        """The table is not told why the others are spared, since that may be a secret."""
        fight, ability = self.fight, self.ability
        taken = [who for who in targets if can_take_hold(ability, fight.stats(who.id))]
        destroyed: Sequence[Combatant] = ()
        if ability.hit_dice:
            taken = self._within_hit_dice(taken, ability.hit_dice)
        if ability.turning and fight.game.turning:
            fresh = [who for who in taken if not has_already(fight, ability, who)]
            level = figures.caster_level(self.user, ability)
            turned, destroyed = fight.game.turning(fight, self.user, level, fresh)
            taken = list(turned)
        if len(taken) == len(targets):
            return targets
        # In the order given, since the order of their Hit Dice may be a secret.
        ids, gone = {who.id for who in taken}, {who.id for who in destroyed}
        spared = [who for who in targets if who.id not in ids | gone]
        fight.emit(e.Unaffected(spared, [w for w in spared if has_already(fight, ability, w)]))
        for who in (each for each in targets if each.id in gone):
            fight.impose(who.id, DEAD)
            fight.emit(Destroyed(who))
            fight.emit(e.Affected(who, 0, DEAD))
        return [who for who in targets if who.id in ids]

    def _within_hit_dice(self, targets: Sequence[Combatant], budget: str) -> list[Combatant]:
        """It goes to the weakest first."""
        fight, dice = self.fight, figures.scaled(self.user, self.ability, budget)
        roll = fight.dice.roll("hd", dice, self.user.who.id)
        fight.emit(e.HitDiceRolled(self.user.who, roll))
        able_first = sorted(targets, key=lambda who: fight.stats(who.id).target_rank)
        weakest_first = sorted(able_first, key=lambda who: who.sheet.level)
        return within_budget([w for w in weakest_first if not self._is_wasted_on(w)], roll.total)

    def _is_wasted_on(self, who: Combatant) -> bool:
        spec = self.ability.only_effect
        if spec is None:
            return False
        affliction = Affliction(who.id, spec.but(name=_known(spec.name)), self.user.who.id)
        return has_already(self.fight, self.ability, who) or self.fight.propose(affliction).stopped

    def _hits(self, who: Combatant, single: bool) -> bool:
        fight, user, target = self.fight, self.user, opening_stats(self.fight, who.id)
        test = attack_against(user, self.ability, target)
        verdict, attack = roll_attack(fight, test, single=False)
        if verdict != "hit":
            return False
        self.hits[who.id] = Hit(test.blow, user, target, attack, single, damage=None)
        if single and self.ability.damage:
            self.boost = fight.propose(DamageBoost(test.blow, user, target, attack))
        return True

    def _ending_save(self) -> EndingSave | None:
        return later_save(self.fight, self.user, self.ability) if self.ability.save_ends else None

    def _save(self, target: Stats) -> Save:
        return save_against(self.user, self.ability, target)

    def _roll(self) -> int:
        dice = figures.amount(self.user, self.ability)
        if not dice:
            return 0
        hand, label = self.fight.dice.of(self.user.who.id), amount_label(self.ability)
        count = self.boost.rolls if self.boost else 1
        roll = added_up([roll_damage_dice(hand, label, dice, self.boost) for _ in range(count)])
        self.by_type = roll.by_type
        self.fight.emit(e.AmountRolled(self.user.who, self.ability, roll))
        return max(0, roll.total)

    def _suffer(self, target: Stats, amount: int, failed: bool) -> None:
        fight, ability, who = self.fight, self.ability, target.who.id
        if amount and ability.healing:
            heal(fight, Healing(who, amount))
        elif amount:
            damage = Damage(who, amount, ability.damage_type or UNTYPED, by_type=self.by_type)
            if who in self.hits:
                self.hits[who].damage = amount
            deal(fight, damage)
            amount = damage.amount + damage.on_temp_hp
        cured = [name for name in map(_known, ability.cures) if fight.get(who).effect(name)]
        if failed and cured:
            fight.lift(who, *cured)
            fight.emit(e.Cured(target.who, cured))
        gained = ""
        if failed and ability.effect and not fight.stats(who).out:
            spec = figures.effect_of(self.user, ability)
            effect = apply_effect(
                fight, who, spec, self.user.who.id, self._ending_save(), ability.concentration
            )
            gained = effect.name if effect else ""
        fight.emit(e.Affected(target.who, amount, gained))


def later_save(fight: Fight, user: Stats, ability: Ability) -> EndingSave | None:
    """Its save, as it is kept to be made again."""
    if ability.save is None:
        return None
    return EndingSave(
        kind=ability.save,
        dc=figures.save_dc(user, ability),
        magical=ability.is_spell,
        due=fight.after_rounds(1),
        worsens_to=ability.second_failure or "",
    )


def can_take_hold(ability: Ability, target: Stats) -> bool:
    """By its Hit Dice and type, which may be secrets, and by what is plain to see."""
    if ability.max_level is not None and target.sheet.level > ability.max_level:
        return False
    if ability.only and target.creature_type not in ability.only:
        return False
    return not is_plainly_proof(ability, target.who)


def is_plainly_proof(ability: Ability, who: Combatant) -> bool:
    too_large = ability.max_size is not None and who.sheet.size.above(ability.max_size) > 0
    return too_large or any(map(who.effect, ability.stopped_by))


def has_already(fight: Fight, ability: Ability, who: Combatant) -> bool:
    """All that it brings is an effect which is on them now."""
    spec = ability.only_effect
    return bool(spec and not spec.adds_up and fight.get(who.id).effect(_known(spec.name)))


def _known(name: str) -> str:
    return known_name(name) or name
