"""A whole fight against tell-tale numbers, none of which may reach a player."""

import json
import re

from tests.club import controls, labels, text

HIDDEN = {
    "hp": 7919,
    "ac": 83,
    "attack": 67,
    "strength": 431,
    "dexterity": 389,
    "constitution": 577,
    "level": 613,
    "armor": 59,
    "lifting": 733,
    "speed": 947,
}
FORMS = {"Mind": {"bluff_defense": "1777"}, "Skills": {"deception": "71"}}
# What the rules make of those: modifiers, the threshold, death, and effective Strength.
DERIVED = (210, 189, 577 + 613 + 3 + 59, 577 + 613 + 3, 431 + 10 + 733, 582)
POOL, LIMB_THRESHOLD = 6007, 4111
TELL_TALES = re.compile(
    "|".join(rf"(?<![\w.]){n}(?![\w%]|\.\d)" for n in (*HIDDEN.values(), 1777, 71, *DERIVED))
    + rf"|(?<!\w)(7[89]\d\d|{POOL}|59\d\d|{LIMB_THRESHOLD})(?!\w)|Lurker|secret gland"
)


class Watcher:
    """Keeps every version of everything that the players receive."""

    def __init__(self, club):
        self.club, self.received, self.explained = club, set(), set()

    async def collect(self):
        for player in (self.club.ann, self.club.bob):
            for message in player.seen:
                shown = [[each.to_dict() for each in controls(message)]]
                shown += [each.to_dict() for each in message.embeds]
                shown += [each.description for each in message.attachments]
                self.received.add(message.content + json.dumps(shown, ensure_ascii=False))
                for file in message.attachments:
                    if not file.filename.endswith(".png"):
                        self.received.add((await file.read()).decode())

    async def pry(self):
        """Everything that a player can ask to see."""
        club, ann = self.club, self.club.ann
        await self.collect()
        for message in club.public:
            if "Details" in labels(message) and message.id not in self.explained:
                self.explained.add(message.id)
                await ann.press(message, "Details")
        for name in ("Warlord", "Grond", "Lurk"):
            await ann("combatant show", name=name)
            await ann("odds attack", attacker="Kit", target=name, ac=12)
            await ann("odds attack", attacker=name, target="Kit")
            await ann("odds knockback", attacker="Kit", target=name)
            await ann("odds massive", attacker=name, target="Kit", damage="30")
            await ann("wound", target=name)
            for command, option in (("attack", "location"), ("condition", "condition")):
                self.received.update(await ann.suggestions(command, option, target=name))
        for command in ("tracker", "encounter log", "encounter export", "map show", "gm screen"):
            await ann(command)
        await ann("encounter export", what="log")
        for command, option in (("attack", "target"), ("fix", "what"), ("combatant show", "name")):
            self.received.update(await ann.suggestions(command, option))
        await self.collect()


async def test_no_hidden_number_reaches_a_player(club):
    gm, ann, bob, watcher = club.gm, club.ann, club.bob, Watcher(club)
    await gm("encounter start")
    await ann("combatant add", name="Kit", hp=400, ac=15, strength=18, shield=1, attack=3)
    await bob("combatant add", name="Bo", hp=400, ac=15, constitution=18)
    await gm("combatant add", name="Warlord", size="Huge", warrior=True, damage="1d4+26", **HIDDEN)
    for form, values in FORMS.items():
        await gm.fill_in("Warlord", form, **values)
    await gm("combatant add", name="Lurker", hp=7919, staged=True)
    await gm(
        "behemoth create",
        name="Grond",
        size="Huge",
        type="beast",
        hit_dice=8,
        hp=POOL,
        ac=83,
        weak_spots="secret gland",
    )
    await gm("behemoth edit", name="Grond", threshold=LIMB_THRESHOLD)
    await gm("guard", combatant="Warlord", plan="high, high", strikes="low feint left")
    await bob("guard", plan="high, high", strikes="random")

    await gm("strike-guard", attacker="Warlord", defender="Kit", rolled="attack 9, strength 99")
    await watcher.pry()
    await ann.pick("Low")
    await ann("act recover", what="stand")
    await ann("attack", target="Warlord", strike="low feint high", rolled="attack 20, damage 4")
    await ann("knockback", target="Warlord", rolled="attack 20, check 20")
    await ann.pick("Left")
    await gm(
        "knockback", attacker="Warlord", target="Bo", bystander="Kit", bystander_at=5, distance=15
    )
    await watcher.pry()
    await ann.press(club.with_control("Block"), "Block")
    await gm("fix", what="check", value="3", confirm=True)
    await gm("wound", target="Warlord", damage="12")
    await gm("heal", target="Warlord", amount="5")
    await gm("rest", target="Warlord")
    await gm("combatant edit", name="Warlord", ac=83, attack=67, hp=7900)
    await gm("undo")
    await bob("act recover", what="stand")
    await bob("attack", target="Grond", location="left leg", rolled="attack 20")
    await bob("behemoth climb")
    await gm("behemoth slam", caught="Kit, Bo, Warlord")
    await gm("behemoth sweep", caught="Kit, Warlord", method="reflex")
    await gm("save", targets="Warlord", damage="2d6")
    await gm("roll", expression="7919", visibility="me")
    await gm("map new")
    for name, square in (("Lurker", "A1"), ("Warlord", "C3"), ("Kit", "F3")):
        await gm("move", name=name, to=square)
    await gm("initiative", rolled="9 9 1 9")
    await gm("attack", target="Kit")
    await watcher.pry()
    await gm("encounter end", confirm=True)
    await watcher.collect()

    leaks = {found[0]: each for each in watcher.received if (found := TELL_TALES.search(each))}
    assert not leaks
    everything = "\n".join(watcher.received)
    for event in ("Feint", "Massive", "flies", "Kit blocks", "slams", "sweeps", "It will take"):
        assert event in everything
    await gm("encounter resume")
    assert TELL_TALES.search(text(await gm("gm screen")))
