"""`battlewheel` as a real process, which can reach only the loopback server."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.wire.people import PATIENCE
from tests.wire.server import TOKEN, open_discord, until

ROOT = Path(__file__).parents[2]


class Host:
    """A folder with a database in it, and the processes that are run there."""

    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.database, self._log = folder / "battlewheel.sqlite3", folder / "log.txt"
        self.process, self._started = None, []

    async def _spawn(self, arguments, settings, **streams):
        env = {k: v for k, v in os.environ.items() if not k.startswith(("BATTLEWHEEL", "DISCORD"))}
        env |= {
            "PYTHONPATH": str(ROOT),
            "DISCORD_TOKEN": TOKEN,
            "BATTLEWHEEL_DATABASE": str(self.database),
            "BATTLEWHEEL_API_BASE": self.discord.api,
            **settings,
        }
        assert "127.0.0.1:" in env["BATTLEWHEEL_API_BASE"], "a test must never reach Discord"
        process = await asyncio.create_subprocess_exec(
            sys.executable, *map(str, arguments), cwd=self.folder, env=env, **streams
        )
        self._started.append(process)
        return process

    async def shell(self, *arguments, **settings):
        """A command that ends by itself: its exit code, output and errors."""
        pipes = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.PIPE)
        process = await self._spawn(("-m", "bot", *arguments), settings, **pipes)
        output, errors = await asyncio.wait_for(process.communicate(), PATIENCE)
        return process.returncode, output.decode(), errors.decode()

    async def launch(self, program):
        with self._log.open("a") as log:
            self.process = await self._spawn(program, {}, stdout=log, stderr=log)
        return self.process

    async def start(self, program=("-m", "bot", "run")):
        known = self.discord.gateway.identifies
        process = await self.launch(program)
        await until(lambda: self.discord.gateway.identifies > known or process.returncode)
        assert process.returncode is None, self.log

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def close(self):
        for process in self._started:
            if process.returncode is None:
                process.kill()
                await process.wait()

    @property
    def log(self):
        return self._log.read_text()

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.database, timeout=PATIENCE)) as connection:
            return connection.execute(sql, values).fetchall()

    async def settled(self, channel=None):
        """Waits until nothing is owed, there or anywhere."""
        owed = (
            "SELECT 1 FROM outbox JOIN tables ON id = table_id WHERE ?1 IS NULL OR channel_id = ?1"
        )
        await until(lambda: not self.query(owed, channel))


@asynccontextmanager
async def open_host(folder):
    async with open_discord() as discord:
        host = Host(discord, folder)
        try:
            yield host
        finally:
            await host.close()
