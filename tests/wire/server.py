"""Enough of Discord's REST API for one bot, on 127.0.0.1, with faults on demand."""

import asyncio
import json
import re
import time
from contextlib import asynccontextmanager

from aiohttp import web

from tests.wire import limits, payloads
from tests.wire.channels import Channel
from tests.wire.payloads import APPLICATION, BOT, EPHEMERAL
from tests.wire.people import PATIENCE, People
from tests.wire.rejections import Bucket, Fault, Rejected

TOKEN = "loopback.only.token"


def _json(body, status=200, bucket=None):
    # The library reads JSON only under this exact type, and trusts a 429 only with a Via.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    if bucket:
        headers |= bucket.headers()
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Discord(People):
    def __init__(self):
        super().__init__()
        self.requests, self.faults, self.violations = [], [], []
        self.buckets = []
        self.replies = {}
        """By public message: the channel and id of the one that Discord shows it to answer."""
        self.logins_left = 1000
        self._nonces = {}
        routes = {
            r"POST /interactions/\d+/([\w-]+)/callback": self._respond,
            r"POST /webhooks/\d+/([\w-]+)": self._follow_up,
            r"PATCH /webhooks/\d+/([\w-]+)/messages/(.+)": self._edit_by_token,
            r"DELETE /webhooks/\d+/([\w-]+)/messages/@original": self._withdraw,
            r"DELETE /webhooks/\d+/([\w-]+)/messages/(\d+)": self._delete_by_token,
            r"GET /channels/(\d+)/messages": self._history,
            r"POST /channels/(\d+)/messages": self._send,
            r"PATCH /channels/(\d+)/messages/(\d+)": self._edit,
            r"DELETE /channels/(\d+)/messages/(\d+)": self._delete_for_bot,
            r"(PUT|DELETE) /channels/(\d+)/messages/pins/(\d+)": self._pin,
            r"(GET|PATCH) /channels/(\d+)": self._channel,
            r"POST /channels/(\d+)/threads": self._start_thread,
            r"POST /users/@me/channels": self._open_direct,
            r"(GET|PUT) /applications/\d+/commands": self._commands,
            r"GET /(users/@me|oauth2/applications/@me|gateway/bot)": self._about,
        }
        self._routes = [(re.compile(pattern), handler) for pattern, handler in routes.items()]

    def saying(self, channel, words):
        return [each for each in self.public(channel) if words in text(each)]

    def orphans(self):
        """The messages that Discord heads “Original message was deleted”."""
        return [
            text(self.messages[channel][id])
            for id, (channel, answered) in self.replies.items()
            if id in self.messages[channel] and answered not in self.messages[channel]
        ]

    def fail(self, request, status, code=0, times=float("inf"), done=False, **more):
        self.faults.append(Fault(request, Rejected(status, code, **more), times, done))
        return self.faults[-1]

    def limit(self, request, times, seconds):
        self.buckets.append(Bucket(request, times, seconds))

    async def serve_file(self, request):
        content = self.files.get(request.match_info["id"])
        return web.Response(status=404) if content is None else web.Response(body=content)

    async def serve(self, request):
        line = f"{request.method} {request.path.removeprefix('/api/v10')}"
        self.requests.append(line)
        fault = next(
            (f for f in self.faults if f.hits < f.times and re.search(f.request, line)), None
        )
        bucket = next((each for each in self.buckets if re.search(each.request, line)), None)
        try:
            body, files = await _read(request)
            if counts_globally(line) and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Rejected(401, 0)
            if bucket:
                bucket.take()
            if fault:
                fault.hits += 1
                if fault.done:
                    await self._route(line, body, files)
                raise fault.error
            result = await self._route(line, body, files)
        except Rejected as error:
            return _json(error.body, error.status, bucket)
        except ConnectionError:  # The bot was killed while it spoke.
            return web.Response(status=400)
        return web.Response(status=204) if result is None else _json(result, bucket=bucket)

    async def _route(self, line, body, files):
        for pattern, handler in self._routes:
            if found := pattern.fullmatch(line):
                return await handler(*found.groups(), body=body, files=files)
        self._require([f"no such route: {line}"])
        return None

    def _require(self, violations):
        self.violations += violations
        if violations:
            raise Rejected(400, 50035)

    def _place(self, channel):
        """A direct channel has no permissions, and is never archived."""
        place = self.channels.get(int(channel)) or Channel(int(channel), guild=0)
        if place.guild and place.guild not in self.guilds:
            raise Rejected(403, 50001)
        return place

    async def _channel(self, method, channel, body, **_):
        place = self._place(channel)
        place.admit()
        if method == "PATCH":
            self._require([] if body == {"archived": False} else [f"a channel edit: {body}"])
            place.admit_message()
        return place.payload()

    async def _start_thread(self, parent, body, **_):
        self._place(parent).admit("create_public_threads")
        if body["type"] != self._place(parent).thread_kind:
            raise Rejected(400, 50024)
        return self.channels[self.new_thread(int(parent), name=body["name"])].payload()

    async def _about(self, what, **_):
        if what == "gateway/bot":
            limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 3_600_000}
            limit["max_concurrency"], shards = 1, self.gateway.shards
            return {"url": self.gateway.url, "shards": shards, "session_start_limit": limit}
        return payloads.user(BOT) if what == "users/@me" else payloads.application()

    async def _commands(self, method, body, **_):
        if method == "PUT":
            self._require(limits.in_commands(body))
            ours = {"application_id": str(APPLICATION), "version": "1"}
            self.commands = [each | ours | {"id": str(self.new_id())} for each in body]
        return self.commands

    async def _create(self, channel, body, files, cause=None):
        message = self._change(payloads.message(self.new_id(), channel), body, files)
        message["flags"] = body.get("flags", 0)
        if cause:
            about = {"id": str(cause.id), "type": 2, "user": payloads.user(1)}
            if cause.original:
                about["original_response_message_id"] = cause.original["id"]
            answered = cause.original or cause.payload.get("message")
            if answered and not (message["flags"] | answered["flags"]) & EPHEMERAL:
                self.replies[int(message["id"])] = channel, int(answered["id"])
            message["interaction_metadata"] = about | {"authorizing_integration_owners": {}}
            cause.messages.append(message)
        self.messages[channel][int(message["id"])] = message
        if channel in self.guild_of and not message["flags"] & EPHEMERAL:
            event = message | {"guild_id": str(self.guild_of[channel])}
            await self.gateway.dispatch("MESSAGE_CREATE", event)
        return message

    async def _respond(self, token, body, files):
        now, interaction = time.perf_counter(), self.interactions[token]
        kind, data = body["type"], body.get("data") or {}
        if interaction.response:
            raise Rejected(400, 40060)
        self._require(limits.in_response(kind, data, files))
        if kind == 7:
            self._place(interaction.channel).admit_change()
        interaction.response, result = kind, {"interaction": {"id": str(interaction.id)}}
        if kind in (4, 5):
            interaction.original = await self._create(interaction.channel, data, files, interaction)
        elif kind == 7:
            interaction.original = self._change(interaction.payload["message"], data, files)
        if interaction.original:
            result["interaction"]["response_message_id"] = interaction.original["id"]
            result["resource"] = {"type": kind, "message": interaction.original}
        if kind != 5:
            _answer(interaction, interaction.original or data, now)
        return result

    def _answered(self, token):
        if not self.interactions[token].response:
            raise Rejected(404, 10015)
        return self.interactions[token]

    async def _follow_up(self, token, body, files):
        interaction = self._answered(token)
        self._require(limits.in_message(body, files))
        return await self._create(interaction.channel, body, files, interaction)

    async def _edit_by_token(self, token, id, body, files):
        interaction = self._answered(token)
        own = {each["id"] for each in (interaction.original, *interaction.messages)}
        id = interaction.original["id"] if id == "@original" else id
        if id not in own:
            raise Rejected(404, 10008)
        message = self._apply_edit(interaction.channel, id, body, files)
        _answer(interaction, message, time.perf_counter())
        return message

    async def _withdraw(self, token, **_):
        """An answer of no words, where the channel shows the result."""
        interaction = self._answered(token)
        # After a press that was only acknowledged, the original is the pressed message.
        original = interaction.original or interaction.payload["message"]
        self.messages[interaction.channel].pop(int(original["id"]), None)
        _answer(interaction, original | {"withdrawn": True}, time.perf_counter())

    async def _delete_by_token(self, token, id, **_):
        interaction = self._answered(token)
        if id not in {each["id"] for each in (interaction.original, *interaction.messages)}:
            raise Rejected(404, 10008)
        await self._delete_for_bot(interaction.channel, id)

    async def _delete_for_bot(self, channel, id, **_):
        if (int(channel), int(id)) in self.replies.values():
            self.violations.append(f"deleted though answered: {text(self._message(channel, id))}")
        await self.delete(channel, id)

    async def _history(self, channel, **_):
        self._place(channel).admit("read_message_history")
        return self.public(int(channel))[:-101:-1]

    async def _send(self, channel, body, files):
        self._require(limits.in_message(body, files))
        self._place(channel).admit_message()
        for user, code in self.closed_inboxes.items():
            if self.direct.get(user) == int(channel):
                raise Rejected(403, code)
        if body["nonce"] not in self._nonces:
            self._nonces[body["nonce"]] = await self._create(int(channel), body, files)
        return self._nonces[body["nonce"]]

    def _message(self, channel, id):
        if int(id) not in self.messages[int(channel)]:
            raise Rejected(404, 10008)
        return self.messages[int(channel)][int(id)]

    async def _edit(self, channel, id, body, files):
        self._place(channel).admit()
        return self._apply_edit(channel, id, body, files)

    def _apply_edit(self, channel, id, body, files):
        self._require(limits.in_message(body, files))
        self._place(channel).admit_change()
        return self._change(self._message(channel, id), body, files)

    def _change(self, message, body, files):
        for name, empty in (("content", ""), ("embeds", []), ("components", [])):
            if name in body:
                message[name] = body[name] or empty
        if "attachments" in body:
            named = zip(body["attachments"], files, strict=True)
            message["attachments"] = [self.attach(each["filename"], file) for each, file in named]
        return message

    async def delete(self, channel, id, **_):
        del self.messages[int(channel)][int(self._message(channel, id)["id"])]
        await self.gateway.dispatch("MESSAGE_DELETE", {"id": str(id), "channel_id": str(channel)})

    async def _pin(self, method, channel, id, **_):
        self._place(channel).admit("pin_messages")
        self._place(channel).admit_change()
        self._message(channel, id)["pinned"] = method == "PUT"

    async def _open_direct(self, body, **_):
        user = int(body["recipient_id"])
        return payloads.direct_channel(self.direct_channel(user), user)


async def _read(request):
    if request.content_type == "multipart/form-data":
        form = await request.post()
        files = [each.file.read() for name, each in form.items() if name != "payload_json"]
        return json.loads(form["payload_json"]), files
    return json.loads(await request.read() or "{}"), []


def _answer(interaction, message, when):
    if not interaction.answer.done():
        interaction.answered_at = when
        interaction.answer.set_result(message)


def counts_globally(request):
    return not request.partition(" ")[2].startswith(("/interactions", "/webhooks"))


def text(*messages):
    """As a reader sees them, without markup."""
    parts = []
    for message in messages:
        parts.append(message["content"])
        parts += [embed.get(key) for embed in message["embeds"] for key in ("title", "description")]
    return re.sub(r"\\(.)|\*\*", lambda found: found[1] or "", "\n".join(filter(None, parts)))


async def until(condition):
    """Its first true value."""
    for _ in range(PATIENCE * 50):
        if result := condition():
            return result
        await asyncio.sleep(0.02)
    raise TimeoutError("It never came about.")


@asynccontextmanager
async def open_discord():
    """Fails if the bot has broken one of Discord's limits."""
    discord, app = Discord(), web.Application(client_max_size=25 * 2**20)
    app.router.add_get("/", discord.gateway.serve)
    app.router.add_get("/files/{id}", discord.serve_file)
    app.router.add_route("*", "/api/v10/{path:.*}", discord.serve)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
        port = runner.addresses[0][1]
        discord.api, discord.gateway.url = (
            f"http://127.0.0.1:{port}/api/v10",
            f"ws://127.0.0.1:{port}/",
        )
        discord.files_url = f"http://127.0.0.1:{port}/files"
        yield discord
    finally:
        await runner.cleanup()
    assert not discord.violations, discord.violations
