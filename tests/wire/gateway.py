"""The gateway: identifying, resuming with replay, and being dropped."""

import json

from aiohttp import WSMsgType, web

from tests.wire import payloads

GUILD_MESSAGES = 1 << 9


class Gateway:
    def __init__(self, guilds):
        self.guilds, self.url = guilds, None
        self.identifies = self.resumes = self.intents = 0
        self.unavailable = set()
        self.shards, self.idle_shards = 1, 0
        """Every server is on the first shard. The others are idle, once they have connected."""
        self._socket, self._events = None, []

    async def serve(self, request):
        socket = web.WebSocketResponse(max_msg_size=0)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._receive(socket, **json.loads(frame.data))
        return socket

    async def _receive(self, socket, op, d):
        if op == 1:
            await socket.send_json({"op": 11})
        elif op == 2 and d["shard"][0]:
            await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": self._ready(d, ())})
            self.idle_shards += 1
        elif op == 2:
            self._socket, self._events, self.intents = socket, [], d["intents"]
            await self.dispatch("READY", self._ready(d, self.guilds))
            for guild, channels in list(self.guilds.items()):
                if guild not in self.unavailable:
                    await self.dispatch("GUILD_CREATE", payloads.guild(guild, channels))
            self.identifies += 1
        elif op == 6:
            for frame in self._events[d["seq"] :]:
                await socket.send_str(frame)
            self._socket = socket
            await self.dispatch("RESUMED", {})
            self.resumes += 1

    def _ready(self, identify, guilds):
        return {
            "v": 10,
            "user": payloads.user(payloads.BOT),
            "guilds": [{"id": str(each), "unavailable": True} for each in guilds],
            "session_id": f"session{self.identifies}",
            "resume_gateway_url": self.url,
            "shard": identify["shard"],
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
        }

    async def dispatch(self, event, data):
        """With nobody connected, it waits for a resume."""
        if event.startswith("MESSAGE") and not self.intents & GUILD_MESSAGES:
            return
        frame = json.dumps({"op": 0, "t": event, "s": len(self._events) + 1, "d": data})
        self._events.append(frame)
        if self._socket is not None:
            try:
                await self._socket.send_str(frame)
            except ConnectionError:
                self._socket = None

    async def drop(self, code=4000):
        socket, self._socket = self._socket, None
        await socket.close(code=code)

    async def invalidate(self):
        """The bot has to identify anew, and so has no address to resume at."""
        socket, self._socket = self._socket, None
        await socket.send_json({"op": 9, "d": False})
