"""The referee's rules for `fifth`: the SRD 5.2, with the rulings of docs/rules/fifth.md."""

from typing import ClassVar

from tests.play.evening import sheets
from tests.play.evening.older_games import SICKENED, tired
from tests.play.evening.paper import ROUND, Check, Paper, modifier
from tests.play.evening.sheets import HELPLESS, SCORES

SPELL_ATTACK = 3 + 4
SPELL_DC = 8 + SPELL_ATTACK
UNCONSCIOUS = {"down", "dying", "stabilised", "asleep"}
BONUS_ACTIONS = ("healing word", "second wind")
TRAP_DC = 13


class Fifth(Paper):
    sheets = staticmethod(sheets.fifth)
    LEVELS: ClassVar = {
        **{"fire bolt": 0, "sacred flame": 0, "bless": 1, "healing word": 1, "guiding bolt": 1},
        **{"magic missile": 1, "sleep": 1, "hold person": 2, "haste": 3, "fireball": 3},
    }
    CURES = ("healing word", "second wind")
    UNDEAD_IGNORE: ClassVar = set()
    FIGURES: ClassVar = {
        "hasted": {"ac": 2},
        "fatigued": tired(1, 1, "strength", "dexterity"),
        "exhausted": {"attack": -2, "saves": -2, "checks": -2},
        "sickened": SICKENED,
    }
    modifier = staticmethod(modifier)

    def gather(self, foes):
        super().gather(foes)
        self.holds = {}
        """By caster: the effects that its concentration keeps up, and whom they are on."""
        self.repeats = {}
        """By victim and effect: the segment of the next save against it."""
        self.jolts = []
        """Each lot of damage in this action, and who took it."""
        self.bonus_taken, self.unconscious = set(), set()

    # The d20

    def d20(self, label, who, advantage, disadvantage):
        if advantage and disadvantage:
            self.happened.add("they cancel")
        if bool(advantage) == bool(disadvantage):
            return self.roll(label, who, 1, 20)
        self.happened.add("advantage" if advantage else "disadvantage")
        dice = self.roll(label, who, 1, 20), self.roll(label, who, 1, 20)
        return max(dice) if advantage else min(dice)

    def blessing(self, who):
        return self.roll("bless", who, 1, 4) if "blessed" in self.conditions(who) else 0

    def save(self, who, score, dc, spell=False, bonus=0):
        self.happened.add(f"a save of {score}")
        has = self.conditions(who)
        if score in ("strength", "dexterity") and has & {*HELPLESS, "stunned"}:
            self.happened.add("a save that fails unrolled")
            return Check(0, 0, dc, passed=False)
        advantage = spell and "magic resistance" in who.traits
        advantage = advantage or (score == "dexterity" and "hasted" in has)
        die = self.d20("save", who, advantage, score == "dexterity" and "restrained" in has)
        bonus += who.saves[score] + self.figure(who, "saves", score) + self.blessing(who)
        return self.check(die, bonus, dc, decisive=False)

    def resist_shove(self, who, target, bonus):
        proficiency = {"White Dragon": 3, "Ghoul": 2}.get(who.kind, 2 + (who.level - 1) // 4)
        dc = 8 + proficiency + modifier(who.score("strength"))
        return self.save(target, "strength", dc, bonus=bonus)

    def tumbles(self, who):
        if who.kind != "Thief" or not who.can_act or who.conditions & {"prone", "restrained"}:
            return False
        bonus = 10 + self.figure(who, "bodily", "checks")
        return self.check(self.roll("acrobatics", who, 1, 20), bonus, 15, decisive=False).passed

    def places_in_round(self, blocks):
        scores = []
        for place, (who, *_) in enumerate(blocks):
            bonus = modifier(who.score("dexterity")) + who.initiative
            bonus += self.figure(who, "bodily", "checks")
            hindered = "poisoned" in who.conditions or not who.can_act
            scores.append((self.d20("initiative", who, False, hindered) + bonus, bonus, -place))
        return [sum(other > score for other in scores) for score in scores]

    # Attacks

    def routine(self, who):
        if "hasted" in self.conditions(who):
            self.happened.add("an extra blow")
            return [*who.routine, who.routine[0]]
        return who.routine

    def _ally_beside(self, who, target):
        allies = [each for each in self.cast if each.is_hero == who.is_hero and each is not who]
        allies = [each for each in allies if self.opening.get(each, each).can_act]
        return any(each.kind == who.kind or target in each.latest_targets for each in allies)

    def roll_to_hit(self, who, swing, target, near=True):
        has, theirs = self.conditions(who), self.conditions(target)
        lying = theirs & {"prone", *UNCONSCIOUS}
        advantage = theirs & {*HELPLESS, "stunned", "restrained"} or (lying and near)
        if "pack tactics" in who.traits and self._ally_beside(who, target):
            advantage = True
        disadvantage = has & {"prone", "poisoned", "restrained"} or (lying and not near)
        die = self.d20("attack", who, advantage, disadvantage)
        self.may_sneak = not disadvantage and (advantage or self._ally_beside(who, target))
        bonus = swing.to_hit + self.figure(who, "attack") + self.blessing(who)
        attack = self.check(die, bonus, self.armour_class(target))
        critical = attack.passed and (die == 20 or bool(near and theirs & HELPLESS))
        if critical:
            self.happened.add("a critical")
        return attack, critical

    def roll_damage(self, who, swing, target, critical):
        times = 2 if critical else 1
        rolled = self.roll("damage", who, swing.dice * times, swing.sides)
        damage = max(1, rolled + swing.plus + self.figure(who, "damage"))
        if who.kind == "Thief" and self.may_sneak and not self.sneaked:
            self.happened.add("a sneak's blow")
            self.sneaked = True
            damage += self.roll("sneak", who, 4 * times, 6)
        damage = self._taken(target, damage, swing.type)
        if swing.extra:
            count, sides, kind = swing.extra
            damage += self._taken(target, self.roll("extra", who, count * times, sides), kind)
        return damage

    def _taken(self, who, damage, kind):
        if f"resist {kind}" in who.traits:
            self.happened.add("resistance")
            damage //= 2
        if f"vulnerable {kind}" in who.traits:
            self.happened.add("vulnerability")
            damage *= 2
        return 0 if kind == "poison" and "undead" in who.traits else damage

    def after_hit(self, who, target):
        if who.kind == "Wolf" and "prone" not in target.effects:
            self.give(target, "prone")

    # Dying and resting

    def hurt(self, who, damage, critical=False):
        super().hurt(who, damage, critical)
        if damage:
            self.jolts.append((who, damage))

    def lose_hp(self, who, damage, critical):
        if who.hp == 0:
            self.happened.add("damage at 0 hit points")
            who.death_saves += [False] * (2 if critical else 1)
        if damage - who.hp >= who.max_hp:
            who.state = {"dead"}
        self.set_hp(who, who.hp - damage)
        if who.is_hero:
            who.hp = max(0, who.hp)

    def state_of(self, who):
        if who.hp > 0:
            return set()
        if not who.is_hero or who.death_saves.count(False) >= 3:
            return {"dead"}
        return {"stabilised" if who.stable else "dying"}

    def go_on_dying(self, who):
        die = self.roll("dying", who, 1, 20)
        save = self.check(die, self.figure(who, "saves") + self.blessing(who), 10, decisive=False)
        if die == 20:
            self.heal(who, 1)
            return
        who.death_saves += [False, False] if die == 1 else [save.passed]
        if who.death_saves.count(True) == 3:
            who.stable, who.death_saves = True, []

    def spend_hit_dice(self, who):
        bonus = modifier(who.score("constitution"))
        average, healing = (who.hit_die + 1) // 2 + bonus, 0
        while who.spent.count("hit die") < who.level and who.hp + healing + average <= who.max_hp:
            self.happened.add("a hit die")
            who.spent.append("hit die")
            healing += max(1, self.roll("healing", who, 1, who.hit_die) + bonus)
        if healing:
            self.heal(who, healing)

    # Concentration and repeated saves

    def _concentrate(self, who, victims, effect, saves_again=False):
        self._let_go(who)
        for each in victims:
            self.give(each, effect, 10)
            if saves_again:
                self.repeats[each, effect] = self.now + ROUND
        self.holds[who] = ({effect, "asleep"} if effect == "drowsy" else {effect}), victims
        self.give(who, "concentrating", 10)
        self._tidy()

    def _let_go(self, who):
        effects, victims = self.holds.pop(who, ((), ()))
        who.effects.pop("concentrating", None)
        for each in victims:
            each.effects = {k: v for k, v in each.effects.items() if k not in effects}

    def _tidy(self):
        for who, (effects, victims) in list(self.holds.items()):
            held = any(effects & each.effects.keys() and not each.out for each in victims)
            if not (who.can_act and held):
                self._let_go(who)
        unconscious = {who for who in self.cast if who.conditions & UNCONSCIOUS}
        for who in self.unconscious - unconscious:
            if not who.out:
                self.happened.add("waking prone")
                self.give(who, "prone")
        self.unconscious = unconscious

    def settle(self):
        self._tidy()
        while self.jolts and not self.opening:  # On the wheel, once the whole segment has landed.
            who, damage = self.jolts.pop(0)
            if who in self.holds:
                self.happened.add("a save to concentrate")
                if not self.save(who, "constitution", min(30, max(10, damage // 2))).passed:
                    self.happened.add("concentration breaks")
                    self._let_go(who)
                    self._tidy()
        super().settle()

    def begin_segment(self):
        if self.wheel:
            self._save_again([key for key, due in self.repeats.items() if due <= self.now])
        self._tidy()

    def end_segment(self):
        if not self.wheel:
            self._save_again([key for key in self.repeats if key[0].up_at == self.now + ROUND])

    def _save_again(self, due):
        for who, effect in due:
            del self.repeats[who, effect]
            if effect not in who.effects or who.out:
                continue
            self.happened.add("saving again")
            if self.save(who, "wisdom", SPELL_DC, spell=True).passed:
                del who.effects[effect]
            elif effect == "drowsy":
                self.happened.add("asleep")
                who.effects["asleep"] = who.effects.pop("drowsy")
            else:
                self.repeats[who, effect] = self.now + ROUND
        self._tidy()

    # Slots and bonus actions

    def _upcast(self, who, name):
        if levels := self.slots(who, name)[0] - self.LEVELS[name]:
            self.happened.add("a higher slot")
        return levels

    def play(self, move):
        who = move.members[0]
        if move.what in BONUS_ACTIONS:
            self.happened.add("a bonus action")
            self.bonus_taken.add(who)
            self.use(who, move.what, move.targets)
            self.settle()
            self.go_on()
            return
        if self.wheel or move.what not in ("stand up", "pick it up"):
            self.bonus_taken.discard(who)
        super().play(move)

    # Abilities

    def healing_word(self, who, targets):
        dice = 2 + 2 * self._upcast(who, "healing word")
        self.cure(targets[0], self.roll("healing", who, dice, 4) + 4)

    def second_wind(self, who, targets):
        self.cure(who, self.roll("healing", who, 1, 10) + who.level)

    def bless(self, who, party):
        self._concentrate(who, party, "blessed")

    def haste(self, who, targets):
        self._concentrate(who, targets, "hasted")

    def hold_person(self, who, orcs):
        orcs = sorted(orcs, key=lambda each: not each.can_act)
        caught = orcs[: 1 + self._upcast(who, "hold person")]
        failed = [each for each in caught if not self.save(each, "wisdom", SPELL_DC, True).passed]
        self._concentrate(who, failed, "held", saves_again=True)

    def sleep(self, who, caught):
        failed = [each for each in caught if not self.save(each, "wisdom", SPELL_DC, True).passed]
        self._concentrate(who, failed, "drowsy", saves_again=True)

    def _bolt(self, who, targets, dice, sides, kind):
        target, swing = self.one_of(targets), sheets.Swing(SPELL_ATTACK, dice, sides)
        attack, critical = self.roll_to_hit(who, swing, target, near=False)
        if attack.passed:
            damage = self.roll("damage", who, dice * (2 if critical else 1), sides)
            self.hurt(target, self._taken(target, damage, kind), critical)

    def fire_bolt(self, who, targets):
        self._bolt(who, targets, 2, 10, "fire")

    def guiding_bolt(self, who, targets):
        self._bolt(who, targets, 4 + self._upcast(who, "guiding bolt"), 6, "radiant")

    def sacred_flame(self, who, targets):
        target = self.one_of(targets)
        if not self.save(target, "dexterity", SPELL_DC, spell=True).passed:
            self.hurt(target, self.roll("damage", who, 2, 8))

    def magic_missile(self, who, targets):
        for _ in range(3 + self._upcast(who, "magic missile")):
            if left := [each for each in targets if not each.beaten]:
                self.hurt(self.one_of(left), self.roll("damage", who, 1, 4) + 1)

    def _blast(self, caught, score, dc, full, kind, spell=False):
        saved = [self.save(each, score, dc, spell).passed for each in caught]
        for who, passed in zip(caught, saved, strict=True):
            evades = score == "dexterity" and "evasion" in who.traits and who.can_act
            damage = (full, full // 2, 0)[passed + evades]
            self.hurt(who, self._taken(who, damage, kind))

    def fireball(self, who, caught):
        full = self.roll("damage", who, 8 + self._upcast(who, "fireball"), 6)
        self._blast(caught, "dexterity", SPELL_DC, full, "fire", spell=True)

    def _recharge(self, who):
        who.recharged_at = self.now + ROUND
        while self.roll("recharge", who, 1, 6) < 5:
            who.recharged_at += ROUND

    def breath(self, who, caught):
        self._blast(caught, "constitution", 15, self.roll("damage", who, 9, 8), "cold")
        self._recharge(who)

    def webbing(self, who, targets):
        if not self.save(targets[0], "dexterity", 13).passed:
            self.give(targets[0], "restrained")
        self._recharge(who)

    def spring_trap(self, caught, score):
        """The GM's `/save`, for 2d6 or half."""
        assert score in SCORES
        self._blast(caught, score, TRAP_DC, self.roll("damage", None, 2, 6), "")
        self.settle()
        self.go_on()
