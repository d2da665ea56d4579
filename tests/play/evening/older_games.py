"""The referee's rules for `classic` and `d20`."""

from typing import ClassVar

from tests.play.evening import sheets
from tests.play.evening.paper import ROUND, Paper, modifier
from tests.play.evening.sheets import HELPLESS

LEVEL = 7
CASTING = 4
"""On d20: the cleric's Wisdom and the wizard's Intelligence are both 18."""
SPELL_LEVELS = {"bless": 1, "cure light wounds": 1, "magic missile": 1, "sleep": 1, "shield": 1}
SPELL_LEVELS |= {"hold person": 2, "haste": 3, "fireball": 3}
SICKENED = {"attack": -2, "damage": -2, "saves": -2, "checks": -2}


def tired(steps, strength, *figures):
    """`bodily` is for checks of Strength and Dexterity."""
    return dict.fromkeys(("attack", "ac", "bodily", *figures), -steps) | {
        "strength score": -strength
    }


class OlderGame(Paper):
    CURES = ("cure light wounds",)
    UNDEAD_IGNORE: ClassVar = {"sickened", "nauseated"}

    def lose_hp(self, who, damage, critical):
        self.set_hp(who, who.hp - damage)

    def after_hit(self, who, target):
        if who.kind == "Ghoul" and "paralysed" not in target.effects:
            self.paralyse(who, target)

    def throw_missiles(self, who, targets, count, sides):
        for _ in range(count):
            if left := [each for each in targets if not each.beaten]:
                self.hurt(self.one_of(left), self.roll("damage", who, 1, sides) + 1)

    def blast(self, caught, saved, full, fire=False):
        for who, passed in zip(caught, saved, strict=True):
            damage = full // 2 if passed else full
            if passed and "evasion" in who.traits and self.opening.get(who, who).can_act:
                damage = 0
            if fire and "vulnerable fire" in who.traits:
                damage = damage * 3 // 2
            who.burnt = who.burnt or fire
            self.hurt(who, damage)

    def give_all(self, everyone, effect, rounds):
        for who in everyone:
            self.give(who, effect, rounds)


class Classic(OlderGame):
    sheets = staticmethod(sheets.classic)
    LEVELS = SPELL_LEVELS | {"bless": 2}
    REGENERATION = 3
    FIGURES: ClassVar = {
        "blessed": {"attack": 1, "damage": 1},
        "shield": {"ac": 5},
        "prone": {"attack": -4, "ac": -4},
        "stunned": {"ac": -2},
        "fatigued": tired(1, 1),
        "exhausted": tired(3, 3),
        "sickened": SICKENED,
    }

    def modifier(self, score):
        if score > 18:
            return modifier(score)
        return sum(score >= step for step in (4, 6, 9, 13, 16, 18)) - 3

    def slots(self, who, name):
        return [level for level in super().slots(who, name) if level == self.LEVELS[name]]

    def places_in_round(self, blocks):
        heroes, foes = (
            self.roll("initiative", next(who for who in self.cast if who.is_hero == side), 1, 6)
            for side in (True, False)
        )
        return [0 if block[0].is_hero == (heroes >= foes) else 1 for block in blocks]

    def end_round(self):
        if not (self.wheel or self.decided):
            places = self.places_in_round([[who] for who in self.cast])
            for who, place in zip(self.cast, places, strict=True):
                who.up_at = self.now + place
        super().end_round()

    def state_of(self, who):
        if who.hp > 0:
            return set()
        return {"down"} if who.kind == "Troll" and who.hp > -10 and not who.burnt else {"dead"}

    def routine(self, who):
        if "hasted" in self.conditions(who):
            self.happened.add("an extra blow")
            return who.routine * 2
        return who.routine

    def roll_to_hit(self, who, swing, target):
        if self.conditions(target) & HELPLESS:
            return None, False
        bonus = swing.to_hit + self.figure(who, "attack")
        return self.check(self.roll("attack", who, 1, 20), bonus, self.armour_class(target)), False

    def roll_damage(self, who, swing, target, critical):
        rolled = self.roll("damage", who, swing.dice, swing.sides)
        damage = max(1, rolled + swing.plus + self.figure(who, "damage"))
        if who.kind == "Thief" and not self.opening.get(target, target).can_act:
            self.happened.add("a sneak's blow")
            return damage * 2
        return damage

    def save(self, who, kind, bonus=0):
        bonus += self.figure(who, "saves")
        return self.check(self.roll("save", who, 1, 20), bonus, who.saves[kind])

    def resist_shove(self, who, target, bonus):
        return self.save(target, "paralysis", bonus)

    def tumbles(self, who):
        return False

    def paralyse(self, ghoul, who):
        if not self.save(who, "paralysis").passed:
            self.give(who, "paralysed", self.roll("rounds", ghoul, 2, 4) * 60)

    def cure_light_wounds(self, who, targets):
        self.cure(targets[0], self.roll("healing", who, 1, 6) + 1)
        targets[0].effects.pop("paralysed", None)

    def bless(self, who, party):
        self.give_all(party, "blessed", 360)

    def haste(self, who, party):
        self.give_all(party, "hasted", 180)

    def shield(self, who, targets):
        self.give(who, "shield", 120)

    def hold_person(self, who, orcs):
        orc = self.one_of(orcs)
        if not self.save(orc, "spells", -2).passed:
            self.give(orc, "held", 540)

    def sleep(self, who, orcs):
        taken = sorted(orcs, key=lambda each: not each.can_act)[: self.roll("hd", who, 2, 8)]
        for orc in (each for each in orcs if each in taken):
            self.give(orc, "asleep", self.roll("rounds", who, 4, 4) * 60)

    def magic_missile(self, who, targets):
        self.throw_missiles(who, targets, 3, 6)

    def fireball(self, who, caught):
        saved = [self.save(each, "spells").passed for each in caught]
        self.blast(caught, saved, self.roll("damage", who, LEVEL, 6), fire=True)

    def breath(self, who, caught):
        saved = [self.save(each, "breath").passed for each in caught]
        self.blast(caught, saved, self.opening.get(who, who).hp)
        who.recharged_at = self.now + ROUND


class D20(OlderGame):
    sheets = staticmethod(sheets.d20)
    LEVELS = SPELL_LEVELS
    REGENERATION = 5
    FIGURES: ClassVar = {
        "blessed": {"attack": 1},
        "hasted": {"attack": 1, "ac": 1, "reflex": 1},
        "shield": {"ac": 4},
        "prone": {"attack": -4, "ac": -4},
        "stunned": {"ac": -2},
        "fatigued": tired(1, 2, "damage", "reflex"),
        "exhausted": tired(3, 6, "damage", "reflex"),
        "sickened": SICKENED,
    }
    modifier = staticmethod(modifier)

    def places_in_round(self, blocks):
        bonuses = [modifier(block[0].score("dexterity")) for block in blocks]
        bonuses = [
            bonus + self.figure(block[0], "bodily", "checks")
            for bonus, block in zip(bonuses, blocks, strict=True)
        ]
        scores = [
            (self.roll("initiative", block[0], 1, 20) + bonus, bonus, -place)
            for place, (bonus, block) in enumerate(zip(bonuses, blocks, strict=True))
        ]
        return [sum(other > score for other in scores) for score in scores]

    def state_of(self, who):
        if who.hp > 0:
            return set()
        if who.hp <= -10:
            return {"dead"}
        if not who.is_hero:
            return {"down"}
        return {"disabled" if who.hp == 0 else "stabilised" if who.stable else "dying"}

    def go_on_dying(self, who):
        if self.roll("dying", who, 1, 100) <= 10:
            who.stable = True
        else:
            self.set_hp(who, who.hp - 1)

    def strain(self, who, began_with):
        if "disabled" in began_with:
            self.hurt(who, 1)

    def routine(self, who):
        if "hasted" in self.conditions(who):
            self.happened.add("an extra blow")
            return [*who.routine, who.routine[0]]
        return who.routine

    def armour_class(self, who):
        has, ac = self.conditions(who), super().armour_class(who)
        dexterity = modifier(who.score("dexterity"))
        dodge = 1 if "hasted" in has else 0
        if has & HELPLESS:
            return ac - dodge - dexterity + modifier(0) - 4
        return ac - dodge - max(0, dexterity) if "stunned" in has else ac

    def roll_to_hit(self, who, swing, target):
        bonus, ac = swing.to_hit + self.figure(who, "attack"), self.armour_class(target)
        attack = self.check(self.roll("attack", who, 1, 20), bonus, ac)
        threat = attack.passed and attack.die >= swing.threat and "undead" not in target.traits
        if threat and self.check(self.roll("confirm", who, 1, 20), bonus, ac).passed:
            self.happened.add("a critical")
            return attack, True
        return attack, False

    def roll_damage(self, who, swing, target, critical):
        plus = swing.plus + self.figure(who, "damage")
        rolls = [self.roll("damage", who, swing.dice, swing.sides) for _ in range(1 + critical)]
        damage = sum(max(1, rolled + plus) for rolled in rolls)
        off_guard = not self.opening.get(target, target).can_act
        if who.kind == "Thief" and off_guard and "undead" not in target.traits:
            self.happened.add("a sneak's blow")
            return damage + self.roll("sneak", who, 4, 6)
        return damage

    def save(self, who, kind, dc, bonus=0):
        bonus += who.saves[kind] + self.figure(who, "saves", kind)
        if kind == "reflex" and self.conditions(who) & HELPLESS:
            bonus += modifier(0) - modifier(who.score("dexterity"))
        return self.check(self.roll("save", who, 1, 20), bonus, dc)

    def resist_shove(self, who, target, bonus):
        dc = 10 + who.level // 2 + modifier(who.score("strength"))
        return self.save(target, "fortitude", dc, bonus)

    def tumbles(self, who):
        if who.kind != "Thief" or not who.can_act or who.conditions & {"prone", "restrained"}:
            return False
        bonus = 14 + self.figure(who, "bodily", "checks")
        return self.check(self.roll("acrobatics", who, 1, 20), bonus, 15, decisive=False).passed

    def paralyse(self, ghoul, who):
        if not self.save(who, "fortitude", 12).passed:
            self.give(who, "paralysed", self.roll("rounds", ghoul, 1, 4) + 1)

    def cure_light_wounds(self, who, targets):
        self.cure(targets[0], self.roll("healing", who, 1, 8) + min(LEVEL, 5))

    def bless(self, who, party):
        self.give_all(party, "blessed", 10 * LEVEL)

    def haste(self, who, party):
        self.give_all(party, "hasted", LEVEL)

    def shield(self, who, targets):
        self.give(who, "shield", 10 * LEVEL)

    def hold_person(self, who, orcs):
        orc = self.one_of(orcs)
        if not self.save(orc, "will", 10 + 2 + CASTING).passed:
            self.give(orc, "held", LEVEL)

    def sleep(self, who, orcs):
        for orc in sorted(orcs, key=lambda each: not each.can_act)[:4]:
            if not self.save(orc, "will", 10 + 1 + CASTING).passed:
                self.give(orc, "asleep", 10 * LEVEL)

    def magic_missile(self, who, targets):
        self.throw_missiles(who, targets, 4, 4)

    def fireball(self, who, caught):
        saved = [self.save(each, "reflex", 10 + 3 + CASTING).passed for each in caught]
        self.blast(caught, saved, self.roll("damage", who, LEVEL, 6), fire=True)

    def breath(self, who, caught):
        saved = [self.save(each, "reflex", 16).passed for each in caught]
        self.blast(caught, saved, self.roll("damage", who, 3, 6))
        who.recharged_at = self.now + self.roll("recharge", who, 1, 4) * ROUND
