"""The controls on a turn call. Each builds the same action as its slash command."""

from bot.core.actions.roles import Role
from bot.core.auto import previews
from bot.core.auto.call import chosen_action, see_aims, see_own_choices
from bot.core.rulesets.behemoths.area_attacks import Slam, Sweep
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.state.names import checked_stunt
from bot.core.systems.hit_points.abilities.choices import see_gifts
from bot.core.systems.hit_points.acts import Again, Deed, Recover, Wait, Walk
from bot.core.systems.hit_points.climbing_out import ClimbOut
from bot.core.systems.hit_points.dying import HelpDying
from bot.core.systems.hit_points.flying import Fly
from bot.core.systems.hit_points.leaving import Flee, Surrender
from bot.core.systems.hit_points.move import Move
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.views.turns import CallView, see_own_call
from bot.ui.discord_api.message import control_id
from bot.ui.interactions.context import Context, press
from bot.ui.messages import turns
from bot.ui.messages.casting import gift_step
from bot.ui.messages.previews import CLIMB, flight_message, places_message
from bot.ui.messages.rulings import stunt_form
from bot.ui.messages.sweeps import preview_or_sweep

_AT_ONE_TAP = {
    "slam": Slam(),
    "take off": Fly(),
    "land": Fly(up=False),
    "flee": Flee(),
    "surrender": Surrender(),
}


async def _call(ctx: Context, token: str) -> CallView:
    return await ctx.service.look(ctx.request, lambda table, me: see_own_call(table, me, token))


async def _take(ctx: Context, call: CallView, action: TurnAction) -> None:
    await ctx.play(action.but(who=Role(ids=call.ids), turn=call.token))


@press("turn")
async def quick_turn(ctx: Context, token: str, do: str) -> None:
    actions = {
        "again": Again(),
        "wait": Wait(),
        "stand": Recover(what="stand"),
        "pick up": Recover(what="pick up"),
        "climb out": ClimbOut(),
    }
    await _take(ctx, await _call(ctx, token), actions[do])


@press("tend")
async def help_the_dying(ctx: Context, token: str, patient: str) -> None:
    await _take(ctx, await _call(ctx, token), HelpDying(target=Role(ids=(int(patient),))))


@press("other")
async def other_turn(ctx: Context, token: str, how: str = "") -> None:
    call, how = await _call(ctx, token), how or ctx.values[0]
    if how == "other":
        await ctx.reply.ask(stunt_form(call.name, control_id("try", call.table, token)))
    elif how == "sweep":
        await preview_or_sweep(ctx, Sweep(who=Role(ids=call.ids[:1]), turn=token), call.ids[0])
    elif how in ("move", "run", "withdraw") and call.mapped:
        await ctx.reply.ask(turns.square_form(call, how))
    elif how in ("move", "run", "weapon") or (how == "charge" and not call.mapped):
        await ctx.reply.private(turns.amount_step(call, how))
    elif action := _AT_ONE_TAP.get(how):
        await _take(ctx, call, action)
    elif how == "spell":
        view = await ctx.service.look(ctx.request, lambda t, me: see_own_choices(t, me, token))
        await ctx.reply.private(turns.spell_step(view))
    elif how == "give":
        gifts = await ctx.service.look(ctx.request, lambda table, me: see_gifts(table, me, token))
        await ctx.reply.private(gift_step(call.table, token, gifts))
    elif how.startswith("places "):
        await show_places(ctx, token, how.removeprefix("places "))
    else:
        await _ask_whom(ctx, call, how, "")


@press("try")
async def described_stunt(ctx: Context, token: str) -> None:
    await _take(ctx, await _call(ctx, token), Deed(what=checked_stunt(ctx.fields["what"])))


async def _ask_whom(ctx: Context, call: CallView, how: str, detail: str) -> None:
    aims = await ctx.service.look(
        ctx.request, lambda table, me: see_aims(table, me, call.token, how, detail)
    )
    if how == "climb" and len(aims) == 1:
        await chosen_target(ctx, call.token, how, detail, str(aims[0].target.key))
    else:
        await ctx.reply.privately_in_place(turns.target_step(call, how, detail, aims))


@press("amount")
async def chosen_amount(ctx: Context, token: str, how: str) -> None:
    call, chosen = await _call(ctx, token), ctx.values[0]
    if how == "spell":
        await _take(ctx, call, Deed(sort="spell", level=int(chosen)))
    elif how in ("move", "run"):
        await _take(ctx, call, Walk(feet=int(chosen), running=how == "run"))
    else:
        await _ask_whom(ctx, call, how, chosen)


@press("square")
async def chosen_square(ctx: Context, token: str, how: str) -> None:
    move = Move(to=ctx.fields["to"], running=how == "run", withdraws=how == "withdraw")
    await _take(ctx, await _call(ctx, token), move)


@press("aim")
async def chosen_target(ctx: Context, token: str, how: str, detail: str, target: str = "") -> None:
    keys = [int(each) for each in ([target] if target else ctx.values)]
    action = await ctx.service.look(
        ctx.request, lambda table, me: chosen_action(table, me, token, how, detail, keys)
    )
    if isinstance(action, Knockback) and (
        flights := await ctx.service.look(
            ctx.request, lambda table, me: previews.see_flights(table, me, token, keys[0])
        )
    ):
        await ctx.reply.privately_in_place(flight_message(flights))
    else:
        await ctx.play(action)


@press("fly")
async def chosen_direction(ctx: Context, token: str, foe: str, direction: str) -> None:
    action = Knockback(targets=(Role(ids=(int(foe),)),), direction=direction)
    await _take(ctx, await _call(ctx, token), action)


@press("places")
async def show_places(ctx: Context, token: str, giant: str) -> None:
    view = await ctx.service.look(
        ctx.request, lambda table, me: previews.see_places(table, me, token, int(giant))
    )
    await ctx.reply.private(places_message(view))


@press("place")
async def chosen_place(ctx: Context, token: str, giant: str) -> None:
    how, _, place = ctx.values[0].partition(" ")
    await _take(ctx, await _call(ctx, token), previews.at_a_place(int(giant), place, how == CLIMB))


async def setup(bot: object) -> None:
    """There are no commands here, only controls."""
