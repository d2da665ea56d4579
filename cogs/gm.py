"""`/gm`: who runs a table, what players see, the house rules, and the server's settings."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.core.actions.combatants.roster import Assign, Conceal
from bot.core.actions.encounters.server import ServerChange
from bot.core.actions.encounters.settings import LinkScreen, SeatGm, Seating, SetPace, SetRules
from bot.core.errors import Refusal
from bot.core.state import rights
from bot.core.views.house_rules import rule_named, see_rules
from bot.core.views.screen import see_screen
from bot.ui.discord_api.message import Message, button, control_id
from bot.ui.interactions import access, channels
from bot.ui.interactions.context import Context, press
from bot.ui.messages import cards, server_settings
from bot.ui.messages.tracker import tracker_card
from bot.ui.options import common as o
from bot.ui.options.durations import Durations, read_minutes

TableChoice = Transform[str, channels.Tables]
Playable = Transform[app_commands.AppCommandChannel, channels.PlayableChannel]
SCREEN_ENTRIES = 5


async def _seat(ctx: Context, how: Seating, member: discord.User | discord.Member) -> None:
    if member.bot:
        raise Refusal("A bot can't be a GM. Choose a person.")
    action = SeatGm(
        how=how,
        user=member.id,
        user_name=access.name_of(member),
        user_roles=tuple(access.roles_of(member)),
        user_manages=isinstance(member, discord.Member) and member.guild_permissions.manage_guild,
    )
    await ctx.play(action)


async def _change_server(interaction: discord.Interaction, change: ServerChange) -> None:
    ctx = Context(interaction)
    server = await ctx.service.change_server(ctx.actor, change)
    await ctx.reply.private(server_settings.server_message(server))


@press("erase")
async def erase_server(ctx: Context) -> None:
    await ctx.eraser.erase_server(ctx.actor)
    await ctx.reply.privately_in_place(Message("All of this server's data is deleted."))


class Gm(commands.GroupCog, group_name="gm", group_description="Running tables"):
    @app_commands.command()
    async def rules(
        self,
        interaction: discord.Interaction,
        rule: Transform[str, server_settings.Rules] | None = None,
        value: Transform[str, server_settings.RuleValues] | None = None,
        scope: Literal["this encounter", "server default"] = "this encounter",
    ) -> None:
        """See the house rules, or turn a module on or off, or change a ruling.

        Args:
            rule: A module or a ruling
            value: on, off, or one of its choices
            scope: A server default holds for new encounters and outside any. It takes Manage Server
        """
        ctx = Context(interaction)
        if rule is None and value is not None:
            raise Refusal("Say which rule to give that value, with the rule option.")
        if rule is None or value is None:
            shown = await server_settings.rules_in_force(
                ctx, server_default=scope == "server default"
            )
            await ctx.reply.private(Message(embeds=cards.embeds(see_rules(shown, rule))))
        elif scope == "server default":
            await _change_server(interaction, ServerChange(rules={rule_named(rule): value}))
        else:
            await ctx.play(SetRules(changes={rule_named(rule): value}))

    @app_commands.command()
    async def pace(
        self,
        interaction: discord.Interaction,
        remind: Transform[str, Durations] | None = None,
        auto: Transform[str, Durations] | None = None,
    ) -> None:
        """See or, as GM, set when a reminder goes out, and when auto plays for an absent player.

        Args:
            remind: Ping whoever is late, once, after this long, or never (at first: 1 day)
            auto: Let auto take a player's turn or question after this long (at first: never)
        """
        typed = {"remind": remind, "auto": auto}
        changes = {name: read_minutes(time) for name, time in typed.items() if time is not None}
        await Context(interaction).play(SetPace.model_validate({"changes": changes}))

    @app_commands.command()
    async def screen(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        unlink: bool = False,
    ) -> None:
        """GM: see the unhidden tracker and secret rolls, or keep them live in a private channel.

        Args:
            channel: One that denies @everyone and allows only the GMs and me
            unlink: Stop posting to the linked channel
        """
        ctx = Context(interaction)
        if channel or unlink:
            link = LinkScreen(channel=access.access_to(channel) if channel and not unlink else None)
            await ctx.service.rehearse(ctx.request, link)
            if link.channel:
                await channels.require_posting_in(interaction, link.channel.id)
            await ctx.play(link)
            return
        table = await ctx.service.look(ctx.request, see_screen)
        entries = await ctx.service.log(ctx.request, SCREEN_ENTRIES)
        recent = [card for entry in reversed(entries) if not entry.undone for card in entry.cards]
        shown = cards.embeds([tracker_card(table), *recent[-SCREEN_ENTRIES:]])
        await ctx.reply.private(Message(embeds=shown))

    @app_commands.command()
    async def hide(
        self, interaction: discord.Interaction, name: o.Anyone, stage: bool = False
    ) -> None:
        """GM: hide a combatant's numbers, or take it out of sight altogether.

        Args:
            name: A combatant or unit
            stage: Players see nothing of it until /gm reveal
        """
        await Context(interaction).play(Conceal(name=name, hidden=True, staged=stage))

    @app_commands.command()
    async def reveal(
        self,
        interaction: discord.Interaction,
        name: o.Anyone,
        numbers: bool = False,
        rolled: str = "",
    ) -> None:
        """GM: bring a staged combatant into the fight, or show everyone a hidden one's numbers.

        Args:
            name: A combatant or unit
            numbers: A staged one enters with its numbers showing
            rolled: A real d10 for its initiative
        """
        action = Conceal(name=name, hidden=False if numbers else None, rolled=rolled)
        await Context(interaction).play(action)

    @app_commands.command()
    async def assign(
        self, interaction: discord.Interaction, name: o.Anyone, player: discord.Member | None = None
    ) -> None:
        """GM: hand a combatant to a player, or take it over yourself.

        Args:
            name: A combatant or unit
            player: Leave it out to make it the GM's
        """
        if player and player.bot:
            raise Refusal("A bot can't play. Choose a person.")
        who = {"player": player.id, "player_name": access.name_of(player)} if player else {}
        await Context(interaction).play(Assign.model_validate({"name": name, **who}))

    @app_commands.command()
    async def cogm(
        self, interaction: discord.Interaction, member: discord.User, remove: bool = False
    ) -> None:
        """GM: share this encounter with a co-GM, who sees and can do all that you can in play.

        Args:
            member: The co-GM
            remove: Take them off instead
        """
        await _seat(Context(interaction), "remove" if remove else "add", member)

    @app_commands.command()
    async def handover(self, interaction: discord.Interaction, member: discord.Member) -> None:
        """GM: give this encounter to someone else, and step down.

        Args:
            member: The new GM
        """
        await _seat(Context(interaction), "hand over", member)

    @app_commands.command()
    async def takeover(
        self, interaction: discord.Interaction, table: TableChoice | None = None
    ) -> None:
        """Manage Server: become the GM of an abandoned encounter. Its channel is told.

        Args:
            table: Default: this channel's
        """
        await _seat(await channels.context_at(interaction, table), "take over", interaction.user)

    @app_commands.command()
    async def tables(self, interaction: discord.Interaction) -> None:
        """Manage Server: list every encounter in this server."""
        ctx = Context(interaction)
        await ctx.reply.private(
            server_settings.tables_message(await ctx.service.encounters(ctx.actor))
        )

    @app_commands.command()
    async def role(
        self, interaction: discord.Interaction, role: discord.Role | None = None
    ) -> None:
        """Manage Server: let only one role start and run encounters.

        Args:
            role: Leave it out to let anyone
        """
        limit = role.id if role and not role.is_default() else 0
        await _change_server(interaction, ServerChange(gm_role=limit))

    @app_commands.command()
    async def channels(
        self,
        interaction: discord.Interaction,
        allow: Playable | None = None,
        disallow: Playable | None = None,
        everywhere: bool = False,
    ) -> None:
        """Manage Server: keep the bot to chosen channels and their threads.

        Args:
            allow: Add a channel to the list
            disallow: Take one off it
            everywhere: Empty the list, so that the bot works anywhere
        """
        change = ServerChange(
            allow=allow.id if allow else None,
            disallow=disallow.id if disallow else None,
            everywhere=everywhere,
        )
        await _change_server(interaction, change)

    @app_commands.command()
    async def erase(self, interaction: discord.Interaction, confirm: bool = False) -> None:
        """Manage Server: delete all that the bot has stored for this server. It asks first.

        Args:
            confirm: Do not ask
        """
        ctx = Context(interaction)
        if confirm:
            await erase_server(ctx)
            return
        rights.require_manager(ctx.actor, "delete this server's data")
        question = "Delete every encounter, log, saved sheet and setting here? It can't be undone."
        yes = button("Delete everything", control_id("erase", 0), "danger")
        await ctx.reply.private(Message(question, rows=[[yes]]))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Gm())
