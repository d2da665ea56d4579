"""`/fix` back to the old value restores the old state."""

from contextlib import suppress

from bot.core.actions.base import load
from bot.core.errors import Refusal


def old_value(hint):
    """From `d20: 12, for Kit`, or `5, from Ann's attack`."""
    return hint.partition(", from ")[0] if ", from " in hint else hint.split(": ")[1].split(",")[0]


def state_of(table):
    """All but the tickets, which are never reused, and picks, which are asked for again."""
    everyone = {
        f"{who.name}'s {field}": value
        for who in table.combatants.values()
        for field, value in _without_tickets(who).items()
    }
    asked = [(job.order, job.questions, job.landing) for job in table.pending.values()]
    return everyone | {
        "clock": table.clock,
        "map": table.grid,
        "brawl": table.brawl,
        "asked": asked,
    }


def _without_tickets(who):
    turn = who.turn and who.turn.but(plan=who.turn.plan and who.turn.plan.but(ticket=0))
    declared = who.declared and load(who.declared).without_picks()
    last_plan = who.last_plan and who.last_plan.but(ticket=0)
    return dict(who) | {"turn": turn, "last_plan": last_plan, "declared": declared}


async def fix_and_fix_back(service, request, fix, random):
    """`request` is the GM's, and `fix` corrects a number. Returns whether the fight changed."""
    table_id = await service.latest_in(request.actor.channels[0])

    async def state():
        return await service.peek(table_id, state_of)

    try:
        old, numbers = await state(), await service.fixable(request)
    except Refusal:
        return False
    if not numbers:
        return False
    what = random.choice([*numbers][:6])
    value = old_value(numbers[what])
    faces = " ".join(random.choice("1249") for _ in value.split())
    with suppress(Refusal):
        await fix(what, random.choice(("19", faces, faces)))
    changed = await state() != old
    if what not in await service.fixable(request):  # It goes by another name now.
        return False
    with suppress(Refusal):
        await fix(what, value)
    new = await state()
    changes = [
        f"{key}: {old.get(key)} is now {new.get(key)}"
        for key in old | new
        if old.get(key) != new.get(key)
    ]
    assert not changes, "\n".join((f"{what} was {numbers[what]}", *changes))
    return changed
