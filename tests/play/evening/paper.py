"""The evening as a referee would run it on paper: turns, time and the order of a blow.

The referee imports nothing from the bot, and is written from docs/rules/ and the SRDs. What differs
by game is in `older_games.py` and `fifth.py`, and the house rules are in `house_rules.py`.
"""

from collections import defaultdict, deque
from dataclasses import replace
from math import inf
from typing import NamedTuple

from tests.play.evening import house_rules

ROUND = 10
NEAR_DEATH = {"dying", "stabilised"}
DEEDS = ("attack", "stand up", "pick it up", "wait")


class Record:
    """What the referee is told: how the dice fell, and what the rules leave open."""

    def __init__(self):
        self.faces = defaultdict(deque)
        """By label, roller and number of sides. Some dice have no roller."""
        self.landings = []
        """Who acted, in order. Actions on one segment may be settled in any order."""
        self.new_targets = deque()

    def take(self, label, name, sides):
        faces = self.faces[label, name, sides] or self.faces[label, None, sides]
        assert faces, f"The referee needs a d{sides} for {name}'s {label}, and none was thrown."
        return faces.popleft()

    @property
    def unused(self):
        return {key: list(faces) for key, faces in self.faces.items() if faces}


class Move(NamedTuple):
    members: list
    what: str
    """One of `DEEDS`, or an ability."""
    targets: list = ()


class Check(NamedTuple):
    die: int
    bonus: int
    needs: int
    passed: bool


class Paper:
    def __init__(self, wheel, house, record):
        self.wheel, self.house, self.record = wheel, house, record
        self.cast = [sheet for sheet in self.sheets() if sheet.is_hero]
        for who in self.cast:
            who.name, who.hp = who.kind, who.max_hp
        self.checks, self.changes = [], []
        """Each d20's total with the number to reach, and each change of hit points."""
        self.happened = set()
        self.felled = []
        """Who is owed a free strike, and at whom."""
        self.upset = []
        """Who has been made prone or disarmed, and loses their plan once this action is over."""
        self.recovered = None
        """In ordinary rounds: when someone last stood up or picked up a weapon, and who."""
        self.opening = {}
        """While a segment's actions land: a copy of everyone as it began."""

    def roll(self, label, who, count, sides):
        return sum(self.record.take(label, who and who.name, sides) for _ in range(count))

    def units(self, members):
        kinds = dict.fromkeys(who.kind for who in members)
        return [[who for who in members if who.kind == kind] for kind in kinds]

    def foes_of(self, who):
        return [each for each in self.cast if each.is_hero != who.is_hero and not each.beaten]

    def conditions(self, who):
        return self.opening.get(who, who).conditions

    def figure(self, who, *names):
        """What its conditions add to these figures."""
        rows = [self.FIGURES.get(condition, {}) for condition in self.conditions(who)]
        return sum(row.get(name, 0) for row in rows for name in names)

    # Turn order

    def gather(self, foes):
        """The heroes who live come as they are, and the foes are fresh."""
        sheets = {sheet.kind: sheet for sheet in self.sheets()}
        kept = ("name", "hp", "wounds", "spent", "state", "effects", "stable", "death_saves")
        self.cast = [
            replace(sheets[who.kind], **{key: getattr(who, key) for key in kept})
            for who in self.cast
            if who.is_hero and "dead" not in who.state
        ]
        for kind, count in foes.items():
            for number in range(1, count + 1):
                who = next(sheet for sheet in self.sheets() if sheet.kind == kind)
                who.name, who.hp = f"{kind} {number}" if count > 1 else kind, who.max_hp
                self.cast.append(who)
        self.now, self.morale_checked = 0, False

    def begin(self):
        blocks = self.units(self.cast)
        if self.wheel:
            rolls = [self.roll("initiative", block[0], 1, 10) for block in blocks]
            places = [roll - min(rolls) for roll in rolls]
        else:
            places = self.places_in_round(blocks)
        for block, place in zip(blocks, places, strict=True):
            for who in block:
                who.up_at = place
        self.go_on()

    @property
    def round(self):
        return self.now // ROUND

    @property
    def up(self):
        return [who for who in self.cast if who.can_act and not who.plan and who.up_at <= self.now]

    @property
    def decided(self):
        return len({who.is_hero for who in self.cast if not who.beaten}) < 2

    def play(self, move):
        is_first_move = self.recovered != (self.now, move.members[0])
        if not self.wheel and move.what in ("stand up", "pick it up") and is_first_move:
            self.recovered = self.now, move.members[0]
            self._land(move, move.members)  # It takes the place of a move, so the turn goes on.
            return
        segments = self._time_for(move) if self.wheel else ROUND
        if self.wheel and move.what == "attack":
            lost = [who.effects.pop("attack lost", None) for who in move.members]
            segments += move.members[0].speed if any(lost) else 0
        for who in move.members:
            who.done.append(move.what)
            who.up_at = self.now + segments
            if move.what != "wait":
                who.guards_used = 0
            who.plan = move if self.wheel else None
            if move.what == "attack":
                who.latest_targets = move.targets
        if not self.wheel:
            self._land(move, move.members)
            self._take_free_strikes()
        self.go_on()

    def _time_for(self, move):
        first = move.members[0]
        segments = first.speed if move.what == "attack" else 5 + self.LEVELS.get(move.what, 0) // 2
        if any(not who.first_action for who in move.members):
            return segments
        dexterity = first.score("dexterity")
        return segments - (2 if dexterity >= 18 else 1 if dexterity >= 13 else 0)

    def go_on(self):
        while not self.up and any(not who.out for who in self.cast):
            self.opening = {}
            for who in self.cast:
                if not self.wheel and who.up_at <= self.now:
                    who.up_at += ROUND
            self.end_segment()
            self.now += 1
            for who in self.cast:
                for name in [name for name, until in who.effects.items() if until <= self.now]:
                    self.happened.add("an effect ends")
                    del who.effects[name]
            self.begin_segment()
            if self.now % ROUND == 0:
                self.end_round()
            self._land_all()
        self.opening = {}

    def begin_segment(self):
        pass

    def end_segment(self):
        pass

    def end_round(self):
        for who in self.cast:
            stays_down = "dead" in who.state or (who.burnt and "down" in who.state)
            if who.kind == "Troll" and not stays_down:
                self._regenerate(who)
        for who in self.cast:
            if "dying" in who.state:
                self.happened.add("dying")
                self.go_on_dying(who)
                self.take_stock(who)
        self.settle()

    def _regenerate(self, troll):
        if troll.burnt:
            troll.burnt = False
        elif troll.hp < troll.max_hp:
            fallen = "down" in troll.state
            self.happened.add("the fallen troll regenerates" if fallen else "regeneration")
            self.heal(troll, self.REGENERATION)

    def _land_all(self):
        due = {}
        for who in self.cast:
            if who.plan and who.up_at <= self.now:
                due.setdefault(id(who.plan), (who.plan, []))[1].append(who)
                if who.plan.what == "attack":
                    who.attacked_in = self.round
                who.plan, who.first_action = None, False
        if not due:
            return
        self.opening = {who: replace(who, effects=dict(who.effects)) for who in self.cast}
        order = [name for segment, name in self.record.landings if segment == self.now]
        last = {name: place for place, name in enumerate(order)}
        for move, members in sorted(due.values(), key=lambda each: last.get(each[1][0].name, 0)):
            self._land(move, members)
        self.opening = {}
        self.settle()
        self._take_free_strikes()

    def _land(self, move, members):
        if move.what == "attack":
            self._attack(members, move.targets)
        elif move.what not in DEEDS:
            self.use(members[0], move.what, move.targets)
        elif move.what != "wait":
            self.happened.add(move.what)
            for who in members:
                who.effects.pop("prone" if move.what == "stand up" else "disarmed", None)
        self.settle()

    def settle(self):
        """What follows once an action is over."""
        for who in self.cast:
            if not who.can_act or who in self.upset:
                self.interrupt(who)
        self.upset = []

    def interrupt(self, who):
        if who.plan:
            self.happened.add("an interruption")
            if who.plan.what in self.LEVELS and not who.out:
                self.spend(who, who.plan.what)
            who.plan, who.first_action = None, False

    def check_morale(self):
        self.happened.add("morale")
        self.morale_checked = True
        for unit in self.units([who for who in self.cast if who.can_act and not who.is_hero]):
            first = unit[0]
            if "mindless" not in first.traits and self.roll("morale", first, 2, 6) > first.morale:
                for who in unit:
                    who.effects["fled"] = inf
        self.settle()
        self.go_on()

    # Hit points and effects

    def set_hp(self, who, hp):
        if hp != who.hp:
            self.changes.append((who.hp, hp))
        who.hp = hp

    def take_stock(self, who):
        if "dead" not in who.state:
            who.state = house_rules.wound_state(self, who) if self.house else self.state_of(who)

    def hurt(self, who, damage, critical=False):
        if not damage:
            return
        if self.house:
            self.set_hp(who, who.hp - damage)
            house_rules.wound(self, who, damage)
        else:
            self.lose_hp(who, damage, critical)
        who.stable = False
        for name in ("asleep", "drowsy"):
            who.effects.pop(name, None)
        self.take_stock(who)

    def heal(self, who, healing):
        self.set_hp(who, min(who.max_hp, who.hp + healing))
        who.stable, who.death_saves = who.hp < 0, []
        self.take_stock(who)

    def cure(self, who, healing):
        """Magic, which mends wounds with what is left over."""
        missing = who.max_hp - who.hp
        self.heal(who, healing)
        if healing > missing:
            mended = (healing - missing) // 10 if missing else -(-healing // 10)
            who.wounds = max(0, who.wounds - mended)
            self.take_stock(who)

    def give(self, who, effect, rounds=inf):
        self.happened.add(effect)
        attacking = who.plan and who.plan.what == "attack"
        if effect not in who.effects and (
            effect == "prone" or (effect == "disarmed" and attacking)
        ):
            self.upset.append(who)
        who.effects[effect] = self.now + rounds * ROUND

    def rest(self, length):
        self.happened.add(f"a {length} rest")
        for who in self.cast:
            if who.is_hero and "dead" not in who.state:
                who.effects = {}
                if who.hp == who.max_hp:
                    who.wounds = max(0, who.wounds - (3 if length == "long" else 1))
                if length == "long":
                    who.spent = []
                    self.heal(who, who.max_hp - who.hp)
                else:
                    self.spend_hit_dice(who)
                self.take_stock(who)

    # Blows

    def _attack(self, members, targets):
        gone = all(who.beaten for who in targets)
        if gone and len(targets) == 1 and self.opening:
            gone = self.opening[targets[0]].beaten
        if gone:
            others = self.units(self.foes_of(members[0]))
            while self.record.new_targets and self.record.new_targets[0][0] == members[0].kind:
                _, kind = self.record.new_targets.popleft()
                self.happened.add("a new target")
                if chosen := [unit for unit in others if unit[0].kind == kind]:
                    others = chosen  # Otherwise it too has fallen, to a blow that landed first.
                    break
            if not others:
                return
            (targets,) = others
            for who in members:
                who.latest_targets = targets
        fell_just_now = len(targets) == 1 and targets[0].out
        for who in members:
            who.attacked_in, self.sneaked, thrown = self.round, False, []
            for swing in self.routine(who):
                left = [each for each in targets if fell_just_now or not each.beaten]
                if not left:
                    break
                target = min(left, key=lambda each: not each.can_act)
                if target not in thrown:
                    moved = self.blow(who, swing, target)
                    if moved == "felled":
                        self.felled.append((who, target))
                    elif moved == "thrown":
                        thrown.append(target)
            self.strain(who, self.conditions(who))

    def _take_free_strikes(self):
        while self.felled:
            house_rules.free_strike(self, *self.felled.pop(0))
            self.settle()

    def blow(self, who, swing, target, free=False):
        """Returns how it moved the target, if it did."""
        house = self.house and not free
        if house and house_rules.is_guarded(self, who, target):
            return house_rules.massive_blow_stopped(self, who, swing, target)
        attack, critical = self.roll_to_hit(who, swing, target)
        if attack and not attack.passed:
            if self.house and attack.die > 1 and house_rules.hits_shield(self, target, attack):
                house_rules.massive_blow_stopped(self, who, swing, target)
            return None
        before = replace(target, effects=dict(target.effects))
        damage = self.roll_damage(who, swing, target, critical)
        self.hurt(target, damage, critical)
        moved = None
        if self.house and not target.out:
            # The rolls that a hit forces use the numbers from before it.
            opening, self.opening = self.opening, {target: before} | self.opening
            moved = house_rules.force(self, who, target, damage, None if free else attack)
            self.opening = opening
        if not target.out:
            self.after_hit(who, target)
        return moved

    def armour_class(self, who):
        lost = who.shield if self.conditions(who) & house_rules.LOST_SHIELD else 0
        return who.ac - lost + self.figure(who, "ac")

    def check(self, die, bonus, needs, decisive=True):
        self.checks.append((die + bonus, needs))
        passed = die == 20 if decisive and die in (1, 20) else die + bonus >= needs
        return Check(die, bonus, needs, passed)

    def strain(self, who, began_with):
        pass

    # Abilities

    def slots(self, who, name):
        """The levels of the slots that could cast it, lowest first."""
        levels = range(self.LEVELS[name], len(who.slots) + 1)
        return [n for n in levels for _ in range(who.slots[n - 1] - who.spent.count(n))]

    def uses_left(self, who, name):
        if self.LEVELS.get(name):
            return len(self.slots(who, name))
        return who.uses.get(name, inf) - who.spent.count(name)

    def spend(self, who, name):
        who.spent.append(self.slots(who, name)[0] if self.LEVELS.get(name) else name)

    def use(self, who, name, targets):
        if name in self.CURES:
            targets = [each for each in targets if "dead" not in each.state]
        elif name in ("breath", "fireball"):
            targets = [each for each in targets if not each.beaten or each.state & NEAR_DEATH]
        else:
            targets = [each for each in targets if not each.beaten]
        others = self.units(self.foes_of(who))
        if not targets and self.LEVELS.get(name) == 0 and len(others) == 1:
            targets = others[0]
        if targets:
            self.happened.add(name)
            began_with = self.conditions(who)
            getattr(self, name.replace(" ", "_"))(who, targets)
            self.spend(who, name)
            self.strain(who, began_with)

    def one_of(self, unit):
        return min(unit, key=lambda each: not each.can_act)


def modifier(score):
    return (score - 10) // 2
