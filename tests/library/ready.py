"""A ready-made fight on a table, with the party that it suits."""

from random import Random

from bot.core.actions.combatants.roster import Join
from bot.core.actions.encounters.transfer import LoadSaved
from bot.core.engine import run
from bot.core.state.people import Actor, Server
from bot.core.state.table import Seats, Setup, Table
from bot.library import starter_book

GM = 1


def with_its_party(fight, base=None):
    setup, random = Setup(base=base or fight.base), Random(0)
    actions = {GM: LoadSaved(saved=fight.prepared(setup))}
    for player, member in enumerate(fight.party, GM + 1):
        hero = starter_book.creatures(setup.base)[member.book].for_fight(setup)
        actions[player] = Join(recruits=(hero.recruit(name=member.name),))
    table = Table(seats=Seats(id=1, guild=1, channel=1, status="open"))
    for user, action in actions.items():
        actor = Actor(user, guild=1)
        table = run.apply(table, action, actor, Server(), lambda n: random.randint(1, n)).table
    return table
