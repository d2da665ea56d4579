"""What people do in Discord's client, and what they see there."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass, field

from tests.wire import limits, payloads
from tests.wire.channels import PRIVATE_THREAD, Channel
from tests.wire.gateway import Gateway
from tests.wire.payloads import APPLICATION, EPHEMERAL

PATIENCE = 90
"""Seconds. Only a failing test waits this long."""


@dataclass
class Upload:
    """A file to give as a command's option."""

    name: str
    content: bytes


@dataclass
class Interaction:
    id: int
    channel: int
    payload: dict
    sent_at: float = 0
    answered_at: float = 0
    """When the real answer came, which a deferral is not."""
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    response: int | None = None
    original: dict | None = None
    messages: list = field(default_factory=list)


class People:
    def __init__(self):
        self.new_id = payloads.Snowflakes()
        self.guilds, self.guild_of, self.channels, self.direct = {}, {}, {}, {}
        self.gateway = Gateway(self.guilds)
        self.commands, self.interactions = [], {}
        self.messages = defaultdict(dict)
        self.files, self.files_url = {}, None
        self.closed_inboxes = {}
        """The error code that a direct message to each of these users gets."""
        self._chosen = {}

    def new_channel(self, guild=None, **settings):
        channel = Channel(self.new_id(), guild or self.new_id(), **settings)
        self.guilds.setdefault(channel.guild, []).append(channel)
        self.guild_of[channel.id], self.channels[channel.id] = channel.guild, channel
        return channel.id

    def new_thread(self, parent, private=False, **settings):
        kind = PRIVATE_THREAD if private else self.channels[parent].thread_kind
        return self.new_channel(self.guild_of[parent], kind=kind, parent=parent, **settings)

    async def show_server(self, channel):
        """Tell a running bot of that channel's server, as it now stands."""
        guild = self.guild_of[channel]
        await self.gateway.dispatch("GUILD_CREATE", payloads.guild(guild, self.guilds[guild]))

    async def remove_bot(self, guild):
        """Requests there are refused from now on."""
        del self.guilds[guild]
        await self.gateway.dispatch("GUILD_DELETE", {"id": str(guild)})

    async def add_bot(self, guild):
        self.guilds[guild] = [each for each in self.channels.values() if each.guild == guild]
        joined = payloads.guild(guild, self.guilds[guild])
        del joined["unavailable"]  # Which is how a join differs from the end of an outage.
        await self.gateway.dispatch("GUILD_CREATE", joined)

    async def begin_outage(self, guild):
        """A new session lists the server, but does not describe it."""
        self.gateway.unavailable.add(guild)
        await self.gateway.dispatch("GUILD_DELETE", {"id": str(guild), "unavailable": True})

    async def end_outage(self, guild):
        self.gateway.unavailable.remove(guild)
        await self.gateway.dispatch("GUILD_CREATE", payloads.guild(guild, self.guilds[guild]))

    def slash(self, user, channel, command, /, **options):
        data = payloads.command(self.commands, command, self._resolved(options))
        return self._interaction(2, user, channel, data=data)

    def typing(self, user, channel, command, option, typed, /, **filled):
        data = payloads.command(self.commands, command, filled | {option: typed}, focused=option)
        return self._interaction(4, user, channel, data=data)

    def _resolved(self, options):
        resolved = dict(options)
        for name, value in options.items():
            if isinstance(value, Upload):
                resolved[name] = self.attach(value.name, value.content)
            elif isinstance(value, Channel):
                resolved[name] = value.payload() | {"permissions": str(payloads.MEMBER_RIGHTS)}
        return resolved

    def attach(self, name, content):
        id = str(self.new_id())
        self.files[id], url = content, f"{self.files_url}/{id}"
        return {"id": id, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    def press(self, user, message, label):
        button = next(c for c in controls(message) if c.get("label", "").startswith(label))
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return self._interaction(3, user, int(message["channel_id"]), data=data, message=message)

    def choose(self, user, message, placeholder, label):
        """None if the menu shows that choice already, since the client then sends nothing."""
        menu = next(
            c for c in controls(message) if c.get("placeholder", "").startswith(placeholder)
        )
        value = next(each["value"] for each in menu["options"] if each["label"] == label)
        choice = menu["custom_id"], value
        if self._chosen.get((user, message["id"])) == choice:
            return None
        self._chosen[user, message["id"]] = choice
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": [value]}
        return self._interaction(3, user, int(message["channel_id"]), data=data, message=message)

    def submit(self, user, message, form, /, **typed):
        """Send the form that a control on the message opened."""
        inputs = [{"type": 4, "custom_id": key, "value": value} for key, value in typed.items()]
        rows = [{"type": 18, "component": each} for each in inputs]
        data = {"custom_id": form["custom_id"], "components": rows}
        return self._interaction(5, user, int(message["channel_id"]), data=data, message=message)

    def _interaction(self, kind, user, channel, **more):
        id, guild = self.new_id(), self.guild_of.get(channel)
        payload = {
            "id": str(id),
            "application_id": str(APPLICATION),
            "type": kind,
            "token": f"secret-{id}",
            "version": 1,
            "attachment_size_limit": limits.MAX_FILE,
            **more,
        }
        if guild:
            place = self.channels[channel]
            payload |= {"guild_id": str(guild), "channel": place.payload()}
            payload["app_permissions"] = str(place.bot_rights)
            payload["member"] = payloads.member(user)
        else:
            payload |= {"channel": payloads.direct_channel(channel, user)}
            payload["user"] = payloads.user(user)
        made = self.interactions[payload["token"]] = Interaction(id, channel, payload)
        return made

    async def deliver(self, *interactions):
        for each in interactions:
            each.sent_at = time.perf_counter()
            await self.gateway.dispatch("INTERACTION_CREATE", each.payload)

    async def together(self, *interactions):
        """Delivered at one instant. Returns their answers."""
        await self.deliver(*interactions)
        async with asyncio.timeout(PATIENCE):
            return [await asyncio.shield(each.answer) for each in interactions]

    async def do(self, user, channel, command, /, **options):
        return (await self.together(self.slash(user, channel, command, **options)))[0]

    def public(self, channel):
        return [each for each in self.messages[channel].values() if not each["flags"] & EPHEMERAL]

    def offering(self, channel, label):
        return [
            message
            for message in self.public(channel)
            if any(control.get("label") == label for control in controls(message))
        ]

    def direct_channel(self, user):
        return self.direct.setdefault(user, self.new_id())


def controls(message):
    return [control for row in message["components"] for control in row["components"]]
