"""`/knockback`, `/massive`, `/strike-guard` and `/attack`."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.rulesets.guards.actions import StrikeGuard
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.massive.actions import Massive
from bot.core.rulesets.shoves.actions import attack_with
from bot.core.systems.hit_points.obstacles import Obstacles
from bot.ui.interactions.access import name_of
from bot.ui.interactions.channels import require_posting_here
from bot.ui.interactions.context import Context
from bot.ui.options import common as o
from bot.ui.options.common import given


class Blows(commands.Cog):
    @app_commands.command()
    async def knockback(
        self,
        interaction: discord.Interaction,
        attacker: o.Mine | None = None,
        target: o.Foes | None = None,
        strength: o.Score | None = None,
        size: o.Size | None = None,
        lifting: Range[int, -999, 999] | None = None,
        target_size: o.Size | None = None,
        wall: o.Feet | None = None,
        wall_of: o.Solid | None = None,
        bystander: o.Anyone | None = None,
        bystander_at: o.Feet | None = None,
        in_the_way: o.Path | None = None,
        distance: o.Distance | None = None,
        direction: o.Direction | None = None,
        weight: o.Size | None = None,
        bonus: o.Bonus = 0,
        damage: str | None = None,
        aim_at: o.Anyone | None = None,
        aim_distance: o.Distance | None = None,
        aim_ac: o.Bonus | None = None,
        aim_touch_ac: o.Bonus | None = None,
        ranged: o.Bonus | None = None,
        proficient: bool | None = None,
        weapon: o.Carried | None = None,
        now: bool = False,
        rolled: str = "",
    ) -> None:
        """Send a foe flying, from numbers alone or in an encounter.

        Args:
            attacker: Who strikes, in an encounter
            target: Who is struck, in an encounter
            strength: The attacker's Strength score (default 10)
            size: The attacker's size (default Medium)
            lifting: Strength added by powers such as Mighty Lifting
            target_size: The target's size (default Medium)
            wall: Feet from the target to something solid
            wall_of: What that is, if it can break: door, or gate hardness 8 hp 30
            bystander: A creature in the path
            bystander_at: Feet from the target to that creature
            in_the_way: Anything more, in plain words: goblin at 5, Bob at 15, door at 20
            distance: Send it no further than this many feet
            direction: On a map; the default is straight away
            weight: The size that the target counts as, if it is heavy or light
            bonus: Anything else that changes the attack roll, in an encounter
            damage: Dice as on the sheet, from which Strength is taken off, or the number dealt
            aim_at: A creature to hit with the flying foe
            aim_distance: Feet from the target to that creature
            aim_ac: Its AC, if it is not in the encounter
            aim_touch_ac: Its touch AC (default: its sheet's, or else aim_ac)
            ranged: The attacker's ranged attack bonus, for aiming
            proficient: The attacker is practised at aiming foes, so no −4
            weapon: The weapon to strike with
            now: GM: at once, out of turn
            rolled: Real dice, such as: attack 14, check 12, landing 3
        """
        action = Knockback(
            who=role(
                attacker,
                strength=strength,
                size=size,
                lifting=lifting,
                ranged=ranged,
                hurler=proficient,
            ),
            targets=(role(target, size=target_size, weight=weight),),
            obstacles=Obstacles(
                wall=wall,
                wall_of=wall_of,
                bystander=bystander,
                bystander_at=bystander_at,
                in_the_way=in_the_way,
            ),
            distance=distance,
            bonus=bonus,
            damage=damage,
            aim_distance=aim_distance,
            aim_ac=aim_ac,
            aim_touch_ac=aim_touch_ac,
            now=now,
            rolled=rolled,
            **given(direction=direction, aim_at=aim_at, weapon=weapon),
        )
        await Context(interaction).play(action)

    @app_commands.command()
    async def massive(
        self,
        interaction: discord.Interaction,
        damage: str | None = None,
        attacker: o.Mine | None = None,
        target: o.Foes | None = None,
        size: o.Size | None = None,
        target_size: o.Size | None = None,
        strength: o.Score | None = None,
        prot: o.Points | None = None,
        acrobatics: o.Bonus | None = None,
        wall: o.Feet | None = None,
        bystander: o.Anyone | None = None,
        bystander_at: o.Feet | None = None,
        direction: o.Direction | None = None,
        deflected: bool = False,
        defender: o.Defender | None = None,
        shield: o.ShieldMaterial | None = None,
        shield_magic: o.Bonus | None = None,
        shield_save: Range[int, 1, 40] | None = None,
        melee: bool = True,
        kinetic: bool = True,
        now: bool = False,
        rolled: str = "",
    ) -> None:
        """A giant's blow has landed: does it break the shield, or throw its target?

        Args:
            damage: Before PROT: a number or dice
            attacker: Who strikes, in an encounter
            target: Who is struck, in an encounter
            size: The attacker's size (default: two above the target)
            target_size: The target's size (default Medium)
            strength: The target's Strength score (default 10)
            prot: The target's PROT, taken off the blow and any impact
            acrobatics: The target's Acrobatics in percent, or Tumble bonus in d20
            wall: Feet from the target to something solid behind it
            bystander: Someone standing behind the target
            bystander_at: Feet from the target to them
            direction: On a map, if no attacker is named; the default is straight away
            deflected: Only the shield stopped the blow
            defender: The skill of whoever holds the shield
            shield: What the shield is made of (default thick wood)
            shield_magic: The shield's magic plus
            shield_save: The d20 that the shield needs, in place of its material's
            melee: Whether it is a normal melee attack (default yes)
            kinetic: Whether it is kinetic (default yes)
            now: GM: at once, out of turn
            rolled: Real dice, such as: strength 63, distance 11, impact 9
        """
        struck = role(
            target,
            size=target_size,
            strength=strength,
            prot=prot,
            acrobatics=acrobatics,
            defender=defender,
            shield_material=shield,
            shield_magic=shield_magic,
            shield_save=shield_save,
        )
        action = Massive(
            who=role(attacker, size=size),
            targets=(struck,),
            obstacles=Obstacles(wall=wall, bystander=bystander, bystander_at=bystander_at),
            damage=damage,
            direction=direction or "",
            deflected=deflected,
            melee=melee,
            kinetic=kinetic,
            now=now,
            rolled=rolled,
        )
        await Context(interaction).play(action)

    @app_commands.command(name="strike-guard")
    async def strike_guard(
        self,
        interaction: discord.Interaction,
        opponent: discord.Member | None = None,
        attacker: o.Mine | None = None,
        defender: o.Foes | None = None,
        second_defender: o.Anyone | None = None,
        attacks: Range[int, 1, 8] | None = None,
        attack: o.Bonus | None = None,
        ac: o.Bonus | None = None,
        damage: str | None = None,
        deception: o.Bonus | None = None,
        bluff_defense: Range[int, 0, 2000] | None = None,
        weapon: o.Carried | None = None,
        crushing_blow: o.Points = 0,
        now: bool = False,
        rolled: str = "",
    ) -> None:
        """Strike against guard, both picked in secret: a duel with anyone, or in an encounter.

        Args:
            opponent: A member to duel, with no encounter needed. You strike
            attacker: Who strikes, in an encounter
            defender: Who guards, in an encounter
            second_defender: A second foe, for a cleave
            attacks: How many strikes (default 1, or the sheet's)
            attack: The attack bonus
            ac: The defender's AC, ascending
            damage: A number or dice
            deception: The attacker's Deception bonus
            bluff_defense: The defender's Bluff Defense. A duel needs it for a feint
            weapon: The weapon to strike with
            crushing_blow: GM: extra damage for a Crushing Blow
            now: GM: at once, out of turn
            rolled: Real dice, kept secret until the reveal: feint 9, attack 12, damage 6
        """
        await require_posting_here(interaction)
        guard = role(defender, ac=ac, bluff_defense=bluff_defense, attacks=opponent and attacks)
        second = role(second_defender, ac=ac, bluff_defense=bluff_defense)
        if opponent:
            if attacker or defender or second_defender:
                raise Refusal("Give a person as opponent, or name combatants, but not both.")
            if opponent.bot:
                raise Refusal("A bot can't pick a guard. Name a person as your opponent.")
            guard = guard.but(alias=name_of(opponent), player=opponent.id)
        action = StrikeGuard(
            who=role(attacker, attacks=attacks, attack=attack, deception=deception),
            targets=(guard, second) if second_defender else (guard,),
            cleave=bool(second_defender),
            damage=damage,
            weapon=weapon or "",
            crushing_blow=crushing_blow,
            now=now,
            rolled=rolled,
        )
        await Context(interaction).play(action)

    @app_commands.command()
    @app_commands.choices(manoeuvre=o.MANOEUVRES)
    async def attack(
        self,
        interaction: discord.Interaction,
        target: o.Foes,
        attacker: o.Mine | None = None,
        weapon: o.Carried | None = None,
        manoeuvre: str | None = None,
        location: o.Location | None = None,
        count: o.Count | None = None,
        attempts: o.Count | None = None,
        move: o.Feet = 0,
        bonus: o.Bonus = 0,
        damage: str | None = None,
        critical: Range[int, 1, 10] = 1,
        strike: str = "",
        wall: o.Feet | None = None,
        in_the_way: o.Path | None = None,
        crushing_blow: o.Points = 0,
        free: bool = False,
        now: bool = False,
        rolled: str = "",
    ) -> None:
        """A blow or a shot, through every rule that is on. On the wheel, it is wound up.

        Args:
            target: A combatant or unit; several, with commas, to spread attacks or cleave
            attacker: A combatant, unit or block (default: yours, or whoever is up)
            weapon: A routine, a weapon, backstab or sneak attack (default: the first routine)
            manoeuvre: Push the foe (−2), knock it down (−4), or cleave two foes
            location: Where on a behemoth
            count: How many of a unit attack (default all)
            attempts: A warrior's pushes at foes of 1 Hit Die, up to one a level
            move: Feet to walk on the way in, with no map
            bonus: Anything else that changes the attack roll
            damage: In place of the weapon's: a number or dice
            critical: Multiply the damage by hand, with no roll to confirm
            strike: Your secret pick, to save being asked: left feint high
            wall: Feet from the target to something solid behind it
            in_the_way: What else is behind the target: Bob at 5, ledge at 10 drop 30
            crushing_blow: GM: extra damage for a Crushing Blow
            free: GM: a free attack, which takes no time and can't be guarded
            now: GM: at once, out of turn
            rolled: Real dice, such as: attack 14, damage 6
        """
        action = attack_with(
            who=role(attacker),
            targets=(role(target),),
            cleave=manoeuvre == "cleave",
            obstacles=Obstacles(wall=wall, in_the_way=in_the_way),
            count=count,
            attempts=attempts,
            move=move,
            bonus=bonus,
            damage=damage,
            critical=critical,
            picks=strike,
            crushing_blow=crushing_blow,
            free=free,
            now=now,
            rolled=rolled,
            **given(weapon=weapon, location=location, shove=o.SHOVES.get(manoeuvre or "")),
        )
        await Context(interaction).play(action)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Blows())
