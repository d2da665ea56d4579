"""Channels and threads, and what Discord lets the bot do in each."""

from dataclasses import dataclass

from discord import Permissions

from tests.wire.payloads import BOT, MEMBER_RIGHTS, STAMP
from tests.wire.rejections import Rejected

TEXT, ANNOUNCEMENT, ANNOUNCEMENT_THREAD, PUBLIC_THREAD, PRIVATE_THREAD = 0, 5, 10, 11, 12


@dataclass
class Channel:
    id: int
    guild: int
    name: str = "table"
    kind: int = TEXT
    parent: int | None = None
    denied: tuple = ()
    """The permissions that the bot lacks here, by the library's names for them."""
    only_for: int | None = None
    """A member who is let in, where everyone but the bot is kept out."""
    joined: bool = True
    """Whether the bot has been added to a private thread. Its permissions don't show this."""
    archived: bool = False
    locked: bool = False

    @property
    def hidden(self):
        return "view_channel" in self.denied

    @property
    def bot_rights(self):
        return 0 if self.hidden else MEMBER_RIGHTS & ~_bits(*self.denied)

    def admit(self, *rights):
        """For a request with the bot's token. An interaction's token needs no access."""
        if self.hidden or not self.joined:
            raise Rejected(403, 50001)
        if set(rights) & set(self.denied):
            raise Rejected(403, 50013)

    def admit_message(self):
        """A new message reopens an archived thread."""
        self.admit("send_messages_in_threads" if self.parent else "send_messages")
        if self.locked:
            raise Rejected(403, 160005)
        self.archived = False

    def admit_change(self):
        if self.archived:
            raise Rejected(400, 50083)

    @property
    def thread_kind(self):
        """Of its public threads."""
        return ANNOUNCEMENT_THREAD if self.kind == ANNOUNCEMENT else PUBLIC_THREAD

    def payload(self):
        shown = {"id": str(self.id), "guild_id": str(self.guild), "type": self.kind}
        if self.parent:
            state = {"archived": self.archived, "locked": self.locked}
            state |= {"auto_archive_duration": 1440, "archive_timestamp": STAMP}
            shown |= {"parent_id": str(self.parent), "owner_id": "1", "thread_metadata": state}
            return shown | {"name": self.name, "message_count": 0, "member_count": 1}
        name = "___hidden___" if self.hidden else self.name
        return shown | {"name": name, "position": 0, "permission_overwrites": self._overwrites()}

    def _overwrites(self):
        view = _bits("view_channel")
        nobody = _overwrite(self.guild, 0, deny=view)
        if self.hidden:
            return [nobody]
        bot = _overwrite(BOT, 1, allow=view, deny=_bits(*self.denied))
        return [nobody, bot, _overwrite(self.only_for, 1, allow=view)] if self.only_for else [bot]


def _bits(*names):
    return Permissions(**dict.fromkeys(names, True)).value


def _overwrite(id, kind, allow=0, deny=0):
    return {"id": str(id), "type": kind, "allow": str(allow), "deny": str(deny)}
