"""`/combatant`, and the forms that edit a sheet."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.core.actions.combatants.editing import Edit
from bot.core.actions.combatants.roster import Add, Remove
from bot.core.errors import Refusal
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.reading.statline import read_recruit
from bot.core.views.sheet import SheetView, see_sheet, see_sheet_by_id
from bot.ui.interactions import importing
from bot.ui.interactions.context import Context, press
from bot.ui.messages import sheet_forms
from bot.ui.messages.imports import bring_in
from bot.ui.messages.sheets import MAIN_FORMS, sheet_message, typed_numbers
from bot.ui.options import common as o
from bot.ui.options.common import given


async def _sheet(ctx: Context, who: str, whole_unit: str) -> SheetView:
    return await ctx.service.look(
        ctx.request, lambda table, me: see_sheet_by_id(table, me, int(who), whole_unit == "1")
    )


async def _show(ctx: Context, name: str) -> None:
    view = await ctx.service.look(ctx.request, lambda table, me: see_sheet(table, me, name))
    await ctx.reply.private(await sheet_message(ctx, view))


@press("more forms")
async def show_every_form(ctx: Context, who: str, whole_unit: str) -> None:
    view = await _sheet(ctx, who, whole_unit)
    await ctx.reply.privately_in_place(await sheet_message(ctx, view, every_form=True))


def _draft_key(ctx: Context, view: SheetView, form: str) -> tuple[object, ...]:
    return ctx.actor.id, view.table, view.id, view.whole_unit, form


@press("form")
async def open_form(
    ctx: Context, who: str, whole_unit: str, name: str = "", again: str = ""
) -> None:
    """Open a sheet's form. Sheets posted by earlier versions give the form's name in a menu."""
    view, name = await _sheet(ctx, who, whole_unit), name or ctx.values[0]
    draft = ctx.drafts.get(_draft_key(ctx, view, name)) if again else {}
    await ctx.reply.ask(sheet_forms.sheet_form(view, name, draft))


@press("save")
async def save_form(
    ctx: Context, who: str, whole_unit: str, name: str = "", shown: str = ""
) -> None:
    """Save a form. One that an earlier version opened does not give its name."""
    view = await _sheet(ctx, who, whole_unit)
    name = name or next(iter(view.forms), "")
    typed = sheet_forms.entered(view, name, shown, ctx.fields)
    action = Edit(ids=view.ids, numbers=sheet_forms.as_numbers(typed))
    try:
        outcome = await ctx.commit(ctx.service.act(ctx.request, action))
    except Refusal as refusal:
        ctx.drafts.keep(_draft_key(ctx, view, name), typed)
        await ctx.reply.private(sheet_forms.refused_form(view, name, str(refusal), typed))
        return
    ctx.drafts.drop(_draft_key(ctx, view, name))
    try:
        every_form = list(view.forms).index(name) >= MAIN_FORMS
        edited = await _sheet(ctx, who, whole_unit)
        await ctx.reply.privately_in_place(await sheet_message(ctx, edited, every_form))
    finally:
        await ctx.scheduler.deliver(outcome, ctx.reply)


class Combatants(
    commands.GroupCog, group_name="combatant", group_description="Who is in the fight"
):
    @app_commands.command()
    async def add(
        self,
        interaction: discord.Interaction,
        name: str,
        hp: o.MaxHitPoints | None = None,
        ac: o.Bonus | None = None,
        descending_ac: Range[int, -50, 20] | None = None,
        level: o.Level | None = None,
        size: o.Size | None = None,
        strength: o.Score | None = None,
        dexterity: o.Score | None = None,
        constitution: o.Score | None = None,
        warrior: bool | None = None,
        armor: o.Points | None = None,
        shield: o.Points | None = None,
        attack: o.Bonus | None = None,
        damage: str | None = None,
        weapons: o.Weapons | None = None,
        attacks: str | None = None,
        speed: Range[int, 1, 1000] | None = None,
        lifting: Range[int, -999, 999] | None = None,
        traits: str | None = None,
        player: discord.Member | None = None,
        count: o.Count | None = None,
        block: o.Anyone | None = None,
        side: str = "",
        staged: bool = False,
        rolled: str = "",
    ) -> None:
        """Add a combatant. Only the name is needed, and the rest can be edited later.

        Args:
            name: A name, or a pasted stat block: Gnoll: AC 5 [14], HD 2, hp 9, Att 1 × spear (1d6)
            hp: Maximum hit points (default 4.5 a level)
            ac: Ascending AC, with the shield (default 10)
            descending_ac: Old-school AC, in place of ac
            level: Level or whole Hit Dice (default 1)
            size: Default Medium
            strength: The score (default 10)
            dexterity: The score (default 10)
            constitution: The score (default 10)
            warrior: A fighter, dwarf, elf or halfling
            armor: The armour's bonus, for wounds: plate is 6 (default: worked out from AC)
            shield: The shield's share of AC
            attack: The whole attack bonus (default: Strength's)
            damage: The whole damage, with Strength: 1d8+2 (default 1d6 and Strength)
            weapons: With commas between; or make one up: tail 2d6 speed 6 natural
            attacks: How many in one action, or a routine: claw, claw, bite at -5; spear 3/2
            speed: Feet in a round of combat (default 30)
            lifting: Strength added by powers, for knock-backs
            traits: regeneration 3, resist fire 10, immune poison, DR 10/silver, backstab x2
            player: GM: the member who plays it
            count: Make a unit of so many, on one clock
            block: Share the initiative of this combatant or unit
            side: Who its allies are (default: Players or Foes)
            staged: GM: players see nothing of it until /gm reveal
            rolled: A latecomer's real d10
        """
        ctx = Context(interaction)
        reading = read_recruit(name, (await ctx.table()).base, typed_numbers(interaction), count)
        recruit = reading.recruit.but(
            player=player.id if player else None, block=block or "", side=side, staged=staged
        )
        await bring_in(ctx, Add(recruits=(recruit,), notes=reading.notes, rolled=rolled))

    @app_commands.command(name="import")
    @app_commands.choices(base=[Choice(name=each, value=each.value) for each in HIT_POINT_BASES])
    async def import_roster(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        paste: bool = False,
        into: Literal["this fight", "my saved monsters"] = "this fight",
        staged: bool = False,
        replace: bool | None = None,
        base: str | None = None,
    ) -> None:
        """Bring in stat blocks or a roster, from a file or a paste. With neither, get a template.

        Args:
            file: Text or Markdown of stat blocks; or CSV, TSV or xlsx with a Name column
            paste: Open a form to paste into, which keeps line breaks
            into: Default: this fight
            staged: GM: players see nothing of them until /gm reveal
            replace: Saved monsters of the same names: replace them, or keep yours (default: ask)
            base: The game to read saved monsters for (default: this channel's, or classic)
        """
        to = importing.Destination(into == "my saved monsters", staged, replace, base or "")
        await importing.start(Context(interaction), to, file, paste)

    @app_commands.command()
    async def edit(
        self,
        interaction: discord.Interaction,
        name: o.Mine,
        hp: o.HitPoints | None = None,
        max_hp: o.MaxHitPoints | None = None,
        wounds: o.Wounds | None = None,
        ac: o.Bonus | None = None,
        descending_ac: Range[int, -50, 20] | None = None,
        level: o.Level | None = None,
        size: o.Size | None = None,
        strength: o.Score | None = None,
        dexterity: o.Score | None = None,
        constitution: o.Score | None = None,
        warrior: bool | None = None,
        minion: bool | None = None,
        armor: o.Points | None = None,
        shield: o.Points | None = None,
        attack: o.Bonus | None = None,
        damage: str | None = None,
        weapons: o.Weapons | None = None,
        attacks: Range[int, 1, 8] | None = None,
        routine: str | None = None,
        traits: str | None = None,
        deception: o.Bonus | None = None,
        rename: str | None = None,
        block: o.Anyone | None = None,
        side: str | None = None,
    ) -> None:
        """Change a sheet. With only a name, it opens the forms that hold every field.

        Args:
            name: A combatant or unit
            hp: Hit points now
            max_hp: Maximum hit points
            wounds: Wounds now
            ac: Ascending AC, with the shield
            descending_ac: Old-school AC, in place of ac
            level: Level or whole Hit Dice
            size: Its size
            strength: The score
            dexterity: The score
            constitution: The score
            warrior: A fighter, dwarf, elf or halfling
            minion: Drops at 0 hit points
            armor: The armour's bonus, for wounds
            shield: The shield's share of AC
            attack: The whole attack bonus
            damage: The whole damage of the first weapon, with Strength
            weapons: All that it carries, with commas between
            attacks: Attacks in one action
            routine: claw, claw, bite at -5; long sword +11/+6; spear 3/2. Or none
            traits: regeneration 3, resist fire 10, immune poison, DR 10/silver. Or none
            deception: The bonus for feints
            rename: A new name
            block: Share the initiative of this combatant or unit, or none
            side: Who its allies are
        """
        numbers = typed_numbers(interaction, hp_is_maximum=False)
        others = given(hp=hp, wounds=wounds, rename=rename, block=block, side=side)
        if numbers or others:
            await Context(interaction).play(Edit(name=name, numbers=numbers, **others))
        else:
            await _show(Context(interaction), name)

    @app_commands.command()
    async def show(self, interaction: discord.Interaction, name: o.Anyone) -> None:
        """See a sheet privately, as far as you may know it.

        Args:
            name: A combatant or unit
        """
        await _show(Context(interaction), name)

    @app_commands.command()
    async def remove(self, interaction: discord.Interaction, name: o.Mine) -> None:
        """Take a combatant or a whole unit out of the encounter.

        Args:
            name: Who leaves
        """
        await Context(interaction).play(Remove(name=name))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Combatants())
