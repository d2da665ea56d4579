"""The play behind a format's fixture. It leaves behind every kind of thing that can be stored."""

import json

import discord

from tests.club import controls, labels, text
from tests.scenes import stage
from tests.storage.seen import each_form, exported, is_refusal

CHANNELS = (
    "bridge", "map", "giant", "brawl", "inn", "d20", "duel", "copy", "spare", "ended", "spells",
    "rounds", "crowd",
)  # fmt: skip

# Between them, every field of a sheet is away from its default.
HIT_POINT_SHEET = {
    "max_hp": 77, "ac": 19, "touch_ac": 13, "level": 9, "size": "Large", "speed": 45,
    "strength": 21, "dexterity": 16, "constitution": 17, "intelligence": 7, "wisdom": 12,
    "charisma": 14, "attack": 11, "ranged": 8, "damage": "2d6+3", "attacks": 2,
    "weapons": "long sword +1, tail 2d4 speed 6 natural reach light mobile, "
    "ballista 3d8 range 120 hit -2 two-handed siege, ray 1d12 missile energy spell, "
    "brand 1d8 18-20/x3 piercing silver touch-attack plus 1d6 fire",
    "routines": "long sword, tail at -5; brand 3/2; ballista +11/+6",
    "traits": "regeneration 3, resist fire 10, DR 10/silver and magic, sneak attack 2d6, "
    "resist slashing except magic",
    "morale": 9, "notes": "Owes the ferryman", "death_save": 11, "wands_save": 13,
    "spells_save": 16, "will": 3,
    "warrior": "yes", "minion": "no", "armor": 5, "bracers": 3, "rings": 2, "prot": 1,
    "shield": 2, "shield_material": "bone", "shield_magic": 3, "shield_save": 9,
    "defender": "master", "save": 12, "breath": 15, "fortitude": 6, "reflex": -1,
    "own_dice": "yes", "lifting": 25, "weight": "Huge", "immune": "yes", "stable": "yes",
    "reaction": "block", "deception": 4, "bluff_defense": 18, "mindless": "yes", "cleave": "yes",
    "hurler": "yes", "initiative": -2, "acrobatics": 35, "climb": 88, "base_attack": 7,
    "backlash": "1d4",
}  # fmt: skip
EXALTED_SHEET = {
    "strength_dots": 5, "dexterity_dots": 4, "stamina": 3, "wits": 6, "compassion": 1,
    "brawl": 5, "athletics": 4, "endurance": 3, "dodge": 2, "melee": 0, "exalt": "yes",
    "extra": "yes", "health_levels": "0 0 1 1 2 4", "bashing_armor": 7, "lethal_armor": 6,
    "weapon_damage": 8, "weapon_harm": "aggravated", "weapon_accuracy": 2, "weapon_defense": -1,
    "weapon_ranged": "yes", "body": "woman", "body_lift": 9, "body_throw": 10, "body_fatigue": 11,
    "grounded": "yes", "body_accuracy": -3, "body_movement": -4, "body_swung": 12,
    "body_thrown": 13, "body_cover": 14, "body_melee": -5, "body_ranged": -6, "defends": "parry",
    "reflexive": "yes", "spikes": 1, "spike_damage": 15, "anima": 2, "anima_immune": "yes",
    "charm_attack": 16, "charm_defense": 17, "charm_clinch": 18, "charm_damage": 19,
    "charm_soak": 20,
}  # fmt: skip
SWITCHED_OFF = (
    "knockback not_just_damage massive behemoths wounds wheel reach guards player_dice "
    "landing_prone free_strikes brutality clinch_rolls child_bodies criticals"
)
SWITCHED_ON = (
    "trade_damage divide_pools pool_overflow fifth_for_all size_table_for_all one_wound "
    "harsh_states armor_delays_death run_then_swing greatsword_reach bastard_sword_reach "
    "glaive_reach halberd_reach bec_de_corbin_reach any_guard accuracy_only risky_feints"
)
SWITCHES = {
    **dict.fromkeys(SWITCHED_OFF.split(), "off"),
    **dict.fromkeys(SWITCHED_ON.split(), "on"),
    **{"shove_save": "breath", "massive_min_size": "Huge", "round_segments": "6"},
}
# Between them, every field of an ability is away from its default.
ABILITIES = {
    "Frost": {
        "level": 3, "damage": "2d6", "type": "cold", "save": "reflex", "dc": 15, "uses": 2,
        "on_a_save": "nothing", "area": "burst 5", "range": 100, "affects": "anyone",
        "more": "caster level 6, save bonus -1, speed 4",
    },
    "Valour": {
        "kind": "potion", "healing": "1d4", "bonuses": "attack +1, AC +2", "temp_hp": "3",
        "each_round": "heal 1", "rounds": "20", "cures": "shaken", "uses": 3, "targets": "2",
        "more": "stacking morale",
    },
    "Darts": {"damage": "1d4+1", "recharge": "1d4", "more": "missiles 2"},
    "Lull": {"condition": "asleep", "rounds": "2d4", "more": "hit dice 2d4, most hit dice 4"},
    "Chill": {"damage": "1", "attack": "touch"},
    "Venom": {"damage": "1", "type": "poison", "on_hit": "weapon"},
    "Spare": {"damage": "1"},
    "Augury": {},
}  # fmt: skip


def strict(person):
    """The person's commands, none of which may be refused."""

    async def command(name, /, **options):
        result = await person(name, **options)
        assert not is_refusal(result), f"/{name} {options}: {text(result)}"
        return result

    return command


class Campaign:
    def __init__(self, club):
        self.club = club
        self.channels = {
            name: club.guild.create_text_channel(name) for name in (*CHANNELS, "moved")
        }
        self.gm, self.ann, self.bob, self.boss = map(
            strict, (club.gm, club.ann, club.bob, club.boss)
        )
        self.exports = {}

    async def play(self):
        for name in CHANNELS:
            self.club.channel = self.channels[name]
            await getattr(self, name)()
        await self.server()

    async def sample(self, fight):
        club = self.club
        people = {"GM": club.gm.member, "Ann": club.ann.member, "Bob": club.bob.member}
        await stage(fight, club.channel, people)

    async def fill_in(self, name, values):
        """Through the forms, which alone reach every field."""
        gm = self.club.gm
        sheet = await gm("combatant show", name=name)
        async for form in each_form(gm, sheet):
            fields = [each["component"]["custom_id"] for each in form.modal["components"]]
            if typed := {field: str(values[field]) for field in fields if field in values}:
                result = await gm.submit(form, **typed)
                assert not result.response or "Correct it" not in labels(result), text(result)

    async def settle(self):
        """Answers at random whatever is being asked."""
        for _ in range(5):
            if is_refusal(await self.club.gm("waiting", do="random")):
                break

    async def bridge(self):
        """Classic. It stops with plans wound up, a pick half made and a /fix previewed."""
        gm, ann, bob, club = self.gm, self.ann, self.bob, self.club
        await self.sample("bridge")
        await gm("combatant add", name="Paragon", side="Wardens")
        await self.fill_in("Paragon", HIT_POINT_SHEET)
        await gm("combatant add", name="Plain", block="Paragon")
        await gm("combatant add", name="Lurker Ñ", hp=173, staged=True)
        await gm("combatant add", name="Stray", count=2)
        await gm("combatant remove", name="Stray")
        await gm("gm reveal", name="Bridge Rat", numbers=True)
        await gm("character save", name="Paragon", kind="monster")
        await bob("character save")
        await ann("character save", name="Understudy", hp=31, ac=16, weapons="mace")
        await gm("gm cogm", member=club.boss)
        await gm("gm rules", rule="trade_damage", value="on")
        await bob("guard", plan="high, low", strikes="random", feint=True, give_ground=2)
        await gm("wound", target="Pell", damage="9")
        await gm("combatant edit", name="Plain", hp=1, wounds=2)
        await gm("heal", target="Pell", amount="2", healer="Marra")
        await gm("rest", target="Plain")
        await gm("wound", target="Marra", damage="5")
        await gm("undo")
        await gm("initiative", rolled="1 9 2 3 8")
        await gm("condition", target="Bridge Rat 3", condition="sickened", rounds=3)
        await gm("condition", target="Plain", condition="hexed", segments=25)
        await gm("act attack", attacker="Toll Troll", target="Pell")
        await ann("attack", target="Bridge Rat 2", strike="low", rolled="attack 17")
        await gm("save", targets="Bridge Rat 3", damage="1", condition="prone")
        self.exports["classic"] = await exported(club.gm)
        await gm("attack", attacker="Bridge Rat 1", target="Marra", now=True, strike="left")
        await club.ann.press(club.ann.dms[-1], "High")
        await club.gm("waiting", do="nudge")
        await gm("wound", target="Toll Troll", damage="3")
        await gm("fix", what="damage", value="11")
        await ann("encounter log")
        await ann("combatant show", name="Marra")
        await bob("character list")

    async def map(self):
        """Classic on a map. It stops with offers open, and someone walking."""
        gm, ann = self.gm, self.ann
        await self.sample("map")
        await self.settle()
        await gm("map resize", width=16, height=10)
        await gm("map door", at="N5", material="iron door", hardness=12, hp=70)
        await gm("map open", at="N5")
        await gm("map clear", at="L2")
        await gm("map show", public=True, around="Tansy")
        await gm("encounter save", name="Ladle")
        await gm("combatant add", name="Dummy", count=2, hp=90, ac=10, level=1)
        await gm("move", name="Dummy", to="D3, B5")
        await gm("gm rules", rule="guards", value="off")
        await gm("behemoth create", name="Boar", size="Large", type="beast", hit_dice=4)
        await gm("move", name="Boar", to="K3")
        await gm("initiative", rolled="1 2 9 9 9 9 9")
        await ann("move", to="B6")
        self.exports["map"] = await exported(self.club.gm)
        shove = {"now": True, "rolled": "attack 19, save 2"}
        await gm("attack", attacker="Tansy", target="Dummy 2", manoeuvre="knock down", **shove)
        await gm("attack", attacker="Pell", target="Dummy 1", manoeuvre="knock back", **shove)
        await gm("map show")
        await gm("behemoth sweep", facing="west", now=True)

    async def giant(self):
        """A behemoth that has attacked and is being climbed. It waits for a player's own die."""
        gm = self.gm
        await self.sample("behemoth")
        await gm("gm rules", rule="guards", value="off")
        await gm(
            "behemoth edit", name="Old Slate", pools=4, spare_pools=2, threshold=14, reach=20,
            slam_radius=25, casting="half", pseudo_level=5,
        )  # fmt: skip
        await gm(
            "behemoth location", name="Old Slate", location="throat", multiplier=3, found=True,
            height=15, covered=True, limb=True, wounds=1,
        )  # fmt: skip
        await gm("character save", name="Old Slate", kind="monster")
        await gm("combatant edit", name="Marra", max_hp=148, hp=148)
        await self.fill_in("Pell", {"climb": 150, "own_dice": "yes"})
        await gm(
            "behemoth sweep", caught="Marra", method="reflex", confirm=True, now=True,
        )  # fmt: skip
        await self.settle()
        await gm("behemoth slam", caught="Marra", now=True, rolled="save 20")
        await self.settle()
        await gm("massive", attacker="Old Slate", target="Marra", damage="12", now=True)
        await self.settle()
        await gm("behemoth climb", climber="Pell", now=True, rolled="climb 5")
        await gm("combatant add", name="Squire", player=self.club.ann, hp=40)
        await self.fill_in("Squire", {"own_dice": "yes"})
        await gm("combatant add", name="Imp", hp=64, ac=5, size="Tiny")
        await gm("behemoth slam", caught="Squire", now=True)
        await gm("behemoth slam", now=True)
        await gm(
            "knockback", attacker="Marra", target="Imp", in_the_way="Squire at 5", now=True,
            rolled="attack 18, damage 6, check 20",
        )  # fmt: skip
        for person, label in ((self.club.gm, "Tick them"), (self.club.ann, "Enter my roll")):
            await person.press(self.club.with_control(label), label)

    async def brawl(self):
        """Exalted. It stops with a body held, and a defence to be chosen."""
        gm, ann, bob, club = self.gm, self.ann, self.bob, self.club
        await self.sample("brawl")
        await gm("brawl add", name="Paragon", staged=True)
        await self.fill_in("Paragon", EXALTED_SHEET)
        await gm("brawl add", name="Plain")
        await gm("initiative", stop=True)
        await gm("brawl set", combatant="Tam", bashing=1, lethal=1, winded=True, carried=1)
        await gm("brawl charm", combatant="Landlady", soak=12, defense=1)
        await gm("brawl defend", combatant="Landlady", how="nothing")
        await bob("character save")
        await gm("wound", target="Plain", damage="2")
        await gm("heal", target="Plain", amount="1")
        await gm("rest", target="Tam")
        await ann("brawl shield")
        await gm("brawl struggle", combatant="Bravo 1", to="intercept blows")
        await ann("brawl swing", target="Landlady")
        await self.settle()
        await ann("brawl drop")
        await gm("brawl grab", attacker="Ruby", target="Plain", held=True)
        await ann("brawl throw", target="Landlady", feet=5)
        await self.settle()
        await gm("condition", target="Tam", condition="prone")
        await bob("brawl rise")
        await bob("brawl rest")
        await bob("brawl attack", target="Landlady")
        await bob("act again")
        await bob("act other", what="shouts for the watch")
        await gm("brawl grab", attacker="Ruby", target="Bravo 2", held=True)
        await gm("brawl struggle", combatant="Bravo 2", to="break free")
        await self.settle()
        await gm("brawl grab", attacker="Tam", target="Bravo 3", held=True, shield=True)
        await gm("brawl add", name="Laggard")
        await gm("initiative")
        await gm("initiative", combatant="Laggard", segment=0)
        while "▶ Laggard" not in club.tracker:
            await gm("next")
            await self.settle()
        await gm("combatant remove", name="Laggard")
        await gm("next")
        await gm("next")
        await bob("brawl defend", stunt=2)
        await gm("brawl add", name="Cook", brawl=3)
        self.exports["exalted"] = await exported(club.gm)
        await gm("brawl attack", attacker="Cook", target="Ruby", rolled="attack 8 8 8 8 8")

    async def inn(self):
        """Exalted. It stops with a call open."""
        gm = self.gm
        await self.sample("brawl")
        await gm("initiative", stop=True)
        await gm("brawl defend", combatant="Landlady", how="dodge")
        await gm("brawl attack", attacker="Tam", target="Landlady")
        await gm("map new", width=10, height=6)
        await gm("move", name="Ruby", to="A1")
        await gm("move", name="Tam", to="B1")
        await gm("initiative")
        await gm("next")
        await self.ann("move", to="A3")
        await self.bob("move", to="B3")

    async def d20(self):
        """Every kind of turn, and a GM's screen. It stops with a call open."""
        gm, ann, club = self.gm, self.ann, self.club
        await gm("encounter start", name="The *long* road", base="d20")
        await ann("join", name="Understudy")
        await gm("join", name="Paragon", called="Echo", staged=True)
        await gm("combatant add", name="Bandit", hp=55, weapons="spear, sling")
        await gm("combatant add", name="Mule", hp=20)
        await gm("gm assign", name="Mule", player=club.bob)
        await gm("map new")
        await gm("map remove")
        await gm("tracker", picture=True)
        self.channels["screen"] = club.guild.create_text_channel(
            "screen",
            overwrites={
                club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
                club.gm.member: discord.PermissionOverwrite(view_channel=True),
                club.env.bot.user: discord.PermissionOverwrite(view_channel=True),
            },
        )
        await club.env.settle()
        await club.gm.member.slash(club.channel, "gm screen", channel=self.channels["screen"])
        await gm("initiative", rolled="1 10 10")
        await gm("initiative", combatant="Mule", segment=60)
        await gm("initiative", combatant="Bandit", segment=60)
        await ann("act move", feet=10)
        await ann("act again")
        await ann("act wait", segments=2)
        await ann("act other", what="drinks a potion", segments=6, lasts=4)
        await ann("act other", mutation=True, what="glows", lasts=9)
        await gm("condition", target="Understudy", condition="prone")
        await ann("act recover", what="stand")
        await gm("combatant add", name="Scout", rolled="1")
        await ann("act spell", level=4, name="Web", lasts=5)
        await ann("act abort")
        await gm("wound", target="Understudy", damage="6")
        call = club.with_control("Same again")
        menu = next(each for each in controls(call) if hasattr(each, "options"))
        spell = next(option.label for option in menu.options if "spell" in option.label)
        await club.ann.choose(call, "Something else", spell)

    async def duel(self):
        """Outside any encounter. A duel waits for its guard, with the strike locked in."""
        ann, club = self.ann, self.club
        await ann("help")
        await ann("rules")
        await ann("roll", expression="4d6kh3", visibility="me")
        await ann("roll", expression="2d6+1", rolled="3 4")
        await ann("brawl swing", strength=5, dexterity=5, brawl=5)
        await ann("knockback", strength=20, in_the_way="door at 5, guard at 10 str 14, pit at 15")
        await self.settle()
        await ann("strike-guard", opponent=club.bob)
        await club.ann.pick("Low")

    async def copy(self):
        """An import, played on until a blow has landed and holds up the wheel for its picks."""
        file = "fight.json", json.dumps(self.exports["classic"]).encode()
        await self.gm("encounter import", file=file)
        await self.gm("next")

    async def spare(self):
        """A saved encounter, loaded here, moved away and paused."""
        await self.gm("encounter load", name="Ladle")
        await self.gm("encounter pause")
        await self.gm("encounter resume")
        await self.club.gm("encounter move", to=self.channels["moved"])
        await self.gm("encounter pause", channel=self.channels["moved"])

    async def ended(self):
        """Every switch away from its default. Pell, who is saved, is in this fight too."""
        await self.gm("encounter start", name="House rules")
        await self.bob("join", name="Pell")
        for rule, value in SWITCHES.items():
            await self.gm("gm rules", rule=rule, value=value)
        await self.gm("encounter end", confirm=True)

    async def spells(self):
        """Abilities, effects, orders and declared turns on a map. A spell is left wound up."""
        gm, ann, bob, club = self.gm, self.ann, self.bob, self.club
        await gm("encounter start", name="The tower", base="d20")
        await gm("gm rules", rule="guards", value="off")
        await gm("combatant add", name="Ilse", player=club.ann, hp=60, level=5, side="Heroes")
        await gm("combatant add", name="Brand", player=club.bob, hp=70, side="Heroes")
        await gm("join", name="Troll")
        await gm("join", name="Wolf", staged=True)
        await gm("combatant add", name="Imp", count=2, hp=45)
        await gm("map new", width=12, height=8)
        for name, at in (("Ilse", "A1"), ("Brand", "B2"), ("Troll", "J6"), ("Imp", "C2, H2")):
            await gm("move", name=name, to=at)
        for name, figures in ABILITIES.items():
            await ann("ability add", name=name, **figures)
        await ann("ability save", name="Frost")
        await ann("ability remove", name="Spare")
        await ann("character save")
        await ann("use", ability="Valour", targets="Brand")
        await ann("use", ability="Frost", at="H2", confirm=True)
        await gm("heal", target="Ilse, Brand", amount="1")
        await gm("gm pace", remind="2 hours", auto="3 days")
        await gm("initiative", rolled="1 10 10 10", surprised="Troll")
        await gm(
            "condition", target="Imp 2", condition="cursed", attack=-1, damage=-2, ac=1, saves=2,
            temp_hp="5", each_round="1 acid", rounds=9, speed=10, extra_attacks=1, stacking="luck",
        )  # fmt: skip
        await gm("condition", target="Imp 1", condition="dazzled", rounds=5)
        await club.gm.press(club.with_control("End"), "End")
        await gm("save", targets="Troll", damage="4", type="fire", against="reflex", needs=30)
        await gm("orders", do="auto", combatant="Troll")
        await bob("orders", do="keep attacking")
        await bob("attack", target="Imp 1")
        await club.bob.press(
            await club.bob.press(club.with_control("My next"), "My next"), "Withdraw"
        )
        await ann("use", ability="Darts", targets="Imp 1")
        await gm("undo")
        await ann("use", ability="Darts", targets="Imp 1")
        await gm("initiative", combatant="Brand", segment=7)
        await bob("attack", target="Imp 1")
        await ann("use", ability="Frost", at="H2", confirm=True)
        await ann("use", ability="Lull", targets="Imp 2")
        self.exports["spells"] = await exported(club.gm)

    async def rounds(self):
        """Ordinary rounds, with a reminder sent and a turn played for someone who was away."""
        gm, ann, club = self.gm, self.ann, self.club
        await gm("encounter start", name="The ford")
        await gm("gm rules", rule="wheel", value="off")
        await gm("gm rules", rule="guards", value="off")
        await gm("combatant add", name="Wren", player=club.ann, hp=80, side="Heroes")
        await gm("combatant add", name="Oak", player=club.bob, hp=80, side="Heroes")
        await gm("join", name="Orc", count=3)
        await gm("join", name="Ogre")
        await gm("behemoth convert", name="Ogre", type="humanoid")
        await gm("combatant add", name="Post", hp=300, ac=1)
        await gm("gm pace", remind="1 hour", auto="2 hours")
        await gm("initiative", rolled="6 1")
        foes = await club.ann.press(club.find("Wren is up"), "Keep attacking")
        await club.ann.choose(foes, "Foe", "Post")
        await gm("morale", target="Orc", rolled="morale 2")
        await gm("wound", target="Orc 1", damage="50")
        await gm("waiting", do="nudge")
        await club.let_pass(minutes=61)
        await club.let_pass(minutes=61)
        await gm("orders", do="auto", combatant="Orc")
        await gm("orders", do="auto", combatant="Ogre")
        await gm("undo")
        await club.gm.press(club.with_control("Go on"), "Go on")
        await ann("roll", pool=5, difficulty=2)
        self.exports["rounds"] = await exported(club.gm)

    async def crowd(self):
        """Large enough that its parts and its history are stored in compressed pieces."""
        gm = self.gm
        await gm("encounter start", name="The horde")
        await gm("join", name="Paragon", count=12)
        await gm("map new", width=40, height=40)
        await gm("map wall", at="A1-Z12", shape="filled")
        await gm("save", targets="Paragon", damage="2d6")

    async def library(self):
        """Loans, saved rolls, earlier versions, and replacements that wait for an answer."""
        gm, ann, club = self.gm, self.ann, self.club
        await ann("roll", expression="1d20+5", save_as="Sword")
        await club.ann.press(await ann("roll", expression="1d20+6", save_as="Sword"), "Replace")
        await club.ann("character lend", name="Ilse", to=club.gm)
        await ann("roll", expression="1d20+7", save_as="Sword")
        for hp in (9, 15):
            block = "rat.txt", f"Sewer Rat: AC 7, HD 2, hp {hp}, Att 1 bite (1d3)".encode()
            await gm("combatant import", file=block, into="my saved monsters")

    async def server(self):
        club = self.club
        club.channel = self.channels["spare"]
        await self.library()
        self.role = club.guild.create_role("Referees")
        await self.boss("gm rules", rule="harsh_states", value="on", scope="server default")
        await self.boss("gm role", role=self.role)
        for name in (*CHANNELS, "moved"):
            await self.boss("gm channels", allow=self.channels[name])
