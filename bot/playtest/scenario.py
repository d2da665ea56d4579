"""What a playtest plays: the table without its players' secrets, under one or two sets of rules."""

from dataclasses import dataclass

from bot.core.actions.base import load
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.fight.user import User
from bot.core.reading.snapshots import read_snapshot
from bot.core.rule_order import RULE_ORDER
from bot.core.rules.checks import Base
from bot.core.rules.switches import PLAYER_DICE, ROUND_SEGMENTS, SHARED, SWITCHES, WHEEL, Switch
from bot.core.state import preferences
from bot.core.state.combatant import PLAYERS_SIDE, Combatant, Plan, Plans
from bot.core.state.names import group_name
from bot.core.state.people import Actor, Server
from bot.core.state.prompts import Order
from bot.core.state.table import Clock, Job, Seats, Table
from bot.core.views.cards import Viewer
from bot.core.views.house_rules import rule_choices, rule_named, rule_value
from bot.core.words import listed
from bot.playtest.simulator import dice_for

_PICKS = ("strikes:", "guards:")
"""How the keys of secret answers begin."""


@dataclass(frozen=True, slots=True)
class Variant:
    label: str
    """Such as "wounds off". Empty unless two are compared."""
    table: Table


@dataclass(frozen=True, slots=True)
class Scenario:
    name: str
    base: Base
    variants: tuple[Variant, ...]
    sides: tuple[str, ...]
    """The party's comes first."""
    heroes: dict[int, str]
    """By id, the names of those whose fates are reported."""
    notes: tuple[str, ...]
    """What the GM should know of how the fights begin."""
    as_it_stands: int
    """The place among the variants of the table's own rules."""

    @property
    def table_id(self) -> int:
        return self.variants[0].table.seats.id


def require_gm(table: Table, viewer: Viewer) -> None:
    User(viewer.user or 0, viewer.gm).require_gm("playtest it")


def see_scenario(table: Table, viewer: Viewer, compare: str = "") -> Scenario:
    require_gm(table, viewer)
    return scenario_of(table, compare)


def scenario_of_export(content: bytes, compare: str = "") -> Scenario:
    """An export names no players, and some rules ask whether a combatant has one."""
    table = _imported(content)
    everyone = {
        who.id: who.but(player=table.seats.gms[0] + who.id) if _was_a_players(who) else who
        for who in table.combatants.values()
    }
    return scenario_of(table.but(combatants=everyone), compare)


def _imported(content: bytes) -> Table:
    """Blows that were landing are left waiting, for each fight to roll for itself."""
    action, gm = read_snapshot(content), Actor(1, guild=1)
    empty = Table(seats=Seats(id=1, guild=1, channel=1, status="open"))
    fight = Fight(empty, gm, Server(), Dice(dice_for(0, 0)), Job(order=action.order(gm)))
    action.resolve(fight)
    landing = {fight.new_id(): job for _, job in fight.next_jobs}
    return fight.table.but(pending=landing)


def _was_a_players(who: Combatant) -> bool:
    return who.side == PLAYERS_SIDE and who.sheet.minion is False


def scenario_of(table: Table, compare: str = "") -> Scenario:
    table = _without_secrets(table.but(seats=table.seats.but(status="open")))
    fighting = table.present()
    staged = [who for who in table.combatants.values() if who.staged]
    notes = []
    if staged and len(_sides_standing(table, fighting)) < 2:
        fighting += staged
        notes.append(f"Staged, and brought in at once: {group_name(staged)}.")
    elif staged:
        kept = {who.id: who for who in fighting}
        table = table.but(combatants=kept)
        notes.append(f"Staged, and left out: {group_name(staged)}.")
    standing = _sides_standing(table, fighting)
    if len(standing) < 2:
        raise Refusal(
            f"A playtest needs two sides that can fight, and there is only {standing[0]}: "
            "add foes, or give someone another side with /combatant edit."
            if standing
            else "A playtest needs two sides that can fight, and there is nobody: add them first."
        )
    party = [who for who in fighting if who.in_party]
    sides = tuple(dict.fromkeys([*(w.team for w in party if w.team in standing), *standing]))
    heroes = party or [who for who in fighting if who.team == sides[0]]
    heroes.sort(key=lambda who: bool(who.unit))
    variants = _variants(table, compare) if compare.strip() else (Variant("", table),)
    if table.has_turn_order and not variants[0].table.has_turn_order:
        notes.append("Initiative is rolled afresh, and what was wound up is dropped.")
    names = {who.id: who.name for who in heroes}
    own = [each.table.setup.rules for each in variants].index(table.setup.rules)
    return Scenario(table.setup.name, table.setup.base, variants, sides, names, tuple(notes), own)


def _sides_standing(table: Table, among: list[Combatant]) -> list[str]:
    return list(dict.fromkeys(who.team for who in among if not Stats(who, table.setup).beaten))


# Secrets


def _without_secrets(table: Table) -> Table:
    """Everyone is on `auto` here, so nobody reads a habit or has picks locked in."""
    everyone = {w.id: _without_plans(w).but(orders="auto") for w in table.combatants.values()}
    pending = {key: _without_picks(job) for key, job in table.pending.items()}
    return table.but(combatants=everyone, pending=pending, picks={})


def _without_plans(who: Combatant) -> Combatant:
    if who.player is not None:
        who = preferences.with_own_plans(who, Plans())
    turn = who.turn and who.turn.but(plan=_public_plan(who.turn.plan))
    return who.but(turn=turn, last_plan=_public_plan(who.last_plan))


def _public_plan(plan: Plan | None) -> Plan | None:
    return plan and plan.but(order=_public_order(plan.order))


def _public_order(order: Order) -> Order:
    action = load(order).without_secrets()
    return order.but(options=action.model_dump(mode="json", exclude_defaults=True))


def _without_picks(job: Job) -> Job:
    """The dice that it has shown are kept, and so are the answers that everyone has seen."""
    return job.but(
        order=_public_order(job.order),
        answers={key: each for key, each in job.answers.items() if not key.startswith(_PICKS)},
        pins={key: _without_plans(who) for key, who in job.pins.items()},
        entries=(),
        drafts={},
        card=None,
    )


# Comparing


def comparable(base: Base) -> list[Switch[object]]:
    """The switches that can change a fight in this base."""
    found = [] if base is Base.EXALTED else [WHEEL, *SHARED]
    for each in RULE_ORDER:
        if each.applies_on(base):
            found += [each.module, *each.switches]
    return [each for each in SWITCHES.values() if each in found and each is not PLAYER_DICE]


def _variants(table: Table, compare: str) -> tuple[Variant, ...]:
    """`compare` is a rule's name, with `=value` after it if the rule has more than two."""
    typed, _, value = compare.partition("=")
    switch, rules = SWITCHES[rule_named(typed.strip())], table.setup.rules
    if switch not in comparable(table.setup.base):
        raise Refusal(f"{switch.name} changes nothing in a playtest of a {table.setup.base} fight.")
    values, choices = [rules[switch], value.strip()], rule_choices(switch.name)
    if len(choices) == 2 and not value.strip():
        values = [*choices]
    elif not value.strip():
        example = choices[-1] if choices else ROUND_SEGMENTS.default // 2
        raise Refusal(
            f"{switch.name} is {rule_value(rules[switch])} here: give another value to compare "
            f"it with, as in {switch.name}={example}."
        )
    both = [rules.changed({switch.name: each}) for each in values]
    if both[0] == both[1]:
        others = [each for each in choices if each != rule_value(rules[switch])]
        raise Refusal(
            f"{switch.name} is {rule_value(rules[switch])} already: "
            f"compare it with {listed(others, last='or') or 'another value'}."
        )
    if switch in (WHEEL, ROUND_SEGMENTS) and table.clock.running:
        table = _before_initiative(table)
    return tuple(
        Variant(
            f"{switch.name} {rule_value(each[switch])}",
            table.but(setup=table.setup.but(rules=each)),
        )
        for each in both
    )


def _before_initiative(table: Table) -> Table:
    """Two ways of keeping time can be compared only from a start that favours neither."""
    everyone = {who.id: who.but(turn=None, left=None) for who in table.combatants.values()}
    return table.but(combatants=everyone, pending={}, clock=Clock(now=table.clock.now))
