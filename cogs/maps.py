"""`/map` and `/move`."""

import discord
from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.core.actions.maps import Build, Clear, NewMap, RemoveMap, ResizeMap, ShowMap, SwingDoor
from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.rules.objects import OBJECTS
from bot.core.state.grid import DEFAULT_HEIGHT, DEFAULT_WIDTH, MAX_SIDE, Shape
from bot.core.systems.hit_points.move import Move, Place
from bot.core.views.cards import EVERYONE
from bot.core.views.table import see_table
from bot.ui.discord_api.message import Message
from bot.ui.interactions.context import Context, press
from bot.ui.messages import cards, maps
from bot.ui.options import common as o
from bot.ui.options.suggestions import Suggested, Suggestions
from bot.ui.pictures.attach import add_map


class _Doors(Suggested):
    hints_change = True

    async def suggestions(self, ctx: Context) -> Suggestions:
        grid = (await ctx.table()).grid
        doors = grid.features.items() if grid else ()
        return [(at, f"{each.name}, {each.figures}") for at, each in doors if each.kind == "door"]


class _Materials(Suggested):
    async def suggestions(self, ctx: Context) -> Suggestions:
        building = ctx.interaction.command and ctx.interaction.command.name
        return [
            (name, "hardness {hardness}, {hp} hp".format(**figures))
            for name, figures in OBJECTS.items()
            if building == next((k for k in ("wall", "door") if name.endswith(k)), "furniture")
        ]


Material = Transform[str, _Materials]
Door = Transform[str, _Doors]
Side = Range[int, 2, MAX_SIDE]
Squares = Range[str, 1, 500]
Strength = Range[int, 0, 10_000]


@press("zoom")
async def zoom(ctx: Context) -> None:
    around = "" if ctx.values[0] == maps.WHOLE else ctx.values[0]
    await ctx.reply.privately_in_place(await maps.map_message(await ctx.table(), around))


class Map(commands.GroupCog, group_name="map", group_description="The optional battle map"):
    @app_commands.command()
    async def new(
        self,
        interaction: discord.Interaction,
        width: Side = DEFAULT_WIDTH,
        height: Side = DEFAULT_HEIGHT,
    ) -> None:
        """GM: lay out an empty map of 5 ft squares.

        Args:
            width: In squares (default 16)
            height: In squares (default 12)
        """
        await Context(interaction).play(NewMap(width=width, height=height))

    @app_commands.command()
    async def show(
        self, interaction: discord.Interaction, around: o.Anyone = "", public: bool = False
    ) -> None:
        """See the map.

        Args:
            around: Zoom in on a combatant, a square, or a span such as A1-M13
            public: Post it for everyone, without staged combatants
        """
        ctx = Context(interaction)
        if public:
            table = await ctx.service.look(ctx.request, lambda t, _: see_table(t, EVERYONE))
            await ctx.play(ShowMap(sketch=maps.close_up(table, around)))
        else:
            await ctx.reply.private(await maps.map_message(await ctx.table(), around))

    @app_commands.command()
    async def wall(
        self,
        interaction: discord.Interaction,
        at: Squares,
        shape: Shape = "outline",
        material: Material = "",
        hardness: Strength | None = None,
        hp: Strength | None = None,
    ) -> None:
        """GM: build walls. They stop bodies, blows and missiles.

        Args:
            at: Squares, or spans between two corners: C4, E2-E9, G2-M8
            shape: What a span makes (default: its outline, which is a room)
            material: Default: a wall that does not break
            hardness: Default: the material's
            hp: Of each square. Default: the material's; 0 never breaks
        """
        options = o.given(shape=shape, material=material, hardness=hardness, hp=hp)
        await Context(interaction).play(Build(what="wall", at=at, **options))

    @app_commands.command()
    async def door(
        self,
        interaction: discord.Interaction,
        at: Squares,
        material: Material = "",
        hardness: Strength | None = None,
        hp: Strength | None = None,
        open: bool = False,
    ) -> None:
        """GM: put in a door, in place of whatever is built there.

        Args:
            at: A square such as E5, or several: E5-E6, K2
            material: Default: a simple wooden door
            hardness: Default: the material's
            hp: Default: the material's; 0 never breaks
            open: It starts open
        """
        options = o.given(material=material, hardness=hardness, hp=hp, open=open)
        await Context(interaction).play(Build(what="door", at=at, **options))

    @app_commands.command()
    async def furniture(
        self,
        interaction: discord.Interaction,
        at: Squares,
        shape: Shape = "filled",
        material: Material = "",
        hardness: Strength | None = None,
        hp: Strength | None = None,
    ) -> None:
        """GM: place furniture. It stops bodies, but blows and missiles pass over it.

        Args:
            at: Squares, or spans between two corners: C4, E2-F5
            shape: What a span makes (default: filled)
            material: What it is, by any name (default: table)
            hardness: Default: the material's, or a table's
            hp: Of each square. Default: likewise; 0 never breaks
        """
        options = o.given(shape=shape, material=material, hardness=hardness, hp=hp)
        await Context(interaction).play(Build(what="furniture", at=at, **options))

    @app_commands.command()
    async def ledge(
        self,
        interaction: discord.Interaction,
        at: Squares,
        drop: o.Distance = 10,
        shape: Shape = "filled",
    ) -> None:
        """GM: mark a pit or a drop. Whoever is knocked into these squares falls.

        Args:
            at: The squares beyond the edge: C4, A10-P12
            drop: Feet to the bottom (default 10)
            shape: What a span makes (default: filled)
        """
        await Context(interaction).play(Build(what="ledge", at=at, drop=drop, shape=shape))

    @app_commands.command()
    async def clear(
        self, interaction: discord.Interaction, at: Squares, shape: Shape = "filled"
    ) -> None:
        """GM: take away walls, doors, furniture and ledges.

        Args:
            at: Squares, or spans between two corners: C4, E2-H9
            shape: What a span covers (default: filled)
        """
        await Context(interaction).play(Clear(at=at, shape=shape))

    @app_commands.command()
    async def open(self, interaction: discord.Interaction, at: Door = "") -> None:
        """Open a door that one of yours is next to. The GM can open any.

        Args:
            at: Its square, if there is more than one
        """
        await Context(interaction).play(SwingDoor(at=at, open=True))

    @app_commands.command()
    async def close(self, interaction: discord.Interaction, at: Door = "") -> None:
        """Shut a door that one of yours is next to. The GM can shut any.

        Args:
            at: Its square, if there is more than one
        """
        await Context(interaction).play(SwingDoor(at=at, open=False))

    @app_commands.command()
    async def resize(self, interaction: discord.Interaction, width: Side, height: Side) -> None:
        """GM: move the map's right and bottom edges, and keep all that is on it.

        Args:
            width: In squares
            height: In squares
        """
        await Context(interaction).play(ResizeMap(width=width, height=height))

    @app_commands.command()
    async def remove(self, interaction: discord.Interaction) -> None:
        """GM: put the map away, and carry on without one."""
        await Context(interaction).play(RemoveMap())


class Moves(commands.Cog):
    @app_commands.command()
    async def move(
        self,
        interaction: discord.Interaction,
        to: Squares,
        name: o.Mine | None = None,
        run: bool = False,
        withdraw: bool = False,
        count: o.Count | None = None,
        place: bool = False,
        rolled: str = "",
    ) -> None:
        """Put a combatant or unit on the map, or walk there. On the wheel it takes segments.

        Args:
            to: A square such as C4; for a unit, also a span such as C4-F6; or off
            name: Default: yours, or whoever is up
            run: Twice the pace, in a straight line
            withdraw: Spend your action too, so that leaving a foe draws no free attack
            count: How many of a unit go (default all)
            place: GM: put it there at once, even on its turn
            rolled: Real dice for a foe's free attack, such as: attack 14
        """
        if place and (run or withdraw or rolled):
            raise Refusal("Whoever is placed does not walk, so leave out run, withdraw and rolled.")
        ctx, who = Context(interaction), role(name)
        walk = Move(who=who, to=to, running=run, withdraws=withdraw, count=count, rolled=rolled)
        action = Place(who=who, to=to, count=count) if place else walk
        outcome = await ctx.commit(ctx.service.act(ctx.request, action))
        if not outcome.public and outcome.private:
            message = Message(embeds=cards.embeds(outcome.private))
            await add_map(message, await ctx.table(), outcome.private)
            await ctx.reply.private(message)
        await ctx.scheduler.deliver(outcome, ctx.reply)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Map())
    await bot.add_cog(Moves())
