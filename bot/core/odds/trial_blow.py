"""A blow set up as play would set it up, on a copy of the table that is then thrown away."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from bot.core.actions.roles import Role
from bot.core.base_game import DEFAULT_BASE
from bot.core.dice import Dice
from bot.core.effects.definitions import COOLDOWNS
from bot.core.errors import Refusal
from bot.core.fight.hooks import HIT_POINT_BASES, Event
from bot.core.fight.stats import Stats
from bot.core.odds.answer import Line
from bot.core.odds.trial_fight import TrialFight
from bot.core.odds.visible_table import AT_RANDOM, HIDDEN_NOTE, VisibleTable
from bot.core.resolve import approach
from bot.core.resolve import attacks as pipeline
from bot.core.resolve.attack_rolls import attack_modifiers, attack_test
from bot.core.resolve.blows import Blow, BlowResolved
from bot.core.resolve.d20_tests import weigh_test
from bot.core.rules.checks import total
from bot.core.state import names
from bot.core.state.combatant import Combatant
from bot.core.state.prompts import Answer
from bot.core.state.sheet import MAX_HP, Sheet
from bot.core.state.table import Table
from bot.core.systems.hit_points.abilities.hooks import rides_on
from bot.core.systems.hit_points.events import AttackBegan
from bot.core.systems.hit_points.strike import Strike
from bot.core.words import signed

S = TypeVar("S", bound=Strike)
ANY_DISTANCE = 10_000
ON_THE_MAP = {"range": "before long range's", "cover": "against cover's"}

Fact = tuple[str, str, object]
"""An option, the sheet's field that it fills (none if it is never a guess), and its value."""


def as_gm(known: VisibleTable, table: Table) -> Table:
    """On the copy the asker may try anything: any attacker, any numbers, out of turn."""
    return table.but(seats=table.seats.but(status="open", gms=(known.viewer.user or 0,)))


def opened(known: VisibleTable, *typed: str) -> Table:
    """Odds need no open turn: a pause is ignored, and those staged whom the GM names are in."""
    table, everyone = known.table, list(known.table.combatants.values())
    if table.seats.status == "paused":
        table = table.but(seats=table.seats.but(status="open"))
    if not any(who.staged for who in everyone):
        return table
    groups = (group for name in typed if name for group in names.find_each(everyone, name))
    named = {who.id: who.but(staged=False) for group in groups for who in group}
    return table.but(combatants=table.combatants | named)


def cast(known: VisibleTable, action: S) -> tuple[Table, S]:
    """Names become ids, and the attacker defaults as it would for the asker in play."""
    who, target = action.who, action.targets[0]
    table = opened(known, who.name, target.name)
    if table.setup.base not in HIT_POINT_BASES:
        if who.named or target.named:
            raise Refusal("This encounter has no hit points. Use /odds brawl, or numbers alone.")
        table = table.but(setup=table.setup.but(base=DEFAULT_BASE))
    fight = TrialFight(known, table)
    targets = target.but(numbers={}).each_bound(fight)
    attacker = who.but(numbers={})
    if who.named:
        attacker = attacker.bound(fight)
    elif target.named:
        attacker = action.but(who=attacker, targets=tuple(targets)).default_actor(fight)
    return as_gm(known, table), action.but(
        who=attacker.but(numbers=who.numbers),
        targets=tuple(each.but(numbers=target.numbers) for each in targets),
    )


def seated(table: Table, action: S) -> tuple[Table, S]:
    """Numbers alone become combatants, since play neither guards, wounds nor shoves a stand-in."""
    roles = []
    for role, name in ((action.who, "Attacker"), (action.targets[0], "Target")):
        if role.named:
            roles.append(role)
            continue
        who = Combatant(
            id=max((table.seats.serial, *table.combatants)) + 1,
            name=name,
            sheet=Sheet(max_hp=MAX_HP, minion=False),
            hp=MAX_HP,
            standing=AT_RANDOM,
        )
        table = table.but(combatants=table.combatants | {who.id: who})
        roles.append(role.but(ids=(who.id,)))
    return table, action.but(who=roles[0], targets=(roles[1], *action.targets[1:]))


@dataclass(frozen=True, slots=True)
class TrialBlow:
    """The first blow of an action."""

    known: VisibleTable
    table: Table
    """With the typed numbers written into the sheets, and the stand-ins seated."""
    action: Strike
    blow: Blow
    blows: int
    attacker: Stats
    target: Stats
    riders: tuple[str, ...] = ()
    """Those that the blow would set off. The trial is played without them."""

    def fight(
        self, dice: Dice | None = None, answers: dict[str, Answer] | None = None
    ) -> TrialFight:
        fight = TrialFight(self.known, self.table, dice, answers)
        for who in sorted((self.attacker.who, self.target.who), key=lambda each: -each.id):
            if who.stand_in:
                fight.add_stand_in(who.name, who.sheet)
        return fight

    def but(self, **changes: Any) -> "TrialBlow":
        """With some of the blow's fields changed."""
        return replace(self, blow=self.blow._replace(**changes))

    def play(self, fight: TrialFight, *until: type[Event]) -> None:
        """To its end, or the first event of these kinds. A shortcut ends at its first target."""
        last: tuple[type[Event], ...] = (BlowResolved, *until) if fight.shortcuts else until

        def attack() -> None:
            foes = [[*map(fight.get, ids)] for ids in self.blow.targets]
            fight.emit(AttackBegan([self.attacker.who], foes))
            pipeline.volley(fight, [self.blow])

        fight.play(attack, lambda event: isinstance(event, last))

    def is_guessed(self, stats: Stats) -> bool:
        return stats.who.id in self.known.guessed

    def is_blank(self, stats: Stats) -> bool:
        """Whether its sheet holds only defaults and what was typed."""
        return self.is_guessed(stats) or stats.who.id not in self.known.table.combatants

    def numbers_used(self, stats: Stats, *facts: Fact) -> Line:
        """What the sums rest on. Where there is no sheet to see, which of it is only a default."""
        who = stats.who
        role = self.action.who if stats is self.attacker else self.action.targets[0]
        blank = self.is_blank(stats)
        given = {"", *role.numbers}
        if self.blow.damage or "weapons" in given:
            given.add("damage")
        typed, defaults = (
            ", ".join(
                f"{option if blank else option.removeprefix('attacker_')} {value}"
                for option, field, value in facts
                if (field in given or not blank) is wanted
            )
            for wanted in (True, False)
        )
        text = "; ".join(filter(None, (typed, defaults and f"by default {defaults}")))
        if conditions := [name for name in stats.conditions if name not in COOLDOWNS]:
            text += f"; is {', '.join(conditions)}"
        return (f"Assumed for {who.name}" if self.is_guessed(stats) else who.name), text

    def footnotes(self) -> list[Line]:
        hidden = any(map(self.is_guessed, (self.attacker, self.target)))
        notes = [("", f"{name} is left out: see /odds ability.") for name in self.riders]
        return [*notes, HIDDEN_NOTE] if hidden else notes

    def damage_fact(self) -> Fact:
        formula = pipeline.damage_formula(self.attacker, self.blow)
        assert formula
        added = total(formula.modifiers)
        dice = formula.dice + (signed(added) if added else "")
        return "damage", "damage", dice if formula.fixed is None else formula.fixed

    def attack_fact(self) -> Fact:
        to_hit = total(attack_modifiers(self.attacker, self.target, self.blow))
        test = attack_test(self.blow, self.attacker, self.target)
        edge = weigh_test(self.fight(Dice(lambda sides: 1)), test)
        kept = (
            "" if edge.dice == 1 else " with advantage" if edge.advantage else " with disadvantage"
        )
        on_the_map = (each for each in (*test.modifiers, *test.armor) if each.name in ON_THE_MAP)
        extra = "".join(f" ({ON_THE_MAP[name]} {signed(value)})" for value, name in on_the_map)
        return "attack", "attack", f"{signed(to_hit)} in all{kept}{extra}"


def set_up(known: VisibleTable, table: Table, action: Strike) -> TrialBlow:
    """Refuses what the command itself would refuse, apart from rights, timing and distance."""
    if action.weapon and not any(
        who in known.table.combatants and who not in known.guessed for who in action.who.ids
    ):
        # There is no sheet to find the weapon on, so the asker's word is taken for it.
        action = action.but(weapon="", who=with_numbers(action.who, {"weapons": action.weapon}))
    lifted = {who: table.combatants[who].but(square=None) for who in action.who.ids}
    afar = table.but(combatants=table.combatants | lifted)
    prepared = action.but(now=True).prepare(TrialFight(known, afar))
    assert isinstance(prepared, Strike)
    fight = TrialFight(known, table)
    members = [fight.get(who) for who in prepared.who.cast(fight, prepared.stand_in)]
    targets = [role.cast(fight, "Target") for role in prepared.targets]
    first = members[:1]
    weapon = prepared.arm(fight, members[0], members)
    reached, _ = approach.close_in(fight, first, [weapon], targets, ANY_DISTANCE, timed=True)
    blows = prepared.blows(fight, first, [reached[0] or targets])
    standing = pipeline.standing_targets(fight, blows[0]) if blows else []
    if not standing:
        raise Refusal("Nobody there is still standing. Name another target.")
    attacker, target = fight.stats(members[0].id), fight.stats(standing[0])
    overridden = {who: fight.get(who) for who in fight.cast}
    abilities = attacker.sheet.abilities
    riders = tuple(each.name for each in abilities if rides_on(each, blows[0].weapon))
    if riders:
        overridden[attacker.who.id] = attacker.who.but(sheet=attacker.sheet.but(abilities=()))
    table = fight.table.but(combatants=fight.table.combatants | overridden)
    count = len(blows) * len(members)
    return TrialBlow(known, table, prepared, blows[0], count, attacker, target, riders)


def with_numbers(role: Role, numbers: Mapping[str, Any]) -> Role:
    return role.but(numbers={**numbers, **role.numbers})
