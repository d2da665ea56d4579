"""The GM's form for a ruling. `/answer` takes the same as text."""

from bot.core.actions.answers import GiveAnswer
from bot.core.views.prompts import open_question
from bot.core.views.rulings import see_ruling_form
from bot.ui.interactions.context import Context, press
from bot.ui.messages.rulings import ruling_form


@press("ruling")
async def open_form(ctx: Context, ticket: str, index: str, verdict: str = "") -> None:
    ids, key = (int(ticket), int(index)), verdict or ctx.values[0]
    table, view = await ctx.service.look(
        ctx.request,
        lambda table, _: (
            table.seats.id,
            see_ruling_form(table, open_question(table, ctx.actor.id, *ids)[1], key),
        ),
    )
    await ctx.reply.ask(ruling_form(view, (table, *ids)))


@press("ruled")
async def submit_form(ctx: Context, ticket: str, index: str, verdict: str) -> None:
    await ctx.play(GiveAnswer(ticket=int(ticket), index=int(index), value=verdict, form=ctx.fields))


async def setup(bot: object) -> None:
    """There are no commands here, only controls."""
