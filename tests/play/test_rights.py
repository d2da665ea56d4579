"""Every command and control, tried by each kind of person. A new one must be given a row here."""

import re
from dataclasses import dataclass, field

import discord
import pytest

from bot.core.errors import Refusal
from bot.ui.interactions import context
from tests.club import Person, controls
from tests.files import attached

FIRST_GM = {"gm"}
GMS = {"gm", "cogm"}
OWNER = GMS | {"owner"}
MANAGER = {"manager"}
ALL = OWNER | MANAGER | {"other", "outsider"}
ABOUT_RIGHTS = re.compile(
    "Only (this encounter's|someone with|the GM|its player)|not yours|Manage Server|did nothing"
    "|no part in|Nothing is waiting for you|no longer yours|one of yours must|are hidden"
)


async def empty(at):
    pass


async def fight(at):
    """Kit is the owner's, Bo the other player's, and Grond the GM's."""
    await at.gm("encounter start")
    await at.gm("gm cogm", member=at.cogm)
    await at.owner("combatant add", name="Kit", hp=90, ac=12, strength=18)
    await at.other("combatant add", name="Bo", hp=90)
    await at.gm("behemoth create", name="Grond", size="Large", type="beast", hit_dice=9, hp=500)
    await at.gm("wound", target="Bo", damage="1d4", rolled="1")


async def an_ogre_has_come(at):
    await fight(at)
    await at.gm("combatant add", name="Ogre", size="Large")


async def an_import_would_replace(at):
    await at.owner("character save", name="Rat: AC 7, HD 1")
    await fight(at)


def importing_a_rat(at):
    rat = "rat.txt", b"Rat: AC 7, HD 2"
    return at.owner("combatant import", file=rat, into="my saved monsters")


async def ended(at):
    await fight(at)
    await at.gm("encounter end", confirm=True)


async def paused(at):
    await fight(at)
    await at.gm("encounter pause")


async def mapped(at):
    await fight(at)
    await at.gm("map new")
    await at.gm("map door", at="B2")
    await at.gm("move", name="Kit", to="C2")
    await at.gm("move", name="Grond", to="E2")


async def widely_mapped(at):
    await mapped(at)
    await at.gm("map resize", width=50, height=50)


async def all_have_saved(at):
    await fight(at)
    for who in ALL:
        await getattr(at, who)("character save", name="Spare", hp=9)


async def all_have_replaced(at):
    await all_have_saved(at)
    for who in ALL:
        await getattr(at, who)("character save", name="Spare", hp=8)


async def kit_has_a_saved_namesake(at):
    await at.owner("character save", name="Kit", hp=9)
    await fight(at)


async def kit_has_a_pony(at):
    await fight(at)
    await at.owner("combatant add", name="Pony")
    await at.gm("encounter end", confirm=True)


async def all_have_saved_a_fight(at):
    for who in ALL:
        await getattr(at, who)("encounter start")
        await getattr(at, who)("combatant add", name="Rat")
        await getattr(at, who)("encounter save", name="Cellar")
        await getattr(at, who)("encounter end", confirm=True)
    await fight(at)


async def cellar_exported(at):
    await at.gm("encounter start")
    await at.gm("combatant add", name="Rat")
    at.file = await attached(await at.gm("encounter export"))
    await at.gm("encounter end", confirm=True)
    await at.gm("encounter start")
    await at.gm("gm cogm", member=at.cogm)


async def opened(at):
    await mapped(at)
    await at.gm("map open", at="B2")


async def prone(at):
    await fight(at)
    await at.gm("condition", target="Kit", condition="prone")


async def kit_can_fly(at):
    await fight(at)
    await at.gm.fill_in("Kit", "Other", fly=60)


async def a_friend_is_dying(at):
    await fight(at)
    await at.gm("combatant add", name="Squire", side="Players")
    await at.gm("condition", target="Squire", condition="dying")


async def kit_is_dazzled(at):
    """With no turn order to end it, the card has a button that does."""
    await fight(at)
    await at.owner("condition", target="Kit", condition="dazzled", rounds=2)


async def kit_is_up(at, stage=fight):
    await stage(at)
    await at.gm("initiative", rolled="1 10 10")


async def kit_may_help(at):
    await a_friend_is_dying(at)
    await at.gm("initiative", rolled="1 10 10 10")


async def a_ready_fight(at):
    await at.gm("encounter load", name="giant")
    await at.gm("gm cogm", member=at.cogm)


async def a_ready_fight_is_joined(at):
    await a_ready_fight(at)
    await at.owner("join", name="Fighter")


async def kit_is_left_on_auto(at):
    await kit_is_up(at)
    await at.gm("orders", do="auto", combatant="Kit")
    await at.gm("undo")


async def kit_has_declared(at):
    await fight(at)
    await at.gm("initiative", rolled="10 10 1")
    await at.owner("attack", target="Grond")


async def kit_is_up_on_a_map(at):
    await kit_is_up(at, mapped)


async def a_rat_is_down(at):
    await kit_is_up(at)
    await at.gm("combatant add", name="Rat", hp=1, rolled="10")
    await at.gm("wound", target="Rat", damage="1")


async def foes_are_beaten(at):
    await kit_is_up(at)
    await at.gm("condition", target="Grond", condition="fled")


async def kit_has_spells(at, stage=fight):
    await stage(at)
    for name in ("sleep", "fireball"):
        await at.owner("ability add", name=name)


async def kit_can_cast(at, stage=fight):
    await kit_has_spells(at, stage)
    await at.gm("initiative", rolled="1 10 10")


async def kit_can_cast_on_a_map(at):
    await kit_can_cast(at, mapped)
    await at.gm("move", name="Bo", to="F2")


async def grond_is_up(at):
    await fight(at)
    await at.gm("initiative", rolled="10 10 1")


async def kit_is_up_again(at):
    await kit_is_up(at)
    await at.owner("act other")


async def gm_must_rule(at):
    await fight(at)
    await at.owner("act other", what="swing from the rafters")


async def kit_has_a_potion(at):
    await fight(at)
    await at.owner("ability add", name="potion of healing")
    await at.gm("initiative", rolled="1 10 10")


async def kit_is_busy(at):
    await kit_is_up(at)
    await at.owner("act other", segments=50)


async def kit_must_guard(at):
    await fight(at)
    await at.gm("attack", attacker="Grond", target="Kit", strike="high")


async def kit_has_attacked(at):
    await kit_is_up(at)
    await at.owner("attack", target="Grond")


async def gm_must_tick(at):
    await fight(at)
    await at.gm("behemoth slam")


async def kit_must_roll(at):
    await fight(at)
    sheet = await at.club.ann.press(await at.owner("combatant show", name="Kit"), "More")
    await at.club.ann.submit(await at.club.ann.press(sheet, "Edit Other"), own_dice=True)
    await at.gm("behemoth slam", caught="Kit")


async def brawl(at):
    await at.gm("encounter start", base="exalted")
    await at.gm("gm cogm", member=at.cogm)
    await at.owner("brawl add", name="Kit", strength=5, dexterity=5, brawl=5, exalt=True)
    await at.gm("brawl add", name="Sot", count=2, extra=True)


async def holding(at):
    await brawl(at)
    await at.gm("brawl grab", attacker="Kit", target="Sot 1", held=True)


async def held(at):
    await brawl(at)
    await at.gm("combatant edit", name="Sot 1", strength=5)
    await at.gm("brawl grab", attacker="Sot 1", target="Kit", held=True)


async def floored(at):
    await brawl(at)
    await at.gm("condition", target="Kit", condition="prone")


async def kit_brawls_first(at):
    await brawl(at)
    await at.gm("initiative", rolled="10 1")


@dataclass
class Row:
    name: str
    """A command, or the verb of a control."""
    allowed: set
    stage: object = fight
    options: dict = field(default_factory=dict)
    shown_by: object = None
    """For a control that is not on a public message: how one who may use it gets to see it."""


def command(name, allowed, stage=fight, /, **options):
    return Row(name, allowed, stage, options)


def control(verb, allowed, stage=fight, shown_by=None, by_id=None):
    """`by_id` is the rest of the id, for a button that only turns a page."""
    return Row(verb, allowed, stage, {"id": by_id}, shown_by)


ROSTER = ("roster.csv", b"name,hp\nRat,3\n")
KIT, BLOW = {"combatant": "Kit"}, {"attacker": "Kit", "target": "Bo"}
COMMANDS = [
    command("roll", ALL),
    command("help", ALL),
    command("rules", ALL, topic="wounds"),
    command("details", ALL),
    command("tracker", ALL),
    command("tracker", GMS, repost=True),
    *(command(name, ALL) for name in ("knockback", "odds knockback")),
    command("wound", ALL, hp=10),
    command("knockback", OWNER, **BLOW),
    command("knockback", GMS, **BLOW, target_size="Tiny"),
    command("massive", OWNER, **BLOW, damage="30"),
    command("strike-guard", OWNER, attacker="Kit", defender="Bo"),
    command("attack", OWNER, **BLOW),
    command("attack", GMS, kit_is_up, **BLOW, now=True),
    command("wound", OWNER, target="Kit", damage="3"),
    command("wound", GMS, target="Grond"),
    command("heal", OWNER, target="Kit", amount="3"),
    command("heal", OWNER, target="Grond", healer="Kit", amount="3"),
    command("rest", OWNER, target="Kit"),
    command("condition", OWNER, target="Kit", condition="prone"),
    command("save", OWNER, targets="Kit"),
    command("save", GMS, targets="Grond"),
    command("roll", OWNER, expression="d20+str", **KIT),
    command("guard", OWNER, **KIT, plan="random"),
    command("orders", OWNER, **KIT, do="keep attacking"),
    command("answer", OWNER, kit_must_guard, choice="low"),
    command("waiting", ALL, kit_must_guard),
    command("waiting", OWNER | {"other"}, kit_must_guard, do="nudge"),
    command("waiting", OWNER | {"other"}, kit_is_up, do="nudge"),
    command("waiting", GMS, kit_must_guard, do="random"),
    command("waiting", GMS, kit_must_guard, do="cancel"),
    command("initiative", GMS),
    command("morale", GMS),
    command("next", OWNER, kit_is_up),
    command("act attack", OWNER, kit_is_up, **BLOW),
    command("act charge", OWNER, kit_is_up, **BLOW, feet=20),
    *(command(f"act {name}", OWNER, kit_is_up, **KIT, feet=10) for name in ("move", "run")),
    *(command(f"act {name}", OWNER, kit_is_up, **KIT) for name in ("spell", "wait", "other")),
    *(command(f"act {name}", OWNER, kit_is_up, **KIT) for name in ("flee", "surrender")),
    command("act recover", OWNER, prone, **KIT, what="stand"),
    command("act fly", OWNER, kit_can_fly, **KIT),
    command("act help", OWNER, a_friend_is_dying, **KIT),
    command("act again", OWNER, kit_is_up_again, **KIT),
    command("act abort", OWNER, kit_is_busy, **KIT),
    *(
        command(f"ability {n}", OWNER, kit_has_spells, **KIT, name="sleep")
        for n in ("add", "remove")
    ),
    command("ability save", ALL, kit_has_spells, **KIT, name="sleep"),
    command("ability list", ALL, **KIT),
    command("ability list", GMS, combatant="Grond"),
    command("use", OWNER, kit_can_cast, **KIT, ability="sleep", targets="Grond"),
    command("use", GMS, kit_can_cast, **KIT, ability="sleep", targets="Grond", now=True),
    command("playtest", GMS, fights=1),
    command("undo", GMS),
    command("fix", GMS, what="damage", value="2"),
    command("encounter start", ALL, empty),
    command("encounter pause", GMS),
    command("encounter resume", GMS | MANAGER, paused),
    command("encounter end", GMS | MANAGER),
    command("encounter move", GMS | MANAGER, to=lambda at: at.new_channel()),
    command("encounter delete", GMS | MANAGER, ended),
    command("forget-me", ALL),
    command("encounter log", ALL),
    command("encounter export", ALL),
    command("encounter import", GMS, cellar_exported, file=lambda at: at.file),
    command("encounter save", GMS),
    command("encounter load", GMS, all_have_saved_a_fight, name="Cellar"),
    command("character save", ALL, name="Spare", hp=9),
    command("character save", OWNER, name="Kit"),
    command("character list", ALL),
    command("character lend", ALL, all_have_saved, to=lambda at: Person(at.club, "Lou")),
    command("character restore", ALL, all_have_replaced, name="Spare"),
    command("character delete", ALL, all_have_saved, name="Spare"),
    command("join", ALL, all_have_saved),
    command("combatant import", ALL, file=ROSTER),
    command("combatant import", GMS, file=ROSTER, staged=True),
    command("combatant add", ALL, name="New"),
    command("combatant add", GMS, name="New", staged=True),
    command("combatant edit", OWNER, name="Kit", hp=5),
    command("combatant show", ALL, name="Grond"),
    command("combatant remove", OWNER, name="Kit"),
    command("gm pace", ALL),
    command("gm pace", GMS, remind="2 days"),
    command("gm rules", ALL),
    command("gm rules", GMS, rule="wounds", value="off"),
    command("gm rules", MANAGER, rule="wounds", value="off", scope="server default"),
    command("gm screen", GMS),
    command("gm screen", GMS, unlink=True),
    *(command(f"gm {name}", GMS, name="Kit") for name in ("hide", "reveal", "assign")),
    *(command(f"gm {n}", FIRST_GM, member=lambda at: at.other) for n in ("cogm", "handover")),
    *(command(f"gm {n}", MANAGER) for n in ("takeover", "tables", "role", "channels", "erase")),
    command("behemoth create", GMS, name="Ur", size="Huge", type="fae", hit_dice=4),
    command("combatant import", ALL, file=ROSTER, into="my saved monsters"),
    command("behemoth convert", GMS, an_ogre_has_come, name="Ogre"),
    command("behemoth edit", GMS, name="Grond"),
    command("behemoth location", GMS, name="Grond", location="neck"),
    *(command(f"behemoth {name}", GMS, name="Grond") for name in ("slam", "sweep")),
    command("behemoth climb", OWNER, climber="Kit"),
    command("map new", GMS),
    command("map show", ALL, mapped),
    *(command(f"map {n}", GMS, mapped, at="K9") for n in ("wall", "door", "furniture", "ledge")),
    command("map clear", GMS, mapped, at="B2"),
    command("map resize", GMS, mapped, width=30, height=30),
    command("map remove", GMS, mapped),
    command("map open", OWNER, mapped, at="B2"),
    command("map close", OWNER, opened, at="B2"),
    command("move", OWNER, mapped, name="Kit", to="C4"),
    command("odds roll", ALL, expression="2d6"),
    command("odds massive", ALL, damage="30"),
    command("odds attack", ALL, ac=12),
    command("odds ability", ALL, kit_has_spells, **KIT, ability="fireball"),
    command("odds brawl", ALL, empty, dexterity=5, brawl=5),
    command("brawl add", ALL, brawl, name="New"),
    command("brawl pools", GMS, brawl, combatant="Sot 1"),
    command("brawl defend", OWNER, brawl, **KIT, how="best"),
    command("brawl charm", GMS, brawl, **KIT, attack=2),
    command("brawl set", GMS, brawl, **KIT, bashing=1),
    *(
        command(f"brawl {n}", OWNER, brawl, attacker="Kit", target="Sot")
        for n in ("grab", "attack")
    ),
    *(
        command(f"brawl {n}", OWNER, holding, attacker="Kit", target="Sot 2")
        for n in ("swing", "throw")
    ),
    *(command(f"brawl {name}", OWNER, holding, **KIT) for name in ("shield", "drop")),
    command("brawl rest", OWNER, brawl, **KIT),
    command("brawl struggle", OWNER, held, **KIT),
    command("brawl rise", OWNER, floored, **KIT),
]


def after(person, name, /, then=None, **options):
    """The answer to a command, or to pressing `then` on it."""

    async def show(at):
        shown = await getattr(at, person)(name, **options)
        return await getattr(at, person).press(shown, then) if then else shown

    return show


def after_pressing(person, label):
    return lambda at: getattr(at, person).press(at.club.with_control(label), label)


def after_choosing(option):
    return lambda at: at.owner.choose(at.club.with_control("Something"), "Something", option)


async def sending_grond_flying(at):
    await at.gm("map wall", at="H2")
    step = await after_choosing("Send flying")(at)
    return await at.owner.press(step, "Send Grond flying")


async def playtest_progress(at):
    """A Stop button, for a playtest that has finished by the time that it is pressed."""
    _, table, key, _ = controls(await at.gm("playtest", fights=1))[0].custom_id.split("|")
    return await _post(
        at, discord.ui.Button(label="Stop", custom_id=f"stop playtest|{table}|{key}")
    )


READING = {"log": "1", "saved": "0", "topic": "wounds", "figures": "conditions"}
CONTROLS = [
    control("details", ALL),
    control("tracker", ALL),
    control("entry", ALL, shown_by=after("owner", "encounter log")),
    control("download", ALL, shown_by=after("owner", "encounter log")),
    *(control(verb, ALL, by_id=ids) for verb, ids in READING.items()),
    control("unsave", ALL, all_have_saved, after("owner", "character delete", everything=True)),
    *(
        control(verb, {"owner"}, kit_has_a_saved_namesake, after("owner", "character save"))
        for verb in ("replace", "keep saved")
    ),
    control("end effect", OWNER, kit_is_dazzled),
    control("paste", ALL, shown_by=after("owner", "combatant import")),
    control(
        "pasted",
        ALL,
        shown_by=after("owner", "combatant import", paste=True, into="my saved monsters"),
    ),
    control("import", {"owner"}, an_import_would_replace, importing_a_rat),
    control("convert", GMS, an_ogre_has_come, after("gm", "combatant show", name="Ogre")),
    control("rest", GMS, ended),
    control("tend", OWNER, kit_may_help),
    control("join", ALL, a_ready_fight),
    control("initiative", GMS, a_ready_fight_is_joined),
    control("morale", GMS, a_rat_is_down),
    control("beaten", GMS | MANAGER, foes_are_beaten),
    control("save mine", OWNER | {"other"}, kit_has_a_pony),
    control("save chosen", OWNER, kit_has_a_pony, after_pressing("owner", "Save my")),
    control("rule sets", ALL, shown_by=after("owner", "rules", topic="wounds")),
    control("rule set", ALL, shown_by=after("owner", "rules")),
    control("rule", ALL, shown_by=after("owner", "details")),
    control("help", ALL, shown_by=after("owner", "help")),
    control("zoom", ALL, widely_mapped, after("owner", "map show")),
    control("mine", {"owner"}, kit_must_guard),
    control("tap", OWNER, kit_must_guard, after_pressing("owner", "Make my pick")),
    *(control(v, {"owner"}, kit_has_attacked, after("owner", "answer")) for v in ("pick", "lock")),
    control("nudge", OWNER | {"other"}, kit_is_up, after("owner", "waiting")),
    control("hurry", OWNER, kit_must_guard),
    control("tick", GMS, gm_must_tick, after_pressing("gm", "Tick them")),
    control("reply", GMS, gm_must_tick, after_pressing("gm", "Tick them")),
    control("die", OWNER, kit_must_roll, after_pressing("owner", "Enter my roll")),
    *(control(verb, OWNER, kit_is_up) for verb in ("aim", "turn", "other")),
    control("amount", OWNER, kit_is_up, after_choosing("Run")),
    control("try", OWNER, kit_is_up, after_pressing("owner", "Try anything")),
    control("ruling", GMS, gm_must_rule),
    control("ruled", GMS, gm_must_rule, after_pressing("gm", "It works, and")),
    control("give", OWNER, kit_has_a_potion, after_choosing("Give a potion")),
    control("places", OWNER, kit_is_up),
    control("place", OWNER, kit_is_up, after_pressing("owner", "Aim at Grond")),
    control("fly", OWNER, kit_is_up_on_a_map, sending_grond_flying),
    control("square", OWNER, kit_is_up_on_a_map, after_choosing("Move")),
    control("keep", OWNER, kit_is_up),
    control("go on", OWNER, kit_is_left_on_auto),
    control("next turn", {"owner", "other"}, kit_is_up),
    control("orders", OWNER, kit_is_up, after_pressing("owner", "My next turn")),
    *(
        control(verb, {"owner"}, kit_has_declared, after_pressing("owner", "My next turn"))
        for verb in ("ahead", "withdraw")
    ),
    control("powers", GMS, grond_is_up),
    control("ability", OWNER, kit_can_cast),
    control("use on", OWNER, kit_can_cast, after_pressing("owner", "Sleep")),
    *(
        control(verb, OWNER, kit_can_cast_on_a_map, after_pressing("owner", "Fireball"))
        for verb in ("aim at", "type aim", "use at")
    ),
    control("form", OWNER, shown_by=after("owner", "combatant show", name="Kit")),
    control("more forms", ALL, shown_by=after("owner", "combatant show", name="Kit")),
    control("save", OWNER, shown_by=after("owner", "combatant show", "Edit Basics", name="Kit")),
    control("playtest log", GMS, shown_by=after("gm", "playtest", fights=1)),
    control("stop playtest", GMS, shown_by=playtest_progress),
    control("fix", GMS, shown_by=after("gm", "fix", what="damage", value="2")),
    control("end", GMS | MANAGER, shown_by=after("gm", "encounter end")),
    control("delete", GMS | MANAGER, ended, after("gm", "encounter delete")),
    control("forget", ALL, empty, after("owner", "forget-me")),
    control("erase", MANAGER, shown_by=after("manager", "gm erase")),
    *(control(v, GMS, mapped, after("gm", "behemoth sweep")) for v in ("cone", "sweep")),
    *(control(verb, OWNER, kit_brawls_first) for verb in ("brawl", "stunt")),
]


class Trial:
    """The six people, at a fresh channel for each try that changes something."""

    def __init__(self, club, monkeypatch):
        self.club, self.monkeypatch, self.refusals = club, monkeypatch, []
        self.gm, self.owner, self.other, self.manager = club.gm, club.ann, club.bob, club.boss
        self.cogm, self.outsider = Person(club, "Cleo"), Person(club, "Otto")
        explain = context.explain

        async def noting(interaction, error):
            self.refusals.append(error)
            await explain(interaction, error)

        monkeypatch.setattr(context, "explain", noting)

    def new_channel(self):
        return self.club.guild.create_text_channel("another")

    async def stored(self):
        tables = ("parts", "servers", "saved")
        return [await self.club.database.execute_fetchall(f"SELECT * FROM {t}") for t in tables]

    async def run(self, row, prepare):
        attempt = None
        for who in sorted(ALL, key=lambda each: (each in row.allowed, each)):
            if attempt is None:
                self.club.channel = self.new_channel()
                await row.stage(self)
                attempt = await prepare(self, row)
                assert not self.refusals, "the stage itself was refused"
            before = await self.stored()
            result = await attempt(getattr(self, who))
            if who in row.allowed:
                assert not self.refusals, f"{who} was refused"
                assert result.acknowledged
                attempt = attempt if await self.stored() == before else None
                continue
            assert self.refusals, f"{who} was let through"
            refusal = self.refusals.pop()
            assert isinstance(refusal, Refusal) and ABOUT_RIGHTS.search(str(refusal)), (
                who,
                refusal,
            )
            assert result.ephemeral
            assert await self.stored() == before


async def typing_it(at, row):
    options = {name: v(at) if callable(v) else v for name, v in row.options.items()}
    return lambda person: person(row.name, **options)


async def pressing_it(at, row):
    """Private controls are copied to the channel, as if anyone could get at them."""
    if row.options["id"]:
        return await _button(at, f"{row.name}|0|{row.options['id']}")
    shown = [await row.shown_by(at)] if row.shown_by else at.club.public
    if row.shown_by and getattr(shown[0], "modal", None):
        return await _submitting(at, shown[0].modal)
    found = [c for m in shown for c in controls(m) if c.custom_id.startswith(f"{row.name}|")]
    usable = next(each for each in found if not each.disabled)
    if isinstance(usable, discord.SelectMenu):
        copy = await _post(
            at, discord.ui.Select(custom_id=usable.custom_id, options=usable.options)
        )
        return lambda person: person.member.select(copy, [usable.options[-1].value])
    return await _button(at, usable.custom_id)


async def _button(at, custom_id):
    copy = await _post(at, discord.ui.Button(label="Copy", custom_id=custom_id))
    return lambda person: person.member.click(copy, label="Copy")


async def _post(at, item):
    view = discord.ui.View(timeout=None).add_item(item)
    view.stop()
    return await at.club.env.bot.get_partial_messageable(at.club.channel.id).send(view=view)


async def _submitting(at, modal):
    """A form's fields arrive beside its id, so a button with that id stands in for it."""
    typed = {"to": "C4"} if modal["custom_id"].startswith("square") else {"level": "2"}
    if modal["custom_id"].startswith("try"):
        typed = {"what": "swing from the rafters"}
    if modal["custom_id"].startswith("pasted"):
        typed = {"text0": "Rat: AC 7, HD 1"}
    at.monkeypatch.setattr(context.Context, "fields", typed)
    return await _button(at, modal["custom_id"])


@pytest.mark.parametrize("row", COMMANDS, ids=lambda row: row.name)
async def test_a_command_is_open_to_just_those_in_its_row(club, monkeypatch, row):
    await Trial(club, monkeypatch).run(row, typing_it)


@pytest.mark.parametrize("row", CONTROLS, ids=lambda row: row.name)
async def test_a_control_is_open_to_just_those_in_its_row(club, monkeypatch, row):
    await Trial(club, monkeypatch).run(row, pressing_it)


async def test_every_command_and_control_has_a_row(club):
    leaves = (
        c for c in club.env.bot.tree.walk_commands() if isinstance(c, discord.app_commands.Command)
    )
    assert {each.qualified_name for each in leaves} == {row.name for row in COMMANDS}
    assert set(context.HANDLERS) == {row.name for row in CONTROLS}
