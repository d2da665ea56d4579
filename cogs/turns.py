"""`/initiative`, `/next`, `/tracker` and `/act`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot import workers
from bot.core.actions.encounters.settings import ShowTracker
from bot.core.actions.roles import role
from bot.core.systems.hit_points.acts import Abort, Again, Deed, Recover, Wait, Walk
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.dying import HelpDying
from bot.core.systems.hit_points.flying import Fly
from bot.core.systems.hit_points.leaving import Flee, Surrender
from bot.core.systems.hit_points.timing import Initiative, Next
from bot.core.views.openings import require_ready_to_begin
from bot.ui.interactions.context import Context, press
from bot.ui.messages import cards
from bot.ui.messages.tracker import tracker_card
from bot.ui.options import common as o
from bot.ui.options.common import given
from bot.ui.options.suggestions import Suggested, Suggestions

Segments = Range[int, 1, 1000]


class _Surprised(Suggested):
    async def suggestions(self, ctx: Context) -> Suggestions:
        seen = [who for who in (await ctx.table()).combatants if not who.staged]
        sides = dict.fromkeys((who.team, "side") for who in seen)
        others = dict.fromkeys((who.unit or who.name, "") for who in seen)
        return [("roll", "let the dice say"), *sides, *others]


Surprised = app_commands.Transform[str, _Surprised]


@press("initiative")
async def roll_initiative(ctx: Context, _entry: str) -> None:
    """From the card that opens a ready-made fight."""
    require_ready_to_begin(await ctx.table())
    await ctx.play(Initiative())


@press("tracker")
async def show_tracker(ctx: Context, page: str = "0") -> None:
    view = await ctx.table()
    message = await workers.VIEWS.run(
        lambda: cards.paged([tracker_card(view)], int(page), "tracker", view.id)
    )
    await ctx.reply.privately_in_place(message)


class TurnCommands(commands.Cog):
    @app_commands.command()
    async def initiative(
        self,
        interaction: discord.Interaction,
        surprised: Surprised = "",
        rolled: str = "",
        combatant: o.Anyone | None = None,
        segment: Range[int, 0, 1_000_000] | None = None,
        stop: bool = False,
    ) -> None:
        """GM: roll for everyone and start the wheel or the rounds, or set someone's time by hand.

        Args:
            surprised: Who loses the first round: a side, names with commas between, or roll
            rolled: Real dice, in the order that combatants were added: 7 10 5
            combatant: Whose time to set. In ordinary rounds, who gets a turn now
            segment: When they are next up, or their action lands
            stop: Stop the turn order and keep the encounter
        """
        action = Initiative(
            rolled=rolled,
            name=combatant or "",
            segment=segment,
            stop=stop,
            surprised=surprised.strip(),
        )
        await Context(interaction).play(action)

    @app_commands.command()
    async def next(self, interaction: discord.Interaction) -> None:
        """Pass, or as GM move on without whoever is up. Turns otherwise go on by themselves."""
        await Context(interaction).play(Next())

    @app_commands.command()
    async def tracker(
        self, interaction: discord.Interaction, repost: bool = False, picture: bool | None = None
    ) -> None:
        """See the tracker privately, with every number that you may know.

        Args:
            repost: GM: move the pinned tracker to the bottom of the channel
            picture: GM: show the wheel as a picture on the tracker
        """
        ctx = Context(interaction)
        if not repost and picture is None:
            await show_tracker(ctx)
            return
        outcome = await ctx.commit(ctx.service.act(ctx.request, ShowTracker(picture=picture)))
        await ctx.scheduler.deliver(outcome, ctx.reply)
        if repost:
            await ctx.scheduler.send_anew(outcome.table, "tracker")


class Act(commands.GroupCog, group_name="act", group_description="Take your turn"):
    @app_commands.command()
    async def attack(
        self,
        interaction: discord.Interaction,
        target: o.Foes,
        attacker: o.Mine | None = None,
        weapon: o.Carried | None = None,
        move: o.Feet = 0,
        count: o.Count | None = None,
        location: o.Location | None = None,
        rolled: str = "",
    ) -> None:
        """Wind up an attack. /attack does the same, and has more options.

        Args:
            target: A combatant or unit; several, with commas, to spread attacks
            attacker: Default: yours, or whoever is up
            weapon: Default: the one in hand
            move: Feet to walk on the way in, with no map
            count: How many of a unit attack (default all)
            location: Where on a behemoth
            rolled: Real dice, such as: attack 14, damage 6
        """
        options = given(weapon=weapon, count=count, location=location, move=move, rolled=rolled)
        await Context(interaction).play(
            Attack(who=role(attacker), targets=(role(target),), **options)
        )

    @app_commands.command()
    async def charge(
        self,
        interaction: discord.Interaction,
        target: o.Foes,
        feet: o.Feet = 0,
        attacker: o.Mine | None = None,
        weapon: o.Carried | None = None,
        rolled: str = "",
    ) -> None:
        """Run at a foe in a straight line, and strike on arrival.

        Args:
            target: A combatant or unit
            feet: How far, with no map
            attacker: Default: yours, or whoever is up
            weapon: Default: the one in hand
            rolled: Real dice, such as: attack 14, damage 6
        """
        options = given(weapon=weapon, move=feet, charge=True, rolled=rolled)
        await Context(interaction).play(
            Attack(who=role(attacker), targets=(role(target),), **options)
        )

    @app_commands.command()
    async def spell(
        self,
        interaction: discord.Interaction,
        level: Range[int, 0, 20] = 1,
        name: str = "",
        lasts: Segments | None = None,
        combatant: o.Mine | None = None,
    ) -> None:
        """Cast a spell: 5 segments and half its level.

        Args:
            level: The spell's level (default 1)
            name: What it is called
            lasts: Rounds to keep it on the tracker
            combatant: Default: yours, or whoever is up
        """
        action = Deed(who=role(combatant), sort="spell", level=level, what=name, lasts=lasts)
        await Context(interaction).play(action)

    @app_commands.command()
    async def move(
        self, interaction: discord.Interaction, feet: o.Distance, combatant: o.Mine | None = None
    ) -> None:
        """Walk. On a map, use /move.

        Args:
            feet: How far
            combatant: Default: yours, or whoever is up
        """
        await Context(interaction).play(Walk(who=role(combatant), feet=feet))

    @app_commands.command()
    async def run(
        self, interaction: discord.Interaction, feet: o.Distance, combatant: o.Mine | None = None
    ) -> None:
        """Run, at twice the pace. On a map, use /move.

        Args:
            feet: How far to run
            combatant: Default: yours, or whoever is up
        """
        await Context(interaction).play(Walk(who=role(combatant), feet=feet, running=True))

    @app_commands.command()
    async def wait(
        self,
        interaction: discord.Interaction,
        segments: Segments | None = None,
        combatant: o.Mine | None = None,
    ) -> None:
        """Hold off, and be asked again later.

        Args:
            segments: Default: until the next thing happens
            combatant: Default: yours, or whoever is up
        """
        await Context(interaction).play(Wait(who=role(combatant), segments=segments))

    @app_commands.command()
    async def other(
        self,
        interaction: discord.Interaction,
        what: str = "",
        mutation: bool = False,
        segments: Segments | None = None,
        lasts: Segments | None = None,
        combatant: o.Mine | None = None,
    ) -> None:
        """Try anything, and the GM rules on it. It takes 5 segments.

        Args:
            what: What you try. With none, the time just passes
            mutation: It is an active mutation, which needs no ruling
            segments: If it takes some other time
            lasts: Rounds to keep it on the tracker, in place of a ruling
            combatant: Default: yours, or whoever is up
        """
        options = given(what=what, segments=segments, lasts=lasts)
        action = Deed(who=role(combatant), sort="mutation" if mutation else "other", **options)
        await Context(interaction).play(action)

    @app_commands.command()
    async def flee(self, interaction: discord.Interaction, combatant: o.Mine | None = None) -> None:
        """Leave the fight: 5 segments.

        Args:
            combatant: Default: yours, or whoever is up
        """
        await Context(interaction).play(Flee(who=role(combatant)))

    @app_commands.command()
    async def surrender(
        self, interaction: discord.Interaction, combatant: o.Mine | None = None
    ) -> None:
        """Give up the fight, as soon as you are up.

        Args:
            combatant: Default: yours, or whoever is up
        """
        await Context(interaction).play(Surrender(who=role(combatant)))

    @app_commands.command()
    async def recover(
        self,
        interaction: discord.Interaction,
        what: Literal["stand", "pick up"],
        combatant: o.Mine | None = None,
        rolled: str = "",
    ) -> None:
        """Stand up, or pick up a dropped weapon or shield: 5 segments.

        Args:
            what: You can't stand while a foe stands over you
            combatant: Default: yours, or whoever is up
            rolled: Not needed, since nothing is rolled
        """
        await Context(interaction).play(Recover(who=role(combatant), what=what, rolled=rolled))

    @app_commands.command()
    async def help(
        self,
        interaction: discord.Interaction,
        target: o.Anyone | None = None,
        combatant: o.Mine | None = None,
    ) -> None:
        """Go to someone who is dying, and stabilise them: the walk and 5 segments.

        Args:
            target: Default: your only dying friend
            combatant: Default: yours, or whoever is up
        """
        await Context(interaction).play(HelpDying(who=role(combatant), target=role(target)))

    @app_commands.command()
    async def fly(
        self,
        interaction: discord.Interaction,
        what: Literal["take off", "land"] = "take off",
        combatant: o.Mine | None = None,
    ) -> None:
        """With a flying speed, go up out of a sword's reach, or come down: 5 segments.

        Args:
            what: Default: take off
            combatant: Default: yours, or whoever is up
        """
        await Context(interaction).play(Fly(who=role(combatant), up=what == "take off"))

    @app_commands.command()
    async def again(
        self, interaction: discord.Interaction, combatant: o.Mine | None = None, rolled: str = ""
    ) -> None:
        """The same as last time.

        Args:
            combatant: Default: yours, or whoever is up
            rolled: Real dice, such as: attack 14, damage 6
        """
        await Context(interaction).play(Again(who=role(combatant), rolled=rolled))

    @app_commands.command()
    async def abort(
        self, interaction: discord.Interaction, combatant: o.Mine | None = None
    ) -> None:
        """Drop what you are winding up and choose again. The time spent is lost.

        Args:
            combatant: Default: yours
        """
        await Context(interaction).play(Abort(name=combatant or ""))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(TurnCommands())
    await bot.add_cog(Act())
