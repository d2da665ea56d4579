"""`/odds`. Each subcommand takes its command's options, and guesses at what is hidden."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.core.actions.roles import role
from bot.core.odds.ability import Guesses, ability_odds
from bot.core.odds.attack import attack_odds
from bot.core.odds.knockback import knockback_odds
from bot.core.odds.massive import massive_odds
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.massive.actions import Massive
from bot.core.rulesets.shoves.actions import attack_with
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.obstacles import Obstacles
from bot.ui.messages.odds import OddsQuestion, answers_odds
from bot.ui.options import common as o
from bot.ui.options.abilities import Held
from bot.ui.options.common import given
from cogs.odds_dice import DiceOdds

BluffDefense = Range[int, 0, 2000]


class Odds(
    commands.GroupCog, DiceOdds, name="odds", description="Exact chances, shown only to you"
):
    @app_commands.command()
    @answers_odds
    def knockback(
        self,
        interaction: discord.Interaction,
        attacker: o.Anyone | None = None,
        target: o.Foes | None = None,
        strength: o.Score | None = None,
        size: o.Size | None = None,
        lifting: Range[int, -999, 999] | None = None,
        target_size: o.Size | None = None,
        wall: o.Feet | None = None,
        wall_of: o.Solid | None = None,
        in_the_way: o.Path | None = None,
        distance: o.Distance | None = None,
        direction: o.Direction | None = None,
        weight: o.Size | None = None,
        bonus: o.Bonus = 0,
        aim_at: o.Anyone | None = None,
        aim_distance: o.Distance | None = None,
        aim_ac: o.Bonus | None = None,
        aim_touch_ac: o.Bonus | None = None,
        ranged: o.Bonus | None = None,
        proficient: bool | None = None,
        weapon: o.Carried | None = None,
        attack: o.Bonus | None = None,
        ac: o.Bonus | None = None,
        deception: o.Bonus | None = None,
        bluff_defense: BluffDefense | None = None,
    ) -> OddsQuestion:
        """Will the foe fly, how far, and into what?

        Args:
            attacker: Who strikes, in an encounter
            target: Who is struck, in an encounter
            strength: The attacker's Strength score (default 10)
            size: The attacker's size (default Medium)
            lifting: Strength added by powers
            target_size: The target's size (default Medium)
            wall: Feet from the target to something solid
            wall_of: What that is, if it can break
            in_the_way: Creatures and things: goblin at 5, Bob at 15 blocks, door at 20
            distance: Send it no further than this many feet
            direction: On a map; the default is straight away
            weight: The size that the target counts as, if heavy or light
            bonus: Anything else that changes the attack roll
            aim_at: A creature to hit with the flying foe
            aim_distance: Feet from the target to that creature
            aim_ac: Its AC, or your guess
            aim_touch_ac: Its touch AC, likewise
            ranged: The attacker's ranged attack bonus, for aiming
            proficient: The attacker is practised at aiming foes
            weapon: The weapon to strike with
            attack: The attack bonus. With it or ac, the attack roll counts too
            ac: Your guess at the target's AC, ascending
            deception: The attacker's Deception bonus
            bluff_defense: Your guess at the target's Bluff Defense
        """
        action = Knockback(
            who=role(
                attacker,
                strength=strength,
                size=size,
                lifting=lifting,
                ranged=ranged,
                hurler=proficient,
                attack=attack,
                deception=deception,
            ),
            targets=(
                role(target, size=target_size, weight=weight, ac=ac, bluff_defense=bluff_defense),
            ),
            obstacles=Obstacles(wall=wall, wall_of=wall_of, in_the_way=in_the_way),
            distance=distance,
            bonus=bonus,
            aim_distance=aim_distance,
            aim_ac=aim_ac,
            aim_touch_ac=aim_touch_ac,
            **given(direction=direction, aim_at=aim_at, weapon=weapon),
        )
        return lambda known: knockback_odds(known, action)

    @app_commands.command()
    @answers_odds
    def massive(
        self,
        interaction: discord.Interaction,
        damage: str | None = None,
        attacker: o.Anyone | None = None,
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
    ) -> OddsQuestion:
        """A giant's blow: stay up, go down or be thrown? Keep the shield or lose it?

        Args:
            damage: Before PROT: a number or dice
            attacker: Who strikes, in an encounter
            target: Who is struck, in an encounter
            size: The attacker's size (default: two above the target)
            target_size: The target's size (default Medium)
            strength: The target's Strength score (default 10)
            prot: The target's PROT
            acrobatics: The target's Acrobatics in percent, or Tumble bonus in d20
            wall: Feet from the target to something solid behind it
            bystander: Someone standing behind the target
            bystander_at: Feet from the target to them
            direction: On a map; the default is straight away
            deflected: Only the shield stops the blow
            defender: The skill of whoever holds the shield
            shield: What the shield is made of (default thick wood)
            shield_magic: The shield's magic plus
            shield_save: The d20 that the shield needs, in place of its material's
            melee: Whether it is a normal melee attack (default yes)
            kinetic: Whether it is kinetic (default yes)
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
        )
        return lambda known: massive_odds(known, action)

    @app_commands.command()
    @app_commands.choices(manoeuvre=o.MANOEUVRES)
    @answers_odds
    def attack(
        self,
        interaction: discord.Interaction,
        target: o.Foes | None = None,
        attacker: o.Anyone | None = None,
        ac: o.Bonus | None = None,
        level: o.Level | None = None,
        attack: o.Bonus | None = None,
        damage: str | None = None,
        weapon: o.Carried | None = None,
        manoeuvre: str | None = None,
        location: o.Location | None = None,
        bonus: o.Bonus = 0,
        critical: Range[int, 1, 10] = 1,
        crushing_blow: o.Points = 0,
        free: bool = False,
        bluff_defense: BluffDefense | None = None,
        deception: o.Bonus | None = None,
        attacker_level: o.Level | None = None,
        constitution: o.Score | None = None,
        armor: o.Points | None = None,
        warrior: bool | None = None,
        prot: o.Points | None = None,
        hp: o.MaxHitPoints | None = None,
        save: Range[int, -40, 40] | None = None,
        strength: o.Score | None = None,
        size: o.Size | None = None,
        target_size: o.Size | None = None,
    ) -> OddsQuestion:
        """Will a blow hit, wound, push or knock down, with and without a feint?

        Args:
            target: Who is struck, in an encounter; two, with a comma, for a cleave
            attacker: Who strikes (default: yours, or whoever is up)
            ac: The target's AC, ascending, or your guess
            level: The target's level or Hit Dice, or your guess
            attack: The attack bonus, in place of the sheet's
            damage: In place of the weapon's: a number or dice
            weapon: Default: the one in hand
            manoeuvre: Push the foe (−2), knock it down (−4), or cleave two foes
            location: Where on a behemoth
            bonus: Anything else that changes the attack roll
            critical: Multiply the damage
            crushing_blow: Extra damage for a Crushing Blow
            free: A free attack, which can't be guarded
            bluff_defense: The target's Bluff Defense
            deception: The attacker's Deception bonus
            attacker_level: The attacker's level
            constitution: The target's Constitution score
            armor: The target's armour bonus
            warrior: Whether the target is a warrior
            prot: The target's PROT
            hp: The hit points that the target has left
            save: The d20 that the target needs to save, or in d20 its bonus
            strength: The target's Strength score, against a massive blow
            size: The attacker's size
            target_size: The target's size
        """
        action = attack_with(
            who=role(
                attacker,
                attack=attack,
                ranged=attack,
                deception=deception,
                level=attacker_level,
                size=size,
            ),
            targets=(
                role(
                    target,
                    ac=ac,
                    level=level,
                    bluff_defense=bluff_defense,
                    constitution=constitution,
                    armor=armor,
                    warrior=warrior,
                    prot=prot,
                    save=save,
                    strength=strength,
                    size=target_size,
                ),
            ),
            cleave=manoeuvre == "cleave",
            bonus=bonus,
            damage=damage,
            critical=critical,
            crushing_blow=crushing_blow,
            free=free,
            **given(weapon=weapon, location=location, shove=o.SHOVES.get(manoeuvre or "")),
        )
        return lambda known: attack_odds(known, action, hp)

    @app_commands.command()
    @answers_odds
    def ability(
        self,
        interaction: discord.Interaction,
        ability: Held,
        target: o.Foes | None = None,
        combatant: o.Mine | None = None,
        save: Range[int, -40, 40] | None = None,
        ac: o.Bonus | None = None,
        level: o.Level | None = None,
        hp: o.MaxHitPoints | None = None,
    ) -> OddsQuestion:
        """Will a spell, breath or rider hit or beat the save, and for how much?

        Args:
            ability: One that is on the sheet
            target: Who it is used on
            combatant: Who uses it (default: yours, or whoever is up)
            save: The d20 that the target needs to save, or in d20 its bonus
            ac: The AC that it must hit, ascending, or your guess
            level: The target's level or Hit Dice, or your guess
            hp: The hit points that the target has left
        """
        action = UseAbility(who=role(combatant), ability=ability, targets=role(target))
        guesses = Guesses(ac=ac, save=save, level=level, hp=hp)
        return lambda known: ability_odds(known, action, guesses)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Odds())
