"""`/ability`: the spells, breaths, potions, powers and riders on a sheet."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.core.errors import Refusal
from bot.core.rules.checks import SaveKind
from bot.core.state.abilities import Ability, AbilityKind, Affects, AttackRoll, OnASave
from bot.core.systems.hit_points.abilities import views
from bot.core.systems.hit_points.abilities.editing import AddAbility, RemoveAbility, with_ability
from bot.core.views.cards import CardView
from bot.core.words import match
from bot.library import ability_holders as holders
from bot.library.ability_holders import Holder
from bot.library.saved_things import Kept
from bot.ui.discord_api.message import Message
from bot.ui.interactions.context import Context
from bot.ui.messages import cards, saved
from bot.ui.messages.saved import library
from bot.ui.options import abilities as a
from bot.ui.options import common as o
from bot.ui.options.common import given

NOBODY = "Name the combatant or saved sheet that you mean."


async def _holder(ctx: Context, typed: str) -> Holder:
    holder = await holders.find_holder(library(ctx), typed)
    if holder is None:
        raise Refusal(NOBODY)
    return holder


def _held(holder: Holder, name: str) -> Ability:
    abilities = {each.name: each for each in holder.abilities}
    return match(name, abilities, f"ability of {holder.name}")


async def _change_saved(ctx: Context, kept: Kept, name: str, new: Ability | None) -> None:
    abilities = with_ability(kept.sheet, name, new).abilities
    saving = await library(ctx).set_abilities(kept, abilities)
    ctx.reply.committed = True
    lines: tuple[tuple[str, str], ...] = ()
    if new:
        base = await holders.base_here(library(ctx))
        lines = views.saved_ability_lines(kept.sheet, [new], base)
    headline = f"Your saved {kept.sheet.name} {'gains' if new else 'loses'} {name}"
    try:
        await ctx.reply.private(Message(embeds=[cards.embed(CardView(headline, lines, "good"))]))
    finally:
        if saving.edit:
            await ctx.scheduler.deliver(saving.edit)


async def _save(ctx: Context, ability: Ability) -> None:
    saving = await library(ctx).save_ability(ability)
    ctx.reply.committed = saving.ticket is None
    await ctx.reply.private(saved.saving_message(saving))


class Abilities(
    commands.GroupCog,
    group_name="ability",
    group_description="Spells, breaths, potions, powers and riders",
):
    @app_commands.command()
    async def add(
        self,
        interaction: discord.Interaction,
        name: a.ReadyMade,
        combatant: a.Holder = "",
        level: Range[int, 0, 20] | None = None,
        damage: str | None = None,
        type: a.DamageTypeName | None = None,
        save: SaveKind | None = None,
        dc: Range[int, 1, 100] | None = None,
        on_a_save: OnASave | None = None,
        healing: str | None = None,
        condition: o.Condition | None = None,
        rounds: str | None = None,
        area: str | None = None,
        uses: Range[int, 0, 100] | None = None,
        recharge: str | None = None,
        kind: AbilityKind | None = None,
        affects: Affects | None = None,
        targets: str | None = None,
        range: Range[int, 0, 9999] | None = None,
        attack: AttackRoll | None = None,
        on_hit: str | None = None,
        bonuses: str | None = None,
        temp_hp: str | None = None,
        each_round: str | None = None,
        cures: str | None = None,
        more: str | None = None,
    ) -> None:
        """Give an ability, or change one. A name alone takes a saved one or the starter book's.

        Args:
            name: With no figures and in no book, the GM rules on it
            combatant: Or a saved sheet. Default: yours
            level: The spell's level
            damage: 3d6, 1d6 per level max 10, or hp for its user's
            type: Of the damage
            save: What its targets roll
            dc: On d20 and fifth. Default: by level and caster
            on_a_save: The damage taken. Default: half
            healing: 1d8 + 1 per level max 5
            condition: What it leaves on its targets
            rounds: How long that lasts: 3, 2d4 or 1 per level
            area: burst 20, cone 15 or line 60
            uses: Between rests. 0 is no limit, or its slots. Default for a spell: its slots, or 1
            recharge: Rounds, as in 1d4, or a d6 roll, as in 5-6
            kind: Default: spell
            affects: Default: by what it does
            targets: How many: 3, or 1 per level
            range: In feet. 0 centres a burst on its user
            attack: If it needs a roll to hit
            on_hit: Makes it a rider on these weapons: claw, bite
            bonuses: attack +1, saves +1, AC +4
            temp_hp: Temporary hit points
            each_round: 1d6 fire, or heal 3
            cures: Conditions that it ends
            more: As in: concentration; bonus action; save ends; upcast 1d6; missiles 3; speed 4
        """
        ctx = Context(interaction)
        figures = given(
            level=level,
            damage=damage,
            type=type,
            save=save,
            dc=dc,
            on_a_save=on_a_save,
            healing=healing,
            condition=condition,
            rounds=rounds,
            area=area,
            uses="none" if uses == 0 else uses,
            recharge=recharge,
            kind=kind,
            affects=affects,
            targets=targets,
            range=range,
            attack=attack,
            on_hit=on_hit,
            bonuses=bonuses,
            temp_hp=temp_hp,
            each_round=each_round,
            cures=cures,
            more=more,
        )
        holder = await holders.find_holder(library(ctx), combatant)
        ability = await holders.ability_to_add(library(ctx), holder, name, figures)
        if holder and holder.saved:
            await _change_saved(ctx, holder.saved, ability.name, ability)
        elif holder:
            await ctx.play(AddAbility(name=holder.name, ability=ability))
        elif figures:
            await _save(ctx, ability)
        else:
            raise Refusal(NOBODY)

    @app_commands.command()
    async def remove(
        self, interaction: discord.Interaction, name: a.Held, combatant: a.Holder = ""
    ) -> None:
        """Take an ability off a sheet.

        Args:
            name: The ability
            combatant: Or a saved sheet. Default: yours
        """
        ctx = Context(interaction)
        holder = await _holder(ctx, combatant)
        if holder.saved:
            await _change_saved(ctx, holder.saved, _held(holder, name).name, None)
        else:
            await ctx.play(RemoveAbility(name=holder.name, ability=name))

    @app_commands.command()
    async def save(
        self, interaction: discord.Interaction, name: a.Held, combatant: a.Holder = ""
    ) -> None:
        """Keep an ability, so that /ability add needs only its name.

        Args:
            name: The ability
            combatant: Who has it. Default: yours
        """
        ctx = Context(interaction)
        await _save(ctx, _held(await _holder(ctx, combatant), name))

    @app_commands.command(name="list")
    async def list_abilities(
        self, interaction: discord.Interaction, combatant: a.Holder = ""
    ) -> None:
        """See privately someone's abilities, with the uses that are left.

        Args:
            combatant: Or a saved sheet. Default: yours
        """
        ctx = Context(interaction)
        holder = await holders.find_holder(library(ctx), combatant)
        if holder is None:
            card = saved.abilities_card(await library(ctx).abilities())
        elif holder.saved:
            base = await holders.base_here(library(ctx))
            lines = views.saved_ability_lines(holder.saved.sheet, holder.abilities, base)
            card = views.ability_list(holder.name, lines)
        else:
            card = await ctx.service.look(
                ctx.request, lambda table, me: views.see_ability_list(table, me, holder.name)
            )
        for page in cards.pages([card]):
            await ctx.reply.private(Message(embeds=page))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Abilities())
