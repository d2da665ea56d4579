"""The evening as a referee would run it on paper. It imports nothing from the bot.

It plays the base game and the wheel, as docs/rules/basics.md and initiative.md state them.
"""

import random
from collections import Counter
from copy import deepcopy
from math import inf
from typing import NamedTuple

from tests.play.evening import sheets
from tests.play.evening.sheets import FALLEN, HELPLESS

ROUND = 10
LEVEL = 7
CASTING = 4
"""On d20: the cleric's Wisdom and the wizard's Intelligence are both 18."""
SPELL_LEVELS = {"hold person": 2, "haste": 3, "fireball": 3}


class Dice:
    """A seeded run of faces for each size of die. The bot gets its own copy."""

    def __init__(self, seed):
        self.seed, self.runs, self.thrown = seed, {}, Counter()

    def __call__(self, sides):
        self.thrown[sides] += 1
        run = self.runs.setdefault(sides, random.Random(f"{self.seed} {sides}"))
        return 1 + int(run.random() * sides)


class Move(NamedTuple):
    members: list
    what: str
    """`attack`, or an ability."""
    targets: list


class Paper:
    def __init__(self, base, wheel, dice, foes):
        self.d20, self.wheel, self.dice = base == "d20", wheel, dice
        self.cast = []
        for sheet in sheets.d20() if self.d20 else sheets.classic():
            count = 1 if sheet.is_hero else foes.get(sheet.kind, 0)
            for number in range(1, count + 1):
                who = deepcopy(sheet)
                who.name, who.hp = f"{who.kind} {number}" if count > 1 else who.kind, who.max_hp
                self.cast.append(who)
        self.now = 0
        self.opening = {}
        """While a segment's actions land: the conditions and hit points that it began with."""
        self.undecided = []
        """Attacks whose target has fallen, and which wait to be given another."""
        self.checks, self.changes = [], []
        """Each d20 with its total and the number to reach, and each change of hit points."""
        self.happened = set()

    def roll(self, count, sides):
        return sum(self.dice(sides) for _ in range(count))

    def units(self, members):
        kinds = dict.fromkeys(who.kind for who in members)
        return [[who for who in members if who.kind == kind] for kind in kinds]

    def foes_of(self, who):
        return [each for each in self.cast if each.is_hero != who.is_hero and not each.beaten]

    def conditions(self, who):
        return self.opening[who][0] if self.opening else who.conditions

    # Turn order

    def begin(self):
        blocks = self.units(self.cast)
        if self.wheel:
            rolls = [self.roll(1, 10) for _ in blocks]
            starts = [roll - min(rolls) for roll in rolls]
            self._seat(zip(blocks, starts, strict=True))
        elif self.d20:
            bonuses = [modifier(block[0].dexterity) for block in blocks]
            scores = [(self.roll(1, 20) + bonus, bonus) for bonus in bonuses]
            order = sorted(range(len(blocks)), key=scores.__getitem__, reverse=True)
            self._seat((blocks[n], place) for place, n in enumerate(order))
        else:
            self._roll_for_sides()

    def _seat(self, places):
        for members, segment in places:
            for who in members:
                who.up_at = segment

    def _roll_for_sides(self):
        heroes_lead = self.roll(1, 6) >= self.roll(1, 6)
        for who in self.cast:
            who.up_at = self.now + (0 if who.is_hero == heroes_lead else 1)

    @property
    def up(self):
        if self.undecided:
            return []
        return [who for who in self.cast if who.can_act and not who.plan and who.up_at <= self.now]

    @property
    def decided(self):
        return len({who.is_hero for who in self.cast if not who.beaten}) < 2

    def play(self, move):
        first = move.members[0]
        for who in move.members:
            who.turns += 1
            who.done.append(move.what)
            who.up_at = self.now + (self._time_for(move) if self.wheel else ROUND)
            who.plan = move if self.wheel else None
        if not self.wheel:
            self._land(move, [first] if move.what != "attack" else move.members)
        self._go_on()

    def _time_for(self, move):
        first = move.members[0]
        level = 2 if move.what == "bless" and not self.d20 else SPELL_LEVELS.get(move.what, 1)
        segments = first.speed if move.what == "attack" else 5 + level // 2
        if any(not who.first_action for who in move.members):
            return segments
        return segments - (2 if first.dexterity >= 18 else 1 if first.dexterity >= 13 else 0)

    def _go_on(self):
        while not (self.up or self.undecided) and any(not who.out for who in self.cast):
            self.opening = {}
            for who in self.cast:
                if not self.wheel and who.up_at <= self.now:
                    who.up_at += ROUND
            self.now += 1
            for who in self.cast:
                if ended := [name for name, until in who.effects.items() if until <= self.now]:
                    self.happened.add("an effect ends")
                    who.effects = {k: v for k, v in who.effects.items() if k not in ended}
            if self.now % ROUND == 0:
                self._end_round()
            self._land_all()

    def _end_round(self):
        if not (self.wheel or self.d20 or self.decided):
            self._roll_for_sides()
        for troll in (who for who in self.cast if who.kind == "Troll" and not who.beaten):
            if troll.burnt:
                troll.burnt = False
            elif troll.hp < troll.max_hp:
                self.happened.add("the fallen troll regenerates" if troll.out else "regeneration")
                self._heal(troll, 5 if self.d20 else 3)
        for who in (each for each in self.cast if "dying" in each.conditions):
            if self.d20 and self.roll(1, 100) <= 10:
                who.stabilised = True
            else:
                self._hurt(who, 1)

    def _land_all(self):
        due = {}
        for who in self.cast:
            if who.plan and who.up_at <= self.now:
                due.setdefault(id(who.plan), (who.plan, []))[1].append(who)
                who.plan, who.first_action = None, False
        if due:
            self.opening = {who: (who.conditions, who.hp, who.beaten) for who in self.cast}
        for move, members in due.values():
            self._land(move, members)

    def _land(self, move, members):
        disabled = [who for who in members if "disabled" in self.conditions(who)]
        if move.what == "attack":
            self._attack(members, move.targets)
        else:
            self._use(members[0], move.what, move.targets)
        for who in disabled:
            self._hurt(who, 1)
        self._interrupt()

    def _interrupt(self):
        for who in self.cast:
            if who.plan and not who.can_act:
                who.plan, who.first_action = None, False
                self.happened.add("an interruption")

    def retarget(self, targets):
        self._strike(self.undecided.pop(0), targets)
        self._interrupt()
        self._go_on()

    def check_morale(self):
        self.happened.add("morale")
        for unit in self.units([who for who in self.cast if who.can_act and not who.is_hero]):
            if self.roll(2, 6) > unit[0].morale:
                for who in unit:
                    who.effects["fled"] = inf
        self._interrupt()
        self._go_on()

    # Rolls

    def _check(self, bonus, needs):
        die = self.roll(1, 20)
        self.checks.append((die, die + bonus, needs))
        return die if die == 20 or (die > 1 and die + bonus >= needs) else 0

    def _saves(self, who, classic, d20, dc, bonus=0):
        if not self.d20:
            return self._check(bonus, who.saves[classic])
        bonus, has = who.saves[d20], self.conditions(who)
        if d20 == "reflex" and "hasted" in has:
            bonus += 1
        if d20 == "reflex" and has & HELPLESS and not has & FALLEN:
            bonus += modifier(0) - modifier(who.dexterity)
        return self._check(bonus, dc)

    def _set_hp(self, who, hp):
        if hp != who.hp:
            self.changes.append((who.hp, hp))
        who.hp = hp

    def _hurt(self, who, damage):
        self._set_hp(who, who.hp - damage)
        if damage:
            who.effects.pop("asleep", None)
            who.stabilised = False

    def _heal(self, who, healing):
        self._set_hp(who, min(who.max_hp, who.hp + healing))
        who.stabilised = who.hp <= 0

    def _give(self, who, effect, rounds):
        self.happened.add(effect)
        who.effects[effect] = self.now + rounds * ROUND

    # Blows

    def _attack(self, members, targets):
        gone = all(who.beaten for who in targets)
        if gone and len(targets) == 1 and self.opening:
            gone = self.opening[targets[0]][2]
        if not gone:
            self._strike(members, targets)
        elif len(others := self.units(self.foes_of(members[0]))) > 1:
            self.undecided.append(members)
        elif others:
            self._strike(members, others[0])

    def _strike(self, members, targets):
        fell_just_now = len(targets) == 1 and targets[0].out
        for who in members:
            routine = who.routine
            if "hasted" in self.conditions(who):
                routine = [*routine, routine[0]] if self.d20 else routine * 2
                self.happened.add("an extra blow")
            for swing in routine:
                left = [each for each in targets if fell_just_now or not each.beaten]
                if left:
                    self._blow(who, swing, min(left, key=lambda each: not each.can_act))

    def _armour_class(self, who):
        has, ac = self.conditions(who), who.ac
        if "shield" in has:
            ac += 4 if self.d20 else 5
        if self.d20 and has & HELPLESS:
            return ac + modifier(0) - modifier(who.dexterity) - 4
        return ac + 1 if self.d20 and "hasted" in has else ac

    def _blow(self, who, swing, target):
        has, helpless = self.conditions(who), self.conditions(target) & HELPLESS
        to_hit, plus, rolls = swing.to_hit, swing.plus, 1
        if "blessed" in has:
            to_hit, plus = to_hit + 1, plus if self.d20 else plus + 1
        if "hasted" in has and self.d20:
            to_hit += 1
        if self.d20 or not helpless:
            if not (die := self._check(to_hit, self._armour_class(target))):
                return
            threat = self.d20 and die >= swing.threat and target.kind != "Ghoul"
            if threat and self._check(to_hit, self._armour_class(target)):
                rolls = 2
                self.happened.add("a critical")
        damage = sum(max(1, self.roll(swing.dice, swing.sides) + plus) for _ in range(rolls))
        if who.kind == "Thief" and helpless and not (self.d20 and target.kind == "Ghoul"):
            damage = damage + self.roll(4, 6) if self.d20 else damage * 2
            self.happened.add("a sneak's blow")
        self._hurt(target, damage)
        at_risk = who.kind == "Ghoul" and not (target.out or "paralysed" in target.effects)
        if at_risk and not self._saves(target, "paralysis", "fortitude", 12):
            rounds = self.roll(1, 4) + 1 if self.d20 else self.roll(2, 4) * 60
            self._give(target, "paralysed", rounds)

    # Abilities

    def _use(self, who, name, targets):
        if name == "cure light wounds":
            self._cure(targets[0])
        elif targets := [each for each in targets if not each.beaten]:
            effects = {
                "bless": self._bless,
                "hold person": self._hold_person,
                "magic missile": self._magic_missile,
                "sleep": self._sleep,
                "shield": self._shield,
                "haste": self._haste,
                "fireball": self._fireball,
                "breath": lambda caught: self._breathe(who, caught),
            }
            effects[name](targets)
        else:
            raise AssertionError(f"The script gives {name} a target that falls before it lands.")
        who.uses[name] -= 1
        self.happened.add(name)

    def _cure(self, who):
        self._heal(who, self.roll(1, 8) + min(LEVEL, 5) if self.d20 else self.roll(1, 6) + 1)
        if not self.d20:
            who.effects.pop("paralysed", None)

    def _bless(self, party):
        for who in party:
            self._give(who, "blessed", 10 * LEVEL if self.d20 else 360)

    def _haste(self, party):
        for who in party:
            self._give(who, "hasted", LEVEL if self.d20 else 180)

    def _shield(self, targets):
        self._give(targets[0], "shield", 10 * LEVEL if self.d20 else 120)

    def _hold_person(self, orcs):
        orc = min(orcs, key=lambda each: not each.can_act)
        if not self._saves(orc, "spells", "will", 10 + 2 + CASTING, bonus=-2):
            self._give(orc, "held", LEVEL if self.d20 else 540)

    def _sleep(self, orcs):
        hit_dice = 4 if self.d20 else self.roll(2, 8)
        taken = sorted(orcs, key=lambda each: not each.can_act)[:hit_dice]
        for orc in (each for each in orcs if each in taken):
            if not (self.d20 and self._saves(orc, "", "will", 10 + 1 + CASTING)):
                self._give(orc, "asleep", 10 * LEVEL if self.d20 else self.roll(4, 4) * 60)

    def _magic_missile(self, targets):
        for _ in range(4 if self.d20 else 3):
            if left := [each for each in targets if not each.beaten]:
                target = min(left, key=lambda each: not each.can_act)
                self._hurt(target, self.roll(1, 4 if self.d20 else 6) + 1)

    def _fireball(self, caught):
        saved = [self._saves(who, "spells", "reflex", 10 + 3 + CASTING) for who in caught]
        full = self.roll(LEVEL, 6)
        for who, halved in zip(caught, saved, strict=True):
            damage = full // 2 if halved else full
            vulnerable = self.d20 and who.kind == "White Dragon"
            self._hurt(who, damage * 3 // 2 if vulnerable else damage)
            who.burnt = True

    def _breathe(self, dragon, caught):
        saved = [self._saves(who, "breath", "reflex", 16) for who in caught]
        own_hp = self.opening[dragon][1] if self.opening else dragon.hp
        full = self.roll(3, 6) if self.d20 else own_hp
        for who, halved in zip(caught, saved, strict=True):
            self._hurt(who, full // 2 if halved else full)
        if self.d20:
            dragon.recharged_at = self.now + self.roll(1, 4) * ROUND


def modifier(score):
    return (score - 10) // 2
