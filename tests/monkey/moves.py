"""Seeded random moves. Commands and their options are read from the bot, so new ones are played."""

import random

from discord import AppCommandOptionType as Type
from discord import app_commands

from tests.monkey.table import PEOPLE, Command, Press, Typing, controls_of, label_of, words_of

OWN = {"gm": ("Ogre", "Goblin", "Goblin 2", "Grond"), "ann": ("Kit",), "bob": ("Bo",)}
NAMES = ("Kit", "Bo", "Ogre", "Ogre", "Goblin", "Goblin 2", "Grond", "Lurker", "Stalker", "Newt")
SQUARES = tuple(f"{column}{row}" for column in "ABCDEFGH" for row in range(1, 9))

# These move the fight, its GM or its data elsewhere, where nothing here would follow.
ELSEWHERE = (
    *("encounter start", "encounter load", "encounter import", "encounter move", "encounter end"),
    *("encounter delete", "gm erase", "gm role", "gm channels", "gm cogm", "gm handover"),
    *("gm takeover", "forget-me"),
)
TOO_SLOW = ("playtest",)
_ANY_BASE = (
    *("attack", "attack", "act wait", "act again", "act other", "next", "wound", "heal"),
    *("condition", "combatant edit", "combatant add", "waiting", "answer", "initiative"),
    "orders",
)
_HIT_POINTS = (
    *("attack", "attack", "knockback", "knockback", "strike-guard", "massive", "guard", "save"),
    *("act spell", "act charge", "act recover", "act abort", "behemoth climb", "behemoth slam"),
    *("behemoth sweep", "behemoth convert", "morale", "use"),
)
_EXALTED = (
    *("brawl attack", "brawl grab", "brawl grab", "brawl swing", "brawl throw", "brawl shield"),
    *("brawl struggle", "brawl drop", "brawl defend", "brawl rise", "brawl rest"),
)
_FOR_THE_GM = ("initiative", "save", "map wall", "map door", "behemoth s", "wound", "morale")
_ACTORS = ("attacker", "combatant", "climber", "healer")
_TARGETS = ("target", "defender")
_WORDS = {
    ("amount", "damage", "expression"): ("1d4", "1d6+1", "2d6", "6d10"),
    ("at", "around", "to"): (*SQUARES, "B2:D2", "Z99"),
    ("plan", "strike", "strikes"): ("low", "high, left", "low feint high", "random", "ask"),
    ("choice",): ("low", "high", "dodge", "block", "random"),
    ("rolled",): ("12", "attack 20", "attack 1", "attack 15, damage 3", "check 18", "save 2"),
    ("condition",): (
        "prone",
        "stunned",
        "dazed",
        "disarmed",
        "unconscious",
        "cursed",
        "bless",
        "haste",
        "sleep",
        "invisible",
    ),
    ("attacks",): ("2", "3", "sword, dagger at -2"),
    ("each_round",): ("1d4 fire", "heal 2"),
    ("routine",): ("sword, dagger at -2", "claw 1d4, claw, bite 1d6; sling", "sword 3/2", "none"),
    ("traits",): ("regeneration 3", "DR 5/silver", "immune fire", "sneak attack 2d6", "none"),
    ("temp_hp",): ("5", "1d8"),
    ("weapon", "weapons"): ("sword", "dagger", "sling", "longspear", "unarmed", "backstab"),
    ("location", "weak_spots"): ("left leg", "head", "lower back", "gland", "gizzard"),
    ("in_the_way",): ("Bo at 5", "Ogre at 10", "door at 5", "ledge at 5 drop 20", "Lurker at 5"),
    ("material", "wall_of"): ("door", "wall", "wood"),
    ("ability",): ("burning hands", "magic missile", "cure", "fireball", "sleep"),
    ("side",): ("Foes", "Players", "Wolves"),
    ("what", "value"): ("attack", "damage", "check", "1", "4", "20", "on", "off"),
}
_JUNK = ("?", "0", "-3", ",", "**x** @everyone", "\u202eKit", "x" * 70)


class Moves:
    def __init__(self, club, seed, base, mapped, leave_out=()):
        self.random = random.Random(seed)
        self.commands = {
            each.qualified_name: each
            for each in club.env.bot.tree.walk_commands()
            if isinstance(each, app_commands.Command)
            if not each.qualified_name.startswith((*ELSEWHERE, *TOO_SLOW, *leave_out))
        }
        usual = (*_ANY_BASE, *(_EXALTED if base == "exalted" else _HIT_POINTS))
        usual += ("move", "move", "map wall", "map door", "map open") if mapped else ()
        self.usual = [name for name in usual if name in self.commands]

    def next(self, table):
        draw = self.random.random()
        if draw < 0.4 and (press := self.press(table)):
            return press
        who = self.random.choice(PEOPLE)
        if draw > 0.94:
            return self.typing(who)
        if draw > 0.82:
            return self.command(who, self.random.choice([*self.commands]))
        name = self.random.choice(self.usual)
        if name.startswith(_FOR_THE_GM):
            who = "gm"
        elif (live := in_play(table)) and self.random.random() < 0.7:
            who = self.meant_for(table, live[-1])
        return self.command(who, name)

    def command(self, who, name):
        parameters = self.commands[name].parameters
        chosen = [each for each in parameters if self._wanted(each, who, len(parameters))]
        values = {each.display_name: self._value(who, name, each) for each in chosen}
        return Command(who, name, {k: value for k, value in values.items() if value is not None})

    def typing(self, who):
        suggested = [
            (n, p) for n, c in self.commands.items() for p in c.parameters if p.autocomplete
        ]
        name, parameter = self.random.choice(suggested)
        others = self.command(who, name).options
        others.pop(parameter.display_name, None)
        return Typing(who, name, parameter.display_name, self.random.choice(("", "", "l")), others)

    def press(self, table):
        """Mostly one of the newest controls that play the game, by whoever it is meant for."""
        live = in_play(table)[-2:]
        if live and self.random.random() < 0.85:
            message = self.random.choice(live)
            offered = [*filter(plays, controls_of(message))]
            locks = [each for each in offered if label_of(each).startswith("Lock in")]
            if locks and "not chosen" not in words_of(message) and self.random.random() < 0.6:
                offered = locks
            control = self.random.choice(offered)
            gms = label_of(control).startswith("GM") and table.can_see("gm", message)
            who = "gm" if gms else self.meant_for(table, message)
            return self.pressing(who, message, control)
        who = self.random.choice(PEOPLE)
        offered = [(m, each) for m in table.seen_by(who) for each in controls_of(m)]
        return self.pressing(who, *self.random.choice(offered)) if offered else None

    def meant_for(self, table, message):
        readers = [who for who in PEOPLE if table.can_see(who, message)]
        named = [who for who in readers if f"<@{getattr(table.club, who).id}>" in message.content]
        return self.random.choice(named or readers)

    def pressing(self, who, message, control):
        options = [each["value"] for each in control.get("options", ())]
        count = self.random.randint(1, min(control.get("max_values", 1), len(options) or 1))
        values = self.random.sample(options, count) if options else ()
        return Press(who, message.id, control, tuple(values))

    def _wanted(self, parameter, who, among):
        if parameter.required or parameter.display_name in _TARGETS:
            return True
        if parameter.display_name in _ACTORS:
            return self.random.random() < (0.9 if who == "gm" else 0.3)
        if parameter.display_name == "manoeuvre":
            return self.random.random() < 0.4
        return self.random.random() < min(0.4, 0.9 / among)

    def _value(self, who, command, parameter):
        choose, name = self.random.choice, parameter.display_name
        if parameter.choices:
            return choose(parameter.choices).value
        if parameter.type is Type.boolean:
            return self.random.random() < 0.7
        if parameter.type is Type.user:
            return choose(PEOPLE)
        if parameter.type is Type.integer:
            least = -9 if parameter.min_value is None else parameter.min_value
            most = 40 if parameter.max_value is None else parameter.max_value
            return max(least, min(most, choose((least, 0, 1, 2, 2, 3, 5, 10, 18))))
        if parameter.type is not Type.string:
            return None
        if self.random.random() < 0.03:
            return choose(_JUNK)[: parameter.max_value]
        if name in _ACTORS or (command, name) in (("combatant edit", "name"), ("move", "name")):
            return choose(OWN[who] if self.random.random() < 0.85 else NAMES)
        if name in _TARGETS and self.random.random() < 0.7:
            return choose(("Kit", "Bo") if who == "gm" else ("Ogre", "Ogre", "Goblin", "Grond"))
        return choose(next((words for keys, words in _WORDS.items() if name in keys), NAMES))


def in_play(table):
    """The messages that ask for a turn or an answer. Private ones are soon out of date."""
    recent = [*table.messages][-3:]
    current = (m for m in table.messages.values() if not m.is_ephemeral or m.id in recent)
    return [message for message in current if any(map(plays, controls_of(message)))]


def plays(control):
    """Whether it may change the fight without ending it."""
    return not label_of(control).startswith(
        ("Details", "My view", "Rule", "Download", "Edit", "Nudge", "GM: end the fight")
    )
