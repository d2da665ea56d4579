"""The controls on an Exalted turn call. Each builds the same action as its slash command."""

from typing import Any

from bot.core.actions.base import Action
from bot.core.actions.roles import Role
from bot.core.errors import Refusal
from bot.core.state.names import checked_stunt
from bot.core.systems.exalted.actions.blows import Punch, SameAgain, SwingBody, Throw
from bot.core.systems.exalted.actions.holds import Drop, Escape, Grab, Intercept, Pass, Rise, Shield
from bot.core.systems.exalted.actions.order import NextUp
from bot.core.systems.exalted.actions.stunts import OtherDeed
from bot.core.systems.exalted.calls import BrawlCall, BrawlTarget, see_own_brawl_call
from bot.ui.discord_api.message import control_id
from bot.ui.interactions.context import Context, press
from bot.ui.messages.brawl_calls import own_panel
from bot.ui.messages.rulings import stunt_form

_AIMED = {"attack": Punch, "swing": SwingBody, "throw": Throw}
_PLAIN = {
    "again": SameAgain,
    "rise": Rise,
    "escape": Escape,
    "intercept": Intercept,
    "shield": Shield,
    **dict.fromkeys(("keep", "rest", "wait"), Pass),
}


async def _call(ctx: Context, token: str, stunt: str) -> BrawlCall:
    return await ctx.service.look(
        ctx.request, lambda table, me: see_own_brawl_call(table, me, token, int(stunt))
    )


def _chosen(marks: tuple[BrawlTarget, ...], key: str) -> Role:
    for mark in marks:
        if int(key) in mark.ids:
            return Role(ids=mark.ids)
    raise Refusal("They are no longer there to choose. Choose another.")


@press("stunt")
async def open_panel(ctx: Context, token: str, stunt: str) -> None:
    await ctx.reply.privately_in_place(own_panel(await _call(ctx, token, stunt), int(stunt)))


@press("brawl")
async def take_turn(ctx: Context, token: str, stunt: str, verb: str, target: str = "") -> None:
    call = await _call(ctx, token, stunt)
    turn: dict[str, Any] = {"who": Role(ids=call.ids), "turn": token, "stunt": int(stunt)}
    if verb == "try":
        submit = control_id("brawl", call.table, token, stunt, "tried")
        await ctx.reply.ask(stunt_form(call.name, submit))
        return
    action: Action
    if verb == "tried":
        action = OtherDeed(what=checked_stunt(ctx.fields["what"]), is_stunt=True, **turn)
    elif verb in _AIMED:
        action = _AIMED[verb](targets=(_chosen(call.foes, target or ctx.values[0]),), **turn)
    elif verb in ("grab", "cover"):
        body = _chosen(call.bodies, target or ctx.values[0])
        action = Grab(target=body, shield=verb == "cover", **turn)
    elif verb == "drop":
        action = Drop(who=Role(ids=call.ids[:1]))
    else:
        action = NextUp(turn=token) if verb == "next" else _PLAIN[verb](**turn)
    await ctx.play(action)


async def setup(bot: object) -> None:
    """There are no commands here, only controls."""
