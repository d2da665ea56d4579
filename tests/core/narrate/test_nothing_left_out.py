"""Seeded fights in every base: what really happened, against what the channel says of it.

Set TOLD_SEEDS=20 for a long run.
"""

import os
import re
from collections import Counter
from functools import partial
from itertools import product
from random import Random

import pytest

from bot.core.actions.answers import GiveAnswer
from bot.core.actions.encounters.settings import SetRules
from bot.core.actions.roles import role
from bot.core.auto.orders import GoOn, SetOrders, groups_up
from bot.core.bases.fifth.dying import StoppedAtZero
from bot.core.effects import conditions as c
from bot.core.effects.definitions import COOLDOWNS
from bot.core.engine import run
from bot.core.fight.stats import Stats
from bot.core.resolve.aftermath import ActionLost, Interrupted, is_decided
from bot.core.resolve.damage import Damaged
from bot.core.resolve.healing import Healed
from bot.core.rules.checks import Base
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.rulesets.wounds.events import Wounded
from bot.core.state.people import Actor, Server
from bot.core.systems.exalted.events import HarmRolled
from bot.core.systems.hit_points.leaving import Flee, Surrender
from bot.core.systems.hit_points.timing import Initiative, Next
from bot.core.views.prompts import open_questions
from bot.library.ready_fights import ready_fights
from bot.library.starter_book import creatures
from tests.arena import Arena
from tests.club import text
from tests.core.auto.fights import melee, seeded
from tests.core.narrate import channel
from tests.core.narrate.channel import Channel
from tests.library.ready import GM, with_its_party

SEEDS = range(int(os.environ.get("TOLD_SEEDS", "1")))
WAYS = [*product((True, False), repeat=2)]
"""Whether it is on the wheel, and whether the players take each turn. The fights take turns."""
MOST_STEPS = 25
STATES_OF_INJURY = {c.FATIGUED, c.EXHAUSTED, c.SICKENED, c.NAUSEATED, c.DISABLED}


def drawn_from_the_book(base, seed):
    """Four heroes against monsters drawn at random. One burns, and one has temporary hp."""
    rng = Random(f"{base} {seed}")
    if base is Base.EXALTED:
        return melee(base, True, mapped=True, seed=seed).table
    monsters = [each.name for each in creatures(base).values() if each.kind == "monster"]
    monsters.remove("Orc")  # Four are there already.
    arena = melee(base, True, rng.random() < 0.5, seed, foes=rng.sample(monsters, 3))
    health = {"wounds": seed % 3 != 1, "dying": seed % 3 == 2}
    arena.do(SetRules(changes={"brutality": True, "trade_damage": True} | health))
    arena.do(SetGuard(name="Thief", give_ground=2))
    arena.condition("Fighter", "burning", each_round="1d4 fire", rounds=3)
    arena.condition("Cleric", "warded", temp_hp="6", rounds=2)
    return arena.table


def fights():
    """Each ready-made fight in each base that can play it, and four that are drawn at random."""
    for place, base in enumerate(Base):
        playable = {
            name: partial(with_its_party, fight, base)
            for name, fight in ready_fights().items()
            if (base is Base.EXALTED) == (fight.base is Base.EXALTED)
        }
        for seed in SEEDS:
            drawn = {
                f"drawn{n}": partial(drawn_from_the_book, base, 4 * seed + n) for n in range(4)
            }
            for number, (name, set_up) in enumerate((playable | drawn).items(), place + seed):
                wheel, turn_by_turn = WAYS[number % len(WAYS)]
                wheel |= base is Base.EXALTED
                yield pytest.param(set_up, wheel, turn_by_turn, seed, id=f"{base}-{name}-{seed}")


def steps(set_up, wheel, turn_by_turn, seed):
    """Each step, with the table before it. All are on `auto`, or else the foes alone."""
    table, draw = set_up(), seeded(seed)

    def play(action):
        nonlocal table
        before, step = table, run.apply(table, action, Actor(GM, "Gwen", 1), Server(), draw)
        table = step.table
        return before, step

    if not wheel:
        play(SetRules(changes={"wheel": False}))
    sides = {who.team for who in table.combatants.values() if not (turn_by_turn and who.player)}
    play(SetOrders(name=", ".join(sorted(sides)), do="auto"))
    yield play(Initiative())
    for _ in range(MOST_STEPS):
        if is_decided(table):
            return
        if asked := next(iter(open_questions(table)), None):
            answer = (
                asked.question.options[0].value if asked.question.kind == "choice" else "random"
            )
            yield play(GiveAnswer(ticket=asked.ticket, index=asked.index, value=answer))
            continue
        up = [who.id for group in groups_up(table) for who in group if who.player]
        yield play(GoOn(once=tuple(up)) if up and turn_by_turn else Next())


def real_figures(events):
    """The damage, the healing and the wounds, by name. A unit's go under the unit's."""
    lost, regained, wounds = Counter(), Counter(), Counter()
    for event in events:
        match event:
            case Damaged(before=was, after=now, damage=damage):
                pools = was.behemoth.spare_pools - now.behemoth.spare_pools if was.behemoth else 0
                hp = was.hp - now.hp + pools * (was.sheet.max_hp or 0)
                lost[was.unit or was.name] += hp + damage.on_temp_hp
            case StoppedAtZero(who=who):
                lost[who.unit or who.name] -= event.excess
            case HarmRolled(victim=who, result=result):
                lost[who.unit or who.name] += result.successes
            case Healed(before=who):
                regained[who.unit or who.name] += event.regained
            case Wounded(before=who):
                wounds[who.unit or who.name] += event.wounds
    return lost, regained, wounds


def is_settled(step):
    """A run that stops to ask something keeps its events, though none of its changes."""
    return not any(card.tone == "waiting" for card in step.cards)


def check_a_players_combatant(said, step, was, now):
    name, who = now.who.name, now.who
    told, real = said.figures(), real_figures(step.events)
    if is_settled(step):
        assert [each[name] for each in told] == [each[name] for each in real], name
    if now.base is not Base.EXALTED and not (was.who.temp_hp or who.temp_hp):
        assert who.hp == was.who.hp - told[0][name] + told[1][name], name
    assert not said.harm_without_a_cause(who), name
    if who.square != was.who.square:
        moved_by = re.search(channel.MOVED_BY.format(re.escape(name)), said.words)
        assert moved_by or said.says(who, channel.MOVES), f"{name} moved"
    gained, gone = (
        set(now.conditions) - set(was.conditions),
        set(was.conditions) - set(now.conditions),
    )
    if now.out:
        gained, gone = gained - STATES_OF_INJURY, set()
    elif was.out or gained & STATES_OF_INJURY:
        gone -= STATES_OF_INJURY  # Whatever is told has taken their place.
    for condition in (gained | gone) - COOLDOWNS:
        words = channel.CONDITION_WORDS.get(condition, condition)
        by_another = re.search(
            rf"{re.escape(name)}'s shield|(stands over|clinches|picks up) {re.escape(name)}",
            said.words,
        )
        assert said.says(who, words) or by_another, f"{name}: {condition}"
    for event in step.events if is_settled(step) else ():
        losers = event.members if isinstance(event, ActionLost) else ()
        losers = [event.who] if isinstance(event, Interrupted) else losers
        if who.id in [each.id for each in losers]:
            assert said.says(who, rf"loses? the \w+ “{re.escape(event.what)}”"), name


def check_every_figure(said, step, everyone):
    """Of the GM's combatants too, but for a crowd's range and the size of a hidden pool."""
    told, real = said.figures()[0], real_figures(step.events)[0]
    in_a_range = {who.unit or who.name for who in everyone if said.says(who, r"takes? from \d")}
    for who in everyone:
        name = who.unit or who.name
        if name in in_a_range or (who.behemoth and who.hidden):
            assert told[name] <= real[name], name
        else:
            assert told[name] == real[name], name


@pytest.mark.parametrize(("set_up", "wheel", "turn_by_turn", "seed"), [*fights()])
def test_the_channel_has_every_change_to_a_player_and_every_fall(set_up, wheel, turn_by_turn, seed):
    changes = 0
    for before, step in steps(set_up, wheel, turn_by_turn, seed):
        everyone = list(step.table.combatants.values())
        said, embeds = (
            Channel.of_message(step.cards, everyone),
            channel.message_of(step.cards).embeds,
        )
        assert sum(map(len, embeds)) <= 6000 and "→" not in said.words
        try:
            assert not said.plurals_with_a_singular_verb()
            for who in everyone:
                was, now = Stats(before.combatants[who.id], before.setup), Stats(who, before.setup)
                changes += was.who.but(turn=who.turn, last_plan=who.last_plan) != who
                if who.player:
                    check_a_players_combatant(said, step, was, now)
                if now.out and not was.out:
                    assert said.says(who, channel.FALLS), f"{who.name} fell"
            if is_settled(step):
                check_every_figure(Channel.of_every_card(step.cards, everyone), step, everyone)
        except AssertionError as error:
            error.add_note(said.words)
            raise
    assert changes, "nothing happened"


@pytest.mark.parametrize(("leaving", "words"), [(Flee, "flees"), (Surrender, "surrenders")])
def test_a_foe_who_leaves_is_told_of_among_any_number_of_lesser_events(leaving, words):
    arena = Arena(not_just_damage=False)
    for name in ("Orc", "Ogre", "Troll"):
        arena.add(name, side=name)
    done = arena.attack("Ogre", "Troll", "attack 15"), arena.do(leaving(who=role("Orc")))
    hit, left = (each.step.cards[0].but(personal=False) for each in done)  # As on `auto`.
    said = text(channel.message_of([hit, left, *[hit] * 40]))
    assert "Lesser events" in said and f"Orc {words}" in said
