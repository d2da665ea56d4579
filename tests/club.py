"""A simulated server with the real bot in it, and short ways to play there."""

import logging
import random
import re
from collections import deque
from contextlib import asynccontextmanager
from datetime import timedelta
from types import SimpleNamespace

import discord
import simcord
from pydantic import ValidationError
from simcord.results import to_discord_message

from bot.background.timekeeper import check_timers
from bot.client import Battlewheel
from bot.core.errors import Refusal
from bot.service import Service
from bot.storage import upkeep
from bot.storage.database import Database
from bot.ui.discord_api.delays import Delays

CHECKBOX = discord.ComponentType.checkbox.value
_EXPECTED = (Refusal, ValidationError)


class LoadedDice:
    """The faces given to `load` come first, and seeded ones after them."""

    def __init__(self, seed=1):
        self.faces, self.random = deque(), random.Random(seed)

    def load(self, *faces):
        self.faces.extend(faces)

    def __call__(self, sides):
        face = self.faces.popleft() if self.faces else self.random.randint(1, sides)
        assert 1 <= face <= sides, f"a d{sides} can't show {face}"
        return face


class Clock:
    """The timers' clock. It stands still until a test moves it."""

    def __init__(self):
        self.now = 1_700_000_000.0

    def __call__(self):
        return self.now


def text(*messages):
    """Messages or interaction results as a reader sees them, without markup."""
    parts = []
    for message in messages:
        message = getattr(message, "response", message)
        parts.append(message.content)
        for embed in message.embeds:
            parts += [embed.title, embed.description]
    return re.sub(r"\\(.)|\*\*", lambda found: found[1] or "", "\n".join(filter(None, parts)))


def controls(message):
    message = getattr(message, "response", message)
    message = getattr(message, "message", message)
    return [control for row in message.components for control in row.children]


def labels(message):
    return [getattr(each, "label", None) or each.placeholder for each in controls(message)]


def form_controls(opened):
    controls = (each["component"] for each in opened.modal["components"])
    return {each["custom_id"]: each for each in controls}


def refused(result):
    """The text of a refusal, which is private and has no card."""
    assert result.ephemeral and not result.response.embeds, text(result)
    assert text(result) != "Done."
    return text(result)


def pings(club, person):
    """New messages that notify them. An edit notifies nobody."""
    posts = [each.json or {} for each in club.env.http_requests if each.method == "POST"]
    sent = [body.get("data") or body for body in posts if body.get("type", 4) == 4]
    notified = [body.get("allowed_mentions", {}).get("users", ()) for body in sent]
    return sum(person.id in map(int, users) for users in notified)


class Person:
    def __init__(self, club, name, roles=()):
        self.club, self.user = club, club.env.create_user(name)
        self.member = club.guild.add_member(self.user, roles=roles)
        self.id = self.user.id

    async def __call__(self, command, /, channel=None, **options):
        """A slash command."""
        options = {k: v.member if isinstance(v, Person) else v for k, v in options.items()}
        return await self.member.slash(channel or self.club.channel, command, **options)

    def _at(self, message):
        message = getattr(message, "response", message)
        message = getattr(message, "message", message)
        return (self.user if message.channel.id == self._dm_id() else self.member), message

    def _dm_id(self):
        return self.user.dm_channel.id

    async def press(self, message, label):
        """The button whose label begins so."""
        actor, message = self._at(message)
        buttons = [
            c for c in controls(message) if (getattr(c, "label", "") or "").startswith(label)
        ]
        assert buttons, f"no {label} among {labels(message)}"
        return await actor.click(message, custom_id=buttons[0].custom_id)

    async def choose(self, message, placeholder, *chosen):
        """Options of the menu whose placeholder begins so, by their labels."""
        actor, message = self._at(message)
        menus = [c for c in controls(message) if isinstance(c, discord.SelectMenu)]
        menu = next(each for each in menus if each.placeholder.startswith(placeholder))
        values = {option.label: option.value for option in menu.options}
        result = await actor.select(message, [values[c] for c in chosen], custom_id=menu.custom_id)
        edited = result.response and result.response.id == message.id
        if edited and result.followups and text(result) == text(message):
            # The first response only cleared the menu, and the answer came after it.
            answer, *more = result.followups
            return SimpleNamespace(response=answer, ephemeral=answer.ephemeral, followups=more)
        return result

    async def open_form(self, name, form, channel=None):
        """One of the forms of that combatant's sheet."""
        sheet = await self("combatant show", channel=channel, name=name)
        if f"Edit {form}" not in labels(sheet):
            sheet = await self.press(sheet, "More")
        return await self.press(sheet, f"Edit {form}")

    async def submit(self, opened, **values):
        """A form, with whatever is not given left as it opened."""
        entered = {}
        for field, control in form_controls(opened).items():
            if control["type"] == CHECKBOX and field in values:
                entered[field] = values[field] in (True, "yes")
            elif field in values and "options" in control:
                entered[field] = [values[field].lower()]
            elif field in values:
                entered[field] = str(values[field])
            elif "options" in control:
                entered[field] = [each["value"] for each in control["options"] if each["default"]]
            elif control.get("value"):
                entered[field] = control["value"]
        assert values.keys() <= entered.keys(), f"the form has {list(form_controls(opened))}"
        return await self.member.submit_modal(opened, entered)

    async def fill_in(self, name, form, **values):
        return await self.submit(await self.open_form(name, form), **values)

    async def suggestions(self, command, option, typed="", **filled):
        found = await self.member.autocomplete(self.club.channel, command, option, typed, **filled)
        return [choice["name"] for choice in found]

    async def pick(self, *taps):
        """Tap these in the newest direct message, then lock in."""
        for label in (*taps, "Lock in"):
            result = await self.press(self.dms[-1], label)
        return result

    @property
    def dms(self):
        return self.user.dm_channel.history()

    @property
    def seen(self):
        """Every message that this person can read."""
        return [*self.club.channel.history(viewer=self.member), *self.dms]


class Club:
    """A GM, two players, and a stranger who manages the server."""

    def __init__(self, env, path, database, dice, clock):
        self.clock = clock
        self.env, self.path, self.database, self.dice = env, path, database, dice
        self.expects_faults = self.expects_damage = False
        self.guild = env.create_guild("The Club")
        self.channel = self.guild.create_text_channel("table")
        managers = self.guild.create_role(
            "Staff", permissions=discord.Permissions(manage_guild=True)
        )
        self.gm, self.ann, self.bob = (Person(self, name) for name in ("Gwen", "Ann", "Bob"))
        self.boss = Person(self, "Boss", [managers])

    @property
    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    def newest_first(self, beginning=""):
        """The public messages. Each is built only when it is reached, which `public` can't do."""
        stored = self.env.backend.messages.get(self.channel.id, {})
        for id in sorted(stored, reverse=True):
            if stored[id].visible_to(None) and stored[id].content.startswith(beginning):
                yield to_discord_message(self.env, stored[id])

    def find(self, words):
        """The newest public message that says this."""
        found = next((m for m in self.newest_first() if words in text(m)), None)
        assert found, f"nothing says {words!r} in:\n{text(*self.public[-6:])}"
        return found

    async def read(self, message):
        """Its text, and then every page of its Details, as a bystander reads them."""
        pages, label = [message], "Details"
        while label in labels(pages[-1]):
            pages.append(await self.boss.press(pages[-1], label))
            label = "Next"
        return text(*pages)

    def with_control(self, label):
        """The newest public message with a button or menu whose label begins so."""
        offers = (m for m in self.newest_first() if any(x.startswith(label) for x in labels(m)))
        found = next(offers, None)
        assert found, f"nothing offers {label!r} in:\n{text(*self.public[-6:])}"
        return found

    @property
    def tracker(self):
        return text(self.with_control("My view"))

    async def restart(self):
        await self.env.settle()
        await self.database.close()
        self.database = await Database.open(self.path)
        await self.env.restart_bot(_bot(self.database, self.dice, self.clock))
        # SimCord cuts short the library's wait for servers, in which it sends these events.
        with self.env._bot_scope():
            for guild in self.env.bot.guilds:
                self.env.bot.dispatch("guild_available", guild)
        await self.env.settle()

    async def let_pass(self, **time):
        """Move the clock on, as in `hours=3`, and have the bot check its timers once."""
        self.clock.now += timedelta(**time).total_seconds()
        # SimCord waits only for the tasks that are started in this scope.
        with self.env._bot_scope():
            await check_timers(self.env.bot)
        await self.env.settle()


def _bot(database, dice, clock):
    return Battlewheel(Service(database, dice, clock), Delays(), shards=1)


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        self.seen.append(self.format(record))


@asynccontextmanager
async def open_club(path, seed=1):
    """Fails if the bot logs an error, unless the test empties `errors` and `expects_faults`.

    It also fails if `battlewheel check` does not find the database sound afterwards.
    """
    database, dice, errors = await Database.open(path), LoadedDice(seed), _Errors()
    clock = Clock()
    logging.getLogger().addHandler(errors)
    # Not `simcord.run`, which must end in the task that began it. A fixture ends in another.
    env = simcord.Env(_bot(database, dice, clock), settle_timeout=60)
    await env.start()
    club = Club(env, path, database, dice, clock)
    club.errors = errors.seen
    try:
        await env.settle()
        yield club
    finally:
        await env.shutdown()
        await club.database.close()
        logging.getLogger().removeHandler(errors)
    faults = [e for e in env.errors if not isinstance(getattr(e, "original", e), _EXPECTED)]
    if faults and not club.expects_faults:
        raise faults[0]
    assert not errors.seen, "\n".join(errors.seen)
    if not club.expects_damage:
        assert "is sound" in upkeep.check(club.path)
