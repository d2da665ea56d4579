"""`/character` and `/join`."""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.errors import Refusal
from bot.core.rules.checks import Base
from bot.core.views.openings import require_not_joined
from bot.core.words import plural
from bot.library.saved_things import EVERYTHING, SHEETS, Saving
from bot.library.saving_monsters import as_monster, unsaved_notes
from bot.ui.discord_api.markup import mention, plain
from bot.ui.discord_api.message import Message, button, control_id
from bot.ui.interactions.context import Context, press
from bot.ui.messages import saved
from bot.ui.messages.imports import bring_in
from bot.ui.messages.saved import library
from bot.ui.messages.sheets import typed_numbers
from bot.ui.options import common as o


@press("saved")
async def show_saved(ctx: Context, page: str = "0") -> None:
    monsters = await library(ctx).names(("monster",))
    in_full = len(monsters) <= saved.MONSTERS_IN_FULL
    sheets = await library(ctx).sheets(SHEETS if in_full else ("character",))
    encounters = await library(ctx).names(("encounter",))
    rolls, abilities = await library(ctx).rolls(), await library(ctx).abilities()
    message = saved.list_message(
        sheets, [] if in_full else [*monsters], encounters, rolls, abilities, int(page)
    )
    await ctx.reply.privately_in_place(message)


@press("unsave")
async def delete_everything(ctx: Context) -> None:
    count = await library(ctx).delete_everything()
    await ctx.reply.privately_in_place(Message(f"Deleted {plural(count, 'saved thing')}."))


async def _answer(ctx: Context, saving: Saving) -> None:
    await ctx.reply.privately_in_place(saved.saving_message(saving))


@press("replace")
async def replace_saved(ctx: Context, ticket: str) -> None:
    await _answer(ctx, await library(ctx).accept(int(ticket)))


@press("keep saved")
async def keep_saved(ctx: Context, ticket: str) -> None:
    name = await library(ctx).decline(int(ticket))
    await ctx.reply.privately_in_place(Message(f"Your saved {plain(name)} is unchanged."))


@press("save mine")
async def save_mine(ctx: Context, _number: str) -> None:
    """Handle the save button on the card that ends a fight."""
    ((table, names),) = (await library(ctx).savable_names()).items()
    if not names:
        raise Refusal("You had no part in that fight, so there is nothing of yours to save.")
    if len(names) == 1:
        await _answer(ctx, await library(ctx).save_combatant(names[0]))
    else:
        await ctx.reply.private(saved.choice_message(table, names))


@press("save chosen")
async def save_chosen(ctx: Context) -> None:
    saving = await library(ctx).save_combatant(ctx.values[0])
    await ctx.reply.private(saved.saving_message(saving))


class Characters(
    commands.GroupCog, group_name="character", group_description="Sheets kept between fights"
):
    @app_commands.command()
    async def save(
        self,
        interaction: discord.Interaction,
        name: saved.SavableName = "",
        kind: Literal["character", "monster"] | None = None,
        hp: o.MaxHitPoints | None = None,
        ac: o.Bonus | None = None,
        descending_ac: app_commands.Range[int, -50, 20] | None = None,
        level: o.Level | None = None,
        size: o.Size | None = None,
        warrior: bool | None = None,
        strength: o.Score | None = None,
        dexterity: o.Score | None = None,
        constitution: o.Score | None = None,
        attack: o.Bonus | None = None,
        damage: str | None = None,
        weapons: o.Weapons | None = None,
        armor: o.Points | None = None,
        shield: o.Points | None = None,
    ) -> None:
        """Save your combatant, or type a sheet. Its health then carries from fight to fight.

        Args:
            name: Your combatant here, a saved sheet to change, a new name, or a pasted stat block
            kind: A character carries its hurts. A monster joins fresh each time
            hp: Maximum hit points
            ac: Ascending AC, with the shield
            descending_ac: Old-school AC, in place of ac
            level: Level or whole Hit Dice
            size: Default Medium
            warrior: A fighter, dwarf, elf or halfling
            strength: The score
            dexterity: The score
            constitution: The score
            attack: The whole attack bonus
            damage: The whole damage, with Strength: 1d8+2
            weapons: With commas between
            armor: The armour's bonus, for wounds: plate is 6 (default: worked out from AC)
            shield: The shield's share of AC
        """
        ctx, numbers = Context(interaction), typed_numbers(interaction)
        latest = await ctx.or_latest()
        base = Base.CLASSIC if latest.request.table is None else (await latest.table()).base
        reading = await library(ctx).read_unless_known(name, base, numbers)
        if reading.notes:
            kind = kind or ("character" if reading.recruit.sheet.character_class else "monster")
            saving = await library(ctx).save_sheet(as_monster(reading.recruit), kind)
        elif numbers:
            saving = await library(ctx).save_typed(name, numbers, kind)
        else:
            saving = await library(ctx).save_combatant(name, kind)
        notes = [*reading.notes, *unsaved_notes([reading.recruit])]
        ctx.reply.committed = saving.ticket is None
        try:
            await ctx.reply.private(saved.saving_message(saving, notes))
        finally:
            if saving.edit:
                await ctx.scheduler.deliver(saving.edit)

    @app_commands.command()
    async def restore(
        self,
        interaction: discord.Interaction,
        name: saved.AnySaved,
        back: app_commands.Range[int, 1, 10] = 1,
    ) -> None:
        """Bring back a saved thing as it was before it was replaced or lent.

        Args:
            name: A character, monster, encounter, roll or ability
            back: How many versions back (default 1)
        """
        ctx = Context(interaction)
        saving = await library(ctx).restore(name, back)
        await ctx.reply.private(saved.saving_message(saving, restored=True))

    @app_commands.command()
    async def lend(
        self,
        interaction: discord.Interaction,
        to: discord.Member | None = None,
        name: saved.CharacterName = "",
        stop: bool = False,
    ) -> None:
        """Let a GM bring your character into their fights while you are away.

        Args:
            to: The GM
            name: Which (default: your only character)
            stop: Take that back
        """
        ctx = Context(interaction)
        if bool(to) == stop:
            raise Refusal("Either say whom to lend it to, or set stop.")
        if to:
            lent = plain(await saved.lending(ctx).lend(name, to.id))
            text = (
                f"{mention(to.id)} can now /join **{lent}** into fights that they run, and see "
                "its sheet. Its hurts carry over, and their edits do not. Take that back with "
                "/character lend stop:True."
            )
        else:
            lent = plain(await saved.lending(ctx).take_back(name))
            text = (
                f"Only you can bring in **{lent}** now. If it is in a fight already, "
                "the GM hands it to you with /gm assign."
            )
        await ctx.reply.private(Message(text))

    @app_commands.command(name="list")
    async def list_saved(
        self, interaction: discord.Interaction, name: saved.SheetName = ""
    ) -> None:
        """See privately your saved characters, monsters, encounters, rolls and abilities.

        Args:
            name: Only the characters and monsters with this in their names, with their figures
        """
        ctx = Context(interaction)
        if name:
            await ctx.reply.private(await saved.search_message(ctx, name))
        else:
            await show_saved(ctx)

    @app_commands.command()
    async def delete(
        self,
        interaction: discord.Interaction,
        name: saved.AnySaved = "",
        everything: bool = False,
        confirm: bool = False,
    ) -> None:
        """Delete something that you saved, for good. Fights that it is in are not changed.

        Args:
            name: A character, monster, encounter, roll or ability
            everything: All that you have saved in this server. It asks first
            confirm: Do not ask
        """
        ctx = Context(interaction)
        if bool(name) == everything:
            raise Refusal("Either name what to delete, or set everything.")
        if name:
            await ctx.reply.private(Message(f"Deleted {plain(await library(ctx).delete(name))}."))
        elif confirm or not (count := len(await library(ctx).names(EVERYTHING))):
            await delete_everything(ctx)
        else:
            question = f"Delete {plural(count, 'saved thing')}? This can't be undone."
            yes = button("Delete all", control_id("unsave", 0), "danger")
            await ctx.reply.private(Message(question, rows=[[yes]]))


@press("join")
async def join_as_suggested(ctx: Context, hero: str) -> None:
    """From the card that opens a ready-made fight."""
    require_not_joined(await ctx.table(), ctx.actor.id)
    await _join(ctx, hero)


async def _join(
    ctx: Context, name: str, called: str = "", rolled: str = "", **options: Any
) -> None:
    await bring_in(
        ctx,
        await saved.lending(ctx).bringing(name, called, rolled, **options)
        or await saved.book(ctx).bringing(name, called, rolled, **options)
        or await library(ctx).joining(name, called, rolled, **options),
    )


@app_commands.command()
async def join(
    interaction: discord.Interaction,
    name: saved.JoinableName = "",
    level: app_commands.Range[int, 1, 20] | None = None,
    count: o.Count = 1,
    called: str = "",
    block: o.Anyone = "",
    side: str = "",
    staged: bool = False,
    rolled: str = "",
) -> None:
    """Bring in your saved character or monster, or a ready-made one from the starter book.

    Args:
        name: Yours, or Fighter, Thief, Cleric, Wizard, Orc… (default: your only character)
        level: For a ready-made hero (default 7)
        count: Make a unit of so many of a monster
        called: Another name for it in this fight. A ready-made hero is saved under it
        block: Share the initiative of this combatant or unit
        side: Who its allies are (default: Players or Foes)
        staged: GM: players see nothing of a monster until /gm reveal
        rolled: A latecomer's real initiative die
    """
    options = {"count": count, "block": block, "side": side, "staged": staged}
    ctx = Context(interaction)
    if level is None:
        await _join(ctx, name, called, rolled, **options)
    else:
        await bring_in(ctx, await saved.book(ctx).hero_at(level, name, called, rolled, **options))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Characters())
    bot.tree.add_command(join)
